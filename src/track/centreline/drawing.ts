import { type PathPoint, column, planDistance, withColumn } from '../../geometry/polyline.ts';
import { mix } from '../../geometry/scalar.ts';
import type { Series } from '../../geometry/series.ts';
import type { Vec2 } from '../../geometry/vector.ts';

/**
 * A point of an outline: x east, height, z north, the road's width, and its bank in degrees (positive
 * lowers the right edge). Any of height, width and bank is NaN when the file does not give it.
 */
export type OutlinePoint = readonly [x: number, y: number, z: number, width: number, bank: number];

export type Points = readonly OutlinePoint[];

/** Where each value is in an `OutlinePoint`. */
export const Column = { x: 0, height: 1, z: 2, width: 3, bank: 4 } as const;

export const outlinePoint = (x: number, z: number, height = NaN, width = NaN, bank = NaN): OutlinePoint => [
  x,
  height,
  z,
  width,
  bank,
];

export const withHeights = (
  points: Points,
  heightOf: (point: OutlinePoint, i: number) => number,
): OutlinePoint[] => withColumn(points, Column.height, points.map(heightOf));

export const mapWidths = (points: Points, change: (width: number, i: number) => number): OutlinePoint[] =>
  withColumn(points, Column.width, column(points, Column.width).map(change));

/** Each point that is narrower than `metres` is widened by its share of the difference. */
export const widenedTo = (points: Points, metres: number, shares: Series): OutlinePoint[] =>
  mapWidths(points, (width, i) => mix(width, Math.max(width, metres), shares[i]));

/** Widths and banks stay as they are. */
export const resized = (points: Points, factor: number): OutlinePoint[] =>
  points.map((point) => [point[0] * factor, point[1] * factor, point[2] * factor, point[3], point[4]]);

export function movedRight(
  [x, y, z, width, bank]: OutlinePoint,
  heading: Vec2,
  metres: number,
): OutlinePoint {
  return [x + heading[1] * metres, y, z - heading[0] * metres, width, bank];
}

/** How far `other` is to the right of one who stands at `point`. */
export const metresRight = (point: PathPoint, heading: Vec2, other: PathPoint): number =>
  (other[0] - point[0]) * heading[1] - (other[2] - point[2]) * heading[0];

export const cosineBetween = (one: Vec2, other: Vec2): number => one[0] * other[0] + one[1] * other[1];

/** Of the angle between two headings that run the same way; about 45 degrees. */
export const SAME_WAY_COSINE = 0.7;

/** From each point to the next. */
export const stepsOf = (points: Points): number[] =>
  points.slice(1).map((point, i) => planDistance(points[i], point));

/** From the last point back to the first. */
export const gapOf = (points: Points): number => planDistance(points[0], points[points.length - 1]);

export const withoutRepeats = (points: Points): OutlinePoint[] =>
  points.filter((point, i) => i === 0 || planDistance(point, points[i - 1]) > 0);

/** One unbroken line of a file. */
export interface Stroke {
  name?: string;
  points: OutlinePoint[];
  /** The file says that the last point joins the first, however far apart they are. */
  isClosed?: boolean;
}

/** Fewer points than this mark corners or sights. */
const FEWEST_FIXES = 30;

/** The strokes that are lines. With none, the lone points in turn are the line, as a logger's fixes are. */
export function linesAmong(strokes: readonly Stroke[]): Stroke[] {
  const lines = strokes.filter(({ points }) => points.length > 1);
  if (lines.length > 0) return lines;
  const fixes = strokes.flatMap(({ points }) => points);
  return fixes.length < FEWEST_FIXES ? [] : [{ points: fixes }];
}

export type Degrees = [longitude: number, latitude: number];

/** `surveyed` is in metres from latitude and longitude, and so has noisy heights; `none` has no scale. */
export type Scale = 'metres' | 'surveyed' | 'none';

/** All the lines of a file. */
export interface Drawing {
  strokes: Stroke[];
  scale: Scale;
  /** Where on Earth x and z are 0, when the file says. */
  origin?: Degrees;
}
