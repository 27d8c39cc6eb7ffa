// Legs of the lap that overlap without crossing are moved apart, or cars would meet head-on.
import type { Reporter } from '../../base/reporter.ts';
import { formatNumber } from '../../base/words.ts';
import { loopHeadings, planDirection, planDistance, resampledLoop } from '../../geometry/polyline.ts';
import { runsOf } from '../../geometry/runs.ts';
import { blurred, dilated, largest, pointsApart } from '../../geometry/series.ts';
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
const LONGEST_STEP_METRES = 2;
const MOST_ROUNDS = 40;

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

/** Whether some leg stands too far above another for a bank. */
export const needsWalls = (loop: Points, neighbours: readonly Neighbours[]): boolean =>
  sideBySide(loop, neighbours).some((pair) => isTooHigh(loop, pair, TERRACINGS.banks));

/** The same loop unless legs overlap or tower over each other. Then all close legs are parted, as far as their heights need. */
export function separateLegs(
  original: Points,
  neighbours: readonly Neighbours[],
  terracing: Terracing,
  reporter: Reporter,
): Points {
  const isOtherLeg = ({ one, other }: Neighbours) =>
    pointsApart(one, other, original.length) * SPACING_METRES > HAIRPIN_METRES;
  let conflicts = sideBySide(original, neighbours);
  if (!conflicts.some((pair) => (pair.gap < 0 && isOtherLeg(pair)) || isTooHigh(original, pair, terracing)))
    return original;

  let loop = original;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const pushes = [0, 1].map(() => loop.map(() => 0));
    let worst = 0;
    for (const pair of conflicts) {
      if (!isOtherLeg(pair) && !terracing.hasWalls) continue;
      const lack = Math.max(0, Math.max(GAP_METRES, terracing.gapFor(riseOf(loop, pair))) - pair.gap);
      worst = Math.max(worst, lack);
      for (const axis of [0, 1])
        pushes[axis][pair.one] = pair.away[axis] * Math.min(LONGEST_STEP_METRES, 0.6 * lack);
    }
    if (worst < TOLERANCE_METRES) break;
    const [east, north] = pushes.map((push) => blurred(push, SPREAD_METRES / SPACING_METRES));
    loop = loop.map(([x, y, z, width, bank], i): OutlinePoint => [x + east[i], y, z + north[i], width, bank]);
    conflicts = sideBySide(loop, findNeighbours(loop));
  }
  const moved = largest(loop.map((point, i) => planDistance(point, original[i])));
  reporter.note(
    `Moved the road sideways by up to ${formatNumber(moved, 1)} m, where two parts of the lap would be too close.`,
    { code: 'outline/legs-parted' },
  );
  return resampledLoop(loop, SPACING_METRES);
}
