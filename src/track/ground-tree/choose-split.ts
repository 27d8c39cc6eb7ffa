import { maxBy } from '../../base/collections.ts';
import {
  GREATER,
  LESS,
  type Polygon2,
  type SplitLine,
  lineFacing,
  middleOf,
  sidesReached,
  thicknessOf,
} from '../../geometry/half-plane.ts';
import type { PlanTriangle } from './plan-triangles.ts';

/** The part of a triangle that lies in one cell of the tree. */
export interface Fragment {
  triangle: PlanTriangle;
  polygon: Polygon2;
}

// Trying a few lines on a few fragments keeps the work near n log n, and gives trees almost as small.
const CANDIDATE_FRAGMENTS = 4;
const SAMPLE_SIZE = 32;
/** Cutting a fragment in two costs a node, so it weighs as much as this many fragments of imbalance. */
const CUT_WEIGHT = 4;
/** For each fragment of the sample. A line that costs no more ends the search. */
const GOOD_COST = 0.3;
const ANY_COST = 2 ** 29;
/** Trying every fragment's edges on every fragment takes quadratic time. */
const MOST_TRIED_IN_TURN = 100;

function spread(fragments: readonly Fragment[], count: number): readonly Fragment[] {
  if (fragments.length <= count) return fragments;
  const picked: Fragment[] = [];
  for (let i = 0; i < count; i++) picked.push(fragments[Math.floor(((i + 0.5) * fragments.length) / count)]);
  return picked;
}

/** Lower is better. Gives `toBeat` for a line that cannot beat it, or has nothing on one side. */
function costOf(line: SplitLine, fragments: readonly Fragment[], tolerance: number, toBeat: number): number {
  let less = 0;
  let greater = 0;
  let cut = 0;
  for (let i = 0; i < fragments.length; i++) {
    const sides = sidesReached(fragments[i].polygon, line, tolerance);
    if (sides === LESS) less++;
    else if (sides === GREATER) greater++;
    else if (sides !== 0 && CUT_WEIGHT * ++cut >= toBeat) return toBeat;
  }
  return less + cut === 0 || greater + cut === 0 ? toBeat : Math.abs(less - greater) + CUT_WEIGHT * cut;
}

/** Lines through the middle, for ground whose own edges all run round the outside of it. */
function crossCuts(fragments: readonly Fragment[]): SplitLine[] {
  const middles: Polygon2 = [];
  for (const { polygon } of fragments) {
    const middle = middleOf(polygon);
    middles.push(middle[0], middle[1]);
  }
  const [x, z] = middleOf(middles);
  return [lineFacing(1, 0, x, z), lineFacing(0, 1, x, z)];
}

interface Choice {
  line: SplitLine | undefined;
  cost: number;
}

function improve(best: Choice, lines: readonly SplitLine[], sample: readonly Fragment[], tolerance: number) {
  for (let i = 0; i < lines.length; i++) {
    const cost = costOf(lines[i], sample, tolerance, best.cost);
    if (cost >= best.cost) continue;
    best.line = lines[i];
    best.cost = cost;
  }
}

export const widestOf = (fragments: readonly Fragment[]): Fragment =>
  maxBy(fragments, ({ polygon }) => thicknessOf(polygon));

/** For fragments that mostly cover one place. Whatever does not lie within the widest is beyond one of its edges. */
function anySplit(fragments: readonly Fragment[], tolerance: number): SplitLine | undefined {
  const best: Choice = { line: undefined, cost: ANY_COST };
  for (const { triangle } of fragments.length > MOST_TRIED_IN_TURN ? [widestOf(fragments)] : fragments)
    if (!best.line) improve(best, triangle.edges, fragments, tolerance);
  return best.line;
}

/** A line with fragments on both sides, or nothing when the fragments all cover the same place. */
export function chooseSplit(fragments: readonly Fragment[], tolerance: number): SplitLine | undefined {
  const best: Choice = { line: undefined, cost: ANY_COST };
  const sample = spread(fragments, SAMPLE_SIZE);
  const tried = spread(fragments, CANDIDATE_FRAGMENTS);
  const goodCost = 1 + GOOD_COST * sample.length;
  for (let i = 0; i < tried.length && best.cost > goodCost; i++)
    improve(best, tried[i].triangle.edges, sample, tolerance);
  if (fragments.length > SAMPLE_SIZE && best.cost > goodCost) {
    // Only edges can finish the job, so a cross cut must really part the fragments.
    best.cost = Math.min(best.cost, SAMPLE_SIZE);
    improve(best, crossCuts(sample), sample, tolerance);
  }
  return best.line ?? anySplit(fragments, tolerance);
}
