import { enforceLimit } from '../../base/limits.ts';
import { indexPoints } from '../../geometry/point-index.ts';
import { pathLength } from '../../geometry/polyline.ts';
import { wrap } from '../../geometry/scalar.ts';
import { largest, total } from '../../geometry/series.ts';
import { type Stroke, gapOf, withoutRepeats } from './drawing.ts';

/** The widest gap between two pieces, as a share of all their lengths. */
const WIDEST_JOINT = 0.02;

/**
 * Extends the longest piece at each end with whichever other begins or ends nearest, for as long as one does.
 * `order` has the indices of the pieces used.
 */
export function joinPieces(pieces: readonly Stroke[]): { stroke: Stroke; order: number[] } {
  enforceLimit('outlinePieces', pieces.length);
  const lengths = pieces.map(({ points }) => pathLength(points));
  const longest = lengths.indexOf(largest(lengths));
  const widestJoint = WIDEST_JOINT * total(lengths);
  // Piece n has the tips 2n and 2n + 1.
  const tips = indexPoints(pieces.flatMap(({ points }) => [points[0], points[points.length - 1]]));
  const pieceOf = (tip: number) => tip >> 1;
  const used = new Set([longest]);
  const path = [...pieces[longest].points];
  const order = [longest];

  function extendEnd(): void {
    // A line that closes nearly as well by itself is finished.
    while (gapOf(path) > 0) {
      const reach = Math.min(widestJoint, gapOf(path) / 2);
      const tip = tips.nearest(path[path.length - 1], reach, (each) => !used.has(pieceOf(each)));
      if (tip === undefined) return;
      const { points } = pieces[pieceOf(tip)];
      for (const point of tip % 2 === 0 ? points : points.toReversed()) path.push(point);
      order.push(pieceOf(tip));
      used.add(pieceOf(tip));
    }
  }
  for (let end = 0; end < 2; end++) {
    extendEnd();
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
