// The mapped roads that a lap runs along, which say where its tunnels and bridges are and whether it is a street circuit.
import { maxBy } from '../../base/collections.ts';
import { PlanIndex, planBoxOf } from '../../geometry/plan-index.ts';
import { loopHeadings, planDirection } from '../../geometry/polyline.ts';
import { stretchesOf } from '../../geometry/series.ts';
import { type Vec2, distanceToSegment } from '../../geometry/vector.ts';
import { SPACING_METRES } from '../centreline/dimensions.ts';
import { type Points, SAME_WAY_COSINE, cosineBetween } from '../centreline/drawing.ts';
import type { SectionSettings } from '../outline/settings.ts';
import type { Features } from './features.ts';
import { isRaceway, isTunnel } from './map-tags.ts';
import type { Tags } from './street-map.ts';

/** A recorded lap and a map may disagree by this much. */
const FURTHEST_METRES = 12;
/** A road that is raced on, and then one in the open, is taken before another that is this much nearer. */
const PREFERENCE_METRES = { raced: 10, open: 3 };
const SHORTEST_TUNNEL_METRES = 16;

/** The tags of the road at each point of the lap, where there is one that runs the same way. */
export function roadsUnder(lap: Points, { roads }: Features): (Tags | undefined)[] {
  const segments = roads.flatMap((road) =>
    road.points.slice(1).map((to, i) => ({ road, from: road.points[i], to })),
  );
  const index = new PlanIndex(segments, ({ from, to }) => planBoxOf([from, to]));
  return loopHeadings(lap).map((heading, i) => {
    const [x, , z] = lap[i];
    const near = index.near(x, z, FURTHEST_METRES).flatMap(({ road, from, to }) => {
      const [along, distance] = [planDirection(from, to), distanceToSegment([x, 0, z], from, to)];
      if (distance > FURTHEST_METRES || Math.abs(cosineBetween(along, heading)) < SAME_WAY_COSINE) return [];
      const preference =
        Number(road.isRaced) * PREFERENCE_METRES.raced +
        Number(!isTunnel(road.tags)) * PREFERENCE_METRES.open * Number(!road.isRaced);
      return { tags: road.tags, score: preference - distance };
    });
    return near.length > 0 ? maxBy(near, ({ score }) => score).tags : undefined;
  });
}

export const isOnStreets = (roads: readonly (Tags | undefined)[]): boolean =>
  roads.filter((tags) => tags?.highway && !isRaceway(tags)).length > roads.length / 2;

export function tunnelSections(lap: Points, roads: readonly (Tags | undefined)[]): SectionSettings[] {
  const placeAt = (index: number): Vec2 => [lap[index % lap.length][0], lap[index % lap.length][2]];
  return stretchesOf(roads.map((tags) => isTunnel(tags ?? {})))
    .filter(({ count }) => count * SPACING_METRES >= SHORTEST_TUNNEL_METRES && count < lap.length)
    .map(({ first, count }) => ({ from: placeAt(first), to: placeAt(first + count), tunnel: true }));
}
