import type { Cache } from '../../base/cache.ts';
import { runsOf } from '../../geometry/runs.ts';
import { wrap } from '../../geometry/scalar.ts';
import { scale } from '../../geometry/vector.ts';
import { letteredSign, signTexture } from '../scenery/sign.ts';
import type { Sign, TrackTexture } from '../track-scene.ts';
import { pastEdge } from './roadway.ts';
import type { Site } from './site.ts';

const DISTANCES_METRES = [50, 100, 150];
/** A corner needs boards when it is this tight, and the road before it is no tighter than the next. */
const SLOW_RADIUS_METRES = 90;
const FAST_RADIUS_METRES = 140;
const APPROACH_METRES = 180;
/** From the road's edge. Any nearer and cars that run a little wide would hit them. */
const OFFSET_METRES = { least: 2.6, usual: 4.5 };
/** Leaves most of the game's objects to the project's own props. */
const MOST_BOARDS = 120;

/** The first point of each corner that ends a fast stretch, and which way it turns. */
function brakingCorners({ road: { points, spacing } }: Site): { first: number; turn: number }[] {
  const corners = runsOf(points.map(({ curvature }) => Math.abs(curvature) > 1 / FAST_RADIUS_METRES));
  return corners.flatMap((corner, k) => {
    const [first, previous] = [corner[0], corners[wrap(k - 1, corners.length)]];
    const approach = wrap(first - previous[0] - previous.length, points.length) * spacing;
    const isSlow = corner.some((i) => Math.abs(points[i].curvature) > 1 / SLOW_RADIUS_METRES);
    return isSlow && approach >= APPROACH_METRES ? [{ first, turn: points[first].curvature }] : [];
  });
}

/** Adds the boards' textures to `textures`. They stand on the outer side, where a driver is before turning in. */
export function brakingBoards(site: Site, textures: Map<string, TrackTexture>, cache: Cache): Sign[] {
  const { road, verges, ground } = site;
  const corners = brakingCorners(site).slice(0, MOST_BOARDS / DISTANCES_METRES.length);
  return corners.flatMap(({ first, turn }) =>
    DISTANCES_METRES.flatMap((metres) => {
      const index = road.indexAt(first * road.spacing - metres);
      const point = road.points[index];
      const side = turn > 0 ? -1 : 1;
      const offset = Math.min(OFFSET_METRES.usual, verges[side].width[index] - 1.4);
      const foot = ground.under(pastEdge(point, side, offset))?.place;
      const isInPitLane = verges[side].strips.some(({ material }) => material[index] === 'pitLane');
      if (isInPitLane || verges[side].roadsides[index].tunnel) return [];
      if (!foot || road.nearest(foot).clearance < OFFSET_METRES.least) return [];

      const [text, texture] = [String(metres), `pdbrake${metres}.tex`];
      textures.set(
        texture,
        cache.get(`painted ${texture}`, [], () => signTexture(text)),
      );
      return [letteredSign(text, texture, foot, scale(point.forward, -1))];
    }),
  );
}
