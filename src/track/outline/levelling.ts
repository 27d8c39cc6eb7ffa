// Heights that a road of some width can have: the game has one for each place, so close legs must agree.
import { clamp, smoothStep } from '../../geometry/scalar.ts';
import { type Series, blurred, differences, dilated, largest, mean } from '../../geometry/series.ts';
import { SPACING_METRES } from '../centreline/dimensions.ts';
import type { Neighbours } from './neighbours.ts';

/** Of the bank between two legs: where a car can reach it, and behind the barriers, as on a mountain road. */
const STEEPEST_SLOPE = { open: 0.5, fenced: 1.5 };
const OPEN_GAP_METRES = 8;
/** Kerbs and a little verge stay level. */
const LEVEL_GAP_METRES = 2;
const WALL_GAP_METRES = 4;
const TOLERANCE_METRES = 0.03;
/** Wide, gentle corrections come first, and narrower ones take up what those leave. */
const SPREADS_METRES = [60, 30, 16, 9];
const ROUNDS_PER_SPREAD = 50;
const TIGHT_INNER_SHARE = 0.7;
const STEEPEST_INNER_GRADE = 0.3;

const greatestRise = (gap: number) =>
  STEEPEST_SLOPE.open * (clamp(gap, LEVEL_GAP_METRES, OPEN_GAP_METRES) - LEVEL_GAP_METRES) +
  STEEPEST_SLOPE.fenced * Math.max(0, gap - OPEN_GAP_METRES);

/** The least gap across which two legs can differ by `rise`. */
export function gapForRise(rise: number): number {
  const open = Math.min(rise, greatestRise(OPEN_GAP_METRES));
  return LEVEL_GAP_METRES + open / STEEPEST_SLOPE.open + (rise - open) / STEEPEST_SLOPE.fenced;
}

/** A retaining wall holds up as much as a far wider bank would. */
export const withWallsBetween = (neighbours: readonly Neighbours[]): Neighbours[] =>
  neighbours.map((pair) => ({ ...pair, gap: pair.gap + 2.5 * Math.max(0, pair.gap - WALL_GAP_METRES) }));

/** Draws the higher leg down and the lower one up wherever they differ too much, a little at a time. */
export function levelledHeights(original: Series, neighbours: readonly Neighbours[]): Series {
  let heights = original;
  for (const spread of SPREADS_METRES) {
    for (let round = 0; round < ROUNDS_PER_SPREAD; round++) {
      const pulls = new Array<number>(heights.length).fill(0);
      let worst = 0;
      for (const { one, other, gap } of neighbours) {
        const rise = heights[other] - heights[one];
        const excess = Math.max(0, Math.abs(rise) - greatestRise(gap));
        pulls[one] = 0.7 * Math.sign(rise) * excess;
        worst = Math.max(worst, excess);
      }
      if (worst < TOLERANCE_METRES) return heights;
      heights = blurred(pulls, spread / SPACING_METRES).map((pull, i) => heights[i] + pull);
    }
  }
  return heights;
}

/**
 * The inner edge of a tight corner climbs as much as the middle in a much shorter way. This moves some of
 * the climb to before and after it. `innerShares` is that edge's length, as a share of the middle's.
 */
export function easedInCorners(original: Series, innerShares: Series): Series {
  const limits = innerShares.map((share) =>
    share < TIGHT_INNER_SHARE ? STEEPEST_INNER_GRADE * Math.max(0.1, share) * SPACING_METRES : Infinity,
  );
  let heights = original;
  for (let round = 0; round < ROUNDS_PER_SPREAD; round++) {
    const excesses = differences(heights).map((rise, i) => rise - clamp(rise, -limits[i], limits[i]));
    if (largest(excesses.map(Math.abs)) < TOLERANCE_METRES) break;
    const [taken, given] = [6, 40].map((metres) => blurred(excesses, metres / SPACING_METRES));
    let lift = 0;
    const lifts = taken.map((rise, i) => (lift += given[i] - rise));
    const average = mean(lifts);
    heights = heights.map((height, i) => height + lifts[i] - average);
  }
  return heights;
}

/** From 0 where another leg is too close for the road to lean, to 1 where it is free to. */
export function freedomToBank(count: number, neighbours: readonly Neighbours[]): number[] {
  const crowding = new Array<number>(count).fill(0);
  for (const { one, gap } of neighbours) crowding[one] = smoothStep(10, LEVEL_GAP_METRES, gap);
  return blurred(dilated(crowding, 15), 6).map((share) => 1 - share);
}
