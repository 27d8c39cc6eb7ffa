// Heights that a road of some width can have: the game has one for each place, so close legs must agree.
import { column, loopCurvatures } from '../../geometry/polyline.ts';
import { clamp, smoothStep } from '../../geometry/scalar.ts';
import { type Series, blurred, differences, dilated, eroded, largest, mean } from '../../geometry/series.ts';
import { SPACING_METRES } from '../centreline/dimensions.ts';
import { Column, type Points } from '../centreline/drawing.ts';
import type { Neighbours } from './neighbours.ts';

/** Of the bank between two legs: where a car can reach it, and behind the barriers, as on a mountain road. */
const STEEPEST_SLOPE = { open: 0.5, fenced: 1.5 };
const OPEN_GAP_METRES = 8;
/** Kerbs and a little verge stay level. */
const LEVEL_GAP_METRES = 2;
const WALL_GAIN = 2.5;
const TOLERANCE_METRES = 0.03;
/** Wide, gentle corrections come first, and narrower ones take up what those leave. */
const SPREADS_METRES = [60, 30, 16, 9];
const ROUNDS_PER_SPREAD = 50;
/** Levelling may make a road this steep. What is steeper again by `RAMP_GRADE`, and was not before, is a ramp. */
const STEEP_GRADE = 0.15;
const RAMP_GRADE = 0.04;
const RAMP_SPREAD_METRES = 10;
/** The length of a corner's inner edge, as a share of its middle's. */
const TIGHT_INNER_SHARE = 0.7;
/** The steepest that a tight corner may be, by that share, and how far before it that holds from. */
const CORNER_GRADES = {
  /** From simulated races: about 3% for a radius of 9 m and 9% for 15 m, from where cars turn in. */
  open: { gradeFor: (share: number) => 0.23 * Math.max(0.25, share) ** 2, leadMetres: 8 },
  /** Just so that the inner edge is no steeper than a road can be. */
  keep: { gradeFor: (share: number) => 0.3 * Math.max(0.1, share), leadMetres: 0 },
};
type Corners = keyof typeof CORNER_GRADES;

/** What holds up the higher of two legs: a bank or, past some gap between them, a wall. */
export class Terracing {
  readonly #bankMetres: number;

  constructor(wallsFromMetres = Infinity) {
    this.#bankMetres = wallsFromMetres;
  }

  get hasWalls(): boolean {
    return this.#bankMetres < Infinity;
  }

