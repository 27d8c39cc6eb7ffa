import { wrap } from './scalar.ts';
import { type Vec2, planLength } from './vector.ts';

/** The value and slope at `t` (0 to 1) of the cubic with the given values and slopes at its ends. */
export function hermite(from: number, fromSlope: number, to: number, toSlope: number, t: number): Vec2 {
  const square = 3 * (to - from) - 2 * fromSlope - toSlope;
  const cube = 2 * (from - to) + fromSlope + toSlope;
  return [from + t * (fromSlope + t * (square + t * cube)), fromSlope + t * (2 * square + 3 * t * cube)];
}

export const planDistance = (a: Readonly<Vec2>, b: Readonly<Vec2>): number =>
  planLength(b[0] - a[0], b[1] - a[1]);

/** One over the radius of the circle through three points; positive for a turn to the right. */
export function curvatureThrough(a: Readonly<Vec2>, b: Readonly<Vec2>, c: Readonly<Vec2>): number {
  const turn = (b[1] - a[1]) * (c[0] - b[0]) - (b[0] - a[0]) * (c[1] - b[1]);
  return (2 * turn) / (planDistance(a, b) * planDistance(b, c) * planDistance(a, c)) || 0;
}

export interface LoopSample {
  position: Vec2;
  /** It lies a share `t` of the way from the given point `from` to the next. */
  from: number;
  t: number;
}

/**
 * Evenly spaced points, about `spacing` apart, on a smooth closed curve through `points`.
 * The first lies `phase` steps past the first given point.
 */
export function evenlyRound(points: readonly Vec2[], spacing: number, phase = 0): LoopSample[] {
  const at = (index: number) => points[wrap(index, points.length)];
  const chords = points.map((point, index) => planDistance(point, at(index + 1)));
  const lap = chords.reduce((sum, chord) => sum + chord, 0);
  const count = Math.max(8, Math.round(lap / spacing));

  // The slope of a parabola through three points, so that uneven spacing does not cause overshoot.
  const slope = (index: number, axis: number) => {
    const [before, after] = [chords[wrap(index - 1, points.length)], chords[index % points.length]];
    const arriving = (at(index)[axis] - at(index - 1)[axis]) / before || 0;
    const leaving = (at(index + 1)[axis] - at(index)[axis]) / after || 0;
    return (arriving * after + leaving * before) / (before + after) || 0;
  };

  let [from, passed] = [0, 0];
  return Array.from({ length: count }, (_, step) => {
    const distance = ((step + phase) * lap) / count;
    while (from < points.length - 1 && passed + chords[from] <= distance) passed += chords[from++];
    const chord = chords[from];
    const t = (distance - passed) / chord || 0;
    const along = (axis: number) =>
      hermite(
        at(from)[axis],
        chord * slope(from, axis),
        at(from + 1)[axis],
        chord * slope(from + 1, axis),
        t,
      )[0];
    return { position: [along(0), along(1)], from, t };
  });
}

/** The same loop driven the other way, from the same first point. */
export const turnedRound = <T>(loop: readonly T[]): T[] =>
  loop.map((_, index) => loop[wrap(-index, loop.length)]);
