// Barriers stand on the border between the run-off and the land beyond, or midway between two legs, so none can cross a road.
import { GRID_ZONE } from '../../engine/grid.ts';
import { gameLimits } from '../../engine/limits.ts';
import { bordersOf } from '../../geometry/plan-mesh.ts';
import {
  loopDistances,
  loopLength,
  pathLength,
  planDistance,
  simplifiedPath,
} from '../../geometry/polyline.ts';
import { largest, rotated, stretchesOf } from '../../geometry/series.ts';
import { UP, type Vec3, between } from '../../geometry/vector.ts';
import { RUN_OFF_METRES } from '../centreline/dimensions.ts';
import { type Visuals, WHITE } from '../scenery/visuals.ts';
import { type WallRun, wallBoxes } from '../scenery/wall-run.ts';
import { type TextureRole, memberOf } from '../themes/textures.ts';
import { sideOf } from './roadway.ts';
import { type Neighbours, pointsApart } from './neighbours.ts';
import type { Site } from './site.ts';

/** Where each kind of sheet begins and ends above the ground, and how much of it one texture covers. */
const sheets = {
  barrier: { bottom: -0.2, top: 1.1, repeatMetres: 4 },
  tyres: { bottom: -0.2, top: 1.1, repeatMetres: 3 },
  hoarding: { bottom: -0.2, top: 1.1, repeatMetres: 12 },
  fence: { bottom: 1.1, top: 3, repeatMetres: 5 },
  boundary: { bottom: -1, top: 22, repeatMetres: 80 },
} satisfies Partial<Record<TextureRole, unknown>>;
type Sheet = keyof typeof sheets;

/** Shorter runs and smaller islands are only something to hit. */
const SHORTEST_RUN_METRES = 40;
const LONGEST_PIECE_METRES = 30;
const TOLERANCE_METRES = 0.12;
/** The run-off's border may come nearer to a road than this, but its barrier does not. */
const LEAST_CLEARANCE_METRES = 2;
/** Between the edges of two legs that share a barrier. */
const LEAST_DIVIDED_GAP_METRES = 2;

/** A strip that shows on the right of the run. It is lit from above, since a side in shade is too dark to read. */
function drawSheet(visuals: Visuals, run: WallRun, sheet: Sheet, showsBack: boolean): void {
  const { bottom, top, repeatMetres } = sheets[sheet];
  const mesh = visuals.of(memberOf(sheet));
  const distances = loopDistances(run);
  run.forEach(([x, y, z], i) => {
    const [upper] = [top, bottom].map((height, v) =>
      mesh.addVertex({
        position: [x, y + height, z],
        uv: [distances[i] / repeatMetres, v],
        colour: WHITE,
        normal: UP,
      }),
    );
    if (i === 0) return;
    mesh.addFace(upper - 2, upper, upper + 1, upper - 1);
    if (!showsBack) return;
    mesh.addFace(upper - 2, upper + 1, upper);
    mesh.addFace(upper - 2, upper - 1, upper + 1);
  });
}

/** `kinds` has one for each piece of the run. */
function drawBarrier({ visuals, ground, settings }: Site, run: WallRun, kinds: Sheet[]): void {
  // A very long lap cannot afford the backs, which no driver comes near when the road is fenced in.
  const showsBack = settings.walls !== 'all' || ground.faces.length <= gameLimits.advisedGroundTriangles;
  drawSheet(visuals, run, 'fence', showsBack);
  for (let first = 0, end = 1; end <= kinds.length; end++) {
    if (kinds[end] === kinds[first]) continue;
    const part = run.slice(first, end + 1);
    const isLettered = kinds[first] === 'hoarding';
    drawSheet(visuals, part, kinds[first], showsBack && !isLettered);
    if (isLettered) drawSheet(visuals, part.toReversed(), kinds[first], false);
    first = end;
  }
}

/** What the road is doing beside a piece of barrier. */
function surroundingsOf({ road, verges }: Site, from: Vec3, to: Vec3) {
  const middle = between(from, to, 0.5);
  const { index, clearance } = road.nearest(middle);
  const guardsCorner = verges[sideOf(road.points[index], middle)].isOutsideOfCorner[index];
  const isByGrid = pointsApart(0, index, road.points.length) * road.spacing < GRID_ZONE.lengthMetres - 60;
  const kind: Sheet = guardsCorner ? 'tyres' : isByGrid ? 'hoarding' : 'barrier';
  return { clearance, guardsCorner, kind };
}

