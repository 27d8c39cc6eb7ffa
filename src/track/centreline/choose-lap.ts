// Deciding which of a file's lines, alone or joined, is the circuit.
import { PaddockError } from '../../base/error.ts';
import { sameName } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { counted, figure } from '../../base/words.ts';
import { indexPoints } from '../../geometry/point-index.ts';
import { loopLength, pathLength, planDistance, resampledLoop } from '../../geometry/polyline.ts';
import { largest, total } from '../../geometry/series.ts';
import type { Drawing, OutlinePoint, Stroke } from './drawing.ts';
import { steadied, withoutRepeats } from './jitter.ts';
import { type Lap, WIDEST_GAP, gapOf, lapOf, sameRoadTolerance, sizeOf } from './one-lap.ts';

const MOST_LISTED = 15;
/** A map of a whole district has more, and joining them would only find some block of streets. */
const MOST_PIECES = 500;

interface Line extends Stroke {
  /** Counted from 1, in the order of the file. */
  number: number;
  length: number;
}

type Describe = (length: number) => string;

function listOf(lines: readonly Line[], describe: Describe): string {
  const rows = lines
    .toSorted((a, b) => b.length - a.length)
    .slice(0, MOST_LISTED)
    .sort((a, b) => a.number - b.number)
    .map(({ number, name, length }) => `\n  ${number}: ${name ? `"${name}", ` : ''}${describe(length)}`);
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

/** Follows the longest piece with whichever other begins or ends nearest, for as long as one does. */
function joined(pieces: readonly Line[]): { stroke: Stroke; used: number } {
  const [longest, ...rest] = pieces.toSorted((a, b) => b.length - a.length);
  const tolerance = 0.01 * total(pieces.map(({ length }) => length));
  let path = longest.points;
  const extend = () => {
    for (;;) {
      const end = path[path.length - 1];
      const offers = rest.flatMap((piece) =>
        [0, piece.points.length - 1].map((at) => ({ piece, at, gap: planDistance(end, piece.points[at]) })),
      );
      const best = offers.reduce((a, b) => (b.gap < a.gap ? b : a), offers[0]);
      if (!best || best.gap > Math.min(tolerance, gapOf(path))) return;
      path = path.concat(best.at === 0 ? best.piece.points : best.piece.points.toReversed());
      rest.splice(rest.indexOf(best.piece), 1);
    }
  };
  for (let side = 0; side < 2; side++) {
    extend();
    path = path.toReversed();
  }
  const first = pieces.find((piece) => !rest.includes(piece)) ?? longest;
  return { stroke: { name: first.name, points: withoutRepeats(path) }, used: pieces.length - rest.length };
}

function notALoop(points: readonly OutlinePoint[], describe: Describe): PaddockError {
  const [length, gap] = [pathLength(points), gapOf(points)];
  return new PaddockError(
    `The line is not a loop: it is ${describe(length)} long and its ends are ${describe(gap)} apart.`,
    { remedy: `Record or draw the whole lap; a gap under ${100 * WIDEST_GAP}% of it is closed for you.` },
  );
}

function lapFromPieces(pieces: readonly Line[], describe: Describe, reporter: Reporter): Lap {
  const whole = pieces.length <= MOST_PIECES ? joined(pieces) : undefined;
  const lap = whole && lapOf(whole.stroke);
  if (lap) {
    reporter.note(`Joined ${whole.used} of ${counted(pieces.length, 'line')} end to end.`);
    return lap;
  }
  if (whole?.used === pieces.length) throw notALoop(whole.stroke.points, describe);
  throw new PaddockError(
    `This has ${pieces.length} separate pieces, which do not join end to end into one lap.`,
    {
      remedy: `Join them in order into one line, and delete those that are not part of the lap:${listOf(pieces, describe)}`,
    },
  );
}

function lapAmong(lines: readonly Line[], describe: Describe, reporter: Reporter): Lap {
  const laps = new Map(lines.map((line) => [line, lapOf(line)]));
  const pieces = lines.filter((line) => !laps.get(line));
  // Beside something five times as long, a loop is a roundabout, a marker or a letter.
  const longest = Math.max(
    largest(lines.map(({ length }) => length)),
    total(pieces.map(({ length }) => length)) / 2,
  );
  const circuits = lines.flatMap((line) => {
    const lap = laps.get(line);
    return lap && line.length > longest / 5 ? [{ line, lap }] : [];
  });

  if (circuits.length === 0) {
    if (lines.length === 1) throw notALoop(lines[0].points, describe);
    return lapFromPieces(pieces, describe, reporter);
  }
  const [{ line, lap }, ...others] = circuits;
  if (!others.every((other) => isSameCircuit(lap, other.lap))) {
    const choices = listOf(
      circuits.map(({ line }) => line),
      describe,
    );
    throw new PaddockError(`This holds ${circuits.length} circuits.`, {
      remedy: `Choose one by its number or name, with --line or the project's "line":${choices}`,
    });
  }
  if (lines.length > 1)
    reporter.note(`Took line ${line.number} of ${lines.length} as the lap; --line chooses another.`);
  return lap;
}

function named(lines: Line[], wanted: string, describe: Describe): Line[] {
  const byName = lines.filter(({ name }) => name !== undefined && sameName(name.trim(), wanted));
  const chosen = byName.length > 0 ? byName : lines.filter(({ number }) => String(number) === wanted);
  if (chosen.length > 0) return chosen;
  throw new PaddockError(`There is no line "${wanted}".`, {
    remedy: `Choose one by its number or name:${listOf(lines, describe)}`,
  });
}

/** The one lap that a drawing holds, or the one that `wanted` names or numbers. */
export function chooseLap(drawing: Drawing, wanted: string | number | undefined, reporter: Reporter): Lap {
  const describe: Describe = (length) => `${figure(length)} ${drawing.scale === 'none' ? 'units' : 'm'}`;
  const lines = drawing.strokes
    .filter(({ points }) => pathLength(points) > 0)
    .map((stroke, index): Line => {
      const points = steadied(stroke.points);
      return { ...stroke, points, number: index + 1, length: pathLength(points) };
    });
  if (lines.length === 0) {
    throw new PaddockError('This has no line in it.', {
      remedy: 'Draw or record the lap as one line; separate points, text and pictures are not read.',
    });
  }

  const lap = lapAmong(
    wanted === undefined ? lines : named(lines, String(wanted).trim(), describe),
    describe,
    reporter,
  );
  if (lap.laps > 1.05)
    reporter.note(`The line is ${figure(lap.laps, 1)} laps long; took its first whole lap.`);
  if (lap.gap > 0.002 * loopLength(lap.points))
    reporter.note(`Closed a gap of ${describe(lap.gap)} between the ends of the line.`);
  return lap;
}
