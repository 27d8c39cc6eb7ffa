// A TORCS model has no wheels. The XML places them, and names a model or a picture of one.
import { aroundCircle } from '../../assets/shapes.ts';
import { inputBeside } from '../../base/beside.ts';
import { PaddockError, within } from '../../base/error.ts';
import type { Input } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { modelKindOf, readModel } from '../../media/model-file.ts';
import { modelPicture } from '../../media/model-picture.ts';
import { newMaterial, newObject } from '../../media/parts.ts';
import type { MeshPart, Scene } from '../../media/scene.ts';
import { sectionIn } from '../../media/torcs-params.ts';
import { MeshBuilder } from '../../mesh/builder.ts';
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

const SIDES = 16;

/** A drum round z, one unit wide and high. The top left quarter of the picture is the wheel at rest. */
function drum(): Omit<MeshPart, 'material'> {
  const builder = new MeshBuilder();
  const rim = (
    step: number,
    z: number,
    normal: (x: number, y: number) => [number, number, number],
    reach: number,
  ) => {
    const [x, y] = aroundCircle(step / SIDES);
    return builder.addVertex({
      position: [x / 2, y / 2, z],
      normal: normal(x, y),
      uv: [0.25 - reach * x, 0.25 - reach * y],
    });
  };
  for (const z of [-0.5, 0.5]) {
    const ring = Array.from({ length: SIDES }, (_, step) => rim(2 * z * step, z, () => [0, 0, 2 * z], 0.24));
    for (let step = 2; step < SIDES; step++) builder.addFace(ring[0], ring[step - 1], ring[step]);
  }
  // The tread takes its colour from the edge of the tyre.
  const [inner, outer] = [-0.5, 0.5].map((z) =>
    Array.from({ length: SIDES }, (_, step) => rim(step, z, (x, y) => [x, y, 0], 0.235)),
  );
  for (let step = 0; step < SIDES; step++) {
    const next = (step + 1) % SIDES;
    builder.addFace(inner[step], inner[next], outer[next]);
    builder.addFace(inner[step], outer[next], outer[step]);
  }
  return builder.build();
}

/** The left wheel, one unit wide and high, lying as the car's model does. */
export function readTorcsWheel(file: Input, reporter: Reporter): Promise<Scene> {
  return within({ file: file.name }, async () => {
    if (modelKindOf(file)) return readModel(file, reporter);
    const texture = { name: file.name, image: await modelPicture(file.name, file.bytes, reporter) };
    return { objects: [newObject('wheel', [{ ...drum(), material: newMaterial('wheel', { texture }) }])] };
  });
}

/** That wheel at the size of the front tyres, and turned as the body is. */
export function sizedWheel(
  wheel: CarMesh,
  { tyreRadius, tyreWidth }: { tyreRadius: number; tyreWidth: number },
): CarMesh {
  return transformed(transformed(wheel, uprightRotation(TORCS_AXES)), {
    position: [0, 0, 0],
    axes: [
      [tyreWidth, 0, 0],
      [0, 2 * tyreRadius, 0],
      [0, 0, 2 * tyreRadius],
    ],
  });
}
