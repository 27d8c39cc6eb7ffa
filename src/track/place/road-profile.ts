// The road's own heights, from data that measures roofs and treetops as well.
import { loopDistances } from '../../geometry/polyline.ts';
import { clamp } from '../../geometry/scalar.ts';
import {
  type Series,
  blurred,
  differences,
  dilated,
  faired,
  largest,
  withGapsFilled,
} from '../../geometry/series.ts';
import { SPACING_METRES } from '../centreline/dimensions.ts';
import type { Points } from '../centreline/drawing.ts';

/** Data with samples closer than this is a survey of the bare ground, and resolves the road itself. */
const FINE_METRES = 10;
/** In coarser data a steeper road is a hillside or a building beside it. */
const STEEPEST_GRADE = { coarse: 0.125, fine: 0.25 };
/** What stands this far above the smoothed road is taken for a roof or a tree. */
const CLUTTER_METRES = 1.5;
const CLUTTER_ROUNDS = 3;
const LEAST_SPREAD_METRES = 16;

/** Lowers the top and lifts the foot of whatever is too steep, equally. */
function withGradeLimited(heights: Series, grade: number): number[] {
  const step = grade * SPACING_METRES;
  const [below, above] = [1, -1].map((sign) => {
    const envelope = heights.map((height) => sign * height);
    const count = envelope.length;
    for (const way of [1, count - 1])
      for (let k = 0, i = 0; k < 2 * count; k++, i = (i + way) % count)
        envelope[(i + way) % count] = Math.min(envelope[(i + way) % count], envelope[i] + step);
    return envelope;
  });
  return below.map((height, i) => (height - above[i]) / 2);
}

/** `isOffGround` marks the points in tunnels and on bridges, between whose ends the road runs evenly. */
export function roadProfile(
  loop: Points,
  measured: Series,
  isOffGround: readonly boolean[],
  spacingMetres: number,
): number[] {
  const distances = loopDistances(loop);
  const spread = clamp(0.6 * spacingMetres, LEAST_SPREAD_METRES, 60) / SPACING_METRES;
  // The samples round a portal or an abutment have the hill or the valley in them too.
  const unknown = dilated(isOffGround.map(Number), Math.round(spacingMetres / 2 / SPACING_METRES));
  const bridged = (heights: Series) =>
    unknown.includes(0)
      ? withGapsFilled(
          heights.map((height, i) => (unknown[i] ? NaN : height)),
          distances,
        )
      : heights;

  let ground = bridged(measured);
  const isFine = spacingMetres < FINE_METRES;
  for (let round = 0; round < CLUTTER_ROUNDS; round++) {
    const smooth = faired(ground, 2 * spread);
    ground = bridged(ground.map((height, i) => Math.min(height, smooth[i] + CLUTTER_METRES)));
  }
  const grade = STEEPEST_GRADE[isFine ? 'fine' : 'coarse'];
  const smooth = blurred(ground, spread);
  const isTooSteep = largest(differences(smooth).map(Math.abs)) > grade * SPACING_METRES;
  return isTooSteep ? blurred(withGradeLimited(smooth, grade), LEAST_SPREAD_METRES / SPACING_METRES) : smooth;
}
