// Barriers stand on the border between the verges and the land beyond, or midway between two legs, so none can cross a road.
import { maxBy } from '../../base/collections.ts';
import { gameLimits } from '../../engine/limits.ts';
import { column, loopLength, pathLength, planDistance, simplifiedPath } from '../../geometry/polyline.ts';
import { largest, rotated, stretchesOf } from '../../geometry/series.ts';
import { type Vec3, lerp } from '../../geometry/vector.ts';
import { RUN_OFF_METRES } from '../centreline/dimensions.ts';
import { type WallRun, wallBoxes } from '../scenery/wall-run.ts';
import { type BarrierLook, drawBarrier, drawSheet } from './barrier-look.ts';
import type { Neighbours } from './neighbours.ts';
import { vergeNear } from './plots.ts';
import { BARRIERS, type Roadside } from './roadside.ts';
import { sideOf } from './roadway.ts';
import type { Site } from './site.ts';

/** Shorter runs and smaller islands are only something to hit. */
const SHORTEST_RUN_METRES = 40;
const LONGEST_PIECE_METRES = 30;
const TOLERANCE_METRES = 0.12;
/** Higher than most barriers look, so that a car that bounces does not clear them. */
const SOLID_HEIGHT_METRES = 3;
/** Where verges overlap, their border may come nearer to a road than this, but its barrier does not. */
const LEAST_CLEARANCE_METRES = 2;
/** Between the edges of two legs that share a barrier. */
const LEAST_DIVIDED_GAP_METRES = 2;
const BOUNDARY = { texture: 'boundary', bottom: -1, top: 22, repeatMetres: 80 } as const;

const simplified = (run: WallRun) => simplifiedPath(run, TOLERANCE_METRES, LONGEST_PIECE_METRES);

/** A barrier with track on both sides of it. */
export function addFreeWall(site: Site, run: WallRun, look: BarrierLook): void {
  drawBarrier(site, run, look, true);
  site.solids.push(...wallBoxes(run, SOLID_HEIGHT_METRES));
}

/** The roadside that a piece of border belongs to, unless no barrier may stand there. */
function roadsideAt(site: Site, from: Vec3, to: Vec3): Roadside | undefined {
  const { clearance, width, roadside } = vergeNear(site, lerp(from, to, 0.5));
  return clearance > Math.min(LEAST_CLEARANCE_METRES, 0.5 * width) ? roadside : undefined;
}

const looksAlike = (a: BarrierLook, b: BarrierLook) =>
  a.barrier === b.barrier && a.catchFence === b.catchFence && a.adverts === b.adverts;

/** They double a barrier's triangles, for which the ground of the very longest laps leaves no room. */
export const affordsCatchFences = ({ ground }: Site): boolean =>
  ground.faces.length < 0.6 * gameLimits.advisedDrawnTriangles;

/** `roadsides` has one for each piece of the run. */
function buildRun(site: Site, run: WallRun, roadsides: Roadside[]): void {
  // A very long lap cannot afford the backs, which no driver comes near when the road is fenced in.
  const showsBack = !site.isEnclosed || site.road.lengthMetres < gameLimits.advisedGroundTriangles / 1.5;
  const hasFences = affordsCatchFences(site);
  const solid = [run[0]];
  for (let first = 0, end = 1; end <= roadsides.length; end++) {
    if (end < roadsides.length && looksAlike(roadsides[end], roadsides[first])) continue;
    const part = simplified(run.slice(first, end + 1));
    drawBarrier(site, part, hasFences ? roadsides[first] : { ...roadsides[first], catchFence: 0 }, showsBack);
    solid.push(...part.slice(1));
    first = end;
  }
  const height =
    SOLID_HEIGHT_METRES + Math.max(0, largest(roadsides.map(({ catchFence }) => catchFence)) - 1.9);
  for (const box of wallBoxes(solid, height)) site.solids.push(box);
}

