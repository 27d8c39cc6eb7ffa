import Flatbush from 'flatbush';
import { clamp } from './scalar.ts';
import { type Bounds, type Vec3, boundsOf, pointAt } from './vector.ts';

// The checker measures tens of thousands of these in each build, so they make no vectors.

/** The dot product of the vectors from `origin` to `a` and to `b`. */
const dotFrom = (origin: Vec3, a: Vec3, b: Vec3) =>
  (a[0] - origin[0]) * (b[0] - origin[0]) +
  (a[1] - origin[1]) * (b[1] - origin[1]) +
  (a[2] - origin[2]) * (b[2] - origin[2]);

function squaredToSegment(point: Vec3, from: Vec3, to: Vec3): number {
  const along = dotFrom(from, point, to);
  const size = dotFrom(from, to, to);
  const share = clamp(along / size || 0, 0, 1);
  return dotFrom(from, point, point) - share * (2 * along - share * size);
}

function distanceToTriangle(point: Vec3, a: Vec3, b: Vec3, c: Vec3): number {
  // The weights of b and c at the point's foot on the plane.
  const area = dotFrom(a, b, b) * dotFrom(a, c, c) - dotFrom(a, b, c) ** 2;
  const towardB = (dotFrom(a, c, c) * dotFrom(a, point, b) - dotFrom(a, b, c) * dotFrom(a, point, c)) / area;
  const towardC = (dotFrom(a, b, b) * dotFrom(a, point, c) - dotFrom(a, b, c) * dotFrom(a, point, b)) / area;
  const squared =
    towardB >= 0 && towardC >= 0 && towardB + towardC <= 1
      ? dotFrom(a, point, point) - towardB * dotFrom(a, point, b) - towardC * dotFrom(a, point, c)
      : Math.min(squaredToSegment(point, a, b), squaredToSegment(point, b, c), squaredToSegment(point, c, a));
  return Math.sqrt(Math.max(0, squared));
}

/** The corners of one triangle of a list that has nine numbers for each. */
export const cornersAt = (corners: ArrayLike<number>, triangle: number): [Vec3, Vec3, Vec3] => [
  pointAt(corners, 3 * triangle),
  pointAt(corners, 3 * triangle + 1),
  pointAt(corners, 3 * triangle + 2),
];

/** Neighbours in a mesh's list lie near each other, so the tree holds runs of them, and is that much quicker to build. */
const RUN = 8;

/** Measures from points to the nearest of many triangles. */
export class TriangleIndex {
  readonly #corners: Float32Array;
  readonly #tree: Flatbush | undefined;

  /** Nine numbers for each triangle. */
  constructor(corners: Float32Array) {
    this.#corners = corners;
    if (corners.length === 0) return;
    this.#tree = new Flatbush(Math.ceil(corners.length / (9 * RUN)), 8, Float32Array);
    for (let start = 0; start < corners.length; start += 9 * RUN) {
      const end = Math.min(corners.length, start + 9 * RUN);
      this.#tree.add(
        least(corners, start, end),
        least(corners, start + 2, end),
        most(corners, start, end),
        most(corners, start + 2, end),
      );
    }
    this.#tree.finish();
  }

  /** Whether a triangle, of those that `accept` takes, is nearer than `reach`. */
  isWithin(point: Vec3, reach: number, accept: (triangle: number) => boolean = () => true): boolean {
    return this.#trianglesNear({ min: point, max: point }, reach).some(
      (triangle) => accept(triangle) && this.#distance(point, triangle) < reach,
    );
  }

  /** Those of some points that have a triangle within `reach`. Points that lie together share one search. */
  pointsWithin(points: readonly Vec3[], reach: number): Vec3[] {
    const near = this.#trianglesNear(boundsOf(points), reach);
    if (near.length === 0) return [];
    return points.filter((point) =>
      near.some(
        (triangle) =>
          !isApart(this.#corners, triangle, point, point, reach) && this.#distance(point, triangle) < reach,
      ),
    );
  }

  /** To the nearest triangle, or `reach` if none is nearer. */
  distanceUpTo(point: Vec3, reach: number): number {
    return this.#trianglesNear({ min: point, max: point }, reach).reduce(
      (nearest, triangle) =>
        isApart(this.#corners, triangle, point, point, nearest)
          ? nearest
          : Math.min(nearest, this.#distance(point, triangle)),
      reach,
    );
  }

  #distance(point: Vec3, triangle: number): number {
    return distanceToTriangle(point, ...cornersAt(this.#corners, triangle));
  }

  #trianglesNear({ min, max }: Bounds, reach: number): number[] {
    const near: number[] = [];
    for (const run of this.#tree?.search(min[0] - reach, min[2] - reach, max[0] + reach, max[2] + reach) ??
      []) {
      const end = Math.min(this.#corners.length / 9, RUN * (run + 1));
      for (let triangle = RUN * run; triangle < end; triangle++) {
        if (!isApart(this.#corners, triangle, min, max, reach)) near.push(triangle);
      }
    }
    return near;
  }
}

/** Of every third number from `start`: one coordinate of some corners. */
function least(corners: Float32Array, start: number, end: number): number {
  let value = Infinity;
  for (let at = start; at < end; at += 3) if (corners[at] < value) value = corners[at];
  return value;
}

function most(corners: Float32Array, start: number, end: number): number {
  let value = -Infinity;
  for (let at = start; at < end; at += 3) if (corners[at] > value) value = corners[at];
  return value;
}

/** Whether the box round a triangle is over `reach` from the box between `min` and `max`, along some axis. */
function isApart(corners: Float32Array, triangle: number, min: Vec3, max: Vec3, reach: number): boolean {
  const end = 9 * (triangle + 1);
  for (let axis = 0, start = 9 * triangle; axis < 3; axis++, start++) {
    if (least(corners, start, end) > max[axis] + reach || most(corners, start, end) < min[axis] - reach)
      return true;
  }
  return false;
}
