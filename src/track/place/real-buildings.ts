// A map's buildings, cut back from the road, at their own heights or likely ones.
import { FillRule, type Path64, difference, intersect } from 'clipper2-ts';
import { groupBy } from '../../base/collections.ts';
import { hashToUnit } from '../../base/random.ts';
import { type PlanBox, PlanIndex, planBoxOf } from '../../geometry/plan-index.ts';
import { loopArea, resampledLoop, simplifiedPath } from '../../geometry/polyline.ts';
import { clamp, mix } from '../../geometry/scalar.ts';
import { largest, smallest } from '../../geometry/series.ts';
import { type Vec3, add } from '../../geometry/vector.ts';
import { PIT_LANE } from '../outline/pit-lane.ts';
import { behindBarrier, painted } from '../outline/plots.ts';
import { SIDES, type Side } from '../outline/roadway.ts';
import type { Site } from '../outline/site.ts';
import { facadeOf } from '../outline/town.ts';
import { TUNNEL_ROOF_METRES } from '../outline/tunnels.ts';
import { STOREY_METRES, drawBuilding } from '../scenery/building.ts';
import { wallBoxes } from '../scenery/wall-run.ts';
import type { TextureRole } from '../themes/textures.ts';
import type { MapArea } from './features.ts';
import { metresIn } from './map-tags.ts';
import { isOnReservedLand } from './reserved-land.ts';
import type { Tags } from './street-map.ts';

const TALLEST_METRES = 600;
const SETBACK_METRES = 2;
const SMALLEST_SQUARE_METRES = 16;
/** More than the game's budget has room for, so the rest are not even prepared. */
const MOST_BUILDINGS = 1500;
/** Nearer than this to the road, a building has its shop fronts and may be solid. */
const NEAR_METRES = 25;
const UNITS_PER_METRE = 100;
const ROOFS = [painted(150, 146, 142), painted(186, 112, 84)];

/** The road with its verges and garages, in short lengths. */
function corridorOf(site: Site) {
  const { road, verges } = site;
  const step = road.inPoints(4);
  const setbackAt = (index: number, side: Side) =>
    verges[side].roadsides[index].isGarage ? PIT_LANE.garageDepthMetres + 1 : SETBACK_METRES;
  const across = (index: number) =>
    SIDES.map((side) => behindBarrier(site, index, side, setbackAt(index, side)));
  const lengths = Array.from({ length: Math.ceil(road.points.length / step) }, (_, k) => {
    const index = k * step;
    const [[a, b], [c, d]] = [index, (index + step + 1) % road.points.length].map(across);
    const middles = [index, (index + step + 1) % road.points.length].map((i) => road.points[i].position);
    // Triangles, since the inner edge may fold over in a hairpin.
    const triangles = [
      [a, middles[0], middles[1]],
      [a, middles[1], c],
      [b, middles[0], middles[1]],
      [b, middles[1], d],
    ];
    const paths = triangles.map((corners) => pathOf(loopArea(corners) > 0 ? corners : corners.toReversed()));
    return {
      paths,
      box: planBoxOf([a, b, c, d]),
      roof: verges[1].roadsides[index].tunnel ? middles[0][1] + TUNNEL_ROOF_METRES - 1.4 : undefined,
    };
  });
  return new PlanIndex(lengths, ({ box }) => box);
}

const pathOf = (ring: readonly Vec3[]): Path64 =>
  ring.map(([x, , z]) => ({ x: Math.round(x * UNITS_PER_METRE), y: Math.round(z * UNITS_PER_METRE) }));

const outerRings = (paths: Path64[]) =>
  paths
    .map((path) => path.map(({ x, y }): Vec3 => [x / UNITS_PER_METRE, 0, y / UNITS_PER_METRE]))
    .filter((ring) => loopArea(ring) > SMALLEST_SQUARE_METRES);

function simplifiedRing(ring: Vec3[], tolerance: number): Vec3[] {
  const simple = simplifiedPath([...ring, ring[0]], tolerance, Infinity).slice(1);
  return simple.length >= 4 ? simple : ring;
}

const givenHeight = (tags: Tags) =>
  metresIn(tags.height) ?? STOREY_METRES * (metresIn(tags['building:levels']) ?? NaN);

/** Most buildings have no height in the map. A town's are taller the more ground they cover. */
function heightOf(tags: Tags, squareMetres: number, isTown: boolean, chance: number): number {
  const given = givenHeight(tags);
  if (given > 0) return Math.min(given, TALLEST_METRES);
  if (squareMetres < 50 || /^(garages?|shed|hut|roof|kiosk|service)$/.test(tags.building ?? ''))
    return STOREY_METRES;
  const storeys =
    isTown && tags.building !== 'house'
      ? clamp(Math.sqrt(squareMetres) / 3.5, 2, 7) * mix(0.75, 1.35, chance)
      : squareMetres > 700
        ? 3
        : 2;
  return STOREY_METRES * Math.round(storeys);
}

