// The least that the game's driver needs of a tight corner, whatever the outline says. The figures are from simulated races.
import type { Reporter } from '../../base/reporter.ts';
import { formatCount, formatNumber } from '../../base/words.ts';
import { column, loopCurvatures } from '../../geometry/polyline.ts';
import { blurred, differences, dilated, largest, stretchesOf } from '../../geometry/series.ts';
import { SPACING_METRES } from '../centreline/dimensions.ts';
import { Column, type Points, widenedTo } from '../centreline/drawing.ts';
import { easedCorners } from '../centreline/kinks.ts';

/** The driver aims 20 m ahead, and so passes this far inside a line that keeps to the outer edge. */
const LEVEL_CORNER = { radiusMetres: 26, widthMetres: 8 };
/** On a slope the inner edge is twisted. It lifts a wheel, and then the driver does not brake. */
const SLOPING_CORNER = { radiusMetres: 18, widthMetres: 10.5 };
const SLOPING_GRADE = 0.04;
const TIGHTEST_SLOPING_RADIUS_METRES = 8;
const TAPER_POINTS = 12 / SPACING_METRES;

const tighterThan = (loop: Points, radius: number) =>
  blurred(loopCurvatures(loop), 2).map((bend) => Math.abs(bend) > 1 / radius);

function slopingPlaces(loop: Points): boolean[] {
  const rises = blurred(differences(column(loop, Column.height)).map(Math.abs), 2 * TAPER_POINTS);
  return rises.map((rise) => rise > SLOPING_GRADE * SPACING_METRES);
}

/** The same loop if its corners are wide enough. */
export function withRoomInCorners(original: Points, reporter: Reporter): Points {
  const isSloping = slopingPlaces(original);
  let loop = original;
  for (const corner of [LEVEL_CORNER, SLOPING_CORNER]) {
    const isNarrow = tighterThan(original, corner.radiusMetres).map(
      (isTight, i) =>
        isTight &&
        original[i][Column.width] < corner.widthMetres - 0.1 &&
        (corner === LEVEL_CORNER || isSloping[i]),
    );
    if (!isNarrow.includes(true)) continue;
    loop = widenedTo(
      loop,
      corner.widthMetres,
      blurred(dilated(isNarrow.map(Number), 2 * TAPER_POINTS), TAPER_POINTS),
    );
  }
  if (loop === original) return loop;
  const gains = loop.map((point, i) => point[Column.width] - original[i][Column.width]);
  const count = stretchesOf(gains.map((metres) => metres > 0.05)).length;
  reporter.note(
    `Widened the road by up to ${formatNumber(largest(gains), 1)} m in ${formatCount(count, 'place')} where AI cars would leave a tight corner.`,
    { code: 'outline/corners-widened' },
  );
  return loop;
}

/** The same loop if no corner on a slope is too tight. */
export function withSlopingCornersEased(loop: Points): Points {
  const isSloping = slopingPlaces(loop);
  const isKink = loopCurvatures(loop).map(
    (bend, i) => isSloping[i] && Math.abs(bend) > 1 / TIGHTEST_SLOPING_RADIUS_METRES,
  );
  return isKink.includes(true) ? easedCorners(loop, isKink) : loop;
}
