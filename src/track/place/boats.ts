// Yachts along the quays and piers of a marina, by which a driver knows a harbour that the barriers hide.
import { seededRandom } from '../../base/random.ts';
import { planDirection, resampledPath } from '../../geometry/polyline.ts';
import { mix } from '../../geometry/scalar.ts';
import { UP, type Vec3, add, addScaled } from '../../geometry/vector.ts';
import { painted } from '../outline/plots.ts';
import { SIDES } from '../outline/roadway.ts';
import type { Site } from '../outline/site.ts';
import { drawBuilding } from '../scenery/building.ts';
import { footprintOf } from '../scenery/footprints.ts';
import { type Finish, standingBox } from '../scenery/visuals.ts';
import { areaFinder } from './area-index.ts';
import type { Features } from './features.ts';

const BERTH_METRES = 13;
const FURTHEST_METRES = 160;
const WHITE = { ...painted(255, 255, 255), normal: UP };
const GLASS = painted(40, 56, 76);
// prettier-ignore
const HULL = [[-0.5, 0], [0.5, 0], [0.5, 0.65], [0, 1], [-0.5, 0.65]];

function drawYacht({ visuals }: Site, hull: Vec3[], stern: Vec3, forward: Vec3, length: number): void {
  let floor = stern[1];
  const addDeck = (footprint: Vec3[], metres: number, plain: Finish) =>
    drawBuilding(visuals, { footprint, floor: (floor += metres), plinthMetres: metres, storeys: [], plain });
  const cabin = (share: number) =>
    footprintOf(
      standingBox(addScaled(stern, forward, 0.42 * length), forward, [0.19 * length, 1, share * length]),
    );
  const deck = 0.075 * length;
  addDeck(hull, 0.11 * length, WHITE);
  addDeck(cabin(0.52), 0.7 * deck, GLASS);
  addDeck(cabin(0.46), 0.9 * deck, WHITE);
}

export function moorBoats(site: Site, { marinas, coast, piers }: Features): void {
  const { road, ground, footprints } = site;
  const marinaAt = areaFinder(marinas);
  const random = seededRandom(1955);
  for (const { points } of marinas.length > 0 ? [...coast, ...piers] : []) {
    const berths = resampledPath(points, BERTH_METRES);
    berths.slice(1).forEach((berth, i) => {
      const { clearance } = road.nearest(add(berth, road.shift));
      for (const side of clearance < FURTHEST_METRES ? SIDES : []) {
        const [east, north] = planDirection(berths[i], berth);
        const forward: Vec3 = [side * north, 0, -side * east];
        const length = mix(20, 44, random());
        const [x, , z] = addScaled(berth, forward, length / 2);
        if (!marinaAt(x, z)) continue;
        for (const gap of [4, 10, 16]) {
          const stern = addScaled(add(berth, road.shift), forward, gap);
          const footprint = HULL.map(([across, along]) =>
            addScaled(addScaled(stern, forward, along * length), [east, 0, north], 0.22 * across * length),
          );
          const spots = footprint.map((corner) =>
            footprints.covers(corner, 1) ? undefined : ground.under(corner),
          );
          if (!spots.every((spot) => spot?.face.material === 'water')) continue;
          footprints.add(footprint);
          stern[1] = spots[0]?.place[1] ?? 0;
          site.optional.push({
            distance: clearance / 2,
            build: () => drawYacht(site, footprint, stern, forward, length),
          });
          break;
        }
      }
    });
  }
}
