// Where the lap comes near another part of itself.
import { indexPoints } from '../../geometry/point-index.ts';
import { column, planDistance } from '../../geometry/polyline.ts';
import { wrap } from '../../geometry/scalar.ts';
import { largest, pointsApart } from '../../geometry/series.ts';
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
/** No corner is tight enough for points nearer than this by road to be on different legs. */
const SHORTEST_DETOUR_METRES = 20;

/** Pairs each point with the nearest point of another leg, if there is one close by. */
export function findNeighbours(loop: readonly OutlinePoint[]): Neighbours[] {
  const isDetour = (one: number, other: number, metresApart: number) =>
    pointsApart(one, other, loop.length) * SPACING_METRES > DETOUR * metresApart + 1;
  const probes = loop.filter((_, i) => i % STRIDE === 0);
  const index = indexPoints(probes);
  const slack = (STRIDE / 2) * SPACING_METRES;
  const reach = WIDEST_GAP_METRES + largest(column(loop, Column.width)) + slack;
  // The points round a probe share one search, which mostly finds nothing but their own leg.
  const candidates = probes.map((probe, k) =>
    index.around(probe, reach).filter((other) => {
      const byRoad = pointsApart(k * STRIDE, other * STRIDE, loop.length) * SPACING_METRES;
      return (
        byRoad > SHORTEST_DETOUR_METRES &&
        byRoad + slack > DETOUR * (planDistance(probe, probes[other]) - slack)
      );
    }),
  );

  const pairs: Neighbours[] = [];
  loop.forEach((point, one) => {
    const near = candidates[Math.round(one / STRIDE) % probes.length];
    if (near.length === 0) return;
    const pair = { one, other: -1, gap: WIDEST_GAP_METRES };
    const consider = (other: number) => {
      const apart = planDistance(point, loop[other]);
      const gap = apart - (point[Column.width] + loop[other][Column.width]) / 2;
      if (gap < pair.gap && isDetour(one, other, apart)) Object.assign(pair, { other, gap });
    };
    for (const probe of near) consider(probe * STRIDE);
    const roughly = pair.other;
    if (roughly < 0) return;
    for (let step = -STRIDE; step <= STRIDE; step++) consider(wrap(roughly + step, loop.length));
    pairs.push(pair);
  });
  return pairs;
}
