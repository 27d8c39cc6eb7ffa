import { planDistance } from '../../geometry/polyline.ts';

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

/** All the lines of a file. */
export interface Drawing {
  strokes: Stroke[];
  /** `surveyed` is in metres from latitude and longitude, and so has noisy heights; `none` has no scale. */
  scale: 'metres' | 'surveyed' | 'none';
  /** Where on Earth x and z are 0, when the file says. */
  origin?: Degrees;
}
