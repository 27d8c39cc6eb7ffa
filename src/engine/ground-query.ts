// How the game asks the ground (docs/formats/viper-tracks.md). Its physics rounds every step to float32,
// and which side of a line a point falls on can depend on that, so the same is done here.
import type { Ground } from '../formats/viper/ground.ts';
import { type Vec2, type Vec3, between, dot, moved, pointAt } from '../geometry/vector.ts';
import { Surface } from './surfaces.ts';

const single = Math.fround;
const MILLIMETRE = single(0.001);
const LEAST_UPWARD = 1.19e-7;

/** The descent snaps to millimetres, toward zero, so a negative coordinate can move by 1.5 mm. */
export function snapped(coordinate: number): number {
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

export interface GroundHit {
  triangle: number;
  point: Vec3;
}

function heightAbove({ triangles }: Ground, triangle: number, point: Vec3): number {
  return single(dot(pointAt(triangles.normals, triangle), point) + triangles.offsets[triangle]);
}

/** Where a sphere touches the ground. Only the plane under its centre is asked. */
export function sphereOnGround(ground: Ground, centre: Vec3, radius: number): GroundHit | undefined {
  const triangle = triangleAt(ground, centre[0], centre[2]);
  if (triangle < 0) return undefined;
  const height = heightAbove(ground, triangle, centre);
  if (Math.abs(height) >= radius) return undefined;
  return { triangle, point: moved(centre, pointAt(ground.triangles.normals, triangle), -height) };
}

function coversInPlan({ triangles: { vertices } }: Ground, triangle: number, [x, , z]: Vec3): boolean {
  const sides = [0, 1, 2].map((corner) => {
    const from = pointAt(vertices, 3 * triangle + corner);
    const to = pointAt(vertices, 3 * triangle + ((corner + 1) % 3));
    return (to[0] - from[0]) * (z - from[2]) - (to[2] - from[2]) * (x - from[0]);
  });
  return sides.every((side) => side >= -0.0001) || sides.every((side) => side <= 0.0001);
}

function crossing(ground: Ground, triangle: number, start: Vec3, end: Vec3): Vec3 | undefined {
  const startHeight = heightAbove(ground, triangle, start);
  const endHeight = heightAbove(ground, triangle, end);
  if (Math.abs(startHeight) < MILLIMETRE) return start;
  if (Math.abs(endHeight) < MILLIMETRE) return end;
  const drop = startHeight - endHeight;
  const share = startHeight / drop;
  return Math.abs(drop) >= MILLIMETRE && share >= -0.0001 && share <= 1.0001
    ? between(start, end, share)
    : undefined;
}

/** The first hit of a segment in the game's search order, which is not always the nearest. */
export function segmentOnGround(ground: Ground, start: Vec3, end: Vec3): GroundHit | undefined {
  const { nodes } = ground;
  const sign = (node: number, [x, , z]: Vec3) => {
    const side = sideOf(nodes.a[node], nodes.b[node], nodes.c[node], single(x), single(z));
    return Math.abs(side) < MILLIMETRE ? 0 : Math.sign(side);
  };
  const branch = (node: number, isGreater: boolean) =>
    isGreater
      ? { node: nodes.greater[node], triangle: nodes.greaterTriangle[node] }
      : { node: nodes.less[node], triangle: nodes.lessTriangle[node] };

  const pending = [{ node: ground.root, triangle: -1 }];
  // A sound tree has two branches to a node; the budget ends the search in one with a circle.
  for (let budget = 2 * nodes.a.length + 1, next; budget > 0 && (next = pending.pop()); budget--) {
    const { node, triangle } = next;
    if (node === -1) {
      const point = triangle >= 0 ? crossing(ground, triangle, start, end) : undefined;
      if (point && coversInPlan(ground, triangle, point)) return { triangle, point };
      continue;
    }
    const startIsGreater = sign(node, start) > 0;
    if (sign(node, end) !== (startIsGreater ? 1 : -1)) pending.push(branch(node, !startIsGreater));
    pending.push(branch(node, startIsGreater));
  }
  return undefined;
}
