// The road itself: where it starts, how high it lies and how it leans.
import { advice, option } from '../../base/advice.ts';
import { PaddockError } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatNumber } from '../../base/words.ts';
import { GRID_ZONE } from '../../engine/grid.ts';
import { gameLimits } from '../../engine/limits.ts';
import {
  column,
  loopCurvatures,
  loopHeadings,
  loopLength,
  nearestIndex,
  planDistance,
  reversedLoop,
} from '../../geometry/polyline.ts';
import { runsOf } from '../../geometry/runs.ts';
import { clamp, radians, smoothStep, wrap } from '../../geometry/scalar.ts';
import { blurred, largest, pointsApart, rotated, smallest, total } from '../../geometry/series.ts';
import { type Vec3, planLength } from '../../geometry/vector.ts';
import { SPACING_METRES, STEEPEST_BANK_DEGREES } from '../centreline/dimensions.ts';
import { Column, type OutlinePoint } from '../centreline/drawing.ts';
import type { CentrePoint } from '../track-scene.ts';
import { drivablePlan } from './drivable-plan.ts';
import { drivableLevels, freedomToBank } from './levelling.ts';
import { type Neighbours, findNeighbours } from './neighbours.ts';
import type { OutlineSettings } from './settings.ts';
import { startIndex, withGridZone } from './start.ts';
import { styles } from './styles.ts';

/** -1 is the driver's left and 1 the right. */
export type Side = -1 | 1;
export const SIDES: readonly Side[] = [-1, 1];

export const bySide = <T>(make: (side: Side) => T): Record<Side, T> => ({ [-1]: make(-1), [1]: make(1) });

export interface RoadPoint {
  position: Vec3;
  /** Level, and of unit length. */
  forward: Vec3;
  halfWidth: number;
  /** Metres of rise for each metre to the right. */
  crossSlope: number;
  /** Positive where the road turns right. */
  curvature: number;
}

export interface Roadway {
  /** Evenly spaced, in driving order from the start line. */
  points: RoadPoint[];
  spacing: number;
  lengthMetres: number;
  neighbours: Neighbours[];
  /** Its legs may stand too far above each other for a bank. */
  hasRetainingWalls: boolean;
  /** What was added to the outline's coordinates. */
  shift: Vec3;
  /** The point at which a stage finishes. The return road follows. */
  finish?: number;
  /** The side that the lap turns to. */
  infield: Side;
  /** How many points there are in a distance. */
  inPoints: (metres: number) => number;
  /** The point this far from the start line; negative is before it. */
  indexAt(metres: number): number;
  /** The nearest point of the road, which side of it the place is on, and the metres to its edge there. */
  nearest(place: Vec3): { index: number; side: Side; clearance: number };
}

/** Below this radius a corner is too slow for the whole of an oval's banking. */
const OVAL_RADIUS_METRES = 120;
/** A road that twists quickly rides badly. */
const BANK_SPREAD_METRES = 32;
/** Room for run-off and some land between the road and the end of the game's world. */
const WORLD_MARGIN_METRES = 150;

/** The place `offset` metres to the right of the middle. Beyond the edge it is level with the edge. */
export function beside({ position, forward, halfWidth, crossSlope }: RoadPoint, offset: number): Vec3 {
  const rise = crossSlope * clamp(offset, -halfWidth, halfWidth);
  return [position[0] + forward[2] * offset, position[1] + rise, position[2] - forward[0] * offset];
}

export const pastEdge = (point: RoadPoint, side: Side, metres: number): Vec3 =>
  beside(point, side * (point.halfWidth + metres));

/** How far to the right of the middle a place is. */
export const offsetOf = ({ position, forward }: RoadPoint, place: Vec3): number =>
  (place[0] - position[0]) * forward[2] - (place[2] - position[2]) * forward[0];

export const sideOf = (point: RoadPoint, place: Vec3): Side => (offsetOf(point, place) < 0 ? -1 : 1);

export const centrelineOf = ({ points }: Roadway): CentrePoint[] =>
  points.map(({ position, halfWidth }) => ({ position, width: 2 * halfWidth }));

