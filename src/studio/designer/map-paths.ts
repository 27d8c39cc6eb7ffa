import type { PathPoint } from '../../geometry/polyline.ts';
import type { Features } from '../../track/place/features.ts';

/** An SVG path of each kind of thing on a map, from the bottom up, in metres east and north. */
export function mapPaths(features: Features, factor: number): Record<string, string> {
  const pathOf = (points: readonly PathPoint[]) =>
    `M${points.map(([x, , z]) => `${(x / factor).toFixed(1)},${(z / factor).toFixed(1)}`).join(' ')}`;
  const areas = (list: Features['woods']) => list.flatMap(({ rings }) => rings.map(pathOf)).join('');
  const lines = (list: Features['coast']) => list.map(({ points }) => pathOf(points)).join('');
  const { woods, parks, lakes, coast, roads, pitLanes, buildings, stands } = features;
  return {
    woods: areas(woods),
    parks: areas(parks),
    lakes: areas(lakes),
    coast: lines(coast),
    roads: lines([...roads, ...pitLanes]),
    buildings: areas([...buildings, ...stands]),
  };
}
