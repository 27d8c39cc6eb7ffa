// Which way a model lies: its long axis and its up.
import { type Transform, rotationFrom, transformed } from '../../mesh/transform.ts';
import { maxBy } from '../../base/collections.ts';
import { mean, smallest } from '../../geometry/series.ts';
import { type Vec3, cross, dot } from '../../geometry/vector.ts';
import { coveredPixels, fromSide, renderIds } from '../raster/id-buffer.ts';
import type { CarMesh } from '../mesh/car-mesh.ts';
import { sizeOf } from '../../mesh/mesh.ts';
import { asymmetry } from './symmetry.ts';
import { archAxles } from './underside.ts';

/** The model file's own axes, in the game's frame, where z is reversed. The usual ups come first. */
const fileAxes = {
  '+y': [0, 1, 0],
  '+z': [0, 0, -1],
  '-z': [0, 0, 1],
  '-y': [0, -1, 0],
  '+x': [1, 0, 0],
  '-x': [-1, 0, 0],
} satisfies Record<string, Vec3>;
export type FileAxis = keyof typeof fileAxes;
export const fileAxisNames = Object.keys(fileAxes) as FileAxis[];

export const opposite = (axis: FileAxis) => `${axis[0] === '+' ? '-' : '+'}${axis[1]}` as FileAxis;
export const arePerpendicular = (a: FileAxis, b: FileAxis): boolean => a[1] !== b[1];

export interface Orientation {
  up: FileAxis;
  nose: FileAxis;
}

export function uprightRotation({ up, nose }: Orientation): Transform {
  return rotationFrom([cross(fileAxes[up], fileAxes[nose]), fileAxes[up], fileAxes[nose]]);
}

/** The orientations that fit the shape and what the user gave, the usual ones first. The nose may be the tail. */
export function possibleOrientations(mesh: CarMesh, given: Partial<Orientation>): Orientation[] {
  const size = sizeOf(mesh);
  const extent = (axis: FileAxis) => Math.abs(dot(size, fileAxes[axis]));
  // Where exporters put the nose: glTF's +z, Blender's -y, and +x.
  const noses = (['+z', '-y', '+x'] as const).filter((axis) => !given.up || arePerpendicular(axis, given.up));
  const nose = given.nose ?? maxBy(noses, extent);
  const ups = given.up ? [given.up] : fileAxisNames.filter((axis) => arePerpendicular(axis, nose));
  return ups.map((up) => ({ up, nose }));
}

/** How far above the middle of its box the flank's area lies, as a share of the height. */
function topHeaviness(car: CarMesh): number {
  const side = renderIds(car, fromSide.right, 48);
  const rows = coveredPixels(side).map((pixel) => Math.floor(pixel / side.width) + 0.5);
  return 0.5 - (mean(rows) / side.height || 0.5);
}

/** For a model with no wheels to stand on: a car's two sides are alike, it is not tall, most of it lies low, and its arches open downwards. */
export function likeliestOrientation(mesh: CarMesh, orientations: readonly Orientation[]): Orientation {
  const faults = orientations.map((orientation, rank) => {
    const car = transformed(mesh, uprightRotation(orientation));
    const [width, height] = sizeOf(car);
    const tallness = Math.max(0, height / width - 1.2);
    const rarity = orientation.up === '+y' ? 0 : 0.02 + 0.01 * rank + (orientation.up === '-y' ? 0.15 : 0);
    const arches = archAxles(car) ? 0.15 : 0;
    return 3 * asymmetry(car, fromSide.right) + topHeaviness(car) + 0.2 * tallness + rarity - arches;
  });
  return orientations[faults.indexOf(smallest(faults))];
}
