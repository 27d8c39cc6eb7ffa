// Polylines measured in plan view. A loop's last point joins its first, which is not repeated.
import { clamp } from './scalar.ts';
import { type Series, faired, rangeOf } from './series.ts';
import { type Vec2, planLength } from './vector.ts';

/** x, y and z, then any other values, such as a width, that are blended along with them. */
export type PathPoint = readonly number[];

export const planDistance = (a: PathPoint, b: PathPoint): number => planLength(b[0] - a[0], b[2] - a[2]);

export function planDirection(from: PathPoint, to: PathPoint): Vec2 {
  const length = planDistance(from, to) || 1;
  return [(to[0] - from[0]) / length, (to[2] - from[2]) / length];
}

export const blend = <P extends PathPoint>(a: P, b: P, share: number): P =>
  a.map((value, i) => value + (b[i] - value) * share) as PathPoint as P;

/** One of the values of every point. */
export const column = (points: readonly PathPoint[], index: number): number[] =>
  points.map((point) => point[index]);

export const withColumn = <P extends PathPoint>(points: readonly P[], index: number, values: Series): P[] =>
  points.map((point, i) => point.with(index, values[i]) as PathPoint as P);

export function pathLength(path: readonly PathPoint[]): number {
  let length = 0;
  for (let i = 1; i < path.length; i++) length += planDistance(path[i - 1], path[i]);
  return length;
}

export const loopLength = (loop: readonly PathPoint[]): number =>
  pathLength(loop) + planDistance(loop[loop.length - 1], loop[0]);

/** The area that a loop encloses, positive when it runs anticlockwise. */
export function loopArea(loop: readonly PathPoint[]): number {
  return loop.reduce((area, from, i) => {
    const to = loop[(i + 1) % loop.length];
    return area + ((from[0] - to[0]) * (from[2] + to[2])) / 2;
  }, 0);
}

/** The diagonal of the box round the points. */
export function sizeOf(points: readonly PathPoint[]): number {
  const [east, north] = [0, 2].map((axis) => rangeOf(column(points, axis)));
  return planLength(east, north);
}

/** How far round the loop each point is, with the whole length as an extra last item. */
export function loopDistances(loop: readonly PathPoint[]): number[] {
  const distances = [0];
  loop.forEach((point, i) => distances.push(distances[i] + planDistance(point, loop[(i + 1) % loop.length])));
  return distances;
}

/** Evenly spaced points from the path's first to its last, as near `spacing` apart as divides its length. */
export function resampledPath<P extends PathPoint>(path: readonly P[], spacing: number): P[] {
  const distances = loopDistances(path);
  const length = distances[path.length - 1];
  const steps = Math.max(4, Math.round(length / spacing));
  let from = 0;
  return Array.from({ length: steps + 1 }, (_, step) => {
    const distance = (step * length) / steps;
    while (from < path.length - 2 && distances[from + 1] <= distance) from++;
    const share = (distance - distances[from]) / (distances[from + 1] - distances[from] || 1);
    return blend(path[from], path[from + 1], share);
  });
}

export const resampledLoop = <P extends PathPoint>(loop: readonly P[], spacing: number): P[] =>
  resampledPath([...loop, loop[0]], spacing).slice(0, -1);

/** An evenly spaced loop, smoothed in plan view over `spread` points. */
export function fairedLoop<P extends PathPoint>(loop: readonly P[], spread: number): P[] {
  const [x, z] = [0, 2].map((axis) => faired(column(loop, axis), spread));
  return withColumn(withColumn(loop, 0, x), 2, z);
}

/** The same loop driven the other way, from the same first point. */
export const reversedLoop = <P>(loop: readonly P[]): P[] => [loop[0], ...loop.slice(1).reverse()];

/** The unit direction of travel at each point. */
export const loopHeadings = (loop: readonly PathPoint[]): Vec2[] =>
  loop.map((_, i) => planDirection(loop[(i || loop.length) - 1], loop[(i + 1) % loop.length]));

/**
 * How much the direction changes, positive to the right. It is the distance between the two unit
 * directions: about the angle in radians when small, 1 at 60 degrees and 2 for a reversal.
 */
export function turnBetween(from: Vec2, to: Vec2): number {
  const size = planLength(to[0] - from[0], to[1] - from[1]);
  return from[1] * to[0] - from[0] * to[1] < 0 ? -size : size;
}

export function loopTurns(loop: readonly PathPoint[]): number[] {
  const directions = loop.map((point, i) => planDirection(point, loop[(i + 1) % loop.length]));
  return directions.map((direction, i) => turnBetween(directions[(i || loop.length) - 1], direction));
}

/** One over the radius at each point of an evenly spaced loop, positive where it turns right. */
export function loopCurvatures(loop: readonly PathPoint[]): number[] {
  const spacing = loopLength(loop) / loop.length;
  return loopTurns(loop).map((turn) => turn / spacing);
}

export function nearestIndex(points: readonly PathPoint[], target: PathPoint): number {
  let nearest = 0;
  let least = Infinity;
  points.forEach((point, i) => {
    const distance = planDistance(point, target);
    if (distance < least) [nearest, least] = [i, distance];
  });
  return nearest;
}

/** How far along the segment from `a` to `b`, from 0 to 1, its nearest place to `point` is. */
export function shareAlong(point: PathPoint, a: PathPoint, b: PathPoint): number {
  const x = b[0] - a[0];
  const z = b[2] - a[2];
  return clamp(((point[0] - a[0]) * x + (point[2] - a[2]) * z) / (x * x + z * z || 1), 0, 1);
}

/** How far `point` lies from the segment in any one of its values. */
function deviationOf(point: PathPoint, a: PathPoint, b: PathPoint): number {
  const share = shareAlong(point, a, b);
  let stray = 0;
  for (let i = 0; i < point.length; i++)
    stray = Math.max(stray, Math.abs(a[i] + (b[i] - a[i]) * share - point[i]));
  return stray;
}

/** Leaves out the points that lie within `tolerance` of a straight segment no longer than `longest`. */
export function simplifiedPath<P extends PathPoint>(
  path: readonly P[],
  tolerance: number,
  longest: number,
): P[] {
  const canJoin = (from: number, to: number) =>
    planDistance(path[from], path[to]) <= longest &&
    path.slice(from + 1, to).every((point) => deviationOf(point, path[from], path[to]) <= tolerance);
  const kept = [path[0]];
  for (let from = 0; from < path.length - 1;) {
    let to = from + 1;
    while (to + 1 < path.length && canJoin(from, to + 1)) to++;
    kept.push(path[to]);
    from = to;
  }
  return kept;
}
