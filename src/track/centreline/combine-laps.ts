// One lap from many. Each has its own noise, line and mishaps, and together they show the road.
import { maxBy } from '../../base/collections.ts';
import { indexPoints } from '../../geometry/point-index.ts';
import {
  loopHeadings,
  loopLength,
  loopTurns,
  pathLength,
  resampledLoop,
  resampledPath,
} from '../../geometry/polyline.ts';
import { mean, median, total } from '../../geometry/series.ts';
import {
  type OutlinePoint,
  type Points,
  SAME_WAY_COSINE,
  cosineBetween,
  metresRight,
  movedRight,
  withHeights,
} from './drawing.ts';

/** More add time, and no accuracy that a road could show. */
const MOST_LAPS = 24;
const MOST_PROBES = 20_000;
/** A height this far from the other laps' is not noise, but a lost signal. */
const DROPOUT_METRES = 40;

/** The mean of the middle half, or of all when they are too few to outvote one. */
function trimmedMean(values: readonly number[]): number {
  const sorted = values.filter(Number.isFinite).sort((a, b) => a - b);
  const dropped = sorted.length < 3 ? 0 : Math.max(1, sorted.length >> 2);
  return mean(sorted.slice(dropped, sorted.length - dropped));
}

function varianceOf(values: readonly number[]): number {
  const average = mean(values);
  return total(values.map((value) => (value - average) ** 2)) / Math.max(1, values.length - 1);
}

/** One height from the readings at each place. Noise adds false hills, so the relief shrinks by its share of them. */
function consensusHeights(readings: readonly number[][]): number[] {
  const believed = readings.map((all) => {
    const middle = median(all.filter(Number.isFinite));
    return all.filter((height) => Math.abs(height - middle) < DROPOUT_METRES);
  });
  const heights = believed.map(mean);
  const known = heights.filter(Number.isFinite);
  const noise = mean(believed.flatMap((each) => (each.length > 1 ? varianceOf(each) / each.length : [])));
  const share = Math.max(0, 1 - (noise / varianceOf(known) || 0));
  const level = mean(known);
  return heights.map((height) => level + share * (height - level));
}

/** Of those of the usual length, the one that turns least: a spin or a stop in the pits adds turning. */
function cleanestOf(laps: readonly Points[], tolerance: number): Points {
  const lengths = laps.map(loopLength);
  const usual = -median(lengths.map((length) => -length));
  const whole = laps.filter((_, i) => Math.abs(lengths[i] / usual - 1) < 0.05);
  return maxBy(whole, (lap) => -total(loopTurns(resampledLoop(lap, tolerance)).map(Math.abs)));
}

/**
 * The cleanest of the whole `laps`, moved to where they and the `parts` of laps ran on the whole.
 * Passes further apart than `tolerance` are on different roads.
 */
export function combineLaps(
  laps: readonly Points[],
  parts: readonly Points[],
  tolerance: number,
): OutlinePoint[] {
  const some = laps.filter((_, i) => i % Math.ceil(laps.length / MOST_LAPS) === 0);
  const base = cleanestOf(some, tolerance);
  const headings = loopHeadings(base);
  const passes = [...some.map((lap) => [...lap, lap[0]]), ...parts.filter((part) => part.length > 2)].map(
    (pass) => {
      const probes = resampledPath(pass, Math.max(tolerance / 8, pathLength(pass) / MOST_PROBES));
      const [index, directions] = [indexPoints(probes), loopHeadings(probes)];
      const beside = base.map((point, i) => {
        const isSameWay = (at: number) => cosineBetween(directions[at], headings[i]) > SAME_WAY_COSINE;
        const nearest = index.nearest(point, 2 * tolerance, isSameWay);
        return nearest === undefined ? undefined : probes[nearest];
      });
      // A receiver's heights drift from lap to lap, so only their shape counts.
      const lift = trimmedMean(beside.map((other, i) => (other ? other[1] - base[i][1] : NaN))) || 0;
      return { beside, lift };
    },
  );
  const seen = base.map((_, i) =>
    passes.flatMap(({ beside, lift }) => (beside[i] ? [{ place: beside[i], lift }] : [])),
  );
  const heights = consensusHeights(seen.map((each) => each.map(({ place, lift }) => place[1] - lift)));
  const placed = base.map((point, i) => {
    const offsets = seen[i].map(({ place }) => metresRight(point, headings[i], place));
    return movedRight(point, headings[i], trimmedMean(offsets) || 0);
  });
  return withHeights(placed, ([, y], i) => (Number.isNaN(heights[i]) ? y : heights[i]));
}