function barrierRings({ ground, settings }: Site): Vec3[][] {
  if (settings.walls === 'none') return [];
  const rings = bordersOf(ground, (triangle) => ground.faces[triangle].material !== 'terrain')
    .map((ring) => ring.map((vertex) => ground.vertices[vertex]))
    .filter((ring) => loopLength(ring) > SHORTEST_RUN_METRES);
  if (settings.walls !== 'outside') return rings;
  const reaches = rings.map((ring) => largest(ring.map(([east]) => east)));
  return [rings[reaches.indexOf(largest(reaches))]];
}

function buildRing(site: Site, ring: Vec3[]): void {
  const joints = simplifiedPath([...ring, ring[0]], TOLERANCE_METRES, LONGEST_PIECE_METRES).slice(0, -1);
  const pieces = joints.map((from, i) => surroundingsOf(site, from, joints[(i + 1) % joints.length]));
  const isBuilt = pieces.map(
    ({ clearance, guardsCorner }) =>
      clearance > LEAST_CLEARANCE_METRES && (guardsCorner || site.settings.walls !== 'corners'),
  );
  for (const { first, count } of stretchesOf(isBuilt)) {
    const run = [...rotated(joints, first), joints[first]].slice(0, count + 1);
    if (pathLength(run) < SHORTEST_RUN_METRES) continue;
    drawBarrier(
      site,
      run,
      rotated(pieces, first)
        .slice(0, count)
        .map(({ kind }) => kind),
    );
    for (const box of wallBoxes(run, sheets.fence.top)) site.solids.push(box);
  }
}

/** The place for a barrier between two legs that have no room for one each. */
function dividingPlace({ road, verges, ground }: Site, { one, other, gap }: Neighbours): Vec3 | undefined {
  if (one > other || gap < LEAST_DIVIDED_GAP_METRES || gap > 2 * RUN_OFF_METRES.least + 0.5) return undefined;
  const [here, there] = [road.points[one], road.points[other]];
  const share = (here.halfWidth + gap / 2) / planDistance(here.position, there.position);
  const middle = between(here.position, there.position, share);
  // The run-off is wider than its least only where cars cut a corner.
  const isCut = (i: number) => verges[sideOf(road.points[i], middle)].runOff[i] > RUN_OFF_METRES.least + 0.5;
  const isClear = road.nearest(middle).clearance > 0.45 * LEAST_DIVIDED_GAP_METRES;
  return isClear && !isCut(one) && !isCut(other) ? ground.under(middle[0], middle[2])?.place : undefined;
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
  for (const { first, count } of stretchesOf(points.map((_, i) => carriesOn(i)))) {
    const line = rotated(places, first)
      .slice(0, count + 1)
      .filter((place) => place !== undefined);
    const run = simplifiedPath(line, TOLERANCE_METRES, LONGEST_PIECE_METRES);
    if (pathLength(run) < SHORTEST_RUN_METRES) continue;
    for (const sheet of ['barrier', 'fence'] as const) drawSheet(site.visuals, run, sheet, true);
    site.solids.push(...wallBoxes(run, sheets.fence.top));
  }
}

/** Built whatever the choice of walls, since a car can also be thrown over a barrier. */
function closeWorld({ ground, visuals, solids }: Site): void {
  const rim = bordersOf(ground, () => true)[0].map((vertex) => ground.vertices[vertex]);
  // A little inside the rim, so that a car against it still has ground under every wheel.
  const [east, north] = [0, 2].map((axis) => largest(rim.map((place) => Math.abs(place[axis]))));
  const inner = rim.map(([x, y, z]): Vec3 => [x * (1 - 4 / east), y, z * (1 - 4 / north)]);
  const run = [...inner, inner[0]];
  drawSheet(visuals, run, 'boundary', false);
  solids.push(...wallBoxes(run, sheets.boundary.top));
}

export function buildBarriers(site: Site): void {
  for (const ring of barrierRings(site)) buildRing(site, ring);
  if (site.settings.walls === 'all') divideLegs(site);
  closeWorld(site);
}
