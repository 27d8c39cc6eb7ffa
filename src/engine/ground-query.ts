// How the game asks the ground (docs/formats/viper-tracks.md). Its physics rounds every step to float32,
// and which side of a line a point falls on can depend on that, so the same is done here.
import type { Ground } from '../formats/viper/ground.ts';
import { type Vec2, type Vec3, pointAt } from '../geometry/vector.ts';
import { Surface } from './surfaces.ts';

const single = Math.fround;
const MILLIMETRE = single(0.001);
const LEAST_UPWARD = 1.19e-7;

/** The descent snaps to millimetres, toward zero, so a negative coordinate can move by 1.5 mm. */
function snapped(coordinate: number): number {
  return single(Math.trunc(single(single(single(coordinate) / MILLIMETRE) + 0.5)) * MILLIMETRE);
}

const sideOf = (a: number, b: number, c: number, x: number, z: number) =>
  single(single(single(b * z) + single(a * x)) + c);

/**
 * The triangle that the tree names for a point of the plan, or -1. The game never tests that the point is
 * inside it. Links that lead out of the tree or round in a circle also give -1.
 */
export function triangleAt({ root, nodes, triangles }: Ground, x: number, z: number, from = root): number {
  const snappedX = snapped(x);
  const snappedZ = snapped(z);
  const { a, b, c, less, greater } = nodes;
  for (let node = from, steps = a.length; node >= 0 && node < a.length && steps > 0; steps--) {
    const isGreater = sideOf(a[node], b[node], c[node], snappedX, snappedZ) > 0;
    const child = isGreater ? greater[node] : less[node];
    if (child === -1) {
      const triangle = isGreater ? nodes.greaterTriangle[node] : nodes.lessTriangle[node];
      return Math.abs(triangles.normals[3 * triangle + 1]) > LEAST_UPWARD ? triangle : -1;
    }
    node = child;
  }
  return -1;
}

/** The deepest node that the search passes for every point within `reach` of this one. `triangleAt` may start there. */
export function nodeHolding({ root, nodes }: Ground, x: number, z: number, reach: number): number {
  const { a, b, c, less, greater } = nodes;
  // The margin covers the snapping and rounding of the true search.
  const squaredReach = (reach + 0.05) ** 2;
  let node = root;
  for (let steps = a.length; node >= 0 && node < a.length && steps > 0; steps--) {
    const side = a[node] * x + b[node] * z + c[node];
    const child = side > 0 ? greater[node] : less[node];
    if (child === -1 || !(side * side > squaredReach * (a[node] * a[node] + b[node] * b[node]))) break;
    node = child;
  }
  return node;
}

/** A place in plan view, `above` metres over the ground there, or over height 0 where there is none. */
export function onGround(ground: Ground | undefined, [x, z]: Readonly<Vec2>, above = 0): Vec3 {
  return [x, ((ground && groundAt(ground, x, z)?.height) || 0) + above, z];
}

export const isOnRoad = (ground: Ground, x: number, z: number): boolean => {
  const triangle = triangleAt(ground, x, z);
  return triangle >= 0 && ground.triangles.surfaces[triangle] === Surface.road;
};

/** The height of a triangle's plane, also outside the triangle. */
export function planeHeight({ triangles }: Ground, triangle: number, x: number, z: number): number {
  const { normals, offsets } = triangles;
  const sum = single(
    single(normals[3 * triangle] * single(x)) + single(normals[3 * triangle + 2] * single(z)),
  );
  return single(-single(sum + offsets[triangle]) / normals[3 * triangle + 1]);
}

export interface GroundPoint {
  triangle: number;
  height: number;
  normal: Vec3;
  surface: number;
}

/** What a wheel finds at a point of the plan, or nothing where it would fall. */
export function groundAt(ground: Ground, x: number, z: number): GroundPoint | undefined {
  const triangle = triangleAt(ground, x, z);
  if (triangle < 0) return undefined;
  const { normals, surfaces } = ground.triangles;
  const height = planeHeight(ground, triangle, x, z);
  return { triangle, height, normal: pointAt(normals, triangle), surface: surfaces[triangle] };
}