  greatestRise(gap: number): number {
    // A wall holds up as much as a far wider bank would.
    const bank = gap + WALL_GAIN * Math.max(0, gap - this.#bankMetres);
    return (
      STEEPEST_SLOPE.open * (clamp(bank, LEVEL_GAP_METRES, OPEN_GAP_METRES) - LEVEL_GAP_METRES) +
      STEEPEST_SLOPE.fenced * Math.max(0, bank - OPEN_GAP_METRES)
    );
  }

  /** The least gap across which two legs can differ by `rise`. */
  gapFor(rise: number): number {
    const open = Math.min(rise, STEEPEST_SLOPE.open * (OPEN_GAP_METRES - LEVEL_GAP_METRES));
    const bank = LEVEL_GAP_METRES + open / STEEPEST_SLOPE.open + (rise - open) / STEEPEST_SLOPE.fenced;
    return bank - (Math.max(0, bank - this.#bankMetres) * WALL_GAIN) / (1 + WALL_GAIN);
  }
}

export const TERRACINGS = {
  banks: new Terracing(),
  walls: new Terracing(OPEN_GAP_METRES),
  /** Its verges are narrow. */
  mountain: new Terracing(5.5),
};

/** Draws the higher leg down and the lower one up wherever they differ too much, a little at a time. */
export function levelledHeights(
  original: Series,
  neighbours: readonly Neighbours[],
  terracing = TERRACINGS.banks,
): Series {
  let heights = original;
  for (const spread of SPREADS_METRES) {
    for (let round = 0; round < ROUNDS_PER_SPREAD; round++) {
      const pulls = new Array<number>(heights.length).fill(0);
      let worst = 0;
      for (const { one, other, gap } of neighbours) {
        const rise = heights[other] - heights[one];
        const excess = Math.max(0, Math.abs(rise) - terracing.greatestRise(gap));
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
 * The nearest heights at which no step of the road rises by more than its `steps`, and no leg stands too far above
 * another. It lowers the top and lifts the foot of each, equally.
 */
export function withRisesLimited(
  heights: Series,
  steps: Series,
  neighbours: readonly Neighbours[] = [],
  terracing = TERRACINGS.banks,
): number[] {
  const count = heights.length;
  const [below, above] = [1, -1].map((sign) => {
    const envelope = heights.map((height) => sign * height);
    let isSettled = false;
    const link = (one: number, other: number, most: number) => {
      if (!(Math.abs(envelope[one] - envelope[other]) > most + 1e-9)) return;
      envelope[envelope[one] > envelope[other] ? one : other] =
        Math.min(envelope[one], envelope[other]) + most;
      isSettled = false;
    };
    while (!isSettled) {
      isSettled = true;
      for (let i = 0; i < count; i++) link(i, (i + 1) % count, steps[i]);
      for (let i = count - 1; i >= 0; i--) link(i, (i + 1) % count, steps[i]);
      for (const { one, other, gap } of neighbours) link(one, other, terracing.greatestRise(gap));
    }
    return envelope;
  });
  return below.map((height, i) => (height - above[i]) / 2);
}

/**
 * The most that each step may rise for its corner. The inner edge climbs as much as the middle in a much shorter way,
 * and that twist lifts a wheel, which leaves an AI car with no brakes.
 */
function cornerLimits(loop: Points, corners: Corners): Series {
  const { gradeFor, leadMetres } = CORNER_GRADES[corners];
  const limits = loopCurvatures(loop).map((bend, i) => {
    const innerShare = 1 - (Math.abs(bend) * loop[i][Column.width]) / 2;
    return innerShare < TIGHT_INNER_SHARE ? gradeFor(innerShare) * SPACING_METRES : Infinity;
  });
  return eroded(limits, leadMetres / SPACING_METRES);
}

/** Moves some of the climb of each tight corner to before and after it. */
function easedInCorners(original: Series, limits: Series): Series {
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

/** Heights at which cars can take the corners, and close legs agree. */
export function drivableLevels(
  loop: Points,
  neighbours: readonly Neighbours[],
  terracing: Terracing,
  corners: Corners,
): Series {
  const [given, limits] = [column(loop, Column.height), cornerLimits(loop, corners)];
  const eased = easedInCorners(given, limits);
  const levelled = levelledHeights(eased, neighbours, terracing);
  if (levelled === given) return given;
  const steps = differences(given).map((rise, i) =>
    Math.min(limits[i], Math.max(Math.abs(rise), STEEP_GRADE * SPACING_METRES)),
  );
  if (differences(levelled).every((rise, i) => Math.abs(rise) < steps[i] + RAMP_GRADE * SPACING_METRES))
    return levelled;

  // Levelling a stack of legs piles its climb up at both ends, so the climb is first spread along the road.
  const limited = withRisesLimited(
    eased,
    eroded(steps, RAMP_SPREAD_METRES / SPACING_METRES),
    neighbours,
    terracing,
  );
  return levelledHeights(blurred(limited, RAMP_SPREAD_METRES / SPACING_METRES), neighbours, terracing);
}

/** From 0 where another leg is too close for the road to lean, to 1 where it is free to. */
export function freedomToBank(count: number, neighbours: readonly Neighbours[]): number[] {
  const crowding = new Array<number>(count).fill(0);
  for (const { one, gap } of neighbours) crowding[one] = smoothStep(10, LEVEL_GAP_METRES, gap);
  return blurred(dilated(crowding, 15), 6).map((share) => 1 - share);
}
