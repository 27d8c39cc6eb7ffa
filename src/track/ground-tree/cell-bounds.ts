// The game extends a triangle's plane over its whole cell, so a cell that is larger than its triangle
// gets more splits, along that triangle's edges. What lies beyond is empty, unless it is a crack between other triangles.
import type { PlanBox } from '../../geometry/plan-index.ts';
import { planLength } from '../../geometry/vector.ts';
import {
  GREATER,
  LESS,
  type Polygon2,
  type SplitLine,
  clipped,
  lineFacing,
  middleOf,
  reachPast,
  thicknessOf,
} from '../../geometry/half-plane.ts';
import { type Partition, trianglesNear } from './partition.ts';
import { type PlanTriangle, SNAP_METRES } from './plan-triangles.ts';

const WIDEST_MARGIN = 0.04;

/** How far past its edges a triangle may answer. Less for a steep one, whose plane soon leaves the ground. */
const marginOf = ({ upward }: PlanTriangle) => Math.max(0.008, WIDEST_MARGIN * upward);

/** The edges, and a line across each end: the edges of a sliver, once moved out, meet far beyond its tips. */
function limitsOf({ polygon, edges }: PlanTriangle): SplitLine[] {
  const lengthOf = (i: number) =>
    planLength(polygon[(i + 2) % 6] - polygon[i], polygon[(i + 3) % 6] - polygon[i + 1]);
  const from = [2, 4].reduce((longest, i) => (lengthOf(i) > lengthOf(longest) ? i : longest), 0);
  const to = (from + 2) % 6;
  const x = polygon[to] - polygon[from];
  const z = polygon[to + 1] - polygon[from + 1];
  return [
    ...edges,
    lineFacing(x, z, polygon[to], polygon[to + 1]),
    lineFacing(-x, -z, polygon[from], polygon[from + 1]),
  ];
}

const boxOf = ({ polygon }: PlanTriangle): PlanBox => [
  Math.min(polygon[0], polygon[2], polygon[4]),
  Math.min(polygon[1], polygon[3], polygon[5]),
  Math.max(polygon[0], polygon[2], polygon[4]),
  Math.max(polygon[1], polygon[3], polygon[5]),
];

function isNearBounds(triangle: PlanTriangle, cell: Polygon2, margin: number): boolean {
  const box = boxOf(triangle);
  for (let i = 0; i < cell.length; i++) {
    const axis = i & 1;
    if (cell[i] < box[axis] - margin || cell[i] > box[2 + axis] + margin) return false;
  }
  return true;
}

/** The lines that cut off what the cell has beyond the triangle, the worst first; none when the cell fits. */
function overhangs(triangle: PlanTriangle, cell: Polygon2, margin: number): SplitLine[] {
  const limits = isNearBounds(triangle, cell, margin) ? triangle.edges : limitsOf(triangle);
  const bounds: SplitLine[] = [];
  let worstReach = margin;
  for (let i = 0; i < limits.length; i++) {
    const reach = reachPast(cell, limits[i]);
    if (reach <= margin) continue;
    // Bounds lie inside the margin, so that a cell which has been cut back does fit.
    const bound: SplitLine = [limits[i][0], limits[i][1], Math.fround(limits[i][2] - margin / 2)];
    if (reach > worstReach) bounds.unshift(bound);
    else bounds.push(bound);
    worstReach = Math.max(worstReach, reach);
  }
  return bounds;
}

const gapPast = (limits: readonly SplitLine[], point: Polygon2) =>
  limits.reduce((gap, limit) => Math.max(gap, reachPast(point, limit)), -Infinity);

const runsThrough = (cell: Polygon2, { edges }: PlanTriangle) =>
  edges.reduce((part, edge) => clipped(part, edge, LESS, -SNAP_METRES), cell).length > 0;

/** For a cell beyond a bound, a triangle to answer there if the cell is a crack beside one. */
export function crackFiller(
  whole: Partition,
  cell: Polygon2,
  passed: readonly PlanTriangle[],
): PlanTriangle | undefined {
  if (thicknessOf(cell) > WIDEST_MARGIN) return undefined;
  const middle = middleOf(cell);
  let nearest: PlanTriangle | undefined;
  let nearestGap = Infinity;
  for (const triangle of trianglesNear(whole, middle, WIDEST_MARGIN / 4)) {
    // Nearer than its bounds, so that it keeps some of the cell.
    const toBeat = Math.min(nearestGap, marginOf(triangle) / 4);
    if (gapPast(triangle.edges, middle) >= toBeat || passed.includes(triangle)) continue;
    const gap = gapPast(limitsOf(triangle), middle);
    if (gap < toBeat) [nearest, nearestGap] = [triangle, gap];
  }
  // A hairline may have its middle over nothing, and still run through a triangle.
  return (
    nearest ??
    trianglesNear(whole, cell, 0).find(
      (triangle) => !passed.includes(triangle) && runsThrough(cell, triangle),
    )
  );
}

/** The next bounding line that a triangle needs in its cell, if any. */
export function nextCellBound(
  triangle: PlanTriangle,
  cell: Polygon2,
  whole: Partition,
  passed: readonly PlanTriangle[],
): SplitLine | undefined {
  const tight = overhangs(triangle, cell, 2 * SNAP_METRES);
  if (tight.length === 0) return undefined;
  // Between two almost equal lines, or beyond a sharp tip, a hairline is too thin to hold a fragment of every
  // triangle that it runs through. There a triangle gives up its margin, if that would lie over a neighbour.
  const liesOverNeighbour = (bound: SplitLine) => {
    const beyond = clipped(cell, bound, GREATER);
    return thicknessOf(beyond) < SNAP_METRES && (crackFiller(whole, beyond, passed) ?? triangle) !== triangle;
  };
  return tight.find(liesOverNeighbour) ?? overhangs(triangle, cell, marginOf(triangle)).at(0);
}
