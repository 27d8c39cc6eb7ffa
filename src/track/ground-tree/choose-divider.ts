import { greatestBy } from '../../base/collections.ts';
import type { Facet } from './facets.ts';
import {
  type Divider,
  GREATER,
  LESS,
  type Outline,
  dividerFacing,
  middleOf,
  sidesReached,
  thicknessOf,
} from './half-plane.ts';

/** The part of a triangle that lies in one cell of the tree. */
export interface Piece {
  facet: Facet;
  outline: Outline;
}

// Trying a few lines on a few pieces keeps the work near n log n, and gives trees almost as small.
const TRIED_PIECES = 4;
const JUDGING_PIECES = 32;
/** Cutting a piece in two costs a node, so it weighs as much as this many pieces of imbalance. */
const CUT_WEIGHT = 4;
/** For each judging piece. A line that costs no more ends the search. */
const GOOD_COST = 0.3;
const ANY_COST = 2 ** 29;
/** Trying every piece's edges on every piece takes quadratic time. */
const MOST_TRIED_IN_TURN = 100;

function spread(pieces: readonly Piece[], count: number): readonly Piece[] {
  if (pieces.length <= count) return pieces;
  const picked: Piece[] = [];
  for (let i = 0; i < count; i++) picked.push(pieces[Math.floor(((i + 0.5) * pieces.length) / count)]);
  return picked;
}

/** Lower is better. Gives `toBeat` for a line that cannot beat it, or has nothing on one side. */
function costOf(divider: Divider, pieces: readonly Piece[], tolerance: number, toBeat: number): number {
  let less = 0;
  let greater = 0;
  let cut = 0;
  for (let i = 0; i < pieces.length; i++) {
    const sides = sidesReached(pieces[i].outline, divider, tolerance);
    if (sides === LESS) less++;
    else if (sides === GREATER) greater++;
    else if (sides !== 0 && CUT_WEIGHT * ++cut >= toBeat) return toBeat;
  }
  return less + cut === 0 || greater + cut === 0 ? toBeat : Math.abs(less - greater) + CUT_WEIGHT * cut;
}

/** Lines through the middle, for ground whose own edges all run round the outside of it. */
function crossCuts(pieces: readonly Piece[]): Divider[] {
  const middles: Outline = [];
  for (const { outline } of pieces) {
    const middle = middleOf(outline);
    middles.push(middle[0], middle[1]);
  }
  const [x, z] = middleOf(middles);
  return [dividerFacing(1, 0, x, z), dividerFacing(0, 1, x, z)];
}

interface Choice {
  divider: Divider | undefined;
  cost: number;
}

function improve(best: Choice, dividers: readonly Divider[], judges: readonly Piece[], tolerance: number) {
  for (let i = 0; i < dividers.length; i++) {
    const cost = costOf(dividers[i], judges, tolerance, best.cost);
    if (cost >= best.cost) continue;
    best.divider = dividers[i];
    best.cost = cost;
  }
}

export const widestOf = (pieces: readonly Piece[]): Piece =>
  greatestBy(pieces, ({ outline }) => thicknessOf(outline));

/** For pieces that mostly cover one place. Whatever does not lie within the widest is beyond one of its edges. */
function anyDivider(pieces: readonly Piece[], tolerance: number): Divider | undefined {
  const best: Choice = { divider: undefined, cost: ANY_COST };
  for (const { facet } of pieces.length > MOST_TRIED_IN_TURN ? [widestOf(pieces)] : pieces)
    if (!best.divider) improve(best, facet.edges, pieces, tolerance);
  return best.divider;
}

/** A line with pieces on both sides, or nothing when the pieces all cover the same place. */
export function chooseDivider(pieces: readonly Piece[], tolerance: number): Divider | undefined {
  const best: Choice = { divider: undefined, cost: ANY_COST };
  const judges = spread(pieces, JUDGING_PIECES);
  const tried = spread(pieces, TRIED_PIECES);
  const goodCost = 1 + GOOD_COST * judges.length;
  for (let i = 0; i < tried.length && best.cost > goodCost; i++)
    improve(best, tried[i].facet.edges, judges, tolerance);
  if (pieces.length > JUDGING_PIECES && best.cost > goodCost) {
    // Only edges can finish the job, so a cross cut must really part the pieces.
    best.cost = Math.min(best.cost, JUDGING_PIECES);
    improve(best, crossCuts(judges), judges, tolerance);
  }
  return best.divider ?? anyDivider(pieces, tolerance);
}
