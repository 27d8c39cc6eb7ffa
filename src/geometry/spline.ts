import { type PathPoint, blend, loopTurns, planDirection, planDistance, turnBetween } from './polyline.ts';
import { mix, smoothStep, wrap } from './scalar.ts';
import { type Vec2, planLength } from './vector.ts';

/** The cubic from `a` to `b` whose inner control values are `a + leaving` and `b - arriving`. */
function cubic(a: number, leaving: number, arriving: number, b: number, t: number): number {
  const rest = 1 - t;
  return rest * rest * (rest * a + 3 * t * (a + leaving)) + t * t * (3 * rest * (b - arriving) + t * b);
}

/**
 * The direction at each point. Its turn is shared between the two spans by how much each seems to bend,
 * and a span that is straight at its far end, or much the longer, takes next to none.
 */
function tangentsOf(loop: readonly PathPoint[], lengths: readonly number[]): Vec2[] {
  const at = (i: number) => wrap(i, loop.length);
  const turns = loopTurns(loop);
  const bendOf = (span: number, farPoint: number, farSpan: number, otherSpan: number) => {
    const [length, beyond, other] = [span, farSpan, otherSpan].map((i) => lengths[at(i)]);
    const farShare = ((Math.abs(turns[at(farPoint)]) + 0.01) * length) / (length + beyond);
    return farShare * (1 - smoothStep(2, 4.5, length / other));
  };
  return loop.map((point, i) => {
    const [before, after] = [bendOf(i - 1, i - 1, i - 2, i), bendOf(i, i + 1, i + 1, i - 1)];
    const [arriving, leaving] = [
      planDirection(loop[at(i - 1)], point),
      planDirection(point, loop[at(i + 1)]),
    ];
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
 * long span between short ones, make a straight. No two neighbours may coincide.
 */
export function curveThrough<P extends PathPoint>(loop: readonly P[], spacing: number): P[] {
  const at = (i: number) => wrap(i, loop.length);
  const lengths = loop.map((point, i) => planDistance(point, loop[at(i + 1)]));
  const tangents = tangentsOf(loop, lengths);
  const slopes = slopesOf(loop, lengths);

  return loop.flatMap((from, i) => {
    const next = at(i + 1);
    const third = lengths[i] / 3;
    // A third of the chord falls inside a circular arc, by more the further it turns.
    const fullness = 1 + turnBetween(tangents[i], tangents[next]) ** 2 / 12;
    const [out, back] = [i - 1, i + 1].map((other) => fullness * Math.min(third, lengths[at(other)]));
    const leaving = slopes[i].map((slope) => slope * third);
    const arriving = slopes[next].map((slope) => slope * third);
    [leaving[0], leaving[2]] = tangents[i].map((part) => part * out);
    [arriving[0], arriving[2]] = tangents[next].map((part) => part * back);

    const steps = Math.ceil(lengths[i] / spacing);
    return Array.from({ length: steps }, (_, step) => {
      const point = from.map((value, k) =>
        cubic(value, leaving[k], arriving[k], loop[next][k], step / steps),
      );
      return point as PathPoint as P;
    });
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
