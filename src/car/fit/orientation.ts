// Which way a model lies: its long axis and its up.
import { greatestBy, sumOver } from '../../base/collections.ts';
import { degrees } from '../../geometry/scalar.ts';
import { type Vec3, add, cross, dot, length, scale, subtract } from '../../geometry/vector.ts';
import { coveredPixels, fromSide, lookFrom } from '../surface/sight.ts';
import {
  type Placement,
  type Surface,
  cornersOf,
  faceCount,
  normalOfFace,
  placed,
  surfaceBounds,
} from '../surface/surface.ts';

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
export const areSquare = (a: FileAxis, b: FileAxis): boolean => a[1] !== b[1];

export interface Orientation {
  up: FileAxis;
  nose: FileAxis;
}

export function standing({ up, nose }: Orientation): Placement {
  return { axes: [cross(fileAxes[up], fileAxes[nose]), fileAxes[up], fileAxes[nose]] };
}

/** How unlike the surface is from two opposite directions, as a share of its depth: 0 from a car's two sides. */
function lopsidedness(surface: Surface, axis: Vec3): number {
  const [near, far] = [axis, scale(axis, -1)].map((from) => lookFrom(surface, from, 48));
  const { min, max } = surfaceBounds(surface);
  const pixels = coveredPixels(near);
  const { width, height } = near;
  // Seen from the other side, the picture is mirrored across, or upside down for a view along y.
  const mirrored = (x: number, y: number) =>
    axis[1] ? (height - 1 - y) * width + x : y * width + width - 1 - x;
  const depth = Math.abs(dot(subtract(max, min), axis));
  const gaps = pixels.map(
    (pixel) => near.nearness[pixel] - far.nearness[mirrored(pixel % width, Math.floor(pixel / width))],
  );
  return sumOver(gaps, (gap) => Math.min(1, Math.abs(gap) / depth)) / (pixels.length || 1);
}

const leastLopsidedness = (surface: Surface) =>
  Math.min(...[fromSide.right, fromSide.above, fromSide.front].map((axis) => lopsidedness(surface, axis)));

/** The angle from `first` towards `second` of the surface's longest direction in their plane, within ±45°. */
function skewOf(surface: Surface, first: Vec3, second: Vec3): number {
  const sums = { weight: 0, a: 0, b: 0, aa: 0, bb: 0, ab: 0 };
  for (let face = 0; face < faceCount(surface); face++) {
    const weight = length(normalOfFace(surface, face));
    // The middles of the edges give a triangle's second moments exactly.
    cornersOf(surface, face).forEach((corner, index, corners) => {
      const middle = add(corner, corners[(index + 1) % 3]);
      const [a, b] = [dot(middle, first), dot(middle, second)];
      sums.weight += weight;
      sums.a += weight * a;
      sums.b += weight * b;
      sums.aa += weight * a * a;
      sums.bb += weight * b * b;
      sums.ab += weight * a * b;
    });
  }
  const { weight, a, b, aa, bb, ab } = sums;
  return Math.atan((2 * (ab - (a * b) / weight)) / (aa - bb - (a * a - b * b) / weight)) / 2 || 0;
}

/** The turn that squares up a car left at an angle, as in a showroom. Nothing for one that is square already. */
export function squaringTurn(surface: Surface): { placement: Placement; degrees: number } | undefined {
  const before = leastLopsidedness(surface);
  if (before < 0.01) return undefined;
  const { right, above, front } = fromSide;
  for (const second of [front, above]) {
    const angle = Math.fround(skewOf(surface, right, second));
    const [cos, sin] = [Math.fround(Math.cos(angle)), Math.fround(Math.sin(angle))];
    const x = add(scale(right, cos), scale(second, sin));
    const other = add(scale(right, -sin), scale(second, cos));
    const placement: Placement = { axes: second === front ? [x, above, other] : [x, other, front] };
    if (leastLopsidedness(placed(surface, placement)) < before / 2)
      return { placement, degrees: degrees(angle) };
  }
  return undefined;
}

/** The orientations that fit the shape and what the user gave, the usual ones first. The nose may be the tail. */
export function possibleOrientations(surface: Surface, given: Partial<Orientation>): Orientation[] {
  const { min, max } = surfaceBounds(surface);
  const extent = (axis: FileAxis) => Math.abs(dot(subtract(max, min), fileAxes[axis]));
  // Where exporters put the nose: glTF's +z, Blender's -y, and +x.
  const noses = (['+z', '-y', '+x'] as const).filter((axis) => !given.up || areSquare(axis, given.up));
  const nose = given.nose ?? greatestBy(noses, extent);
  const ups = given.up ? [given.up] : fileAxisNames.filter((axis) => areSquare(axis, nose));
  return ups.map((up) => ({ up, nose }));
}

/** For a model with no wheels to stand on: a car's two sides are alike, it is not tall, and most of it lies low. */
export function likeliestOrientation(surface: Surface, orientations: readonly Orientation[]): Orientation {
  const faults = orientations.map((orientation, rank) => {
    const car = placed(surface, standing(orientation));
    const side = lookFrom(car, fromSide.right, 48);
    const pixels = coveredPixels(side);
    const middleRow =
      pixels.reduce((sum, pixel) => sum + Math.floor(pixel / side.width) + 0.5, 0) / pixels.length;
    const topHeaviness = 0.5 - (middleRow / side.height || 0.5);
    const rarity = orientation.up === '+y' ? 0 : 0.02 + 0.01 * rank + (orientation.up === '-y' ? 0.15 : 0);
    const { min, max } = surfaceBounds(car);
    const tallness = Math.max(0, (max[1] - min[1]) / (max[0] - min[0]) - 1.2);
    return 3 * lopsidedness(car, fromSide.right) + topHeaviness + 0.2 * tallness + rarity;
  });
  return orientations[faults.indexOf(Math.min(...faults))];
}
