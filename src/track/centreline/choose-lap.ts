// Deciding which of a file's lines, alone or joined, is the circuit.
import { advice, option } from '../../base/advice.ts';
import { sumBy } from '../../base/collections.ts';
import { PaddockError } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatList } from '../../base/words.ts';
import { indexPoints } from '../../geometry/point-index.ts';
import { loopLength, pathLength, resampledLoop, sizeOf } from '../../geometry/polyline.ts';
import { largest, total } from '../../geometry/series.ts';
import { combineLaps } from './combine-laps.ts';
import { type Drawing, type Scale, type Stroke, withoutRepeats } from './drawing.ts';
import { midwayBetween } from './edges.ts';
import { decimatedTrace, isJumbled } from './jitter.ts';
import {
  type Listed,
  askWhich,
  lengthText,
  listOf,
  mainLayout,
  matching,
  noSuchLine,
  notALoop,
  sharedName,
  tooManyRoutes,
  withTrueLength,
} from './layouts.ts';
import { type Lap, lapOf, sameRoadTolerance } from './one-lap.ts';
import { trueToScale } from './projection.ts';
import { type OpenRoad, SIGHT_METRES, findRoutes, kindByName } from './routes.ts';

/** The widest gap between two pieces, as a share of all their lengths: as a rule, and when asked to join them. */
const WIDEST_JOINT = { usual: 0.02, asked: 0.1 };

export const widestJointOf = (length: number, join = false): number =>
  WIDEST_JOINT[join ? 'asked' : 'usual'] * length;

type Line = Stroke & Listed;
type Circuit = Lap & Listed;

/** Drawings repeat a line to give it an outline, and loggers store each lap apart. */
function isSameCircuit(a: Lap, b: Lap): boolean {
  const tolerance = sameRoadTolerance(sizeOf(a.points));
  const follows = (one: Lap, other: Lap) => {
    const index = indexPoints(resampledLoop(other.points, tolerance / 2));
    const probes = resampledLoop(one.points, loopLength(one.points) / 100);
    return probes.filter((probe) => index.nearest(probe, 2 * tolerance) === undefined).length <= 2;
  };
  return follows(a, b) && follows(b, a);
}

/** The lines that close by themselves. Beside something five times as long, a loop is a roundabout or a letter. */
function circuitsAmong(lines: readonly Line[]): Circuit[] {
  const laps = lines.map((line) => lapOf(line, lines.length === 1));
  const openLength = total(lines.map(({ length }, i) => (laps[i] ? 0 : length)));
  const longest = Math.max(largest(lines.map(({ length }) => length)), openLength / 2);
  return laps.flatMap((lap, i) => (lap && lines[i].length > longest / 5 ? [{ ...lines[i], ...lap }] : []));
}

/** The laps that several lines make together. Each takes the number of one of its lines. */
function joinedAmong(lines: readonly Line[], circuits: readonly Circuit[], { join, scale, through }: Search) {
  const ways = lines.map(({ points, isClosed, name, number }) => ({
    points: isClosed ? [...points, points[0]] : points,
    ...kindByName(name),
    isWanted: through?.has(number),
  }));
  const length = sumBy(lines, ({ points }) => pathLength(points));
  const widestJoint = widestJointOf(length, join);
  const sightDistance = scale === 'none' ? sizeOf(lines.flatMap(({ points }) => points)) / 120 : SIGHT_METRES;
  const { routes, openRoad, isTangled } = findRoutes(ways, { widestJoint, sightDistance });
  if (isTangled && circuits.length === 0) throw tooManyRoutes();
  const taken = new Set(circuits.map(({ number }) => number));
  const joined = routes.flatMap((route) => {
    const lap = route.ways.length > 1 && lapOf({ points: route.points }, false);
    if (!lap || circuits.some((circuit) => isSameCircuit(circuit, lap))) return [];
    const parts = route.ways.map((way) => lines[way].number);
    const number = parts.find((part) => !taken.has(part)) ?? parts[0];
    taken.add(number);
    return {
      ...lap,
      number,
      parts,
      name: sharedName(route.ways.map((way) => lines[way].name)),
      length: route.length,
    };
  });
  return { joined, openRoad };
}

function noLap(lines: readonly Line[], openRoad: OpenRoad | undefined, scale: Scale): PaddockError {
  if (lines.length === 1 || openRoad?.ways.length === lines.length)
    return notALoop(openRoad?.points ?? lines[0].points, scale);
  return new PaddockError(
    `This has ${lines.length} separate pieces, which do not join end to end into one lap.`,
    {
      code: 'outline/pieces-unjoined',
      remedy: advice`Draw what is missing, close wider gaps with ${option('join')}, or choose one with ${option('line')}:${listOf(lines, scale)}`,
    },
  );
}

interface Search extends Pick<Drawing, 'scale' | 'origin'> {
  join?: boolean;
  /** The numbers of lines, one of which the lap must run along. */
  through?: Set<number>;
}

