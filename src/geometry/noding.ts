// Turns any set of segments into ones that meet only at their ends, as a constrained triangulation needs.
import { addToGroup } from '../base/collections.ts';
import { type PlanBox, PlanIndex } from './plan-index.ts';

export type Segment = [from: number, to: number];

/** Points lie on a grid this fine, which float32 holds exactly, so rounding cannot fold a triangle later. */
const STEPS_PER_METRE = 64;
/** A segment is bent to pass through any point nearer than this, which would otherwise make a sliver. */
const CAPTURE_METRES = 0.025;
const MOST_ROUNDS = 6;

/** Points in plan view, numbered as they are added. Points in one grid cell are one point. */
export class PointSet {
  /** x and z of each point. */
  readonly coordinates: number[] = [];
  readonly #numbers = new Map<number, number>();

  add(x: number, z: number): number {
    const column = Math.round(x * STEPS_PER_METRE);
    const row = Math.round(z * STEPS_PER_METRE);
    const key = column * 2 ** 22 + row;
    let number = this.#numbers.get(key);
    if (number === undefined) {
      number = this.#numbers.size;
      this.#numbers.set(key, number);
      this.coordinates.push(column / STEPS_PER_METRE, row / STEPS_PER_METRE);
    }
    return number;
  }
}

function distinct(segments: readonly Segment[]): Segment[] {
  const higherEnds: (number[] | undefined)[] = [];
  return segments.filter((segment) => {
    const high = Math.max(segment[0], segment[1]);
    const low = Math.min(segment[0], segment[1]);
    const known = (higherEnds[low] ??= []);
    return low < high && !known.includes(high) && known.push(high);
  });
}

/** The signed distance of point `p` from the segment's line, times the segment's length. */
function sideOf(xz: readonly number[], a: number, b: number, p: number): number {
  return (
    (xz[2 * b] - xz[2 * a]) * (xz[2 * p + 1] - xz[2 * a + 1]) -
    (xz[2 * b + 1] - xz[2 * a + 1]) * (xz[2 * p] - xz[2 * a])
  );
}

/** How far along the segment `p` is, times the segment's length. */
function distanceAlong(xz: readonly number[], a: number, b: number, p: number): number {
  return (
    (xz[2 * b] - xz[2 * a]) * (xz[2 * p] - xz[2 * a]) +
    (xz[2 * b + 1] - xz[2 * a + 1]) * (xz[2 * p + 1] - xz[2 * a + 1])
  );
}

function passesNear(xz: readonly number[], a: number, b: number, p: number): boolean {
  if (p === a || p === b) return false;
  const squaredLength = distanceAlong(xz, a, b, b);
  const side = sideOf(xz, a, b, p);
  if (side * side > CAPTURE_METRES * CAPTURE_METRES * squaredLength) return false;
  const advance = distanceAlong(xz, a, b, p);
  return advance > 0 && advance < squaredLength;
}

/** For each segment that others cross or touch, the points at which to cut it. */
function findCuts(
  points: PointSet,
  segments: readonly Segment[],
  firstUntested: number,
): Map<number, number[]> {
  const xz = points.coordinates;
  const boxOf = (segment: Segment): PlanBox => {
    const a = 2 * segment[0];
    const b = 2 * segment[1];
    return [
      Math.min(xz[a], xz[b]) - CAPTURE_METRES,
      Math.min(xz[a + 1], xz[b + 1]) - CAPTURE_METRES,
      Math.max(xz[a], xz[b]) + CAPTURE_METRES,
      Math.max(xz[a + 1], xz[b + 1]) + CAPTURE_METRES,
    ];
  };
  const index = new PlanIndex(segments, boxOf);

  const cuts = new Map<number, number[]>();
  const cut = (segment: number, point: number) => addToGroup(cuts, segment, point);
  const compare = (one: number, other: number) => {
    const a = segments[one][0];
    const b = segments[one][1];
    const c = segments[other][0];
    const d = segments[other][1];
    if (passesNear(xz, a, b, c)) return cut(one, c);
    if (passesNear(xz, a, b, d)) return cut(one, d);
    if (passesNear(xz, c, d, a)) return cut(other, a);
    if (passesNear(xz, c, d, b)) return cut(other, b);
    const fromSide = sideOf(xz, c, d, a);
    const toSide = sideOf(xz, c, d, b);
    if (fromSide * toSide >= 0 || sideOf(xz, a, b, c) * sideOf(xz, a, b, d) >= 0) return;
    const share = fromSide / (fromSide - toSide);
    const along = (axis: number) => xz[2 * a + axis] + share * (xz[2 * b + axis] - xz[2 * a + axis]);
    const crossing = points.add(along(0), along(1));
    cut(one, crossing);
    cut(other, crossing);
  };
  for (let one = firstUntested; one < segments.length; one++)
    index.indicesIn(boxOf(segments[one])).forEach((other) => other < one && compare(one, other));
  return cuts;
}

/** Cuts segments where they meet, adding the crossings to `points`. */
export function splitAtCrossings(points: PointSet, unsplit: readonly Segment[]): Segment[] {
  const xz = points.coordinates;
  let segments = distinct(unsplit);
  let settled = 0;
  // Cutting bends a segment a little, so its pieces are tested again.
  for (let round = 0; round < MOST_ROUNDS && settled < segments.length; round++) {
    const cuts = findCuts(points, segments, settled);
    if (cuts.size === 0) break;
    const whole = segments.filter((_, i) => !cuts.has(i));
    const pieces = [...cuts].flatMap(([i, inner]) => {
      const [a, b] = segments[i];
      const stops = [a, ...inner.sort((p, q) => distanceAlong(xz, a, b, p) - distanceAlong(xz, a, b, q)), b];
      return stops.slice(1).map((stop, k): Segment => [stops[k], stop]);
    });
    segments = distinct(whole.concat(pieces));
    settled = whole.length;
  }
  return segments;
}