/** A map rarely says what a building is faced with, so this goes by its use and size. */
function facingOf(
  { building = '' }: Tags,
  storeys: number,
  squareMetres: number,
  chance: number,
): TextureRole {
  if (
    /^(office|commercial|industrial|warehouse|hangar)$/.test(building) ||
    (storeys < 4 && squareMetres > 700)
  )
    return 'offices';
  return storeys > 7 || (storeys > 3 && chance < 0.45) ? 'balconies' : 'flats';
}

interface Candidate {
  role: TextureRole;
  ring: Vec3[];
  heightMetres: number;
  clearance: number;
  /** Less for one that looks larger from the road. */
  distance: number;
  seed: number;
}

function addBuilding(
  site: Site,
  corridor: ReturnType<typeof corridorOf>,
  { ring, role, heightMetres, clearance, distance, seed }: Candidate,
): void {
  const outline = simplifiedRing(ring, 0.6 + clearance / 60);
  const over = corridor.indicesIn(planBoxOf(outline)).map((index) => corridor.items[index]);
  const clips = (lengths: typeof over) => lengths.flatMap(({ paths }) => paths);
  const beside =
    over.length > 0 ? outerRings(difference([pathOf(outline)], clips(over), FillRule.NonZero)) : [outline];
  const parts = beside.flatMap((part) => {
    const footprint = simplifiedRing(part, 0.4);
    const levels = footprint.flatMap((corner) => site.ground.landUnder(corner)?.[1] ?? []);
    return levels.length === footprint.length
      ? { footprint, floor: smallest(levels), highest: largest(levels), isOnGround: true }
      : [];
  });
  // In steps, as a tunnel may climb.
  const tunnels = groupBy(
    over.filter(({ roof }) => roof !== undefined),
    ({ roof = 0 }) => Math.floor(roof),
  );
  for (const tunnel of tunnels.values()) {
    const floor = largest(tunnel.map(({ roof = 0 }) => roof));
    for (const part of outerRings(intersect([pathOf(outline)], clips(tunnel), FillRule.NonZero)))
      parts.push({ footprint: simplifiedRing(part, 0.4), floor, highest: floor, isOnGround: false });
  }
  const top = Math.max(
    smallest(parts.map(({ floor }) => floor)) + heightMetres,
    largest(parts.map(({ highest }) => highest)) + Math.min(heightMetres, 2 * STOREY_METRES),
  );

  for (const { footprint, floor, isOnGround } of parts) {
    if (isOnGround && clearance < 10 * NEAR_METRES) site.footprints.add(footprint);
    const isNear = isOnGround && clearance < NEAR_METRES;
    const count = Math.max(1, Math.round((top - floor) / STOREY_METRES));
    const hasShops = isNear && count > 2 && site.theme.isTown;
    const storeys = facadeOf(role, count - Number(hasShops), hasShops, hashToUnit(3 * seed)).map((band) => ({
      ...band,
      storeyMetres: (top - floor) / count,
    }));
    const plain = ROOFS[Number(count < 6 && hashToUnit(seed) < 0.7)];
    const isSolid = isOnGround && clearance < 4 * NEAR_METRES && !site.isEnclosed;
    site.optional.push({
      distance,
      build() {
        drawBuilding(site.visuals, { footprint, floor, plinthMetres: 0, storeys, plain });
        if (!isSolid) return;
        const foot = [...footprint, footprint[0]].map(([x, , z]): Vec3 => [x, floor, z]);
        site.solids.push(...wallBoxes(foot, top - floor));
      },
    });
  }
}

const encloses = (outer: PlanBox, inner: PlanBox) =>
  outer[0] < inner[0] && outer[1] < inner[1] && outer[2] > inner[2] && outer[3] > inner[3];

export function buildMappedBuildings(site: Site, buildings: readonly MapArea[]): void {
  const { road, theme } = site;
  const candidates = buildings.flatMap(({ tags, rings }, index) => {
    // A ring within another is a courtyard, which is not seen from the road.
    const boxes = rings.map((ring) => planBoxOf(ring));
    const isOuter = (k: number) => !boxes.some((box) => encloses(box, boxes[k]));
    return rings.flatMap((unshifted, k): Candidate | [] => {
      const squareMetres = Math.abs(loopArea(unshifted));
      if (squareMetres < SMALLEST_SQUARE_METRES || !isOuter(k)) return [];
      const ring = unshifted.map((corner) => add(corner, road.shift));
      const rough = road.nearest(ring[0]).clearance;
      const clearance =
        rough > 200
          ? rough
          : Math.max(0, smallest(resampledLoop(ring, 10).map((place) => road.nearest(place).clearance)));
      if (clearance < 10 * NEAR_METRES && isOnReservedLand(site, ring)) return [];
      const heightMetres = heightOf(tags, squareMetres, theme.isTown, hashToUnit(index));
      return {
        ring,
        role: facingOf(tags, heightMetres / STOREY_METRES, squareMetres, hashToUnit(7 * index)),
        heightMetres,
        clearance,
        seed: index + 1,
        distance: (clearance * 8) / Math.sqrt(heightMetres * Math.sqrt(squareMetres)),
      };
    });
  });
  const corridor = corridorOf(site);
  for (const candidate of candidates.sort((a, b) => a.distance - b.distance).slice(0, MOST_BUILDINGS))
    addBuilding(site, corridor, candidate);
}
