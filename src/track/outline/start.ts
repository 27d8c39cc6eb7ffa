import { advice, option } from '../../base/advice.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatNumber } from '../../base/words.ts';
import { GRID_ZONE, gridSlotMetres } from '../../engine/grid.ts';
import { loopCurvatures, loopLength, nearestIndex, planDistance } from '../../geometry/polyline.ts';
import { smoothStep, wrap } from '../../geometry/scalar.ts';
import { blurred, dilated, pointsApart, rotated, smallest } from '../../geometry/series.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import { SPACING_METRES } from '../centreline/dimensions.ts';
import { type OutlinePoint, type Points, widenedTo } from '../centreline/drawing.ts';
import { isOnLap } from '../stations.ts';
import { type Neighbours } from './neighbours.ts';
import type { OutlineSettings } from './settings.ts';

/** A road with a greater radius than this counts as straight. */
const STRAIGHT_RADIUS_METRES = 200;
type Reach = [behind: number, ahead: number];
/** The straight should hold the usual eight cars and their launch, and on a small circuit as many as it can. */
const GRID_REACHES: Reach[] = [
  [gridSlotMetres(7), 30],
  [gridSlotMetres(5), 15],
  [gridSlotMetres(3), 10],
  [gridSlotMetres(1), 6],
];
const TAPER_METRES = 50;
const FURTHEST_START_METRES = 100;

const inPoints = (metres: number) => Math.round(metres / SPACING_METRES);

/** The points with a straight from `behind` metres before them to `ahead` metres past. */
function placesOnStraights(bends: number[], [behind, ahead]: Reach, reverse: boolean): number[] {
  const toMiddle = (reverse ? 1 : -1) * inPoints((behind - ahead) / 2);
  const worst = rotated(dilated(bends, inPoints((behind + ahead) / 2)), wrap(toMiddle, bends.length));
  const within = (radius: number) => [...worst.keys()].filter((i) => worst[i] < 1 / radius);
  // A start that has to move may as well move to somewhere truly straight.
  const better = worst[0] < 1 / STRAIGHT_RADIUS_METRES ? [] : within(4 * STRAIGHT_RADIUS_METRES);
  return better.length > 0 ? better : within(STRAIGHT_RADIUS_METRES);
}

/** The best places for a start line, in order round the lap. With no straight, those that bend least. */
function startingPlaces(bends: number[], reverse: boolean): number[] {
  for (const reach of GRID_REACHES) {
    const places = placesOnStraights(bends, reach, reverse);
    if (places.length > 0) return places;
  }
  const costs = dilated(bends, inPoints(gridSlotMetres(0)));
  const goodEnough = 1.25 * smallest(costs);
  return [...costs.keys()].filter((i) => costs[i] <= goodEnough);
}

function givenStart(loop: Points, start: number | Vec2, reporter: Reporter): number {
  const warn = (text: string) => reporter.warn(text, { code: 'outline/start-off-the-lap' });
  if (typeof start === 'number') {
    const lap = loopLength(loop);
    if (!isOnLap(start, lap))
      warn(`The lap is only ${formatNumber(lap)} m long, so "start" was counted on past the first point.`);
    return wrap(Math.round(start / (lap / loop.length)), loop.length);
  }
  const index = nearestIndex(loop, [start[0], 0, start[1]]);
  const metres = planDistance(loop[index], [start[0], 0, start[1]]);
  if (metres > FURTHEST_START_METRES)
    warn(`"start" is ${formatNumber(metres)} m from the road, so the line is at the nearest point of it.`);
  return index;
}

/** The index of the point where the start line goes. */
export function startIndex(
  loop: Points,
  neighbours: readonly Neighbours[],
  { start, reverse }: Pick<OutlineSettings, 'start' | 'reverse'>,
  reporter: Reporter,
): number {
  if (start !== 'auto') return givenStart(loop, start, reporter);
  const spacing = loopLength(loop) / loop.length;

  const bends = blurred(loopCurvatures(loop), 5).map(Math.abs);
  // A crossing is as bad a place for a grid as a hairpin, and so is a leg that the widened road would touch.
  for (const { one, other, gap } of neighbours)
    if (gap < 0.5 || planDistance(loop[one], loop[other]) < GRID_ZONE.widthMetres + 0.5) bends[one] = 0.1;
  const places = startingPlaces(bends, reverse);
  const detours = places.map((i) => pointsApart(0, i, loop.length));
  const best = places[detours.indexOf(smallest(detours))];
  if (best === 0) return 0;
  const metres = (best > loop.length / 2 ? best - loop.length : best) * spacing;
  const place = `${formatNumber(Math.abs(metres))} m ${metres < 0 ? 'before' : 'after'} it`;
  reporter.note(`The first point is not on a straight, so the start line is ${place}.`, {
    code: 'outline/start-moved',
    remedy: advice`${option('start', 0)} keeps it there.`,
  });
  return best;
}

/** Widens the road on both sides of the start line, which is its first point, since races run both ways. */
export function withGridZone(loop: Points): OutlinePoint[] {
  const { lengthMetres, widthMetres } = GRID_ZONE;
  const shares = loop.map((_, i) =>
    smoothStep(lengthMetres + TAPER_METRES, lengthMetres, pointsApart(0, i, loop.length) * SPACING_METRES),
  );
  return widenedTo(loop, widthMetres, shares);
}
