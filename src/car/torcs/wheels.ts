// A TORCS model has no wheels. The XML places them, and names a model or a picture of one.
import { inputBeside } from '../../base/beside.ts';
import { PaddockError } from '../../base/error.ts';
import type { Input } from '../../base/files.ts';
import { sectionIn } from '../../media/torcs-params.ts';
import { transformed } from '../../mesh/transform.ts';
import type { Alignment } from '../fit/alignment.ts';
import { uprightRotation } from '../fit/orientation.ts';
import type { AxleFit } from '../fit/wheels.ts';
import type { CarMesh } from '../mesh/car-mesh.ts';
import type { TorcsCar } from './description.ts';

export const TORCS_AXES = { nose: '+x', up: '+y' } as const;

function axleOf({ params, file }: TorcsCar, end: 'Front' | 'Rear'): AxleFit {
  function figure(section: string, name: string): number {
    const value = sectionIn(params, section)?.numbers[name];
    if (value !== undefined && Math.abs(value) < 10) return value;
    throw new PaddockError(`The section "${section}" has no usable "${name}".`, {
      code: 'torcs/figure-missing',
      file,
      remedy: 'Add it, or build the car from its place in TORCS, where its category supplies it.',
    });
  }
  const left = `${end} Left Wheel`;
  const width = figure(left, 'tire width');
  const radius = figure(left, 'rim diameter') / 2 + width * figure(left, 'tire height-width ratio');
  const track = figure(left, 'ypos') - figure(`${end} Right Wheel`, 'ypos');
  if (Math.min(width, radius, track) <= 0)
    throw new PaddockError(`The "${left}" has no size, or is on the right.`, {
      code: 'torcs/figure-missing',
      file,
    });
  const hubY = radius - figure(left, 'ride height');
  return { z: figure(`${end} Axle`, 'xpos'), hubY, radius, track, width, vertices: [] };
}

/** The model stood on the wheels of its XML, with nothing guessed. */
export function torcsAlignment(car: TorcsCar, model: CarMesh): Alignment {
  const turn = uprightRotation(TORCS_AXES);
  const body = transformed(model, turn);
  const axles = [axleOf(car, 'Rear'), axleOf(car, 'Front')];
  if (axles[0].z >= axles[1].z)
    throw new PaddockError('The front axle is not ahead of the rear one.', {
      code: 'torcs/figure-missing',
      file: car.file,
    });
  return {
    ...TORCS_AXES,
    body,
    whole: body,
    axles,
    wheelsFrom: 'torcs',
    transforms: [turn],
    turnedDegrees: 0,
    leftOut: [],
  };
}

/** The model of the wheel at rest, or else the picture of its face. */
export async function wheelFileOf({ params, beside }: TorcsCar): Promise<Input | undefined> {
  const {
    '3d wheel directory': folder,
    '3d wheel basename': stem = 'wheel',
    'wheel texture': picture,
  } = sectionIn(params, 'Graphic Objects')?.strings ?? {};
  const model = folder ? await inputBeside(beside, `../../wheels/${folder}/${stem}0.acc`) : undefined;
  return model ?? (picture ? inputBeside(beside, picture) : undefined);
}
