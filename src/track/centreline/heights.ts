import type { Reporter } from '../../base/reporter.ts';
import { formatNumber } from '../../base/words.ts';
import { column, loopDistances, withColumn } from '../../geometry/polyline.ts';
import {
  type Series,
  blurred,
  differences,
  faired,
  largest,
  mean,
  median,
  rangeOf,
  withGapsFilled,
} from '../../geometry/series.ts';
import { SPACING_METRES } from './dimensions.ts';
import { Column, type OutlinePoint, type Points } from './drawing.ts';

/** Crests and dips with a smaller radius throw a car at any racing speed. */
const LEAST_VERTICAL_RADIUS_METRES = 200;
/** Surveyed heights are smoothed until their typical crest or dip is this gentle. */
const USUAL_VERTICAL_RADIUS_METRES = 1200;
const STEEPEST_GRADE = 0.3;
const BUMP_METRES = 16;
const SPREADS_METRES = [6, 10, 16, 24, 36, 54, 80, 120];

/** A barometer or a receiver drifts, so a recording ends above or below where it began. */
function withoutDrift(heights: Series, distances: Series): number[] {
  const count = heights.length;
  const ends = [heights.slice(0, 3), heights.slice(-3)].map(median);
  const rise = ends[1] - ends[0];
  const believable = 0.1 * (distances[count] - distances[count - 2] + distances[1]);
  const drift = Math.abs(rise) > believable ? rise : 0;
  return heights.map((height, i) => height - (drift * distances[i]) / distances[count - 1]);
}

/** Blanks the readings that are far off those around them, such as the zeros of a lost signal. */
function withoutDropouts(heights: Series, distances: Series): number[] {
  return heights.map((height, i) => {
    const reach = Math.min(7, i, heights.length - 1 - i) || 2;
    const [from, to] = [Math.max(0, i - reach), Math.min(heights.length - 1, i + reach)];
    const believable = 3 + 0.05 * (distances[to] - distances[from]);
    return Math.abs(height - median(heights.slice(from, to + 1))) > believable ? NaN : height;
  });
}

/** Gives every point of a surveyed lap a height that can be believed. Every point has one already. */
export function withSurveyFaultsMended(loop: Points): OutlinePoint[] {
  const distances = loopDistances(loop);
  const steady = withoutDrift(column(loop, Column.height), distances);
  return withColumn(loop, Column.height, withGapsFilled(withoutDropouts(steady, distances), distances));
}

/** Smooths evenly spaced heights no more than it takes to make them drivable. */
export function drivableHeights(heights: Series, isSurveyed: boolean, reporter: Reporter): number[] {
  const steepestOf = (values: Series) => largest(differences(values).map(Math.abs)) / SPACING_METRES;
  const isDrivable = (values: Series) => {
    const bends = differences(differences(values)).map((bend) => Math.abs(bend) / SPACING_METRES ** 2);
    const isGentle = mean(bends) < 1 / USUAL_VERTICAL_RADIUS_METRES;
    const isPossible = largest(bends) < 1 / LEAST_VERTICAL_RADIUS_METRES;
    return isPossible && (!isSurveyed || (isGentle && steepestOf(values) < STEEPEST_GRADE));
  };

  const spreads = SPREADS_METRES.filter((metres) => !isSurveyed || metres > 20);
  let smooth: number[] = [];
  // Heights that someone chose lose their bumps, but never their hills.
  const hills = faired(heights, BUMP_METRES / SPACING_METRES);
  const mostLost = Math.max(1, 0.03 * rangeOf(hills));
  for (const metres of spreads) {
    const smoother = (isSurveyed ? blurred : faired)(heights, metres / SPACING_METRES);
    if (!isSurveyed && metres > BUMP_METRES && rangeOf(hills) - rangeOf(smoother) > mostLost) {
      reporter.warn('The crests and dips are sharp enough to throw a car at speed.', {
        code: 'outline/sharp-crests',
        remedy: 'Make the hills lower or longer.',
      });
      break;
    }
    smooth = smoother;
    if (isDrivable(smooth)) break;
  }
  const change = largest(smooth.map((height, i) => Math.abs(height - heights[i])));
  if (change >= 0.3)
    reporter.note(`Smoothed the heights, by up to ${formatNumber(change, 1)} m.`, {
      code: 'outline/heights-smoothed',
    });
  if (steepestOf(smooth) > STEEPEST_GRADE)
    reporter.warn(
      `The road climbs at ${formatNumber(100 * steepestOf(smooth))}% at its steepest. Are the heights in metres?`,
      { code: 'outline/steep' },
    );
  return smooth;
}
