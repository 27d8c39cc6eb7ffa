// The game has one height for each place, so legs that cross or run close must agree on theirs.
import { clamp, smoothStep, wrap } from '../../geometry/scalar.ts';
import { type Series, blurred, dilated } from '../../geometry/series.ts';
import { SPACING_METRES } from '../centreline/clean.ts';
import { type Neighbours, pointsApart } from './neighbours.ts';

/** Of the bank between two legs. */
const STEEPEST_SLOPE = 0.5;
/** Kerbs and a little verge stay level. */
const LEVEL_GAP_METRES = 2;
const TOLERANCE_METRES = 0.03;
/** A rise of 1 m is spread this far each way, and others so as to bend the road no more sharply. */
const METRES_PER_ROOT_RISE = 70;
const MOST_ROUNDS = 3000;

function addHump(heights: number[], middle: number, rise: number, reach: number): void {
  for (let step = -reach; step <= reach; step++)
    heights[wrap(middle + step, heights.length)] += rise * smoothStep(reach, 0, Math.abs(step));
}

/** Raises one leg and lowers the other at the worst disagreement, until none is left. */
export function levelledHeights(original: Series, neighbours: readonly Neighbours[]): number[] {
  const heights = [...original];
  const excessOf = ({ one, other, gap }: Neighbours) =>
    Math.abs(heights[one] - heights[other]) - STEEPEST_SLOPE * Math.max(0, gap - LEVEL_GAP_METRES);

  for (let round = 0; round < MOST_ROUNDS && neighbours.length > 0; round++) {
    const worst = neighbours.reduce((a, b) => (excessOf(b) > excessOf(a) ? b : a));
    const excess = excessOf(worst);
    if (excess < TOLERANCE_METRES) break;
    const { one, other } = worst;
    const rise = (Math.sign(heights[other] - heights[one]) * excess) / 2;
    const wanted = (METRES_PER_ROOT_RISE * Math.sqrt(excess / 2)) / SPACING_METRES;
    // Round a hairpin, humps much wider than the turn would cancel each other.
    const reach = Math.round(clamp(wanted, 10, Math.max(10, 2 * pointsApart(one, other, heights.length))));
    addHump(heights, one, rise, reach);
    addHump(heights, other, -rise, reach);
  }
  return heights;
}

/** From 0 where another leg is too close for the road to lean, to 1 where it is free to. */
export function freedomToBank(count: number, neighbours: readonly Neighbours[]): number[] {
  const crowding = new Array<number>(count).fill(0);
  for (const { one, gap } of neighbours) crowding[one] = smoothStep(10, LEVEL_GAP_METRES, gap);
  return blurred(dilated(crowding, 15), 6).map((share) => 1 - share);
}
