import { groupBy } from '../base/collections.ts';
import type { Vec3 } from '../geometry/vector.ts';

const NEIGHBOURS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((z) => [x, z]));

/** Groups things that lie in touching squares of `side` metres, so that one object makes one finding. */
export function clustered<T>(items: readonly T[], positionOf: (item: T) => Vec3, side: number): T[][] {
  const squareOf = (item: T) => positionOf(item).map((metres) => Math.floor(metres / side));
  const keyOf = ([x, , z]: number[], dx = 0, dz = 0) => `${x + dx},${z + dz}`;
  const squares = groupBy(items, (item) => keyOf(squareOf(item)));
  const clusters: T[][] = [];
  for (const [key, first] of squares) {
    squares.delete(key);
    const joined = [first];
    for (const [item] of joined) {
      for (const neighbour of NEIGHBOURS.map(([dx, dz]) => keyOf(squareOf(item), dx, dz))) {
        const square = squares.get(neighbour);
        if (square) joined.push(square);
        squares.delete(neighbour);
      }
    }
    clusters.push(joined.flat());
  }
  return clusters;
}
