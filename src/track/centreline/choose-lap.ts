// Deciding which of a file's lines, alone or joined, is the circuit.
import { advice, option } from '../../base/advice.ts';
import { PaddockError } from '../../base/error.ts';
import { sameName } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { counted, figure, listed } from '../../base/words.ts';
import { indexPoints } from '../../geometry/point-index.ts';
import { loopLength, pathLength, resampledLoop, sizeOf } from '../../geometry/polyline.ts';
import { largest, total } from '../../geometry/series.ts';
import { type Drawing, type Points, type Stroke, gapOf, withoutRepeats } from './drawing.ts';
import { midwayBetween } from './edges.ts';
import { isJumbled, steadied } from './jitter.ts';
import { isInOrder, joinPieces } from './join-pieces.ts';
import { type Lap, WIDEST_GAP, lapOf, sameRoadTolerance } from './one-lap.ts';

/** Enough for a file of all the world's circuits, whose user has to choose from the list. */
const MOST_LISTED = 200;

interface Line extends Stroke {
  /** Counted from 1, in the order of the file. */
  number: number;
  length: number;
}

type Scale = Drawing['scale'];

const lengthText = (length: number, scale: Scale) => `${figure(length)} ${scale === 'none' ? 'units' : 'm'}`;

function listOf(lines: readonly Line[], scale: Scale): string {
  const rows = lines
    .toSorted((a, b) => b.length - a.length)
    .slice(0, MOST_LISTED)
    .sort((a, b) => a.number - b.number)
    .map(
      ({ number, name, length }) => `\n  ${number}: ${name ? `"${name}", ` : ''}${lengthText(length, scale)}`,
    );
  return (
    rows.join('') + (lines.length > MOST_LISTED ? `\n  and ${lines.length - MOST_LISTED} shorter ones` : '')
  );
}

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

function notALoop(points: Points, scale: Scale): PaddockError {
  const [length, gap] = [pathLength(points), gapOf(points)];
  return new PaddockError(
    `The line is not a loop: it is ${lengthText(length, scale)} long and its ends are ${lengthText(gap, scale)} apart.`,
    {
      code: 'outline/not-a-loop',
      remedy: `Record or draw the whole lap; a gap under ${100 * WIDEST_GAP}% of it is closed for you.`,
    },
  );
}

/** Pieces that follow on in the file's order are one line. Any other order is a guess, which the user must ask for. */
function lapFromPieces(pieces: readonly Line[], mayReorder: boolean, scale: Scale): Lap {
  const { stroke, order } = joinPieces(pieces);
  const lap = order.length > 1 ? lapOf(stroke, false) : undefined;
  if (lap && (mayReorder || isInOrder(order))) return lap;
  if (!lap && order.length === pieces.length) throw notALoop(stroke.points, scale);
  if (lap) {
    const numbers = order.map((index) => pieces[index].number).join(', ');
    throw new PaddockError(`This has ${pieces.length} separate pieces that are not in order round one lap.`, {
      code: 'outline/pieces-unordered',
      remedy: advice`Join them into one line, or use ${option('join')} to take them as ${numbers}, which make a lap of ${lengthText(loopLength(lap.points), scale)}.`,
    });
  }
  throw new PaddockError(
    `This has ${pieces.length} separate pieces, which do not join end to end into one lap.`,
    {
      code: 'outline/pieces-unjoined',
      remedy: `Join them in order into one line, and delete those that are not part of the lap:${listOf(pieces, scale)}`,
    },
  );
}

/** The lines that close by themselves. Beside something five times as long, a loop is a roundabout or a letter. */
function circuitsAmong(lines: readonly Line[]): { line: Line; lap: Lap }[] {
  const laps = lines.map((line) => lapOf(line, lines.length === 1));
  const openLength = total(lines.map(({ length }, i) => (laps[i] ? 0 : length)));
  const longest = Math.max(largest(lines.map(({ length }) => length)), openLength / 2);
  return laps.flatMap((lap, i) => (lap && lines[i].length > longest / 5 ? [{ line: lines[i], lap }] : []));
}

