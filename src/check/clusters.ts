import type { Vec3 } from '../geometry/vector.ts';

const NEIGHBOURS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((z) => [x, z]));

/** Groups things that lie in touching squares of `side` metres, so that one object makes one finding. */
export function clustered<T>(items: readonly T[], positionOf: (item: T) => Vec3, side: number): T[][] {
  const squares = new Map<string, { x: number; z: number; items: T[] }>();
  for (const item of items) {
    const [x, , z] = positionOf(item).map((metres) => Math.floor(metres / side));
    const square = squares.get(`${x},${z}`) ?? { x, z, items: [] };
    squares.set(`${x},${z}`, square);
    square.items.push(item);
  }

  const clusters: T[][] = [];
  for (const [key, first] of squares) {
    squares.delete(key);
    const joined = [first];
    for (const { x, z } of joined) {
      for (const neighbour of NEIGHBOURS.map(([dx, dz]) => `${x + dx},${z + dz}`)) {
        const square = squares.get(neighbour);
        if (square) joined.push(square);
        squares.delete(neighbour);
      }
    }
    clusters.push(joined.flatMap((square) => square.items));
  }
  return clusters;
}
