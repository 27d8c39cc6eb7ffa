// A coupé of our own, made by code, for trying Paddock without a model.
import { type NamedFile, inputAmong } from '../../base/files.ts';
import { wheelPair } from '../../engine/car-wheels.ts';
import { mix } from '../../geometry/scalar.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { type Colour, paintedImage } from '../../media/image.ts';
import { writeGlb } from '../../media/model-file.ts';
import { newMaterial, newObject } from '../../media/parts.ts';
import { resizeImage } from '../../media/resize.ts';
import type { MeshPart, Scene } from '../../media/scene.ts';
import { standInWheels } from '../../assets/car.ts';
import { gridMesh } from '../../assets/shapes.ts';
import type { CarOptions } from '../project.ts';
import type { CarSource } from '../source.ts';
import { bodyColour, noseColour, tailColour } from './livery.ts';
import { ROWS, WHEELS, bodyPoint } from './shape.ts';

/** A sheet with a texture of its own, painted at twice the size for smooth edges. */
function painted(
  name: string,
  grid: [number, number],
  side: number,
  pointAt: (u: number, v: number) => Vec3,
  colourAt: (point: Vec3, u: number) => Colour,
): MeshPart {
  const share = (pixel: number) => (pixel + 0.5) / (2 * side);
  const large = paintedImage(2 * side, 2 * side, (x, y) => colourAt(pointAt(share(x), share(y)), share(x)));
  const texture = { name, image: resizeImage(large, side, side), clampU: true, clampV: true };
  return gridMesh(grid, newMaterial(name, { texture, finish: 'shiny' }), pointAt);
}

function bodyParts(): MeshPart[] {
  const stepAt = (u: number) => mix(-6, 6, u);
  const end =
    (along: number, turn: number) =>
    (u: number, v: number): Vec3 => {
      const [x, y, z] = bodyPoint(6 * v, along);
      return [turn * mix(-x, x, u), y, z];
    };
  const dark = newMaterial('underside', { colour: [0.08, 0.08, 0.09, 1] });
  const underside = [6, 7, 8, -8, -7, -6];
  return [
    painted(
      'paint',
      [12, ROWS],
      256,
      (u, v) => bodyPoint(stepAt(u), v),
      (point, u) => bodyColour(point, stepAt(u)),
    ),
    painted('nose', [1, 6], 64, end(0, -1), noseColour),
    painted('tail', [1, 6], 128, end(1, 1), tailColour),
    gridMesh([5, ROWS], dark, (u, v) => bodyPoint(underside[Math.round(5 * u)], v)),
  ];
}

export function exampleCarScene(): Scene {
  const places = (['front', 'rear'] as const).flatMap((axle) =>
    wheelPair(axle, WHEELS, WHEELS.radius, 2 * WHEELS.z),
  );
  return { objects: [newObject('body', bodyParts()), ...standInWheels(places)] };
}

export const EXAMPLE_CAR_NAME = 'kestrel';

export const exampleCarModel = async (): Promise<NamedFile> => ({
  name: `${EXAMPLE_CAR_NAME}.glb`,
  bytes: await writeGlb(exampleCarScene()),
});

/** For `buildCar(await exampleCarSource(), EXAMPLE_CAR_NAME)`. */
export async function exampleCarSource(): Promise<CarSource> {
  const model = inputAmong(await exampleCarModel());
  const options: CarOptions = {
    title: 'Kestrel GT',
    cockpit: true,
    physics: {
      mass: '1250 kg',
      power: '300 kW @ 6800',
      torque: '470 Nm @ 4800',
      redline: 7400,
      frontWeight: 48,
    },
  };
  return { model, options, beside: model.beside };
}
