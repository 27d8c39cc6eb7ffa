export const clamp = (value: number, least: number, most: number): number =>
  Math.min(most, Math.max(least, value));

/** The value a share `t` of the way from `a` to `b`. */
export const mix = (a: number, b: number, t: number): number => a + (b - a) * t;

/** Rises from 0 at `from` to 1 at `to`, level at both ends. */
export function smoothStep(from: number, to: number, value: number): number {
  const t = clamp((value - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}

/** `value` brought into [0, period), as for an index or a distance round a lap. */
export const wrap = (value: number, period: number): number =>
  value > 0 && value < period ? value : ((value % period) + period) % period;

export const radians = (degrees: number): number => (degrees * Math.PI) / 180;
export const degrees = (radians: number): number => (radians * 180) / Math.PI;

/** Rounded to one decimal, and never -0. */
export const tenths = (value: number): number => Math.round(value * 10) / 10 + 0;

/** One number for each pair of different whole numbers, in either order. */
export const pairKey = (a: number, b: number): number =>
  a < b ? (b * (b - 1)) / 2 + a : (a * (a - 1)) / 2 + b;
