import { type PathPoint, blend, loopTurns, planDirection, planDistance, turnBetween } from './polyline.ts';
import { mix, smoothStep, wrap } from './scalar.ts';
import { total } from './series.ts';
import { type Vec2, distanceBetween, planLength } from './vector.ts';

/** The value and slope at `t` (0 to 1) of the cubic with the given values and slopes at its ends. */
export function hermite(from: number, fromSlope: number, to: number, toSlope: number, t: number): Vec2 {
  const square = 3 * (to - from) - 2 * fromSlope - toSlope;
  const cube = 2 * (from - to) + fromSlope + toSlope;
  return [from + t * (fromSlope + t * (square + t * cube)), fromSlope + t * (2 * square + 3 * t * cube)];
}

/**
 * The direction at each point. Its turn is shared between the two spans by how much each seems to bend,
 * and a span that is straight at its far end, or much the longer, takes next to none.
 */
function tangentsOf(loop: readonly PathPoint[], lengths: readonly number[]): Vec2[] {
  const at = (i: number) => wrap(i, loop.length);
  const turns = loopTurns(loop);
  const bendOf = (span: number, farPoint: number, farSpan: number, otherSpan: number) => {
    const length = lengths[at(span)];
    const farShare = ((Math.abs(turns[at(farPoint)]) + 0.01) * length) / (length + lengths[at(farSpan)]);
    return farShare * (1 - smoothStep(2, 4.5, length / lengths[at(otherSpan)]));
  };
  return loop.map((point, i) => {
    const before = bendOf(i - 1, i - 1, i - 2, i);
    const after = bendOf(i, i + 1, i + 1, i - 1);
    const arriving = planDirection(loop[at(i - 1)], point);
    const leaving = planDirection(point, loop[at(i + 1)]);
    const [x, z] = blend(arriving, leaving, before / (before + after));
    const length = planLength(x, z);
    return length > 0 ? [x / length, z / length] : leaving;
  });
}

/** The rate of change of every value at each point, chosen so that none overshoots its neighbours. */
function slopesOf(loop: readonly PathPoint[], lengths: readonly number[]): number[][] {
  return loop.map((point, i) => {
    const previous = wrap(i - 1, loop.length);
    return point.map((value, k) => {
      const before = (value - loop[previous][k]) / lengths[previous];
      const after = (loop[(i + 1) % loop.length][k] - value) / lengths[i];
      return before * after > 0 ? (2 * before * after) / (before + after) : 0;
    });
  });
}

/**
 * A smooth closed curve through every point, sampled about `spacing` apart. Three points in a row, or one
 * long span between short ones, make a straight. No two neighbours may coincide. Unless it `evensSlopes`,
 * such a span makes more of its climb at its ends.
 */
export function curveThrough<P extends PathPoint>(
  loop: readonly P[],
  spacing: number,
  evensSlopes = true,
): P[] {
  const at = (i: number) => wrap(i, loop.length);
  const lengths = loop.map((point, i) => planDistance(point, loop[at(i + 1)]));
  const tangents = tangentsOf(loop, lengths);
  const slopes = slopesOf(loop, lengths);
  const ratesAt = (i: number, length: number, other: number, fullness: number) => {
    // A long span sets off slowly beside a short one.
    const pace = Math.min(length, 3 * other);
    const rates = slopes[i].map((slope) => slope * (evensSlopes ? pace : length));
    rates[0] = tangents[i][0] * (fullness * pace);
    rates[2] = tangents[i][1] * (fullness * pace);
    return rates;
  };

  return loop.flatMap((from, i) => {
    const next = at(i + 1);
    // A cubic that sets off at the pace of its chord falls inside a circular arc, by more the further it turns.
    const fullness = 1 + turnBetween(tangents[i], tangents[next]) ** 2 / 12;
    const leaving = ratesAt(i, lengths[i], lengths[at(i - 1)], fullness);
    const arriving = ratesAt(next, lengths[i], lengths[next], fullness);

    const steps = Math.ceil(lengths[i] / spacing);
    return Array.from({ length: steps }, (_, step) => {
      const point = from.map(
        (value, k) => hermite(value, leaving[k], loop[next][k], arriving[k], step / steps)[0],
      );
      return point as PathPoint as P;
    });
  });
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
export function resampleSpline(points: readonly Vec2[], spacing: number, phase = 0): LoopSample[] {
  const at = (index: number) => points[wrap(index, points.length)];
  const chords = points.map((point, index) => distanceBetween(point, at(index + 1)));
  const lap = total(chords);
  const count = Math.max(8, Math.round(lap / spacing));

  // The slope of a parabola through three points, so that uneven spacing does not cause overshoot.
  const slopes = points.map((point, index): Vec2 => {
    const before = chords[(index || points.length) - 1];
    const after = chords[index];
    const along = (axis: number) => {
      const arriving = (point[axis] - at(index - 1)[axis]) / before || 0;
      const leaving = (at(index + 1)[axis] - point[axis]) / after || 0;
      return (arriving * after + leaving * before) / (before + after) || 0;
    };
    return [along(0), along(1)];
  });

  let from = 0;
  let passed = 0;
  return Array.from({ length: count }, (_, step) => {
    const distance = ((step + phase) * lap) / count;
    while (from < points.length - 1 && passed + chords[from] <= distance) passed += chords[from++];
    const to = (from + 1) % points.length;
    const chord = chords[from];
    const t = (distance - passed) / chord || 0;
    const along = (axis: number) =>
      hermite(
        points[from][axis],
        chord * slopes[from][axis],
        points[to][axis],
        chord * slopes[to][axis],
        t,
      )[0];
    return { position: [along(0), along(1)], from, t };
  });
}

/** The point at `t`, from 0 to 1, on the Bézier curve with any number of control points. */
export function onBezier<P extends PathPoint>(controls: readonly P[], t: number): P {
  if (controls.length === 1) return controls[0];
  const inner = controls.slice(1).map((control, i) => blend(controls[i], control, t));
  return onBezier(inner, t);
}

/** Points on a curve that leaves the segment before `corner`, and joins the one after, `metres` from it. */
export function roundedCorner<P extends PathPoint>(before: P, corner: P, after: P, metres: number): P[] {
  const [from, to] = [before, after].map((end) => blend(corner, end, metres / planDistance(corner, end)));
  // Weighting the corner by the cosine of half the turn makes the curve a circular arc.
  const turn = turnBetween(planDirection(before, corner), planDirection(corner, after));
  const weight = Math.sqrt(Math.max(0.01, 1 - (turn * turn) / 4));
  return [0, 1, 2, 3, 4, 5, 6].map((step) => {
    const t = step / 6;
    const [first, middle, last] = [(1 - t) * (1 - t), 2 * weight * t * (1 - t), t * t];
    const onChord = blend(from, to, last / (first + last));
    return onChord.map((value, k) =>
      mix(value, corner[k], middle / (first + middle + last)),
    ) as PathPoint as P;
  });
}
