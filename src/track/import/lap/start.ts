import { advice, option } from '../../../base/advice.ts';
import { PaddockError, describePlace } from '../../../base/error.ts';
import type { Reporter } from '../../../base/reporter.ts';
import { formatNumber } from '../../../base/words.ts';
import { GRID_ZONE } from '../../../engine/grid.ts';
import { indexPoints } from '../../../geometry/point-index.ts';
import {
  loopLength,
  loopTurns,
  nearestIndex,
  planDistance,
  reversedLoop,
} from '../../../geometry/polyline.ts';
import { pointsApart, rotated, smallest, total, windowMeans } from '../../../geometry/series.ts';
import { UP, type Vec3, lerp, cross, dot, normalised, subtract } from '../../../geometry/vector.ts';
import { type Loop, SAME_STRETCH_STATIONS, STATION_METRES, headingAt, pathOf } from '../../stations.ts';
import type { CentrePoint } from '../../track-scene.ts';
import { type Item, itemsWith, middleOf } from '../items.ts';
import { pictureOfLoops } from '../loop-picture.ts';
import { DIRECTIONS, type SceneOptions } from '../options.ts';

interface StartMark {
  name: string;
  position: Vec3;
  direction: Vec3;
  /** The marker was never turned, so its direction may mean nothing. */
  isUnturned: boolean;
  /** It is a mesh, as a painted line is. */
  isMesh: boolean;
}

/** The cosine of the angle within which a marker points along the road. */
const LEAST_AGREEMENT = 0.5;

const pointsByChance = ({ isMesh, isUnturned }: StartMark) => isMesh && isUnturned;

/** Where the scene says that the lap starts. */
function startMarkOf(markers: readonly Item[]): StartMark | undefined {
  const called = (pattern: RegExp) => markers.find(({ object }) => pattern.test(object.name));
  const [left, right] = [called(/^AC_TIME_0_L/i), called(/^AC_TIME_0_R/i)];
  if (left && right) {
    const [from, to] = [middleOf(left), middleOf(right)];
    const direction = normalised(cross(subtract(to, from), UP));
    return {
      name: left.object.name,
      position: lerp(from, to, 0.5),
      direction,
      isUnturned: false,
      isMesh: false,
    };
  }
  const marker =
    called(/^AC_START_0+\b/i) ?? markers.find(({ parts }) => parts.length === 0) ?? markers.at(0);
  if (!marker) return undefined;
  const { name, axes } = marker.object;
  const behind = called(/^AC_START_0*2\b/i);
  // An arrow, like Assetto Corsa's markers, is laid on its side to point along the road.
  const pointing = Math.abs(axes[1][1]) < 0.7 ? axes[1] : axes[2];
  const direction = behind ? normalised(subtract(middleOf(marker), middleOf(behind))) : pointing;
  return {
    name,
    position: middleOf(marker),
    direction,
    isUnturned: direction[2] > 0.999_999 && direction === axes[2],
    isMesh: marker.parts.length > 0,
  };
}

/** Where a full grid has the straightest and widest road, both ways round. */
function bestStart(loop: Loop, widths: readonly number[]): number {
  const index = indexPoints(loop);
  // Where another part of the lap is this near, its cars would pass through the grid and the start line.
  const isCrossed = (station: number) =>
    index
      .around(loop[station], widths[station])
      .some((near) => pointsApart(near, station, loop.length) > SAME_STRETCH_STATIONS);
  const faults = loopTurns(loop).map(
    (turn, station) =>
      Math.abs(turn) +
      0.02 * Math.max(0, GRID_ZONE.widthMetres - widths[station]) +
      0.2 * Number(isCrossed(station)),
  );
  const reach = Math.round(GRID_ZONE.lengthMetres / STATION_METRES);
  const [zone, line] = [windowMeans(faults, reach), windowMeans(faults, Math.round(reach / 4))];
  const scores = zone.map((fault, station) => Math.round(1e5 * (fault + line[station])));
  return scores.indexOf(smallest(scores));
}

const isClockwise = (loop: Loop) => total(loopTurns(loop)) > -1;

function whichWayError(loop: Loop, items: readonly Item[]): PaddockError {
  const clockwise = isClockwise(loop) ? loop : reversedLoop(loop);
  const ways = [clockwise, reversedLoop(clockwise)].map((way, at) => ({
    loop: way,
    caption: DIRECTIONS[at],
  }));
  return new PaddockError(
    `Found the road, ${formatNumber(loopLength(loop))} m long, but nothing shows which way round it is driven.`,
    {
      code: 'scene/direction-unclear',
      picture: pictureOfLoops(items, ways),
      choices: DIRECTIONS.map((value) => ({ option: 'direction', value, label: value })),
      remedy: advice`Give ${option('direction', DIRECTIONS[0])} or ${option('direction', DIRECTIONS[1])}, or point the Y axis of an empty named "start" along the road.`,
    },
  );
}

/**
 * The lap from its start line, in driving order. With `isDirected`, its first point and direction are the
 * author's. Where nothing says which way round it goes, a road that its author named runs clockwise, and one that was
 * found without a name is asked about.
 */
export function inDrivingOrder(
  points: readonly CentrePoint[],
  items: readonly Item[],
  {
    isDirected,
    isUnnamed,
    reverse = false,
    direction,
  }: SceneOptions & Record<'isDirected' | 'isUnnamed', boolean>,
  reporter: Reporter,
): CentrePoint[] {
  const mark = startMarkOf(itemsWith(items, 'start'));
  const loop = pathOf(points);
  const widths = points.map(({ width }) => width);
  const first = mark ? nearestIndex(loop, mark.position) : isDirected ? 0 : bestStart(loop, widths);
  if (!mark && !isDirected) {
    reporter.note(
      `Put the start on a straight, ${describePlace({ position: loop[first] })}. An empty named "start" moves it.`,
      { code: 'scene/start-assumed' },
    );
  } else if (mark && planDistance(mark.position, loop[first]) > widths[first] + 10) {
    reporter.warn(
      `"${mark.name}" ${describePlace({ position: mark.position })} is not on the lap, ` +
        'so the start is at the nearest place that is.',
      { code: 'scene/start-off-lap' },
    );
  }

  const agreement =
    mark && !(mark.isUnturned && isDirected) ? dot(mark.direction, headingAt(loop, first)) : 0;
  const isShown = Math.abs(agreement) > LEAST_AGREEMENT;
  const isForward =
    direction || !(isShown || isDirected)
      ? isClockwise(loop) === (direction !== 'anticlockwise')
      : !isShown || agreement > 0;
  if (!direction && !isDirected && (!isShown || (mark && pointsByChance(mark)))) {
    if (isUnnamed) throw whichWayError(loop, items);
    const runsClockwise = (isForward !== reverse) === isClockwise(loop);
    reporter.note(
      `The lap runs ${runsClockwise ? '' : 'anti'}clockwise, as no "start" empty points its Y axis along the road.`,
      { code: 'scene/direction-assumed' },
    );
  }
  const fromStart = rotated(points, first);
  return isForward === reverse ? reversedLoop(fromStart) : fromStart;
}
