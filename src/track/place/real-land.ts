// The land as the heights and the map have it, out to the horizon, meeting the road's own level at the verge.
import { PlanIndex } from '../../geometry/plan-index.ts';
import { indexPoints } from '../../geometry/point-index.ts';
import { planDirection, planDistance, resampledPath } from '../../geometry/polyline.ts';
import { clamp, mix, smoothStep } from '../../geometry/scalar.ts';
import { blurred, smallest } from '../../geometry/series.ts';
import { type Vec2, type Vec3, add, lerp, subtract } from '../../geometry/vector.ts';
import type { MaterialName } from '../outline/ground-materials.ts';
import { type Land, landPoints } from '../outline/land.ts';
import { type Roadway, SIDES, type Side, beside, offsetOf, pastEdge } from '../outline/roadway.ts';
import type { CrossSection } from '../outline/verges.ts';
import { areaFinder } from './area-index.ts';
import { HORIZON_METRES } from './elevation.ts';
import type { Features } from './features.ts';
import type { RealPlace } from './real-place.ts';
import { type Water, waterOf } from './water.ts';

const CELLS = { marginMetres: HORIZON_METRES, widestMetres: 700, narrowestMetres: 44, shareOfClearance: 0.5 };
/** Over these distances from the verge, the land leaves the road's level, and then stops sharing its error. */
const BLEND_METRES = { level: 45, error: 260 };
/** Few buildings are drawn further than this from the road, so paving there would lie bare. */
const TOWN_METRES = 550;
const QUAY_METRES = 1.5;
const SHORE_STEP_METRES = { least: 14, most: 250, shareOfClearance: 0.16 };
const MOST_SHORE_POINTS = 1200;

/** Metres from the road's edge to the far side of its verge and pavement. */
const reachOf = (verges: CrossSection, side: Side, index: number) =>
  verges[side].strips[verges[side].strips.length - 1].reach[index];

function beyondVerge(road: Roadway, verges: CrossSection, place: Vec3) {
  const { index, side, clearance } = road.nearest(place);
  return { index, metres: clearance - reachOf(verges, side, index) };
}

/** Pairs of points to each side of the water's edge, closer together near the road. Where the road was widened into the water, its verge is the edge. */
function shorePoints(road: Roadway, verges: CrossSection, water: Water, rim: Vec2): Vec2[] {
  const pairs: { places: Vec3[]; metres: number }[] = [];
  for (const shore of water.shores) {
    const line = resampledPath(shore, SHORE_STEP_METRES.least / 2).map((place) => add(place, road.shift));
    for (let i = 0; i + 1 < line.length;) {
      const { metres } = beyondVerge(road, verges, line[i]);
      const step = clamp(
        SHORE_STEP_METRES.shareOfClearance * metres,
        SHORE_STEP_METRES.least,
        SHORE_STEP_METRES.most,
      );
      const [east, north] = planDirection(line[i], line[i + 1]).map((share) => (share * step) / 10);
      const isInside = Math.abs(line[i][0]) < rim[0] - step && Math.abs(line[i][2]) < rim[1] - step;
      if (metres > 4 && isInside)
        pairs.push({
          metres,
          places: SIDES.map((side) => [line[i][0] + side * north, 0, line[i][2] - side * east]),
        });
      i += Math.round((2 * step) / SHORE_STEP_METRES.least);
    }
  }
  for (let index = 0; index < road.points.length; index += road.inPoints(SHORE_STEP_METRES.least)) {
    for (const side of SIDES) {
      const place = pastEdge(road.points[index], side, reachOf(verges, side, index) + 2.5);
      const [x, , z] = subtract(place, road.shift);
      if (water.levelAt(x, z) !== undefined && beyondVerge(road, verges, place).metres > 2)
        pairs.push({ metres: 0, places: [place] });
    }
  }
  return pairs
    .sort((a, b) => a.metres - b.metres)
    .flatMap(({ places }) => places.map(([x, , z]): Vec2 => [x, z]))
    .slice(0, MOST_SHORE_POINTS);
}

