import Flatbush from 'flatbush';
import { clamp } from './scalar.ts';
import { type Vec3, boundsOf, pointAt } from './vector.ts';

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
  const bb = dotFrom(a, b, b);
  const bc = dotFrom(a, b, c);
  const cc = dotFrom(a, c, c);
  const alongB = dotFrom(a, point, b);
  const alongC = dotFrom(a, point, c);
  // The weights of b and c at the point's foot on the plane.
  const area = bb * cc - bc * bc;
  const towardB = (cc * alongB - bc * alongC) / area;
  const towardC = (bb * alongC - bc * alongB) / area;
  const squared =
    towardB >= 0 && towardC >= 0 && towardB + towardC <= 1
      ? dotFrom(a, point, point) - towardB * alongB - towardC * alongC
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

/** Adds the rectangle round the points from number `start` up to `end`. */
function addRectangle(tree: Flatbush, points: Float32Array, start: number, end: number): void {
  let leastX = Infinity;
  let leastZ = Infinity;
  let mostX = -Infinity;
  let mostZ = -Infinity;
  for (let at = start; at < end; at += 3) {
    const x = points[at];
    const z = points[at + 2];
    if (x < leastX) leastX = x;
    if (x > mostX) mostX = x;
    if (z < leastZ) leastZ = z;
    if (z > mostZ) mostZ = z;
  }
  tree.add(leastX, leastZ, mostX, mostZ);
}

/** Whether the box round a triangle is over `reach` from the box between `min` and `max`, along some axis. */
function isApart(corners: Float32Array, triangle: number, min: Vec3, max: Vec3, reach: number): boolean {
  for (let axis = 0, at = 9 * triangle; axis < 3; axis++, at++) {
    const a = corners[at];
    const b = corners[at + 3];
    const c = corners[at + 6];
    const least = min[axis] - reach;
    const most = max[axis] + reach;
    if ((a < least && b < least && c < least) || (a > most && b > most && c > most)) return true;
  }
  return false;
}

/** Measures from points to the nearest of many triangles. */
export class TriangleIndex {
  readonly #corners: Float32Array;
  readonly #count: number;
  readonly #tree: Flatbush | undefined;
  #lastFound = 0;

  /** Nine numbers for each triangle. */
  constructor(corners: Float32Array) {
    this.#corners = corners;
    this.#count = corners.length / 9;
    if (corners.length === 0) return;
    this.#tree = new Flatbush(Math.ceil(this.#count / RUN), 8);
    for (let start = 0; start < corners.length; start += 9 * RUN) {
      addRectangle(this.#tree, corners, start, Math.min(corners.length, start + 9 * RUN));
    }
    this.#tree.finish();
  }

  /** Whether a triangle, of those that `accept` takes, is nearer than `reach`. */
  isWithin(point: Vec3, reach: number, accept?: (triangle: number) => boolean): boolean {
    const isFound = (triangle: number) => {
      if (accept?.(triangle) === false || !(this.#distance(point, triangle) < reach)) return false;
      this.#lastFound = triangle;
      return true;
    };
    // Points are mostly asked along a wall or a road, so the answer is often listed beside the last one.
    const beside = this.#meeting(Math.max(0, this.#lastFound - RUN), 3 * RUN, point, point, reach, []);
    return beside.some(isFound) || this.#trianglesNear(point, point, reach).some(isFound);
  }

  /** Which points of a flat list have a triangle within `reach`. Points that lie together share one search. */
  pointsWithin(points: Float64Array, reach: number): number[] {
    const { min, max } = boundsOf([points]);
    const near = this.#trianglesNear(min, max, reach);
    const found: number[] = [];
    for (let index = 0; near.length > 0 && 3 * index < points.length; index++) {
      const point = pointAt(points, index);
      const isTouched = (triangle: number) =>
        !isApart(this.#corners, triangle, point, point, reach) && this.#distance(point, triangle) < reach;
      if (near.some(isTouched)) found.push(index);
    }
    return found;
  }

  /** To the nearest triangle, or `reach` if none is nearer. */
  distanceUpTo(point: Vec3, reach: number): number {
    return this.#trianglesNear(point, point, reach).reduce(
      (nearest, triangle) => Math.min(nearest, this.#distance(point, triangle)),
      reach,
    );
  }

  #distance(point: Vec3, triangle: number): number {
    const corners = cornersAt(this.#corners, triangle);
    return distanceToTriangle(point, corners[0], corners[1], corners[2]);
  }

  /** Adds to `near` those of `count` triangles, from `first` on, that may be within `reach` of a box. */
  #meeting(first: number, count: number, min: Vec3, max: Vec3, reach: number, near: number[]): number[] {
    const end = Math.min(this.#count, first + count);
    for (let triangle = first; triangle < end; triangle++) {
      if (!isApart(this.#corners, triangle, min, max, reach)) near.push(triangle);
    }
    return near;
  }

  #trianglesNear(min: Vec3, max: Vec3, reach: number): number[] {
    const near: number[] = [];
    const runs = this.#tree?.search(min[0] - reach, min[2] - reach, max[0] + reach, max[2] + reach) ?? [];
    for (let i = 0; i < runs.length; i++) this.#meeting(RUN * runs[i], RUN, min, max, reach, near);
    return near;
  }
}
