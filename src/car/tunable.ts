// The physics, set-up and title in a car, a `.cf`, a `.ccs` or a `.csu`, and the way to write them back.
import type { NamedFile } from '../base/files.ts';
import type { Reporter } from '../base/reporter.ts';
import { readSpecSheet } from '../engine/car-tables.ts';
import { writeArchive } from '../formats/viper/archive.ts';
import { type Physics, physicsFormat } from '../formats/viper/physics.ts';
import { contentOf } from '../formats/viper/resource.ts';
import { builtInSetup, savedSetupFormat, setupFormat } from '../formats/viper/setup.ts';
import { tableFormat } from '../formats/viper/table.ts';
import { type Tyre, tyreFormat } from '../formats/viper/tyre.ts';
import { openCar, physicsMembers, physicsOf, withMembers } from './car-file.ts';
import type { SetupValues } from './physics/fields.ts';

/** What a file holds that can be set. */
export interface Tunable {
  physics?: Physics;
  setup?: SetupValues;
  title?: string;
}

interface TunableFile extends Tunable {
  frontTyre?: Tyre;
  rearTyre?: Tyre;
  write(changed: Tunable, reporter: Reporter): Uint8Array;
}

function tunableCar(file: NamedFile): TunableFile {
  const car = openCar(file);
  const { names } = car;
  const sheet = contentOf(car.archive, names.specSheet, tableFormat);
  const old = {
    physics: physicsOf(car),
    setup: contentOf(car.archive, names.setup, setupFormat) ?? builtInSetup(),
  };
  return {
    ...old,
    frontTyre: contentOf(car.archive, names.frontTyre, tyreFormat),
    rearTyre: contentOf(car.archive, names.rearTyre, tyreFormat),
    title: sheet && readSpecSheet(sheet).Name,
    write({ physics = old.physics, setup = old.setup, title }, reporter) {
      const members = physicsMembers(car, physics, title);
      if (setup !== old.setup) {
        members.push(setupFormat.toMember(names.setup, { ...old.setup, ...setup }));
        reporter.note(
          "A track's set-up and the player's own both win over the car's. A .cf field holds everywhere.",
          { code: 'car/setup-overridden' },
        );
      }
      return writeArchive(withMembers(car.archive, members));
    },
  };
}

export function openTunable(file: NamedFile): TunableFile {
  const { name, bytes } = file;
  if (physicsFormat.detect(bytes, name)) {
    const stored = physicsFormat.read(bytes);
    return {
      physics: stored.content,
      write: ({ physics = stored.content }) => physicsFormat.write({ ...stored, content: physics }),
    };
  }
  if (setupFormat.detect(bytes, name)) {
    const stored = setupFormat.read(bytes);
    return {
      setup: stored.content,
      write: ({ setup }) => setupFormat.write({ ...stored, content: { ...stored.content, ...setup } }),
    };
  }
  if (savedSetupFormat.detect(bytes, name)) {
    const stored = savedSetupFormat.read(bytes);
    return { setup: stored, write: ({ setup }) => savedSetupFormat.write({ ...stored, ...setup }) };
  }
  return tunableCar(file);
}
