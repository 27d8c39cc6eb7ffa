import Flatbush from 'flatbush';
import type { PathPoint } from './polyline.ts';

/** Finds points by their place in plan view, and answers with their indices. */
export function indexPoints(points: readonly PathPoint[]) {
  const tree = new Flatbush(points.length, 8);
  for (const point of points) tree.add(point[0], point[2]);
  tree.finish();
  return {
    nearest: (to: PathPoint, within?: number, accept?: (index: number) => boolean) =>
      tree.neighbors(to[0], to[2], 1, within, accept).at(0),
    /** Those in the square that reaches `within` each way. */
    around: (centre: PathPoint, within: number) =>
      tree.search(centre[0] - within, centre[2] - within, centre[0] + within, centre[2] + within),
  };
}
