// Where the pit lane goes. The game has no pit stops, so it is scenery that can be driven on.
import { advice, option } from '../../base/advice.ts';
import { PaddockError } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatNumber } from '../../base/words.ts';
import { clamp, wrap } from '../../geometry/scalar.ts';
import { type Stretch, largest, smallest, stretchesOf } from '../../geometry/series.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { type Roadway, type Side, centrelineOf } from './roadway.ts';
import { type PlacedSection, indicesOf, placeStretch } from './sections.ts';
import type { OutlineSettings, StretchSettings } from './settings.ts';
import type { Style } from './styles.ts';

export interface PitLane extends Stretch {
  side: Side;
}

/** The lane's edges and its wall are measured from the road's edge. It takes `taperMetres` to leave or join the road. */
export const PIT_LANE = {
  wallMetres: 3,
  nearMetres: 3.4,
  farMetres: 13.5,
  taperMetres: 64,
  garageDepthMetres: 11,
};
const LENGTH_METRES = { least: 180, usual: 380 };
/** Half of the garages' depth may be on land that is nearer to another leg. */
const ROOM_METRES = PIT_LANE.farMetres + 4;
/** The racing line comes to the road's edge in anything tighter. */
const LEAST_RADIUS_METRES = 160;

/** The part between the tapers, which has the wall and the garages. */
export function pitBoxes({ first, count }: PitLane, road: Roadway): Stretch {
  const taper = road.inPoints(PIT_LANE.taperMetres);
  return { first: wrap(first + taper, road.points.length), count: count - 2 * taper };
}

export const pitLaneSections = (road: Roadway, lane: PitLane): PlacedSection[] => [
  { ...lane, sides: [lane.side], changes: { buildings: 'none', trees: 0 } },
  {
    ...pitBoxes(lane, road),
    sides: [lane.side],
    changes: { barrier: 'none', isGarage: true, adverts: undefined, pavement: 0 },
  },
];

/** Whether a section dresses the ground that a pit lane on this side would take. */
export function displaces({ sides, changes }: PlacedSection, side: Side): boolean {
  const { verge, surface, barrier, adverts, buildings } = changes;
  return sides.includes(side) && Boolean(verge ?? surface ?? barrier ?? adverts ?? buildings);
}

function givenLane(
  road: Roadway,
  room: Record<Side, number[]>,
  given: StretchSettings,
  reverse: boolean,
): PitLane {
  const { sides, ...stretch } = placeStretch(
    road,
    { ...given, side: given.side ?? 'inside' },
    reverse,
    'pitLane',
  );
  const lane = { ...stretch, side: sides[0] };
  if (lane.count * road.spacing < LENGTH_METRES.least)
    throw new PaddockError(
      `A pit lane needs ${LENGTH_METRES.least} m, and this has ${formatNumber(lane.count * road.spacing)} m.`,
      { code: 'pit-lane/too-short', field: 'pitLane' },
    );
  const cramped = indicesOf(pitBoxes(lane, road), road).find((i) => room[lane.side][i] < PIT_LANE.farMetres);
  if (cramped === undefined) return lane;
  throw new PaddockError(
    `There is no room for the pit lane ${formatNumber(cramped * road.spacing)} m into the lap.`,
    {
      code: 'pit-lane/no-room',
      field: 'pitLane',
      remedy: 'Move it, or put it on the other side.',
    },
  );
}

/** The longest lane on one side, as nearly beside the grid as it fits. */
function laneBesideGrid(road: Roadway, side: Side, isFree: boolean[]): PitLane | undefined {
  const { points, inPoints } = road;
  const grid = road.indexAt(-40);
  const lanes = stretchesOf(isFree).flatMap(({ first, count: free }) => {
    const count = Math.min(free, inPoints(LENGTH_METRES.usual), points.length >> 1);
    const toGrid = wrap(grid - first + inPoints(60), points.length) - inPoints(60);
    if (count < inPoints(LENGTH_METRES.least) || toGrid > free + inPoints(60)) return [];
    const centred = toGrid - (count >> 1);
    const skipped = free === points.length ? centred : clamp(centred, 0, free - count);
    return { first: wrap(first + skipped, points.length), count, side };
  });
  return lanes.sort((a, b) => b.count - a.count).at(0);
}

/** The points at which the wall or the garages of a lane on one side would stand on a plot. */
function pointsBuiltOver(road: Roadway, side: Side, plot: Vec3[]): number[] {
  const corners = plot.map((corner) => road.nearest(corner)).filter((each) => each.side === side);
  const clearances = corners.map(({ clearance }) => clearance);
  const spans = (near: number, far: number) => smallest(clearances) < far && largest(clearances) > near;
  const { wallMetres, nearMetres, farMetres, garageDepthMetres } = PIT_LANE;
  const isBuiltOver = spans(wallMetres, nearMetres) || spans(farMetres, farMetres + garageDepthMetres);
  return isBuiltOver ? corners.map(({ index }) => index) : [];
}

/** `room` is how wide each verge can be. A lane that the project does not place keeps clear of its sections and small props. */
export function findPitLane(
  road: Roadway,
  room: Record<Side, number[]>,
  sections: readonly PlacedSection[],
  style: Style,
  { pitLane, buildings, reverse, reserved, pitSide = road.infield }: OutlineSettings,
  reporter: Reporter,
): PitLane | undefined {
  if (typeof pitLane === 'object') return givenLane(road, room, pitLane, reverse);
  if (!pitLane || !buildings || !style.hasPitLane) return undefined;
  const plots = reserved?.smallPlots?.(centrelineOf(road), road.shift) ?? [];
  for (const side of [pitSide, -pitSide as Side]) {
    const isFree = road.points.map(
      ({ curvature, crossSlope }, i) =>
        room[side][i] > ROOM_METRES &&
        Math.abs(curvature) < 1 / LEAST_RADIUS_METRES &&
        side * crossSlope < 0.05,
    );
    for (const section of sections)
      if (displaces(section, side)) for (const i of indicesOf(section, road)) isFree[i] = false;
    for (const plot of plots) for (const i of pointsBuiltOver(road, side, plot)) isFree[i] = false;
    const lane = laneBesideGrid(road, side, isFree);
    if (lane) return lane;
  }
  reporter.note(
    `There is no pit lane, which needs ${LENGTH_METRES.least} m of free, nearly straight roadside by the grid.`,
    {
      code: 'outline/no-pit-lane',
      remedy: advice`Move the start line with ${option('start', 'METRES')}, or give the project's "pitLane" a stretch.`,
    },
  );
  return undefined;
}
