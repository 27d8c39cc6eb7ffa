// Corners too tight for any car are widened, as a road builder would. Smoothing alone only shortens a hairpin.
import { PaddockError } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatCount, formatNumber } from '../../base/words.ts';
import { indexPoints } from '../../geometry/point-index.ts';
import {
  blend,
  fairedLoop,
  loopCurvatures,
  loopHeadings,
  planDistance,
  resampledLoop,
} from '../../geometry/polyline.ts';
import { wrap } from '../../geometry/scalar.ts';
import { blurred, dilated, stretchesOf } from '../../geometry/series.ts';
import { SPACING_METRES } from './dimensions.ts';
import { type OutlinePoint, type Points, movedRight } from './drawing.ts';

const TIGHTEST_RADIUS_METRES = 6;
/** AI cars aim 20 m ahead and leave a narrow road that is any tighter, so a corner that has to move moves this far. */
const EASED_RADIUS_METRES = 9;
const PUSH_METRES = 0.6;
const MOST_ROUNDS = 20;

/** 1 at each point that turns right too tightly, -1 at each that turns left too tightly, and otherwise 0. */
const kinksOf = (loop: Points, radius: number) =>
  loopCurvatures(loop).map((bend) => (Math.abs(bend) > 1 / radius ? Math.sign(bend) : 0));

function widenCorners(loop: Points, kinks: readonly number[]): OutlinePoint[] {
  const near = (turn: number) => {
    const flags = kinks.map((kink) => Number(kink === turn));
    return blurred(dilated(flags, 7), 5);
  };
  const [nearRight, nearLeft] = [near(1), near(-1)];
  const headings = loopHeadings(loop);
  const pushed = loop.map((point, i) =>
    movedRight(point, headings[i], PUSH_METRES * (nearLeft[i] - nearRight[i])),
  );
  const smooth = fairedLoop(pushed, 2.5);
  const shares = nearRight.map((share, i) => Math.max(share, nearLeft[i]));
  return resampledLoop(
    pushed.map((point, i) => blend(point, smooth[i], shares[i])),
    SPACING_METRES,
  );
}

/** A line that goes out and comes straight back along itself is a mistake in the file, not a hairpin. */
function refuseReversal(loop: Points): void {
  const reach = Math.round(20 / SPACING_METRES);
  const isReversal = (_: OutlinePoint, i: number) =>
    planDistance(loop[wrap(i - reach, loop.length)], loop[(i + reach) % loop.length]) < 0.6 * SPACING_METRES;
  const reversal = loop.findIndex(isReversal);
  if (reversal < 0) return;
  throw new PaddockError(
    `The line doubles back on itself ${formatNumber(reversal * SPACING_METRES)} m from its first point.`,
    {
      code: 'outline/doubles-back',
      remedy: 'Check that its points are in driving order, and draw the way out and the way back apart.',
    },
  );
}

/** Swings out the corners at the marked points. */
export function easedCorners(original: Points, isMarked: readonly boolean[]): OutlinePoint[] {
  let loop = [...original];
  let kinks = loopCurvatures(loop).map((bend, i) => (isMarked[i] ? Math.sign(bend) : 0));
  for (let round = 0; round < MOST_ROUNDS && kinks.some(Boolean); round++) {
    const wasNear = indexPoints(loop.filter((_, i) => kinks[i] !== 0));
    loop = widenCorners(loop, kinks);
    // Corners elsewhere that were not too tight stay as they are.
    kinks = kinksOf(loop, EASED_RADIUS_METRES).map((kink, i) =>
      kink && wasNear.nearest(loop[i], 2 * EASED_RADIUS_METRES) !== undefined ? kink : 0,
    );
  }
  return loop;
}

export function withKinksEased(loop: OutlinePoint[], reporter: Reporter): OutlinePoint[] {
  const isKink = kinksOf(loop, TIGHTEST_RADIUS_METRES).map(Boolean);
  const count = stretchesOf(isKink).length;
  if (count === 0) return loop;
  refuseReversal(loop);
  reporter.note(`Eased ${formatCount(count, 'corner')} with a radius under ${TIGHTEST_RADIUS_METRES} m.`, {
    code: 'outline/corners-eased',
  });
  return easedCorners(loop, isKink);
}