function buildRing(site: Site, ring: Vec3[], isWanted: boolean): void {
  const pieces = ring.map((from, i) => roadsideAt(site, from, ring[(i + 1) % ring.length]));
  const isBuilt = pieces.map(
    (piece) =>
      !!piece && (!!piece.adverts || (piece.barrier !== 'none' && (isWanted || !!piece.isBarrierChosen))),
  );
  for (const { first, count } of stretchesOf(isBuilt)) {
    const run = [...rotated(ring, first), ring[first]].slice(0, count + 1);
    const roadsides = rotated(pieces, first).slice(0, count) as Roadside[];
    const isChosen = roadsides.some(({ isBarrierChosen, adverts }) => isBarrierChosen ?? adverts);
    if (isChosen || pathLength(run) >= SHORTEST_RUN_METRES) buildRun(site, run, roadsides);
  }
}

/** The place for a barrier between two legs that have no room for one each. */
function dividingPlace({ road, verges, ground }: Site, { one, other, gap }: Neighbours): Vec3 | undefined {
  if (one > other || gap < LEAST_DIVIDED_GAP_METRES || gap > 2 * RUN_OFF_METRES.least + 0.5) return undefined;
  const [here, there] = [road.points[one], road.points[other]];
  const share = (here.halfWidth + gap / 2) / planDistance(here.position, there.position);
  const middle = lerp(here.position, there.position, share);
  // The verge is wider than its least only where cars cut a corner.
  const isCut = (i: number) => verges[sideOf(road.points[i], middle)].width[i] > RUN_OFF_METRES.least + 0.5;
  const isClear = road.nearest(middle).clearance > 0.45 * LEAST_DIVIDED_GAP_METRES;
  const spot = isClear && !isCut(one) && !isCut(other) ? ground.under(middle) : undefined;
  const { barrier } = verges[sideOf(here, middle)].roadsides[one];
  return spot?.face.isTrack || barrier === 'none' ? spot?.place : undefined;
}

function divideLegs(site: Site): void {
  const { points, neighbours, spacing } = site.road;
  const places = points.map((): Vec3 | undefined => undefined);
  for (const pair of neighbours) places[pair.one] = dividingPlace(site, pair);
  // The nearest leg may change from one side of the road to the other.
  const carriesOn = (i: number) => {
    const [from, to] = [places[i], places[(i + 1) % points.length]];
    return from !== undefined && to !== undefined && planDistance(from, to) < 3 * spacing;
  };
  const { barrier, catchFence } = site.style.roadside;
  const look = { barrier: barrier === 'none' ? 'fence' : barrier, catchFence };
  for (const { first, count } of stretchesOf(points.map((_, i) => carriesOn(i)))) {
    const line = rotated(places, first)
      .slice(0, count + 1)
      .filter((place) => place !== undefined);
    if (pathLength(line) >= SHORTEST_RUN_METRES) addFreeWall(site, simplified(line), look);
  }
}

/** Built whatever the choice of walls, since a car can also be thrown over a barrier. */
function closeWorld({ ground, visuals, solids, style }: Site): void {
  const rim = Array.from(ground.rim, (vertex) => ground.vertices[vertex]);
  // A little inside the rim, so that a car against it still has ground under every wheel.
  const [east, north] = [0, 2].map((axis) => largest(rim.map((place) => Math.abs(place[axis]))));
  const inner = rim.map(([x, y, z]): Vec3 => [x * (1 - 4 / east), y, z * (1 - 4 / north)]);
  const run = [...inner, inner[0]];
  // Seen from a mountain, woods would hang in the air beyond the land that is near enough to be drawn.
  drawSheet(visuals, run, style.isMountain ? BARRIERS.stone : BOUNDARY, false);
  solids.push(...wallBoxes(run, BOUNDARY.top));
}

export function buildBarriers(site: Site): void {
  const { ground } = site;
  const { walls = 'all' } = site.settings;
  const rings = ground.borders.filter((ring) => loopLength(ring) > SHORTEST_RUN_METRES);
  const outermost = rings.length > 0 && maxBy(rings, (ring) => largest(column(ring, 0)));
  for (const ring of rings) buildRing(site, ring, walls !== 'outside' || ring === outermost);
  if (walls === 'all') divideLegs(site);
  closeWorld(site);
}
