import { PaddockError, within } from '../../base/error.ts';
import type { NamedFile } from '../../base/files.ts';
import { carMembers } from '../../engine/car-members.ts';
import { resolveSetup } from '../../engine/car-setup.ts';
import { readArchive } from '../../formats/viper/archive.ts';
import { physicsFormat } from '../../formats/viper/physics.ts';
import { contentOf } from '../../formats/viper/resource.ts';
import { carNameIn } from '../../assets/car.ts';
import { carDisplay } from '../viewer/display/model.ts';
import { serve } from '../work/serve.ts';
import { courseOf } from './course.ts';

const openCourse = ({ name, bytes }: NamedFile) => within({ file: name }, () => courseOf(readArchive(bytes)));

const openCar = (file: NamedFile, shared: readonly NamedFile[]) =>
  within({ file: file.name }, () => {
    const archive = readArchive(file.bytes);
    const name = carNameIn(archive);
    const physics = name && contentOf(archive, carMembers(name).physics, physicsFormat);
    if (!physics)
      throw new PaddockError('This is not a car: it has no .cf member.', { code: 'car/not-a-car' });
    const lenders = shared.map(({ bytes }) => readArchive(bytes));
    return {
      car: resolveSetup(physics),
      batches: carDisplay(archive, name, lenders, { wheels: true }).batches,
    };
  });

const garage = { openCourse, openCar };

export type Garage = typeof garage;
serve(garage);
