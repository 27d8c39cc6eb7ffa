// The game extends a triangle's plane over its whole cell, so a cell that is larger than its triangle
// is fenced in. What lies beyond is empty, unless it is a crack between other triangles.
import type { PlanBox } from '../../geometry/plan-index.ts';
import { planLength } from '../../geometry/vector.ts';
import { type Facet, SNAP_METRES } from './facets.ts';
import {
  type Divider,
  GREATER,
  type Outline,
  clipped,
  dividerFacing,
  middleOf,
  reachPast,
  thicknessOf,
} from './half-plane.ts';
import { type Partition, facetsNear } from './partition.ts';

const WIDEST_MARGIN = 0.04;

/** How far past its edges a triangle may answer. Less for a steep one, whose plane soon leaves the ground. */
const marginOf = ({ upward }: Facet) => Math.max(0.008, WIDEST_MARGIN * upward);

/** The edges, and a line across each end: the edges of a sliver, once moved out, meet far beyond its tips. */
function limitsOf({ outline, edges }: Facet): Divider[] {
  const lengthOf = (i: number) =>
    planLength(outline[(i + 2) % 6] - outline[i], outline[(i + 3) % 6] - outline[i + 1]);
  const from = [2, 4].reduce((longest, i) => (lengthOf(i) > lengthOf(longest) ? i : longest), 0);
  const to = (from + 2) % 6;
  const x = outline[to] - outline[from];
  const z = outline[to + 1] - outline[from + 1];
  return [
    ...edges,
    dividerFacing(x, z, outline[to], outline[to + 1]),
    dividerFacing(-x, -z, outline[from], outline[from + 1]),
  ];
}

const boxOf = ({ outline }: Facet): PlanBox => [
  Math.min(outline[0], outline[2], outline[4]),
  Math.min(outline[1], outline[3], outline[5]),
  Math.max(outline[0], outline[2], outline[4]),
  Math.max(outline[1], outline[3], outline[5]),
];

function isNearBounds(facet: Facet, cell: Outline, margin: number): boolean {
  const box = boxOf(facet);
  for (let i = 0; i < cell.length; i++) {
    const axis = i & 1;
    if (cell[i] < box[axis] - margin || cell[i] > box[2 + axis] + margin) return false;
  }
  return true;
}

/** The line that cuts off most of what the cell has beyond the triangle; nothing when the cell fits. */
function nextFence(facet: Facet, cell: Outline, margin: number): Divider | undefined {
  // Fences stand inside the margin, so that a cell which has been cut back does fit.
  let worst: Divider | undefined;
  let worstReach = margin;
  const limits = isNearBounds(facet, cell, margin) ? facet.edges : limitsOf(facet);
  for (let i = 0; i < limits.length; i++) {
    const reach = reachPast(cell, limits[i]);
    if (reach <= worstReach) continue;
    worst = limits[i];
    worstReach = reach;
  }
  return worst && [worst[0], worst[1], Math.fround(worst[2] - margin / 2)];
}

const gapPast = (limits: readonly Divider[], point: Outline) =>
  limits.reduce((gap, limit) => Math.max(gap, reachPast(point, limit)), -Infinity);

/** For a cell beyond a fence, a triangle to answer there if the cell is a crack beside one. */
export function crackFiller(whole: Partition, cell: Outline, passed: readonly Facet[]): Facet | undefined {
  if (thicknessOf(cell) > WIDEST_MARGIN) return undefined;
  const middle = middleOf(cell);
  let nearest: Facet | undefined;
  let nearestGap = Infinity;
  for (const facet of facetsNear(whole, middle[0], middle[1], WIDEST_MARGIN / 4)) {
    // Nearer than its fences, so that it keeps some of the cell.
    const toBeat = Math.min(nearestGap, marginOf(facet) / 4);
    if (gapPast(facet.edges, middle) >= toBeat || passed.includes(facet)) continue;
    const gap = gapPast(limitsOf(facet), middle);
    if (gap < toBeat) [nearest, nearestGap] = [facet, gap];
  }
  return nearest;
}

/** The next fence that a triangle needs in its cell, if any. */
export function fenceFor(
  facet: Facet,
  cell: Outline,
  whole: Partition,
  passed: readonly Facet[],
): Divider | undefined {
  // The hairline between two almost equal dividers is too thin to hold a piece of every triangle that it runs
  // through. There a triangle gives up its margin, if that would lie over a neighbour.
  const tight = thicknessOf(cell) < SNAP_METRES ? nextFence(facet, cell, 2 * SNAP_METRES) : undefined;
  const neighbour = tight && crackFiller(whole, clipped(cell, tight, GREATER), passed);
  return neighbour && neighbour !== facet ? tight : nextFence(facet, cell, marginOf(facet));
}
