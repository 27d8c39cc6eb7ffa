// What goes wrong in a logger's fixes, whichever kind of file holds them.
import { PaddockError } from '../../base/error.ts';
import { enforceLimit } from '../../base/limits.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatNumber, formatSome } from '../../base/words.ts';
import {
  loopDistances,
  pathLength,
  planDirection,
  planDistance,
  turnBetween,
} from '../../geometry/polyline.ts';
import { median } from '../../geometry/series.ts';
import {
  type Drawing,
  type OutlinePoint,
  type Stroke,
  outlinePoint,
  stepsOf,
  withoutRepeats,
} from './drawing.ts';
import { curveAcross } from './one-lap.ts';
import { METRES_PER_DEGREE, projected } from './projection.ts';

/** A thousandth of a degree is over 100 m. */
const TOO_FEW_DECIMALS = 3;
const LEAST_FIXES_TO_JUDGE = 30;

/** A step is a gap when it is this long, and this many times the steps on either side. */
const GAP = { metres: 60, steps: 4 };
/** Across a gap that turns less than this, in radians, the road was straight. */
const STRAIGHT_TURN = 0.2;

/** Gathers fixes into strokes, and strokes into features, whose names may come last. */
export class Recorder {
  #count = 0;
  #points: OutlinePoint[] = [];
  #strokes: Stroke[] = [];

  /** A receiver that has lost its place leaves the numbers out. */
  addFix(longitude: number, latitude: number, height = NaN): void {
    if (!Number.isFinite(longitude + latitude)) return;
    enforceLimit('outlinePoints', ++this.#count);
    this.#points.push(outlinePoint(longitude, latitude, height));
  }

  /** For the stroke that has not ended yet. */
  forgetHeights(): void {
    this.#points = this.#points.map(([x, , z]) => outlinePoint(x, z));
  }

  endStroke(isClosed = false): void {
    if (this.#points.length > 0) this.#strokes.push({ points: this.#points.splice(0), isClosed });
  }

  endFeature(name?: string): Stroke[] {
    this.endStroke();
    return this.#strokes.splice(0).map((stroke) => ({ name, ...stroke }));
  }
}

/** A spreadsheet saves what it shows, which may round the degrees to a grid coarser than the fixes. */
function assertPrecise({ points }: Stroke): void {
  const scale = 10 ** TOO_FEW_DECIMALS;
  const isRounded = (degrees: number) => Math.abs(degrees * scale - Math.round(degrees * scale)) < 1e-6;
  const column = [0, 2].find((index) => points.every((point) => isRounded(point[index])));
  if (points.length < LEAST_FIXES_TO_JUDGE || column === undefined || median(stepsOf(points)) > 2 / scale)
    return;
  throw new PaddockError(
    `The ${column === 0 ? 'longitudes' : 'latitudes'} have only ${TOO_FEW_DECIMALS} decimals, which is steps of about ${formatNumber(METRES_PER_DEGREE / scale)} m, so the corners are lost.`,
    {
      code: 'outline/degrees-rounded',
      remedy: 'Export it again with 6 decimals. In a spreadsheet, show them before you save.',
    },
  );
}

/** A logger begins a new segment when it finds the satellites again, or at each lap. */
export function joinedSegments(segments: readonly Stroke[]): Stroke[] {
  const joined: Stroke[] = [];
  for (const segment of segments) {
    const last = joined.at(-1);
    const isNear =
      last && planDistance(last.points[last.points.length - 1], segment.points[0]) < 1000 / METRES_PER_DEGREE;
    if (isNear) for (const point of segment.points) last.points.push(point);
    else joined.push(segment);
  }
  return joined;
}

/** Puts a curve across each stretch without fixes, and adds it to `gaps` in words. */
function withGapsBridged(stroke: Stroke, gaps: string[]): Stroke {
  const fixes = withoutRepeats(stroke.points);
  const steps = stepsOf(fixes);
  const distances = loopDistances(fixes);
  const points = fixes.flatMap((fix, i) => {
    if (i < 3 || i >= steps.length - 3 || steps[i] < GAP.metres) return [fix];
    const usual = Math.max(median(steps.slice(i - 3, i)), median(steps.slice(i + 1, i + 4)));
    const [before, across, after] = [-1, 0, 1].map((step) =>
      planDirection(fixes[i + step], fixes[i + step + 1]),
    );
    const turn = Math.abs(turnBetween(before, across)) + Math.abs(turnBetween(across, after));
    if (steps[i] < GAP.steps * usual || turn < STRAIGHT_TURN) return [fix];
    const bridge = [
      fix,
      ...curveAcross(fixes.slice(Math.max(0, i - 50), i + 1), fixes.slice(i + 1, i + 51), usual),
    ];
    const metres = 10 * Math.round(pathLength([...bridge, fixes[i + 1]]) / 10);
    gaps.push(`${formatNumber(metres)} m that begin ${formatNumber(distances[i])} m after the first fix`);
    return bridge;
  });
  return { ...stroke, points };
}

/** Strokes in degrees, in metres. Only a timed log can be said to have gaps: a drawn line has long steps on purpose. */
export function fromDegrees(strokes: readonly Stroke[], isTimed: boolean, reporter: Reporter): Drawing {
  strokes.forEach(assertPrecise);
  const drawing = projected(strokes);
  if (!isTimed) return drawing;
  const gaps: string[] = [];
  const bridged = drawing.strokes.map((stroke) => withGapsBridged(stroke, gaps));
  if (gaps.length > 0)
    reporter.warn(
      `The log has no fixes for about ${formatSome(gaps)}, as in a tunnel. The road there is a guess.`,
      {
        code: 'outline/no-fixes',
        remedy: 'Trace the log into a project, and move the points there.',
      },
    );
  return { ...drawing, strokes: bridged };
}
