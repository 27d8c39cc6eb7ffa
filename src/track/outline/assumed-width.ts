// A width that was only assumed grows in tight corners, and gives way where two legs run side by side, as on a kart track.
import type { Reporter } from '../../base/reporter.ts';
import { formatNumber } from '../../base/words.ts';
import { column, loopCurvatures, planDistance, withColumn } from '../../geometry/polyline.ts';
import { runsOf } from '../../geometry/runs.ts';
import { mix } from '../../geometry/scalar.ts';
import { blurred, dilated, eroded, smallest } from '../../geometry/series.ts';
import { SPACING_METRES } from '../centreline/dimensions.ts';
import { Column, type OutlinePoint, type Points, mapWidths, widenedTo } from '../centreline/drawing.ts';
import { findNeighbours } from './neighbours.ts';

/** Room for a kerb on each leg, or for a barrier. */
const GAP_METRES = 2.5;
const NARROWEST_METRES = 7;
const TAPER_POINTS = 12 / SPACING_METRES;

const TIGHT_CORNER = { radiusMetres: 35, widthMetres: 10.5 };

const WIDEST_HAIRPIN = { radiusMetres: 20, widthMetres: 12 };

/** 1 in and round each corner that is tighter than `radius`, and tapering to 0. */
function sharesNearCorners(loop: Points, radius: number): number[] {
  const isTight = blurred(loopCurvatures(loop), 3).map((bend) => Number(Math.abs(bend) > 1 / radius));
  return blurred(dilated(isTight, 2 * TAPER_POINTS), TAPER_POINTS);
}

/** A speedway's width would leave a hairpin no inner edge, and on a hill make a cliff of it. */
export function narrowedInHairpins(loop: OutlinePoint[]): OutlinePoint[] {
  const { radiusMetres, widthMetres } = WIDEST_HAIRPIN;
  if (loop.every((point) => point[Column.width] < widthMetres + 0.1)) return loop;
  const shares = sharesNearCorners(loop, radiusMetres);
  return mapWidths(loop, (width, i) => mix(width, Math.min(width, widthMetres), shares[i]));
}

/** AI cars cut corners, and would leave a narrow road there. */
export const widenedInCorners = (loop: Points): OutlinePoint[] =>
  widenedTo(loop, TIGHT_CORNER.widthMetres, sharesNearCorners(loop, TIGHT_CORNER.radiusMetres));

export function narrowedBetweenLegs(loop: OutlinePoint[], reporter: Reporter): OutlinePoint[] {
  const apart = loop.map(() => Infinity);
  for (const { one, other, gap } of findNeighbours(loop))
    if (gap < GAP_METRES) apart[one] = planDistance(loop[one], loop[other]);

  const widths = column(loop, Column.width);
  let narrowest = Infinity;
  for (const indices of runsOf(apart.map(Number.isFinite))) {
    const closest = smallest(indices.map((i) => apart[i]));
    // No width would part legs that cross or share a road.
    if (closest < NARROWEST_METRES) continue;
    const width = Math.max(NARROWEST_METRES, closest - GAP_METRES);
    for (const i of indices) widths[i] = Math.min(widths[i], width);
    narrowest = Math.min(narrowest, width);
  }
  if (narrowest === Infinity) return loop;

  reporter.note(
    `Narrowed the road to ${formatNumber(narrowest, 1)} m where two parts of the lap run side by side.`,
    { code: 'outline/narrowed' },
  );

  return withColumn(loop, Column.width, blurred(eroded(widths, 2 * TAPER_POINTS), TAPER_POINTS));
}