function coverFinder(
  features: Features,
  isTown: boolean,
): (x: number, z: number) => MaterialName | undefined {
  const [woodAt, parkAt] = [features.woods, features.parks].map(areaFinder);
  const buildings = new PlanIndex(features.buildings, ({ box }) => box);
  const isOpen = (x: number, z: number) =>
    parkAt(x, z) ?? (features.buildings.length > 0 && buildings.near(x, z, 70).length === 0);
  return (x, z) => (woodAt(x, z) ? 'forest' : isTown && isOpen(x, z) ? 'rough' : undefined);
}

/** `usual` is the land that the lap would have with no heights to go by. */
export function realLand(
  { elevation, features }: RealPlace,
  road: Roadway,
  verges: CrossSection,
  usual: Land,
  isTown: boolean,
): Land {
  const { shift } = road;
  const measured = (x: number, z: number) =>
    (elevation?.heightAt(x - shift[0], z - shift[2]) ?? 0) + shift[1];
  const errors = blurred(
    road.points.map(({ position: [x, y, z] }) => y - measured(x, z)),
    road.inPoints(30),
  );
  function dryHeightAt(x: number, z: number): number {
    if (!elevation) {
      const [level, rise] = usual.heightAt(x, z);
      return level + rise;
    }
    const { index, metres } = beyondVerge(road, verges, [x, 0, z]);
    const level = beside(road.points[index], offsetOf(road.points[index], [x, 0, z]))[1];
    const far = measured(x, z) + errors[index] * smoothStep(BLEND_METRES.error, 0, metres);
    return mix(level, far, smoothStep(0, BLEND_METRES.level, metres));
  }
  const points = elevation ? landPoints(road, verges, CELLS) : usual.points;
  if (!features) return { points, heightAt: (x, z) => [dryHeightAt(x, z), 0, true] };

  const seaLevel = Math.min(
    elevation ? shift[1] : Infinity,
    smallest(road.points.map(({ position }) => position[1])) - QUAY_METRES,
  );
  const water = waterOf(features, seaLevel, (x, z) => dryHeightAt(x + shift[0], z + shift[2]));
  const levels = new Map<string, number | undefined>();
  function levelAt(x: number, z: number): number | undefined {
    const key = `${x} ${z}`;
    if (!levels.has(key)) levels.set(key, water.levelAt(x - shift[0], z - shift[2]));
    return levels.get(key);
  }
  const rim = [0, 1].map((axis) => points.reduce((most, point) => Math.max(most, point[axis]), 0)) as Vec2;
  const shore = shorePoints(road, verges, water, rim);
  const shorePlaces = shore.map(([x, z]): Vec3 => [x, 0, z]);
  const shoreIndex = shore.length > 0 ? indexPoints(shorePlaces) : undefined;
  const coverAt = coverFinder(features, isTown);
  return {
    points: [...points, ...shore],
    heightAt(x, z) {
      const level = levelAt(x, z);
      if (level !== undefined) return [level, 0, true];
      if (features.coast.length === 0 || !shoreIndex)
        return elevation ? [dryHeightAt(x, z), 0, true] : usual.heightAt(x, z);
      // Heights that are far apart blur a cliff or a hotel over the quay below it.
      const inland = planDistance([x, 0, z], shorePlaces[shoreIndex.nearest([x, 0, z]) ?? 0]);
      const height = Math.max(dryHeightAt(x, z), seaLevel + QUAY_METRES);
      return [inland < 0.1 && height < seaLevel + 12 ? seaLevel + QUAY_METRES : height, 0, true];
    },
    materialOf(corners) {
      const [x, , z] = subtract(lerp(corners[0], lerp(corners[1], corners[2], 0.5), 2 / 3), shift);
      const wet = corners.filter(
        (corner) => Math.abs(corner[1] - (levelAt(corner[0], corner[2]) ?? Infinity)) < 0.01,
      ).length;
      if (wet === 3) return 'water';
      const isPastTown = isTown && road.nearest(corners[0]).clearance > TOWN_METRES;
      return (wet > 0 && isTown ? undefined : coverAt(x, z)) ?? (isPastTown ? 'rough' : undefined);
    },
  };
}
