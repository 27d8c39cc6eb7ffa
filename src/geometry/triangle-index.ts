import Flatbush from 'flatbush';
import { clamp } from './scalar.ts';
import { type Vec3, between, cross, distance, dot, faceNormal, length, pointAt, subtract } from './vector.ts';

function distanceToSegment(point: Vec3, from: Vec3, to: Vec3): number {
  const along = subtract(to, from);
  const share = clamp(dot(subtract(point, from), along) / (dot(along, along) || 1), 0, 1);
  return distance(point, between(from, to, share));
}

export function distanceToTriangle(point: Vec3, a: Vec3, b: Vec3, c: Vec3): number {
  const normal = faceNormal(a, b, c);
  const isInside = (from: Vec3, to: Vec3) =>
    dot(cross(subtract(to, from), subtract(point, from)), normal) > 0;
  if (isInside(a, b) && isInside(b, c) && isInside(c, a))
    return Math.abs(dot(subtract(point, a), normal)) / length(normal);
  return Math.min(
    distanceToSegment(point, a, b),
    distanceToSegment(point, b, c),
    distanceToSegment(point, c, a),
  );
}

/** The corners of one triangle of a list that has nine numbers for each. */
export const cornersOf = (corners: ArrayLike<number>, triangle: number): [Vec3, Vec3, Vec3] => [
  pointAt(corners, 3 * triangle),
  pointAt(corners, 3 * triangle + 1),
  pointAt(corners, 3 * triangle + 2),
];

/** Measures from points to the nearest of many triangles. */
export class TriangleIndex {
  readonly #corners: Float32Array;
  readonly #tree: Flatbush | undefined;

  /** Nine numbers for each triangle. */
  constructor(corners: Float32Array) {
    this.#corners = corners;
    if (corners.length === 0) return;
    this.#tree = new Flatbush(corners.length / 9, 16, Float32Array);
    for (let at = 0; at < corners.length; at += 9) {
      this.#tree.add(this.#least(at), this.#least(at + 2), this.#most(at), this.#most(at + 2));
    }
    this.#tree.finish();
  }

  isWithin(point: Vec3, reach: number): boolean {
    return this.#candidates(point, reach).some((triangle) => this.#distance(point, triangle) <= reach);
  }

  /** To the nearest triangle, or `reach` if none is nearer. */
  distanceUpTo(point: Vec3, reach: number): number {
    return this.#candidates(point, reach).reduce(
      (least, triangle) => Math.min(least, this.#distance(point, triangle)),
      reach,
    );
  }

  #candidates([x, y, z]: Vec3, reach: number): number[] {
    const isAtHeight = (triangle: number) =>
      this.#least(9 * triangle + 1) <= y + reach && this.#most(9 * triangle + 1) >= y - reach;
    return this.#tree?.search(x - reach, z - reach, x + reach, z + reach, isAtHeight) ?? [];
  }

  #distance(point: Vec3, triangle: number): number {
    return distanceToTriangle(point, ...cornersOf(this.#corners, triangle));
  }

  #least(at: number): number {
    return Math.min(this.#corners[at], this.#corners[at + 3], this.#corners[at + 6]);
  }

  #most(at: number): number {
    return Math.max(this.#corners[at], this.#corners[at + 3], this.#corners[at + 6]);
  }
}
