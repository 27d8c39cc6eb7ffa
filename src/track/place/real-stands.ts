// A map's grandstands, as rows of seats that face the road.
import { maxBy } from '../../base/collections.ts';
import { planDirection, planDistance, resampledLoop } from '../../geometry/polyline.ts';
import { clamp, mix } from '../../geometry/scalar.ts';
import { largest, rangeOf, smallest } from '../../geometry/series.ts';
import { type Vec3, add, dot, addScaled, rightOf, scale, subtract } from '../../geometry/vector.ts';
import type { Site } from '../outline/site.ts';
import { drawStand } from '../outline/stands.ts';
import { footprintOf } from '../scenery/footprints.ts';
import { standingBox } from '../scenery/visuals.ts';
import type { MapArea } from './features.ts';
import { metresIn } from './map-tags.ts';
import { isOnReservedLand } from './reserved-land.ts';

const UNIT_METRES = 40;
const FURTHEST_METRES = 200;
/** The run-off may be wider than the real one, so a stand moves back until it is clear. */
const SETBACKS_METRES = [0, 4, 8, 12, 17, 23, 30];

function buildStand(site: Site, unshifted: Vec3[], givenHeight?: number): boolean {
  const { road, ground } = site;
  const ring = unshifted.map((corner) => add(corner, road.shift));
  if (isOnReservedLand(site, ring)) return true;
  const sides = ring.map((from, i) => [from, ring[(i + 1) % ring.length]]);
  const [from, to] = maxBy(sides, ([a, b]) => planDistance(a, b));
  const [east, north] = planDirection(from, to);
  const along: Vec3 = [east, 0, north];
  const across = rightOf(along);
  const [[first, last], [near, far]] = [along, across].map((axis) =>
    [smallest, largest].map((end) => end(ring.map((corner) => dot(corner, axis)))),
  );
  const count = Math.max(1, Math.round((last - first) / UNIT_METRES));
  const depth = clamp(far - near, 6, 30);
  const size: Vec3 = [(last - first) / count, clamp(givenHeight ?? 0.7 * depth + 3, 4, 40), depth];

  let isBuilt = false;
  for (let unit = 0; unit < count; unit++) {
    const middle = addScaled(scale(along, mix(first, last, (unit + 0.5) / count)), across, (near + far) / 2);
    const { index, clearance } = road.nearest(middle);
    if (clearance > FURTHEST_METRES) continue;
    const facing = scale(across, dot(subtract(road.points[index].position, middle), across) < 0 ? -1 : 1);
    for (const setback of SETBACKS_METRES) {
      const [x, , z] = addScaled(middle, facing, -setback);
      const corners = footprintOf(standingBox([x, 0, z], facing, [0.95 * size[0], size[1], depth + 3]));
      const probes = resampledLoop(corners, 4);
      const levels = probes.flatMap((place) => ground.landUnder(place)?.[1] ?? []);
      if (levels.length < probes.length || site.footprints.covers([x, 0, z])) continue;
      const box = standingBox([x, smallest(levels), z], facing, [
        size[0],
        size[1] + rangeOf(levels) / 2,
        depth,
      ]);
      drawStand(site, box);
      site.footprints.add(footprintOf(box));
      site.solids.push(box);
      isBuilt = true;
      break;
    }
  }
  return isBuilt;
}

/** Whether the map has any near the road. */
export const buildMappedStands = (site: Site, stands: readonly MapArea[]): boolean =>
  stands
    .flatMap(({ rings, tags }) => rings.map((ring) => buildStand(site, ring, metresIn(tags.height))))
    .includes(true);
