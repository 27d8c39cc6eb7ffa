import { pathLength, planDistance } from '../../geometry/polyline.ts';
import { wrap } from '../../geometry/scalar.ts';
import { largest, total } from '../../geometry/series.ts';
import type { Stroke } from './drawing.ts';
import { withoutRepeats } from './jitter.ts';
import { gapOf } from './one-lap.ts';

/** A map of a whole district has more, and joining them would only find some block of streets. */
const MOST_PIECES = 2000;
/** The widest gap between two pieces, as a share of all their lengths. */
const WIDEST_JOINT = 0.02;

/**
 * Extends the longest piece at each end with whichever other begins or ends nearest, for as long as one does.
 * `order` has the indices of the pieces used.
 */
export function joinPieces(pieces: readonly Stroke[]): { stroke: Stroke; order: number[] } {
  const lengths = pieces.map(({ points }) => pathLength(points));
  const longest = lengths.indexOf(largest(lengths));
  const unused = new Set(pieces.length <= MOST_PIECES ? pieces.keys() : []);
  unused.delete(longest);
  const tolerance = WIDEST_JOINT * total(lengths);
  const path = [...pieces[longest].points];
  const order = [longest];

  const nextPiece = () => {
    // A line that closes nearly as well by itself is finished.
    let best = { index: -1, isBackwards: false, gap: Math.min(tolerance, gapOf(path) / 2) };
    for (const index of unused) {
      const { points } = pieces[index];
      for (const isBackwards of [false, true]) {
        const gap = planDistance(path[path.length - 1], points[isBackwards ? points.length - 1 : 0]);
        if (gap < best.gap) best = { index, isBackwards, gap };
      }
    }
    return best;
  };
  for (let end = 0; end < 2; end++) {
    for (let next = nextPiece(); next.index >= 0; next = nextPiece()) {
      const { points } = pieces[next.index];
      for (const point of next.isBackwards ? points.toReversed() : points) path.push(point);
      order.push(next.index);
      unused.delete(next.index);
    }
    path.reverse();
    order.reverse();
  }
  return { stroke: { points: withoutRepeats(path) }, order };
}

/** Whether the pieces that were used follow each other round the lap as they do in the file, either way. */
export function isInOrder(order: readonly number[]): boolean {
  const descents = order.filter((index, i) => index < order[wrap(i - 1, order.length)]).length;
  return descents <= 1 || descents === order.length - 1;
}
