// A width that was only assumed grows in tight corners, and gives way where two legs run side by side, as on a kart track.
import type { Reporter } from '../../base/reporter.ts';
import { figure } from '../../base/words.ts';
import { column, loopCurvatures, planDistance, withColumn } from '../../geometry/polyline.ts';
import { runsOf } from '../../geometry/runs.ts';
import { blurred, dilated, eroded, smallest } from '../../geometry/series.ts';
import { SPACING_METRES } from '../centreline/dimensions.ts';
import { Column, type OutlinePoint, widenedTo } from '../centreline/drawing.ts';
import { findNeighbours } from './neighbours.ts';

/** Room for a kerb on each leg, or for a barrier. */
const GAP_METRES = 2.5;
const NARROWEST_METRES = 7;
const TAPER_POINTS = 12 / SPACING_METRES;

const TIGHT_CORNER = { radiusMetres: 35, widthMetres: 10.5 };

/** AI cars cut corners, and would leave a narrow road there. */
export function widenedInCorners(loop: OutlinePoint[]): OutlinePoint[] {
  const isTight = blurred(loopCurvatures(loop), 3).map((bend) =>
    Number(Math.abs(bend) > 1 / TIGHT_CORNER.radiusMetres),
  );
  return widenedTo(loop, TIGHT_CORNER.widthMetres, blurred(dilated(isTight, 2 * TAPER_POINTS), TAPER_POINTS));
}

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
    `Narrowed the road to ${figure(narrowest, 1)} m where two parts of the lap run side by side.`,
    { code: 'outline/narrowed' },
  );

  return withColumn(loop, Column.width, blurred(eroded(widths, 2 * TAPER_POINTS), TAPER_POINTS));
}
