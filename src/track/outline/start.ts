import type { Reporter } from '../../base/reporter.ts';
import { figure } from '../../base/words.ts';
import { GRID_ZONE, gridSlotMetres } from '../../engine/grid.ts';
import { column, loopCurvatures, loopLength, nearestIndex, withColumn } from '../../geometry/polyline.ts';
import { mix, smoothStep, wrap } from '../../geometry/scalar.ts';
import { blurred, dilated, rotated, smallest, windowMeans } from '../../geometry/series.ts';
import { SPACING_METRES } from '../centreline/clean.ts';
import { Column, type OutlinePoint } from '../centreline/drawing.ts';
import { type Neighbours, pointsApart } from './neighbours.ts';
import type { OutlineSettings } from './settings.ts';

type Loop = readonly OutlinePoint[];

/** A road with a greater radius than this counts as straight. */
const STRAIGHT_RADIUS_METRES = 200;
/** The usual eight cars, which is as far as the straight must reach behind the line. */
const USUAL_GRID_METRES = gridSlotMetres(7);
const LAUNCH_METRES = 30;
const TAPER_METRES = 50;

const inPoints = (metres: number) => Math.round(metres / SPACING_METRES);

/** The points with a straight under the whole of the usual grid, and for a little way past the line. */
function placesOnStraights(bends: number[], reverse: boolean): number[] {
  const reach = inPoints((USUAL_GRID_METRES + LAUNCH_METRES) / 2);
  const toMiddle = (reverse ? 1 : -1) * inPoints((USUAL_GRID_METRES - LAUNCH_METRES) / 2);
  const worst = rotated(dilated(bends, reach), wrap(toMiddle, bends.length));
  const within = (radius: number) => [...worst.keys()].filter((i) => worst[i] < 1 / radius);
  // A start that has to move may as well move to somewhere truly straight.
  const better = worst[0] < 1 / STRAIGHT_RADIUS_METRES ? [] : within(4 * STRAIGHT_RADIUS_METRES);
  return better.length > 0 ? better : within(STRAIGHT_RADIUS_METRES);
}

/** For a lap with no straight: the place that bends least, or the first point if that is nearly as good. */
function straightestPlace(bends: number[]): number {
  const costs = windowMeans(bends, inPoints(USUAL_GRID_METRES));
  return smallest(costs) > 0.8 * costs[0] ? 0 : costs.indexOf(smallest(costs));
}

/** The index of the point where the start line goes. */
export function startIndex(
  loop: Loop,
  neighbours: readonly Neighbours[],
  { start, reverse }: Pick<OutlineSettings, 'start' | 'reverse'>,
  reporter: Reporter,
): number {
  const spacing = loopLength(loop) / loop.length;
  if (typeof start === 'number') return wrap(Math.round(start / spacing), loop.length);
  if (start !== 'auto') return nearestIndex(loop, [start[0], 0, start[1]]);

  const bends = blurred(loopCurvatures(loop), 5).map(Math.abs);
  // A crossing is as bad a place for a grid as a hairpin.
  for (const { one, gap } of neighbours) if (gap < 2) bends[one] = 0.1;
  const onStraights = placesOnStraights(bends, reverse);
  if (onStraights[0] === 0) return 0;

  const detours = onStraights.map((i) => pointsApart(0, i, loop.length));
  const best =
    onStraights.length > 0 ? onStraights[detours.indexOf(smallest(detours))] : straightestPlace(bends);
  if (best === 0) return 0;
  const metres = (best > loop.length / 2 ? best - loop.length : best) * spacing;
  const place = `${figure(Math.abs(metres))} m ${metres < 0 ? 'before' : 'after'} it`;
  reporter.note(
    `The first point is not on a straight, so the start line is ${place}; --start 0 keeps it there.`,
  );
  return best;
}

/** Widens the road on both sides of the start line, which is its first point, since races run both ways. */
export function withGridZone(loop: Loop, reporter: Reporter): OutlinePoint[] {
  const { lengthMetres, widthMetres } = GRID_ZONE;
  const before = column(loop, Column.width);
  const widths = before.map((width, i) => {
    const share = smoothStep(
      lengthMetres + TAPER_METRES,
      lengthMetres,
      pointsApart(0, i, loop.length) * SPACING_METRES,
    );
    return mix(width, Math.max(width, widthMetres), share);
  });
  if (widths.some((width, i) => width > before[i] + 0.1))
    reporter.note(
      `Widened the road to ${widthMetres} m for ${lengthMetres} m each side of the start line, for the grid.`,
    );
  if (loopLength(loop) < 2 * lengthMetres)
    reporter.warn('The lap is so short that a full grid fills more than half of it.');
  return withColumn(loop, Column.width, widths);
}
