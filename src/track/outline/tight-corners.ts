// The least that the game's driver needs of a tight corner, whatever the outline says. The figures are from simulated races.
import { advice, option } from '../../base/advice.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatCount, formatNumber } from '../../base/words.ts';
import { column, loopCurvatures } from '../../geometry/polyline.ts';
import { blurred, differences, dilated, largest, stretchesOf } from '../../geometry/series.ts';
import { SPACING_METRES } from '../centreline/dimensions.ts';
import { Column, type Points, widenedTo } from '../centreline/drawing.ts';
import { easedCorners } from '../centreline/kinks.ts';

/** The driver aims 20 m ahead, and so leaves a narrower road on the inside, wherever its line is. */
const LEVEL_CORNER = { radiusMetres: 26, widthMetres: 8 };
/** On a slope the inner edge is twisted. It lifts a wheel, and then the driver does not brake. */
const SLOPING_CORNER = { radiusMetres: 18, widthMetres: 10.5 };
const SLOPING_GRADE = 0.04;
const TIGHTEST_SLOPING_RADIUS_METRES = 8;
const TAPER_POINTS = 12 / SPACING_METRES;

function slopingPlaces(loop: Points): boolean[] {
  const rises = blurred(differences(column(loop, Column.height)).map(Math.abs), 2 * TAPER_POINTS);
  return rises.map((rise) => rise > SLOPING_GRADE * SPACING_METRES);
}

/** `applies` marks the points that count, if not all do. */
function widenedFor(
  { radiusMetres, widthMetres }: typeof LEVEL_CORNER,
  loop: Points,
  applies?: typeof slopingPlaces,
): Points {
  const isNarrow = loop.map((point) => point[Column.width] < widthMetres - 0.1);
  if (!isNarrow.includes(true)) return loop;
  const counts = applies?.(loop);
  const needs = blurred(loopCurvatures(loop), 2).map((bend, i) =>
    Number(isNarrow[i] && Math.abs(bend) > 1 / radiusMetres && (counts?.[i] ?? true)),
  );
  return needs.includes(1)
    ? widenedTo(loop, widthMetres, blurred(dilated(needs, 2 * TAPER_POINTS), TAPER_POINTS))
    : loop;
}

const widened = (loop: Points) => widenedFor(SLOPING_CORNER, widenedFor(LEVEL_CORNER, loop), slopingPlaces);

/** The same loop if its corners are wide enough. */
export function withRoomInCorners(original: Points, reporter: Reporter): Points {
  const loop = widened(original);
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
  const isTight = loopCurvatures(loop).map((bend) => Math.abs(bend) > 1 / TIGHTEST_SLOPING_RADIUS_METRES);
  const isKink = isTight.includes(true)
    ? slopingPlaces(loop).map((isSloping, i) => isSloping && isTight[i])
    : [];
  return isKink.includes(true) ? easedCorners(loop, isKink) : loop;
}

/** For corners that are kept as they are drawn. */
export function noteTightCorners(loop: Points, reporter: Reporter): void {
  if (withSlopingCornersEased(widened(loop)) !== loop)
    reporter.note('Kept the tightest corners as they are, and AI cars may leave the road there.', {
      code: 'outline/corners-kept',
      remedy: advice`${option('corners', 'open')} gives them room.`,
    });
}
