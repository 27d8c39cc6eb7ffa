// Triangles as lists of points, for work in double precision.
import { type Vec3, cross, dot, faceNormal, length, pointsIn, subtract } from './vector.ts';

export type Triangle = [Vec3, Vec3, Vec3];

export function trianglesOf(mesh: { positions: ArrayLike<number>; indices: ArrayLike<number> }): Triangle[] {
  const { positions, indices } = mesh;
  const points = pointsIn(positions);
  return Array.from({ length: indices.length / 3 }, (_, face) => [
    points[indices[3 * face]],
    points[indices[3 * face + 1]],
    points[indices[3 * face + 2]],
  ]);
}

export const centroidOf = ([a, b, c]: Triangle): Vec3 => [
  (a[0] + b[0] + c[0]) / 3,
  (a[1] + b[1] + c[1]) / 3,
  (a[2] + b[2] + c[2]) / 3,
];

export const areaOfTriangle = (corners: Triangle): number => length(faceNormal(...corners)) / 2;

/** The height of a triangle's plane at a point of the plan, also outside the triangle. */
export function heightOn(
  { corners: [a], normal }: { corners: Triangle; normal: Vec3 },
  x: number,
  z: number,
): number {
  return a[1] - (normal[0] * (x - a[0]) + normal[2] * (z - a[2])) / normal[1];
}

export function cornersOf(triangles: readonly Triangle[]): Vec3[] {
  const corners: Vec3[] = [];
  for (const [a, b, c] of triangles) corners.push(a, b, c);
  return corners;
}

/** The triangles of a convex polygon, wound as it is. */
export const fanOf = (corners: readonly Vec3[]): Triangle[] =>
  corners.slice(2).map((corner, i) => [corners[0], corners[i + 1], corner]);

/** How many times `direction` it is from `origin` to a triangle, from either side, or Infinity (Möller and Trumbore). */
export function rayDistance(origin: Vec3, direction: Vec3, [a, b, c]: Triangle): number {
  const [toB, toC, fromA] = [subtract(b, a), subtract(c, a), subtract(origin, a)];
  const [p, q] = [cross(direction, toC), cross(fromA, toB)];
  const [u, v, t] = [dot(fromA, p), dot(direction, q), dot(toC, q)].map((value) => value / dot(toB, p));
  return u >= 0 && v >= 0 && u + v <= 1 && t > 0 ? t : Infinity;
}
