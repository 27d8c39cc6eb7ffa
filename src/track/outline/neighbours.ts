// Where the lap comes near another part of itself.
import { indexPoints } from '../../geometry/point-index.ts';
import { column, planDistance } from '../../geometry/polyline.ts';
import { wrap } from '../../geometry/scalar.ts';
import { largest } from '../../geometry/series.ts';
import { SPACING_METRES } from '../centreline/dimensions.ts';
import { Column, type OutlinePoint } from '../centreline/drawing.ts';

export interface Neighbours {
  one: number;
  other: number;
  /** Metres between the two roads' edges; negative where they overlap. */
  gap: number;
}

const WIDEST_GAP_METRES = 40;
/** A point this many times further by road than in a straight line is on another leg, or across a hairpin. */
const DETOUR = 1.5;

/** The search looks at every so many points, and then at all those round the best. */
const STRIDE = 4;

export const pointsApart = (one: number, other: number, count: number): number =>
  Math.min(Math.abs(one - other), count - Math.abs(one - other));

/** Pairs each point with the nearest point of another leg, if there is one close by. */
export function findNeighbours(loop: readonly OutlinePoint[]): Neighbours[] {
  const gapBetween = (one: number, other: number) => {
    const apart = planDistance(loop[one], loop[other]);
    const isSameLeg = pointsApart(one, other, loop.length) * SPACING_METRES <= DETOUR * apart + 1;
    return isSameLeg ? Infinity : apart - (loop[one][Column.width] + loop[other][Column.width]) / 2;
  };
  const index = indexPoints(loop.filter((_, i) => i % STRIDE === 0));
  const reach = WIDEST_GAP_METRES + largest(column(loop, Column.width));
  const pairs: Neighbours[] = [];
  loop.forEach((point, one) => {
    const pair = { one, other: -1, gap: WIDEST_GAP_METRES };
    const consider = (other: number) => {
      const gap = gapBetween(one, other);
      if (gap < pair.gap) Object.assign(pair, { other, gap });
    };
    for (const probe of index.around(point, reach)) consider(probe * STRIDE);
    const roughly = pair.other;
    if (roughly < 0) return;
    for (let step = -STRIDE; step <= STRIDE; step++) consider(wrap(roughly + step, loop.length));
    pairs.push(pair);
  });
  return pairs;
}
