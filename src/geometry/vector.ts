import { clamp } from './scalar.ts';

/** Metres in the game's frame: x east, y up, z north. */
export type Vec3 = [number, number, number];

/** A place or direction in plan view: x and z. */
export type Vec2 = [number, number];

type In = Readonly<Vec3>;

export const UP: Vec3 = [0, 1, 0];

/** `a` plus `b`. */
export const add = (a: In, b: In): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
/** `a` minus `b`. */
export const subtract = (a: In, b: In): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
/** `a` times a number. */
export const scale = (a: In, factor: number): Vec3 => [a[0] * factor, a[1] * factor, a[2] * factor];
/** The dot product. */
export const dot = (a: In, b: In): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** The Euclidean length. */
export const length = (a: In): number => Math.sqrt(dot(a, a));
/** The distance between two points. */
export const distance = (a: In, b: In): number => length(subtract(a, b));

/** The cross product. */
export const cross = (a: In, b: In): Vec3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** `a` moved by `amount` times `direction`. */
export const addScaled = (a: In, direction: In, amount: number): Vec3 => [
  a[0] + direction[0] * amount,
  a[1] + direction[1] * amount,
  a[2] + direction[2] * amount,
];

/** The point a share `t` of the way from `a` to `b`. */
export const lerp = (a: In, b: In, t: number): Vec3 => addScaled(a, subtract(b, a), t);

/** Length 1; a zero vector stays zero. */
export const normalised = (a: In): Vec3 => scale(a, 1 / (length(a) || 1));

/** Points out of the visible side of the face (a, b, c). Its length is twice the face's area. */
export const faceNormal = (a: In, b: In, c: In): Vec3 => cross(subtract(b, a), subtract(c, a));

/** Point `index` of a flat x, y, z list. */
export const pointAt = (positions: ArrayLike<number>, index: number): Vec3 => [
  positions[3 * index],
  positions[3 * index + 1],
  positions[3 * index + 2],
];

/** Every point of a flat x, y, z list. */
export const pointsIn = (positions: ArrayLike<number>): Vec3[] =>
  Array.from({ length: positions.length / 3 }, (_, index) => pointAt(positions, index));

/** Length in plan view. Unlike `Math.hypot`, it is quick and gives the same bits in every JavaScript engine. */
export const planLength = (x: number, z: number): number => Math.sqrt(x * x + z * z);

export const distanceBetween = (a: Readonly<Vec2>, b: Readonly<Vec2>): number =>
  planLength(b[0] - a[0], b[1] - a[1]);

/** One over the radius of the circle through three points; positive for a turn to the right. */
export function curvatureThrough(a: Readonly<Vec2>, b: Readonly<Vec2>, c: Readonly<Vec2>): number {
  const turn = (b[1] - a[1]) * (c[0] - b[0]) - (b[0] - a[0]) * (c[1] - b[1]);
  return (2 * turn) / (distanceBetween(a, b) * distanceBetween(b, c) * distanceBetween(a, c)) || 0;
}

/** The level direction to the right of a level one. */
export const rightOf = (forward: In): Vec3 => [forward[2], 0, -forward[0]];

/** The point at height 0. */
export const inPlan = ([x, , z]: In): Vec3 => [x, 0, z];

export function distanceToSegment(point: In, from: In, to: In): number {
  const along = subtract(to, from);
  const share = clamp(dot(subtract(point, from), along) / dot(along, along) || 0, 0, 1);
  return distance(point, lerp(from, to, share));
}

export interface Bounds {
  min: Vec3;
  max: Vec3;
}

function widen({ min, max }: Bounds, positions: ArrayLike<number>): void {
  for (let i = 0; i < positions.length; i++) {
    const axis = i % 3;
    if (positions[i] < min[axis]) min[axis] = positions[i];
    if (positions[i] > max[axis]) max[axis] = positions[i];
  }
}

/** The box round flat x, y, z lists. With no points, `min` is infinite and above `max`. */
export function boundsOf(lists: Iterable<ArrayLike<number>>): Bounds {
  const bounds: Bounds = { min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] };
  for (const positions of lists) widen(bounds, positions);
  return bounds;
}

export const centreOfBounds = ({ min, max }: Bounds): Vec3 => lerp(min, max, 0.5);
