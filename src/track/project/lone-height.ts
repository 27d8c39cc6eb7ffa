import { loopDistances } from '../../geometry/polyline.ts';
import { wrap } from '../../geometry/scalar.ts';
import { largest } from '../../geometry/series.ts';
import type { ProjectPoint } from './schema.ts';

const HILL_GRADE = 0.06;

/** One height among points without any would only lift the whole lap, so the road is put at 0 some way to each side of it. */
export function withLoneHeightAsHill(points: readonly ProjectPoint[]): (number | undefined)[] {
  const heights = points.map(({ height }) => height);
  const top = heights.findIndex((height) => height !== undefined);
  if (top < 0 || top !== heights.findLastIndex((height) => height !== undefined)) return heights;
  const distances = loopDistances(points.map(({ x, z }) => [x, 0, z]));
  const lap = distances[points.length];
  const away = points.map((_, i) => Math.abs(wrap(distances[i] - distances[top] + lap / 2, lap) - lap / 2));
  const foot = Math.min(largest(away), Math.abs(heights[top] ?? 0) / HILL_GRADE);
  return heights.map((height, i) => height ?? (away[i] >= foot ? 0 : undefined));
}

/** The same for a stage, whose ends are put at 0. */
export function withLoneHeightAsPass(points: readonly ProjectPoint[]): (number | undefined)[] {
  const isLone = points.filter(({ height }) => height !== undefined).length === 1;
  return points.map(({ height }, i) => height ?? (isLone && i % (points.length - 1) === 0 ? 0 : undefined));
}