function lapAmong(lines: readonly Line[], mayReorder: boolean, scale: Scale, reporter: Reporter): Lap {
  const circuits = circuitsAmong(lines);
  const middle =
    circuits.length === 2 && midwayBetween(circuits[0].lap.points, circuits[1].lap.points, scale !== 'none');
  if (middle) {
    const numbers = listed(circuits.map(({ line }) => String(line.number)));
    reporter.note(`Took lines ${numbers} as the two edges of the road.`, {
      code: 'outline/edges-assumed',
      remedy: advice`${option('line')} chooses one as the lap.`,
    });
    return { ...circuits[0].lap, points: withoutRepeats(middle) };
  }
  if (circuits.length > 0 && circuits.every(({ lap }, i) => i === 0 || isSameCircuit(circuits[0].lap, lap))) {
    if (lines.length > 1)
      reporter.note(`Took line ${circuits[0].line.number} of ${lines.length} as the lap.`, {
        code: 'outline/line-chosen',
        remedy: advice`${option('line')} chooses another.`,
      });
    return circuits[0].lap;
  }

  // The two halves of a figure of eight each nearly close, but meet each other better.
  const pieces = lines.filter(({ isClosed }) => !isClosed);
  const joined = pieces.length > 0 ? joinPieces(pieces).order.map((index) => pieces[index]) : [];
  if (pieces.length === 0 || !circuits.every(({ line }) => joined.includes(line))) {
    const choices = listOf(circuits.length > 0 ? circuits.map(({ line }) => line) : lines, scale);
    throw new PaddockError(`This holds ${counted(circuits.length, 'circuit')}.`, {
      code: 'outline/several-lines',
      remedy: advice`Choose one by its number or name, with ${option('line')}:${choices}`,
    });
  }
  const lap = lapFromPieces(pieces, mayReorder, scale);
  reporter.note(`Joined ${joined.length} of the ${lines.length} lines end to end.`, {
    code: 'outline/pieces-joined',
  });
  return lap;
}

function named(lines: Line[], wanted: string, scale: Scale): Line[] {
  const byName = lines.filter(({ name }) => name !== undefined && sameName(name.trim(), wanted));
  const chosen = byName.length > 0 ? byName : lines.filter(({ number }) => String(number) === wanted);
  if (chosen.length > 0) return chosen;
  throw new PaddockError(`There is no line "${wanted}".`, {
    code: 'outline/no-such-line',
    remedy: `Choose one by its number or name:${listOf(lines, scale)}`,
  });
}

export interface LapChoice {
  /** The name or number of the line, in a file with several. */
  line?: string | number;
  /** Pieces may be joined out of order. */
  join?: boolean;
}

/** The one lap that a drawing holds. */
export function chooseLap(
  drawing: Drawing,
  { line: wanted, join = false }: LapChoice,
  reporter: Reporter,
): Lap {
  const { scale } = drawing;
  if (drawing.strokes.length === 1 && isJumbled(drawing.strokes[0].points)) {
    throw new PaddockError(
      'The points jump to and fro across the circuit, so they are not in driving order.',
      {
        code: 'outline/points-unordered',
        remedy: 'List them in the order in which a car passes them. Has the table been sorted?',
      },
    );
  }
  const lines = drawing.strokes
    .filter(({ points }) => pathLength(points) > 0)
    .map((stroke, index): Line => {
      const points = steadied(stroke.points);
      return { ...stroke, points, number: index + 1, length: pathLength(points) };
    });
  if (lines.length === 0) {
    throw new PaddockError('This has no line in it.', {
      code: 'outline/no-line',
      remedy: 'Draw or record the lap as one line; text and pictures are not read.',
    });
  }

  const lap = lapAmong(
    wanted === undefined ? lines : named(lines, String(wanted).trim(), scale),
    join,
    scale,
    reporter,
  );
  if (lap.laps > 1.05)
    reporter.note(`The line is ${figure(lap.laps, 1)} laps long; took its first whole lap.`, {
      code: 'outline/several-laps',
    });
  if (lap.gap > 0.002 * loopLength(lap.points))
    reporter.note(`Closed a gap of ${lengthText(lap.gap, scale)} between the ends of the line.`, {
      code: 'outline/gap-closed',
    });
  return lap;
}
