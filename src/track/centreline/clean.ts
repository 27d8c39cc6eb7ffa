// From one rough lap to a smooth, evenly spaced loop in which every value is known.
import { advice, option } from '../../base/advice.ts';
import { PaddockError } from '../../base/error.ts';
import { inputLimits } from '../../base/limits.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatNumber } from '../../base/words.ts';
import {
  column,
  fairedLoop,
  loopDistances,
  loopLength,
  loopTurns,
  planDistance,
  resampledLoop,
} from '../../geometry/polyline.ts';
import { clamp, wrap } from '../../geometry/scalar.ts';
import { blurred, largest, smallest, withGapsFilled } from '../../geometry/series.ts';
import { curveThrough, roundedCorner } from '../../geometry/spline.ts';
import { DEFAULT_WIDTH_METRES, SHORTEST_LAP_METRES, SPACING_METRES, WIDTH_METRES } from './dimensions.ts';
import { Column, type OutlinePoint, type Points, type Scale, outlinePoint, resized } from './drawing.ts';
import { drivableHeights, withSurveyFaultsMended } from './heights.ts';
import { jitterOf, withoutJitter } from './jitter.ts';
import { withKinksEased } from './kinks.ts';

/** In a map's outline, a side this long is a straight and not part of a curve. */
const STRAIGHT_METRES = 60;
/** Points at even steps were taken from a curve, however long the steps, unless they turn by over 70 degrees. */
const SHARPEST_SAMPLED_TURN = 1.15;

interface CleaningOptions {
  /** `designed` points are the control points of a curve, which passes through each of them. */
  scale: Scale | 'designed';
  /** Resizes the outline so that a lap is this many metres. */
  length?: number;
  /** Replaces the outline's own widths. */
  width?: number;
  /** For an outline that has none. */
  usualWidth?: number;
  /** The points that may have jitter, if not all. */
  recorded?: Points;
  /** Unless they are kept, the slope of a straight is evened where it meets a corner. */
  corners?: 'open' | 'keep';
}

export interface CleanLoop {
  points: OutlinePoint[];
  /** What the outline's own coordinates were multiplied by. */
  factor: number;
  /** Neither the outline nor the options gave a width. */
  isWidthAssumed: boolean;
  /** The outline is a drawing, whose coordinates are in no unit. */
  isUnscaled: boolean;
}

const lacks = (loop: Points, index: number) => loop.every((point) => Number.isNaN(point[index]));

function checkLength(metres: number): void {
  const { most } = inputLimits.lapMetres;
  if (metres >= SHORTEST_LAP_METRES - 1 && metres <= most + 1) return;
  const problem =
    metres > most
      ? `The lap is ${formatNumber(metres)} m long, and Paddock builds up to ${formatNumber(most)} m.`
      : `The lap is only ${formatNumber(metres, metres < 10 ? 2 : 0)} m long, and the starting grid needs ${SHORTEST_LAP_METRES} m.`;
  throw new PaddockError(problem, {
    code: 'outline/bad-length',
    remedy: advice`If the outline is not in metres, or to resize it, give the length of the lap, as in ${option('length', 3000)}.`,
  });
}

function withMissingValuesFilled(
  loop: Points,
  { scale, width, usualWidth = DEFAULT_WIDTH_METRES }: CleaningOptions,
  reporter: Reporter,
): OutlinePoint[] {
  const distances = loopDistances(loop);
  const filled = (index: number, otherwise: number) =>
    lacks(loop, index) ? loop.map(() => otherwise) : withGapsFilled(column(loop, index), distances);
  if (scale !== 'designed' && lacks(loop, Column.height))
    reporter.note('The outline has no heights, so the track is flat.', { code: 'outline/flat' });
  if (scale !== 'designed' && lacks(loop, Column.width) && width === undefined)
    reporter.note(`The outline has no widths, so the road is ${usualWidth} m wide.`, {
      code: 'outline/default-width',
      remedy: advice`${option('width')} changes that.`,
    });

  const heights = filled(Column.height, 0);
  const widths = width ? loop.map(() => width) : filled(Column.width, usualWidth);
  const { least, most } = WIDTH_METRES;
  if (smallest(widths) < least || largest(widths) > most)
    reporter.note(
      `Held the road's width between ${least} and ${most} m; the outline has ${formatNumber(smallest(widths), 1)} to ${formatNumber(largest(widths), 1)} m.`,
      { code: 'outline/width-limited' },
    );
  return loop.map(([x, , z, , bank], i) => [x, heights[i], z, clamp(widths[i], least, most), bank || 0]);
}