function shiftToOrigin(loop: readonly OutlinePoint[]): Vec3 {
  const [x, y, z] = [0, 1, 2]
    .map((axis) => column(loop, axis))
    .map((values) => [smallest(values), largest(values)]);
  const across = Math.max(x[1] - x[0], z[1] - z[0]);
  const room = 2 * (gameLimits.worldMetres - WORLD_MARGIN_METRES);
  if (across > room) {
    throw new PaddockError(
      `The circuit is ${formatNumber(across)} m across, and the game's world has room for ${formatNumber(room)} m.`,
      {
        code: 'outline/too-wide',
        remedy: advice`Shrink it with ${option('length', 100 * Math.floor((loopLength(loop) * room) / across / 100))} or less.`,
      },
    );
  }
  if (y[1] - y[0] > gameLimits.highestMetres - WORLD_MARGIN_METRES) {
    throw new PaddockError(
      `The circuit climbs ${formatNumber(y[1] - y[0])} m, which is above the game's world.`,
      {
        code: 'outline/too-high',
        remedy: 'Check that its heights are in metres.',
      },
    );
  }
  return [-Math.round((x[0] + x[1]) / 2), -Math.round(y[0]), -Math.round((z[0] + z[1]) / 2)];
}

/** In degrees. Banks that the outline gives are kept, unless `banking` asks for others. */
function bankAngles(
  loop: readonly OutlinePoint[],
  curvatures: number[],
  { banking, style }: OutlineSettings,
): number[] {
  const given = column(loop, Column.bank);
  if (banking === 'auto' && given.some((bank) => Math.abs(bank) > 0.01))
    return given.map((bank) => clamp(bank, -STEEPEST_BANK_DEGREES, STEEPEST_BANK_DEGREES));
  const { oval, other } = styles[style].banking;
  const [lesserTurn, tightest] = [largest(curvatures), -smallest(curvatures)].sort((a, b) => a - b);
  const usual =
    lesserTurn < 1 / 500 ? Math.max(other, oval * Math.min(1, 1 / (tightest * OVAL_RADIUS_METRES))) : other;
  const most = banking === 'auto' ? usual : banking;
  // Full lean from a radius of 150 m, or in the tightest turn of an oval.
  const full = Math.min(1 / 150, 0.7 * largest(curvatures.map(Math.abs)));
  const leans = curvatures.map(
    (bend) => most * Math.sign(bend) * smoothStep(0.15 * full, full, Math.abs(bend)),
  );
  return blurred(leans, (BANK_SPREAD_METRES + most / 2) / SPACING_METRES);
}

function reportMeetings(
  count: number,
  neighbours: Neighbours[],
  heightChange: number,
  reporter: Reporter,
): void {
  const partners = new Map(neighbours.filter(({ gap }) => gap < -1).map(({ one, other }) => [one, other]));
  const meetings = runsOf(Array.from({ length: count }, (_, i) => partners.has(i))).flatMap((run) => {
    const one = run[run.length >> 1];
    const other = partners.get(one) ?? one;
    const isHairpin = pointsApart(one, other, count) * SPACING_METRES < 60;
    return one < other && !isHairpin
      ? [[one, other].map((i) => formatNumber(i * SPACING_METRES)).join(' m and ')]
      : [];
  });
  for (const places of meetings.slice(0, 5))
    reporter.note(
      `The road meets itself at ${places} m from the start. The game has no bridges, so it is a level crossing.`,
      { code: 'outline/crossing' },
    );
  if (heightChange > 0.3)
    reporter.note(
      `Changed heights by up to ${formatNumber(heightChange, 1)} m where the lap crosses, runs close to itself or turns tightly on a slope.`,
      { code: 'outline/heights-changed' },
    );
}

