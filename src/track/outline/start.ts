import type { Reporter } from '../../base/reporter.ts';
import { figure } from '../../base/words.ts';
import { GRID_ZONE, gridSlotMetres } from '../../engine/grid.ts';
import { column, loopCurvatures, loopLength, nearestIndex, withColumn } from '../../geometry/polyline.ts';
import { mix, smoothStep, wrap } from '../../geometry/scalar.ts';
import { blurred, largest, smallest, windowMeans } from '../../geometry/series.ts';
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

/** The middle of the longest straight, and of equal ones the nearest to the first point. */
function straightestPlace(bends: number[]): number {
  const reaches = [USUAL_GRID_METRES, GRID_ZONE.lengthMetres];
  const [near, far] = reaches.map((metres) => windowMeans(bends, inPoints(metres)));
  const costs = bends.map(
    (_, i) => 3 * near[i] + far[i] + (0.002 * pointsApart(0, i, bends.length)) / bends.length,
  );
  return costs.indexOf(smallest(costs));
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
  const [before, after] = reverse ? [LAUNCH_METRES, USUAL_GRID_METRES] : [USUAL_GRID_METRES, LAUNCH_METRES];
  const bendAround = (i: number) =>
    largest(
      Array.from(
        { length: inPoints(before + after) },
        (_, k) => bends[wrap(i - inPoints(before) + k, bends.length)],
      ),
    );
  if (bendAround(0) < 1 / STRAIGHT_RADIUS_METRES) return 0;

  const best = straightestPlace(bends);
  if (bendAround(best) > 0.8 * bendAround(0)) return 0;
  reporter.note(
    `The first point is not on a straight, so the start line is ${figure(best * spacing)} m further on; --start 0 keeps it there.`,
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
