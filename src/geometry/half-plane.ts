import { planLength } from './vector.ts';

/** A convex polygon in plan view, as x, z pairs. */
export type Polygon2 = number[];

/** The line a x + b z + c = 0, with (a, b) of unit length, in the float32 values that the file will hold. */
export type SplitLine = readonly [a: number, b: number, c: number];

/** How far a point is on the greater side. */
export const sideOf = (line: SplitLine, x: number, z: number): number => line[0] * x + line[1] * z + line[2];

/** The line through (x, z) that faces (towardX, towardZ). */
export function lineFacing(towardX: number, towardZ: number, x: number, z: number): SplitLine {
  const size = planLength(towardX, towardZ);
  const a = Math.fround(towardX / size);
  const b = Math.fround(towardZ / size);
  // From the rounded direction, so that the line still passes through the point.
  return [a, b, Math.fround(-(a * x + b * z))];
}

/** The line along an edge of a polygon that runs clockwise seen from above, facing out of it. */
export function edgeLine(polygon: Polygon2, edge: number): SplitLine {
  const from = 2 * edge;
  const to = (from + 2) % polygon.length;
  const x = (polygon[from] + polygon[to]) / 2;
  const z = (polygon[from + 1] + polygon[to + 1]) / 2;
  return lineFacing(polygon[from + 1] - polygon[to + 1], polygon[to] - polygon[from], x, z);
}

export const LESS = 1;
export const GREATER = 2;
type Side = typeof LESS | typeof GREATER;

/** The sides that a polygon reaches by more than `tolerance`, as a mask. */
export function sidesReached(polygon: Polygon2, line: SplitLine, tolerance: number): number {
  let sides = 0;
  for (let i = 0; i < polygon.length; i += 2) {
    const side = sideOf(line, polygon[i], polygon[i + 1]);
    if (side > tolerance) sides |= GREATER;
    else if (side < -tolerance) sides |= LESS;
  }
  return sides;
}

/** How far a polygon reaches onto one side. */
export function reachPast(polygon: Polygon2, line: SplitLine, side: Side = GREATER): number {
  const sign = side === GREATER ? 1 : -1;
  let most = -Infinity;
  for (let i = 0; i < polygon.length; i += 2)
    most = Math.max(most, sign * sideOf(line, polygon[i], polygon[i + 1]));
  return most;
}

/** The part of a polygon on one side of a line, and up to `overhang` across it. */
export function clipped(polygon: Polygon2, line: SplitLine, side: Side, overhang = 0): Polygon2 {
  const sign = side === GREATER ? 1 : -1;
  const result: Polygon2 = [];
  let lastX = polygon[polygon.length - 2];
  let lastZ = polygon[polygon.length - 1];
  let lastDepth = sign * sideOf(line, lastX, lastZ) + overhang;
  for (let i = 0; i < polygon.length; i += 2) {
    const x = polygon[i];
    const z = polygon[i + 1];
    const depth = sign * sideOf(line, x, z) + overhang;
    if (depth * lastDepth < 0) {
      const t = lastDepth / (lastDepth - depth);
      result.push(lastX + t * (x - lastX), lastZ + t * (z - lastZ));
    }
    if (depth >= 0) result.push(x, z);
    lastX = x;
    lastZ = z;
    lastDepth = depth;
  }
  return result;
}

/** The mean of the corners, which lies inside. */
export function middleOf(polygon: Polygon2): [number, number] {
  let x = 0;
  let z = 0;
  for (let i = 0; i < polygon.length; i += 2) {
    x += polygon[i];
    z += polygon[i + 1];
  }
  return [(2 * x) / polygon.length, (2 * z) / polygon.length];
}

/** Area over half the perimeter: the width of a strip, and half the height of a sliver. */
export function thicknessOf(polygon: Polygon2): number {
  let twiceArea = 0;
  let perimeter = 0;
  for (let i = 0; i < polygon.length; i += 2) {
    const next = (i + 2) % polygon.length;
    const x = polygon[next] - polygon[i];
    const z = polygon[next + 1] - polygon[i + 1];
    twiceArea += (polygon[i] - polygon[0]) * z - (polygon[i + 1] - polygon[1]) * x;
    perimeter += planLength(x, z);
  }
  return Math.abs(twiceArea) / perimeter || 0;
}
