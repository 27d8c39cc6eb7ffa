import type { Facet } from './facets.ts';
import {
  type Divider,
  GREATER,
  LESS,
  type Outline,
  dividerFacing,
  middleOf,
  sidesReached,
} from './half-plane.ts';

/** The part of a triangle that lies in one cell of the tree. */
export interface Piece {
  facet: Facet;
  outline: Outline;
}

// Trying a few lines on a few pieces keeps the work near n log n, and gives trees almost as small.
const TRIED_PIECES = 4;
const JUDGING_PIECES = 48;
/** Cutting a piece in two costs a node, so it weighs as much as this many pieces of imbalance. */
const CUT_WEIGHT = 4;

function spread<T>(items: readonly T[], count: number): readonly T[] {
  if (items.length <= count) return items;
  const picked: T[] = [];
  for (let i = 0; i < count; i++) picked.push(items[Math.floor(((i + 0.5) * items.length) / count)]);
  return picked;
}

/** Lower is better; infinite for a line with nothing on one side. */
function costOf(divider: Divider, pieces: readonly Piece[], tolerance: number): number {
  let less = 0;
  let greater = 0;
  let cut = 0;
  for (const { outline } of pieces) {
    const sides = sidesReached(outline, divider, tolerance);
    if (sides === LESS) less++;
    else if (sides === GREATER) greater++;
    else if (sides !== 0) cut++;
  }
  return less + cut === 0 || greater + cut === 0 ? Infinity : Math.abs(less - greater) + CUT_WEIGHT * cut;
}

/** Lines through the middle, for ground whose own edges all run round the outside of it. */
function crossCuts(pieces: readonly Piece[]): Divider[] {
  const [x, z] = middleOf(pieces.flatMap(({ outline }) => middleOf(outline)));
  return [dividerFacing(1, 0, x, z), dividerFacing(0, 1, x, z)];
}

/** A line with pieces on both sides, or nothing when the pieces all cover the same place. */
export function chooseDivider(pieces: readonly Piece[], tolerance: number): Divider | undefined {
  let best: Divider | undefined;
  let bestCost = Infinity;
  const consider = (dividers: readonly Divider[], judges: readonly Piece[], worstAllowed = Infinity) => {
    for (const divider of dividers) {
      const cost = costOf(divider, judges, tolerance);
      if (cost >= Math.min(bestCost, worstAllowed)) continue;
      best = divider;
      bestCost = cost;
    }
  };

  const judges = spread(pieces, JUDGING_PIECES);
  for (const { facet } of spread(pieces, TRIED_PIECES)) if (bestCost > 1) consider(facet.edges, judges);
  // Only edges can finish the job, so a cross cut must really part the pieces.
  if (pieces.length > JUDGING_PIECES) consider(crossCuts(judges), judges, JUDGING_PIECES);
  for (let i = 0; i < pieces.length && !best; i++) consider(pieces[i].facet.edges, pieces);
  return best;
}
