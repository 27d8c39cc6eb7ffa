import { planLength } from '../../geometry/vector.ts';

/** A convex polygon in plan view, as x, z pairs. */
export type Outline = number[];

/** The line a x + b z + c = 0, with (a, b) of unit length, in the float32 values that the file will hold. */
export type Divider = readonly [a: number, b: number, c: number];

/** How far a point is on the greater side. */
export const sideOf = (divider: Divider, x: number, z: number): number =>
  divider[0] * x + divider[1] * z + divider[2];

/** The line through (x, z) that faces (towardX, towardZ). */
export function dividerFacing(towardX: number, towardZ: number, x: number, z: number): Divider {
  const size = planLength(towardX, towardZ);
  const a = Math.fround(towardX / size);
  const b = Math.fround(towardZ / size);
  // From the rounded direction, so that the line still passes through the point.
  return [a, b, Math.fround(-(a * x + b * z))];
}

/** The line along an edge of an outline that runs clockwise seen from above, facing out of it. */
export function edgeDivider(outline: Outline, edge: number): Divider {
  const from = 2 * edge;
  const to = (from + 2) % outline.length;
  const x = (outline[from] + outline[to]) / 2;
  const z = (outline[from + 1] + outline[to + 1]) / 2;
  return dividerFacing(outline[from + 1] - outline[to + 1], outline[to] - outline[from], x, z);
}

export const LESS = 1;
export const GREATER = 2;
export type Side = typeof LESS | typeof GREATER;

/** The sides that an outline reaches by more than `tolerance`, as a mask. */
export function sidesReached(outline: Outline, divider: Divider, tolerance: number): number {
  let sides = 0;
  for (let i = 0; i < outline.length; i += 2) {
    const side = sideOf(divider, outline[i], outline[i + 1]);
    if (side > tolerance) sides |= GREATER;
    else if (side < -tolerance) sides |= LESS;
  }
  return sides;
}

/** How far an outline reaches onto the greater side. */
export function reachPast(outline: Outline, divider: Divider): number {
  let most = -Infinity;
  for (let i = 0; i < outline.length; i += 2)
    most = Math.max(most, sideOf(divider, outline[i], outline[i + 1]));
  return most;
}

/** The part of an outline on one side of a line, and up to `overhang` across it. */
export function clipped(outline: Outline, divider: Divider, side: Side, overhang = 0): Outline {
  const sign = side === GREATER ? 1 : -1;
  const result: Outline = [];
  let lastX = outline[outline.length - 2];
  let lastZ = outline[outline.length - 1];
  let lastDepth = sign * sideOf(divider, lastX, lastZ) + overhang;
  for (let i = 0; i < outline.length; i += 2) {
    const x = outline[i];
    const z = outline[i + 1];
    const depth = sign * sideOf(divider, x, z) + overhang;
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
export function middleOf(outline: Outline): [number, number] {
  let x = 0;
  let z = 0;
  for (let i = 0; i < outline.length; i += 2) {
    x += outline[i];
    z += outline[i + 1];
  }
  return [(2 * x) / outline.length, (2 * z) / outline.length];
}

/** Area over half the perimeter: the width of a strip, and half the height of a sliver. */
export function thicknessOf(outline: Outline): number {
  let twiceArea = 0;
  let perimeter = 0;
  for (let i = 0; i < outline.length; i += 2) {
    const next = (i + 2) % outline.length;
    const x = outline[next] - outline[i];
    const z = outline[next + 1] - outline[i + 1];
    twiceArea += (outline[i] - outline[0]) * z - (outline[i + 1] - outline[1]) * x;
    perimeter += planLength(x, z);
  }
  return Math.abs(twiceArea) / perimeter || 0;
}