function lapAmong(lines: readonly Line[], search: Search, reporter: Reporter): Lap {
  const { scale, origin, through } = search;
  const chosen = lines.filter(({ number }) => through?.has(number));
  const circuits = circuitsAmong(lines);
  const middle =
    !through &&
    circuits.length === 2 &&
    midwayBetween(circuits[0].points, circuits[1].points, scale !== 'none');
  if (middle) {
    const numbers = formatList(circuits.map(({ number }) => String(number)));
    reporter.note(`Took lines ${numbers} as the two edges of the road.`, {
      code: 'outline/edges-assumed',
      remedy: advice`${option('line')} chooses one as the lap.`,
    });
    return { ...circuits[0], points: withoutRepeats(middle) };
  }
  const isOneCircuit =
    circuits.length > 0 && circuits.every((each, i) => i === 0 || isSameCircuit(circuits[0], each));
  const { joined = [], openRoad } =
    lines.length > (isOneCircuit ? circuits.length : 1) ? joinedAmong(lines, circuits, search) : {};

  if (joined.length > 0) {
    // The two halves of a figure of eight each nearly close, but meet each other better.
    const isHalf = ({ number, gap }: Circuit) =>
      gap > 0 && joined.some(({ parts }) => parts.includes(number));
    const whole = circuits
      .filter((circuit) => !isHalf(circuit))
      .map((circuit) => ({ ...circuit, parts: [circuit.number] }));
    const layouts = [...joined, ...whole].map((layout) => withTrueLength(layout, origin));
    const numbered = layouts.filter(({ number }) => through?.size === 1 && through.has(number));
    const along = layouts.filter(({ parts }) => !through || parts.some((part) => through.has(part)));
    if (along.length === 0) throw noLap(chosen, undefined, scale);
    const lap = numbered.at(0) ?? mainLayout(along, scale, reporter);
    if (lap.parts.length > 1)
      reporter.note(`Joined ${lap.parts.length} of the ${lines.length} lines end to end.`, {
        code: 'outline/pieces-joined',
      });
    return lap;
  }
  if (through) throw noLap(chosen, undefined, scale);
  if (circuits.length === 0) throw noLap(lines, openRoad, scale);
  if (!isOneCircuit) throw askWhich(circuits, scale);
  // A logger may store each lap apart.
  if (scale === 'surveyed' && circuits.length > 2) {
    const laps = circuits.map(({ points }) => points);
    return { points: combineLaps(laps, [], sameRoadTolerance(sizeOf(laps[0]))), gap: 0, laps: laps.length };
  }
  if (lines.length > 1)
    reporter.note(`Took line ${circuits[0].number} of ${lines.length} as the lap.`, {
      code: 'outline/line-chosen',
      remedy: advice`${option('line')} chooses another.`,
    });
  return circuits[0];
}

/** The lap that the chosen lines make by themselves or, failing that, one that runs along them. */
function chosenLap(lines: readonly Line[], wanted: string | number, search: Search, reporter: Reporter): Lap {
  const chosen = matching(lines, wanted);
  if (chosen.length === 0) throw noSuchLine(wanted, lines, search.scale);
  const closes = () =>
    circuitsAmong(chosen).length > 0 ||
    (chosen.length > 1 && joinedAmong(chosen, [], search).joined.length > 0);
  if (chosen.length === lines.length || closes()) return lapAmong(chosen, search, reporter);
  return lapAmong(lines, { ...search, through: new Set(chosen.map(({ number }) => number)) }, reporter);
}

/** The strokes that have a length, as the user is shown them and chooses among them. */
export function numberedLines({ strokes, origin }: Drawing): Line[] {
  const lines = strokes
    .filter(({ points }) => pathLength(points) > 0)
    .map((stroke, index): Line => {
      const points = decimatedTrace(stroke.points);
      return {
        ...stroke,
        points,
        number: index + 1,
        length: pathLength(trueToScale({ points }, origin).points),
      };
    });
  if (lines.length > 0) return lines;
  throw new PaddockError('This has no line in it.', {
    code: 'outline/no-line',
    remedy: 'Draw or record the road as one line; text and pictures are not read.',
  });
}

export interface LapChoice {
  /** The number of the line in a file with several, or any part of its name. */
  line?: string | number;
  /** Wider gaps between pieces are closed. */
  join?: boolean;
}

/** The one lap that a drawing holds. */
export function chooseLap(
  drawing: Drawing,
  { line: wanted, join }: LapChoice,
  reporter: Reporter,
): Lap & Pick<Drawing, 'origin'> {
  const { scale, origin } = drawing;
  if (drawing.strokes.length === 1 && isJumbled(drawing.strokes[0].points)) {
    throw new PaddockError(
      'The points jump to and fro across the circuit, so they are not in driving order.',
      {
        code: 'outline/points-unordered',
        remedy: 'List them in the order in which a car passes them. Has the table been sorted?',
      },
    );
  }
  const lines = numberedLines(drawing);

  const search = { scale, origin, join };
  const lap =
    wanted === undefined ? lapAmong(lines, search, reporter) : chosenLap(lines, wanted, search, reporter);
  if (lap.laps > 1) reporter.note(`Combined ${lap.laps} laps into one.`, { code: 'outline/several-laps' });
  if (lap.unused && lap.unused > 0.05 * loopLength(lap.points))
    reporter.note(`Left out ${lengthText(lap.unused, scale)} of the line that is no whole lap.`, {
      code: 'outline/part-laps',
    });
  if (lap.gap > 0.002 * loopLength(lap.points))
    reporter.note(`Closed a gap of ${lengthText(lap.gap, scale)} between the ends of the line.`, {
      code: 'outline/gap-closed',
    });
  return trueToScale(lap, origin);
}