/** A curve through a corner between two straights would bow them, so such corners are cut instead. */
function withCornersRounded(loop: Points): OutlinePoint[] {
  const turns = loopTurns(loop).map(Math.abs);
  const lengths = loop.map((point, i) => planDistance(point, loop[(i + 1) % loop.length]));
  const sidesNear = (i: number, steps: number[]) => steps.map((step) => lengths[wrap(i + step, loop.length)]);
  const isEvenlySampled = (i: number) => {
    const sides = sidesNear(i, [-2, -1, 0, 1]);
    return largest(sides) < 1.6 * smallest(sides);
  };
  return loop.flatMap((corner, i) => {
    const turn = turns[i];
    if (turn < SHARPEST_SAMPLED_TURN && isEvenlySampled(i)) return [corner];
    const [before, after] = [loop[wrap(i - 1, loop.length)], loop[wrap(i + 1, loop.length)]];
    const sides = sidesNear(i, [-1, 0]);
    const joinsStraights = smallest(sides) > STRAIGHT_METRES && turn > 0.01;
    if (!joinsStraights && !(largest(sides) > STRAIGHT_METRES && turn > 0.75)) return [corner];
    // Far enough back to pass 2 m inside the corner, or to give a radius of 15 m if that takes more.
    const tangent = turn / Math.sqrt(Math.max(0.01, 4 - turn * turn));
    const metres = Math.min(0.45 * smallest(sides), 80, Math.max(8 / turn, 15 * tangent));
    return roundedCorner(before, corner, after, metres);
  });
}

function smoothShape(
  loop: Points,
  { scale, corners, recorded = loop }: CleaningOptions,
  reporter: Reporter,
): OutlinePoint[] {
  const isDesigned = scale === 'designed';
  const jitter = isDesigned ? undefined : jitterOf(recorded);
  if (jitter) {
    reporter.note(
      `Smoothed about ${formatNumber(jitter.metres, jitter.metres < 0.1 ? 2 : 1)} m of jitter out of the line.`,
      { code: 'outline/smoothed' },
    );
    return resampledLoop(withoutJitter(loop, jitter), SPACING_METRES);
  }
  const curve = curveThrough(
    isDesigned ? loop : withCornersRounded(loop),
    SPACING_METRES,
    corners !== 'keep',
  );
  return fairedLoop(resampledLoop(curve, SPACING_METRES), 2.5);
}

export const noScale = (): PaddockError =>
  new PaddockError('A drawing has no scale.', {
    code: 'outline/no-scale',
    remedy: advice`Give the length of the lap in metres, as in ${option('length', 5000)}.`,
  });

export function cleanLoop(lap: Points, options: CleaningOptions, reporter: Reporter): CleanLoop {
  const { scale, length } = options;
  if (scale === 'none' && length === undefined) throw noScale();
  const roughFactor = length ? length / loopLength(lap) : 1;
  checkLength(roughFactor * loopLength(lap));

  const whole = withMissingValuesFilled(resized(lap, roughFactor), options, reporter);
  const mended = scale === 'surveyed' ? withSurveyFaultsMended(whole) : whole;
  const shape = withKinksEased(smoothShape(mended, options, reporter), reporter);
  // Smoothing has changed the length a little.
  const fineFactor = length ? length / loopLength(shape) : 1;
  const even = resampledLoop(resized(shape, fineFactor), SPACING_METRES);

  const heights = drivableHeights(column(even, Column.height), scale === 'surveyed', reporter);
  const [widths, banks] = [Column.width, Column.bank].map((index) => blurred(column(even, index), 4));
  const points = even.map((point, i) => outlinePoint(point[0], point[2], heights[i], widths[i], banks[i]));
  const isWidthAssumed = options.width === undefined && lacks(lap, Column.width);
  return { points, factor: roughFactor * fineFactor, isWidthAssumed, isUnscaled: scale === 'none' };
}
