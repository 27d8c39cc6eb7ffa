// The game extends a triangle's plane over its whole cell, so a cell that is larger than its triangle
// is fenced in. What lies beyond is empty, unless it is a crack between other triangles.
import { type PlanBox, PlanIndex } from '../../geometry/plan-index.ts';
import { planLength } from '../../geometry/vector.ts';
import type { Facet } from './facets.ts';
import { type Divider, type Outline, dividerFacing, middleOf, reachPast, thicknessOf } from './half-plane.ts';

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
export function nextFence(facet: Facet, cell: Outline, margin = marginOf(facet)): Divider | undefined {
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

/** Gives, for a cell beyond a fence, a triangle to answer there if the cell is a crack beside one. */
export function crackFiller(facets: readonly Facet[]): (cell: Outline) => Facet | undefined {
  let index: PlanIndex<Facet> | undefined;
  return (cell) => {
    if (thicknessOf(cell) > WIDEST_MARGIN) return undefined;
    const middle = middleOf(cell);
    const [x, z] = middle;
    let nearest: Facet | undefined;
    let nearestGap = Infinity;
    index ??= new PlanIndex(facets, boxOf);
    for (const facet of index.near(x, z, WIDEST_MARGIN)) {
      // The boxes of long slivers, as in a fan, overlap by the thousand.
      if (facet.edges.some((edge) => reachPast(middle, edge) >= WIDEST_MARGIN)) continue;
      const gap = Math.max(...limitsOf(facet).map((limit) => reachPast(middle, limit)));
      // Nearer than its fences, so a triangle is never offered what it has just fenced off.
      if (gap < Math.min(nearestGap, marginOf(facet) / 4)) [nearest, nearestGap] = [facet, gap];
    }
    return nearest;
  };
}