function inDrivingOrder(outline: readonly OutlinePoint[], settings: OutlineSettings, reporter: Reporter) {
  const neighbours = findNeighbours(outline);
  const first = startIndex(outline, neighbours, settings, reporter);
  const fromStart = withGridZone(rotated(outline, first));
  const widening = (i: number) =>
    (fromStart[wrap(i - first, outline.length)][Column.width] - outline[i][Column.width]) / 2;
  // A stage's return road was made narrow by Paddock, so its widening is no news.
  const end = settings.finish?.place;
  const last = end ? Math.max(first, nearestIndex(outline, [end[0], 0, end[1]])) : outline.length;
  if (outline.some((_, i) => i <= last && widening(i) > 0.05))
    reporter.note(
      `Widened the road to ${GRID_ZONE.widthMetres} m for ${GRID_ZONE.lengthMetres} m each side of the start line, for the grid.`,
      { code: 'outline/grid-widened' },
    );
  const renumbered = (i: number) => wrap(settings.reverse ? first - i : i - first, outline.length);
  return {
    loop: settings.reverse
      ? reversedLoop(fromStart).map(([x, y, z, width, bank]): OutlinePoint => [x, y, z, width, -bank])
      : fromStart,
    neighbours: neighbours.map(({ one, other, gap }) => ({
      one: renumbered(one),
      other: renumbered(other),
      gap: gap - widening(one) - widening(other),
    })),
  };
}

/** From a point that is some metres too far away, as many metres of road can be skipped. That is most of it, after a good guess. */
function nearestOf(xz: Float64Array, longestStep: number, x: number, z: number, guess: number): number {
  let nearest = guess;
  let least = planLength(xz[2 * guess] - x, xz[2 * guess + 1] - z);
  for (let i = 0; 2 * i < xz.length;) {
    const metres = planLength(xz[2 * i] - x, xz[2 * i + 1] - z);
    if (metres < least) {
      nearest = i;
      least = metres;
    }
    i += 1 + Math.floor((metres - least) / longestStep);
  }
  return nearest;
}

/** `outline` is as `cleanLoop` leaves it. */
export function layRoadway(
  outline: readonly OutlinePoint[],
  settings: OutlineSettings,
  reporter: Reporter,
): Roadway {
  const shift = shiftToOrigin(outline);
  const { loop, neighbours, terracing } = drivablePlan(
    inDrivingOrder(outline, settings, reporter),
    settings,
    reporter,
  );
  const bends = loopCurvatures(loop);
  const heights = drivableLevels(loop, neighbours, terracing, settings.corners);
  reportMeetings(
    loop.length,
    neighbours,
    largest(heights.map((y, i) => Math.abs(y - loop[i][Column.height]))),
    reporter,
  );

  const curvatures = blurred(bends, 3);
  const banks = bankAngles(loop, curvatures, settings);
  const freedom = freedomToBank(loop.length, neighbours);
  const points = loopHeadings(loop).map((heading, i): RoadPoint => ({
    position: [loop[i][0] + shift[0], heights[i] + shift[1], loop[i][2] + shift[2]],
    forward: [heading[0], 0, heading[1]],
    halfWidth: loop[i][Column.width] / 2,
    crossSlope: -Math.fround(Math.tan(radians(banks[i] * freedom[i]))),
    curvature: curvatures[i],
  }));

  const spacing = loopLength(loop) / loop.length;
  const xz = new Float64Array(2 * points.length).map((_, at) => points[at >> 1].position[2 * (at & 1)]);
  let lastNearest = 0;
  const nearestTo = (x: number, z: number) => (lastNearest = nearestOf(xz, 1.1 * spacing, x, z, lastNearest));
  const finish = settings.finish?.place;
  return {
    points,
    finish: finish && nearestTo(finish[0] + shift[0], finish[1] + shift[2]),
    spacing,
    lengthMetres: points.length * spacing,
    neighbours,
    hasRetainingWalls: terracing.hasWalls,
    shift,
    infield: total(bends) > 0 ? 1 : -1,
    inPoints: (metres) => Math.round(metres / spacing),
    indexAt: (metres) => wrap(Math.round(metres / spacing), points.length),
    nearest(place) {
      const index = nearestTo(place[0], place[2]);
      const point = points[index];
      return {
        index,
        side: sideOf(point, place),
        clearance: planDistance(place, point.position) - point.halfWidth,
      };
    },
  };
}
