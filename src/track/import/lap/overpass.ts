// A lap cannot cross over itself: the game has one ground for both roads. So the upper road, with all
// that stands on it, is lowered to make a level crossing.
import { describePlace } from '../../../base/error.ts';
import type { Reporter } from '../../../base/reporter.ts';
import { formatNumber } from '../../../base/words.ts';
import { indexPoints } from '../../../geometry/point-index.ts';
import { planDistance } from '../../../geometry/polyline.ts';
import { smoothStep, wrap } from '../../../geometry/scalar.ts';
import { pointsApart } from '../../../geometry/series.ts';
import { type Triangle, centroidOf, heightOn, trianglesOf } from '../../../geometry/triangle-soup.ts';
import type { Vec3 } from '../../../geometry/vector.ts';
import type { MeshPart } from '../../../media/scene.ts';
import { withFaces } from '../../../mesh/select.ts';
import { type Face, FaceIndex, withCorners } from '../../faces.ts';
import { type Loop, SAME_STRETCH_STATIONS, STATION_METRES, projectOntoGround } from '../../stations.ts';
import { standsOnRoad } from '../clipping.ts';
import { type Item, displaceVertices, withParts } from '../items.ts';
import type { CollisionModel } from '../collision-model.ts';

interface Overpass {
  /** Stations of the lap. */
  upper: number;
  lower: number;
  gap: number;
}

const LEAST_GAP = 0.15;

/** The two roads share one plane for as long as they are this close. */
const LEVEL_METRES = 35;
const RAMP_METRES_PER_METRE = 18;
/** How far to the side, and how far below, things still belong to the upper road. */
const SIDE_METRES = 20;
const DEPTH_METRES = 2;
/** What lies this near the upper road is pressed nearly flat. A little is kept, so that paint stays on top. */
const RELIEF = { mostMetres: 0.3, keptShare: 0.1 };

function overpassesOf(lap: Loop): Overpass[] {
  const index = indexPoints(lap);
  const found: Overpass[] = [];
  lap.forEach((point, upper) => {
    const isFar = (station: number) => pointsApart(upper, station, lap.length) > SAME_STRETCH_STATIONS;
    const lower = index.nearest(point, STATION_METRES, isFar);
    if (lower === undefined || !found.every((other) => isFar(other.upper))) return;
    const gap = point[1] - lap[lower][1];
    if (gap > LEAST_GAP) found.push({ upper, lower, gap });
  });
  return found;
}

/** The largest face at a point, since the plane of a sliver is unreliable. */
function faceUnder(ground: FaceIndex, point: Vec3): Face | undefined {
  const layers = ground.layersAt(point, 0.3).filter(({ height }) => Math.abs(height - point[1]) < 0.01);
  return layers.sort((a, b) => b.face.area - a.face.area).at(0)?.face;
}

/** For each station of the upper road, how much of the way down it goes. */
function sharesOf(lap: Loop, { upper, lower, gap }: Overpass): Map<number, number> {
  const lowerRoad = lap.filter(
    (_, station) => pointsApart(station, lower, lap.length) <= 2 * SAME_STRETCH_STATIONS,
  );
  const room = Math.floor(pointsApart(upper, lower, lap.length) / 2);
  const shares = new Map<number, number>();
  for (const side of [-1, 1]) {
    const at = (step: number) => wrap(upper + side * step, lap.length);
    let level = 0;
    while (level < room / 2 && lowerRoad.some((point) => planDistance(point, lap[at(level)]) < LEVEL_METRES))
      level++;
    const end = Math.min(room, level + 10 + (gap * RAMP_METRES_PER_METRE) / STATION_METRES);
    for (let step = 0; step < end; step++) shares.set(at(step), 1 - smoothStep(level, end, step));
  }
  return shares;
}

/** Moves a point of the scene so that the upper road comes to lie in the plane of `floor`. */
function levelling(lap: Loop, overpass: Overpass, floor: Face, ground: FaceIndex): (point: Vec3) => Vec3 {
  const shares = sharesOf(lap, overpass);
  const index = indexPoints(lap);
  const decks = new Map([...shares.keys()].map((station) => [station, faceUnder(ground, lap[station])]));
  return (point) => {
    const [x, y, z] = point;
    const station = index.nearest(point, SIDE_METRES, (near) => shares.has(near));
    const deck = station === undefined ? undefined : decks.get(station);
    if (station === undefined || !deck) return point;
    const [from, to] = [heightOn(deck, x, z), heightOn(floor, x, z)];
    // What stands by the lower road is as near to the upper one in plan view, but not in height.
    const other = index.nearest(
      point,
      SIDE_METRES,
      (near) => pointsApart(near, station, lap.length) > SAME_STRETCH_STATIONS,
    );
    const depth =
      other === undefined ? DEPTH_METRES : Math.min(DEPTH_METRES, Math.abs(from - lap[other][1]) / 2);
    const isOverhead =
      other !== undefined && lap[other][1] > from + LEAST_GAP && y > (from + lap[other][1]) / 2;
    const isLower = other !== undefined && y < from - depth;
    if (isOverhead || isLower || (y < from - DEPTH_METRES && y < to)) return point;
    // A camber, a kerb or the rim of a bridge would be a step across the lower road.
    const relief = Math.abs(y - from) < RELIEF.mostMetres ? (1 - RELIEF.keptShare) * (y - from) : 0;
    const drop = (shares.get(station) ?? 0) * (from + relief - to);
    // An embankment goes down with the road, by less the deeper it lies.
    return [x, y >= from - DEPTH_METRES ? y - drop : Math.min(y, from - drop - 0.3), z];
  };
}

/** The items without the barriers and scenery that a new level crossing has brought onto the road. */
function withCrossingCleared(items: readonly Item[], crossing: Vec3, ground: FaceIndex): Item[] {
  const isInTheWay = (corners: Triangle) =>
    planDistance(centroidOf(corners), crossing) < LEVEL_METRES && standsOnRoad(ground, corners);
  const cleared = (part: MeshPart) =>
    withFaces(
      part,
      trianglesOf(part).flatMap((corners, face) => (isInTheWay(corners) ? [] : face)),
    );
  return items.map((item) =>
    ['wall', 'scenery'].includes(item.label.role) ? withParts(item, cleared) : item,
  );
}

/** The items with each overpass of the lap made a level crossing; nothing if it has none. */
export function withLevelCrossings(
  { items, ground }: CollisionModel,
  lap: Loop,
  reporter: Reporter,
): readonly Item[] | undefined {
  const overpasses = overpassesOf(lap);
  for (const overpass of overpasses) {
    reporter.warn(
      `The lap crosses itself ${describePlace({ position: lap[overpass.upper] })}, and the game has no solid ` +
        `bridges. The upper road was lowered by ${formatNumber(overpass.gap, 1)} m to make a level crossing, ` +
        'and its barriers opened.',
      { code: 'scene/lap-crosses' },
    );
    const floor = faceUnder(ground, lap[overpass.lower]);
    if (!floor) continue;
    // The lower road is made flat first, or the edges of the upper one would be steps in it.
    for (const road of [{ upper: overpass.lower, lower: overpass.upper, gap: 0 }, overpass]) {
      const move = levelling(lap, road, floor, ground);
      ground = new FaceIndex(
        ground.items.map((face) => withCorners(face, face.corners.map(move) as Triangle)),
      );
      items = items.map((item) => displaceVertices(item, move));
      lap = projectOntoGround(lap.map(move), ground);
    }
    items = withCrossingCleared(items, lap[overpass.lower], ground);
  }
  return overpasses.length > 0 ? items : undefined;
}
