// Where the lap comes near another part of itself.
import { indexPoints } from '../../geometry/point-index.ts';
import { column, planDistance } from '../../geometry/polyline.ts';
import { largest } from '../../geometry/series.ts';
import { SPACING_METRES } from '../centreline/clean.ts';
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

export const pointsApart = (one: number, other: number, count: number): number =>
  Math.min(Math.abs(one - other), count - Math.abs(one - other));

/** Pairs each point with the nearest point of another leg, if there is one close by. */
export function findNeighbours(loop: readonly OutlinePoint[]): Neighbours[] {
  const index = indexPoints(loop);
  const reach = WIDEST_GAP_METRES + largest(column(loop, Column.width));
  const pairs: Neighbours[] = [];
  loop.forEach((point, one) => {
    let [other, gap] = [-1, WIDEST_GAP_METRES];
    for (const candidate of index.around(point, reach)) {
      const apart = planDistance(point, loop[candidate]);
      if (pointsApart(one, candidate, loop.length) * SPACING_METRES <= DETOUR * apart + 1) continue;
      const between = apart - (point[Column.width] + loop[candidate][Column.width]) / 2;
      if (between < gap) [other, gap] = [candidate, between];
    }
    if (other >= 0) pairs.push({ one, other, gap });
  });
  return pairs;
}
