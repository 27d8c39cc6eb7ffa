// Legs of the lap that overlap without crossing are moved apart, or cars would meet head-on. So are those with no room for
// the wall between their heights.
import { loopHeadings, planDirection, planDistance, resampledLoop } from '../../geometry/polyline.ts';
import { runsOf } from '../../geometry/runs.ts';
import { clamp } from '../../geometry/scalar.ts';
import { type Series, blurred, dilated, pointsApart } from '../../geometry/series.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import { SPACING_METRES } from '../centreline/dimensions.ts';
import { Column, type OutlinePoint, type Points, metresRight } from '../centreline/drawing.ts';
import { TERRACINGS, type Terracing } from './levelling.ts';
import { type Neighbours, findNeighbours } from './neighbours.ts';

/** Room for a barrier between two legs. */
const GAP_METRES = 3;
const TOLERANCE_METRES = 0.4;
/** Points nearer than this along the road are two sides of one hairpin, which may touch. */
const HAIRPIN_METRES = 60;
/** This near a crossing, legs are levelled and not parted. */
const CROSSING_METRES = 60;
/** Legs that are further than this from heights that a bank could join are terraces of a hillside, and keep them. */
const MOST_LEVELLED_METRES = 5;
const SPREAD_METRES = 14;
const LONGEST_PUSH_METRES = 0.6;
/** Each round looks for the neighbours afresh, which is the slow part. */
const MOST_ROUNDS = 16;
const STEPS_PER_ROUND = 5;

interface Conflict extends Neighbours {
  /** The way that `one` must go. */
  away: Vec2;
}

/** The pairs that lie side by side. Where a leg has strayed over another and back, its gap counts the whole way back. */
function sideBySide(loop: readonly OutlinePoint[], neighbours: readonly Neighbours[]): Conflict[] {
  const headings = loopHeadings(loop);
  const offsetOf = ({ one, other }: Neighbours) => metresRight(loop[one], headings[one], loop[other]);
  const close = new Map(neighbours.filter(({ gap }) => gap < GAP_METRES).map((pair) => [pair.one, pair]));
  const sides = new Map<number, number>();
  const crossings = loop.map(() => 0);
  for (const run of runsOf(loop.map((_, i) => close.has(i)))) {
    const pairs = run.flatMap((i) => close.get(i) ?? []);
    const [entry, exit] = [pairs[0], pairs[run.length - 1]].map((pair) => Math.sign(offsetOf(pair)));
    // The nearest leg may also change from one on the left to one on the right, and then the offset jumps.
    const passesOver = pairs.some((pair) => planDistance(loop[pair.one], loop[pair.other]) < SPACING_METRES);
    for (const { one } of passesOver ? pairs : []) {
      if (entry === exit) sides.set(one, entry);
      else crossings[one] = 1;
    }
  }
  const isByCrossing = dilated(crossings, CROSSING_METRES / SPACING_METRES);
  return neighbours
    .filter(({ one, other }) => !isByCrossing[one] && !isByCrossing[other])
    .map((pair) => {
      const { one, other, gap } = pair;
      const side = sides.get(one);
      if (!side) return { ...pair, away: planDirection(loop[other], loop[one]) };
      const strayed = 2 * Math.min(0, side * offsetOf(pair));
      return { one, other, gap: gap + strayed, away: [-side * headings[one][1], side * headings[one][0]] };
    });
}

const riseOf = (loop: Points, { one, other }: Neighbours) =>
  Math.abs(loop[one][Column.height] - loop[other][Column.height]);

const isTooHigh = (loop: Points, pair: Neighbours, terracing: Terracing) =>
  riseOf(loop, pair) > terracing.greatestRise(pair.gap) + MOST_LEVELLED_METRES;

/** Whether some pair that is not at a crossing passes a test. Most laps have none at all, which is quicker to see. */
const someSideBySide = (
  loop: Points,
  neighbours: readonly Neighbours[],
  test: (pair: Neighbours) => boolean,
) => neighbours.some(test) && sideBySide(loop, neighbours).some(test);

/** Whether some leg stands too far above another for a bank. */
export const needsWalls = (loop: Points, neighbours: readonly Neighbours[]): boolean =>
  someSideBySide(loop, neighbours, (pair) => isTooHigh(loop, pair, TERRACINGS.banks));

/** One round of pushing legs apart, or nothing if they all have the gap that they `need`. */
function pushedApart(loop: Points, conflicts: readonly Conflict[], needs: Series): Points | undefined {
  if (conflicts.every(({ gap }, k) => gap > needs[k] - TOLERANCE_METRES)) return undefined;
  let [east, north] = [0, 1].map(() => loop.map(() => 0));
  for (let step = 0; step < STEPS_PER_ROUND; step++) {
    const pushes = [0, 1].map(() => loop.map(() => 0));
    conflicts.forEach(({ one, other, gap, away }, k) => {
      const gained = (east[one] - east[other]) * away[0] + (north[one] - north[other]) * away[1];
      // Both are pushed, so that a leg between two others feels the further one too.
      const push = clamp(0.3 * (needs[k] - gap - gained), 0, LONGEST_PUSH_METRES);
      for (const axis of [0, 1]) {
        pushes[axis][one] += push * away[axis];
        pushes[axis][other] -= push * away[axis];
      }
    });
    [east, north] = [east, north].map((sum, axis) =>
      blurred(pushes[axis], SPREAD_METRES / SPACING_METRES).map((push, i) => sum[i] + push),
    );
  }
  return loop.map(([x, y, z, width, bank], i) => [x + east[i], y, z + north[i], width, bank]);
}

/** The same loop unless legs overlap or tower over each other. Then all close legs are parted, as far as their heights need. */
export function separateLegs(
  original: Points,
  neighbours: readonly Neighbours[],
  terracing: Terracing,
): Points {
  const isOtherLeg = ({ one, other }: Neighbours) =>
    pointsApart(one, other, original.length) * SPACING_METRES > HAIRPIN_METRES;
  const isBad = (pair: Neighbours) =>
    (pair.gap < 0 && isOtherLeg(pair)) || isTooHigh(original, pair, terracing);
  if (!someSideBySide(original, neighbours, isBad)) return original;

  let loop = original;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    // On a hillside a hairpin is opened too, or the legs above and below would pinch it.
    const conflicts = sideBySide(loop, round === 0 ? neighbours : findNeighbours(loop)).filter(
      (pair) => terracing.hasWalls || isOtherLeg(pair),
    );
    const needs = conflicts.map((pair) =>
      Math.max(GAP_METRES, terracing.gapFor(riseOf(original, pair)) + TOLERANCE_METRES),
    );
    const pushed = pushedApart(loop, conflicts, needs);
    if (!pushed) break;
    loop = pushed;
  }
  return resampledLoop(loop, SPACING_METRES);
}
