// Finding one closed lap in a line that may stop short of its start, overshoot it or go round many times.
import { indexPoints } from '../../geometry/point-index.ts';
import {
  blend,
  loopDistances,
  loopHeadings,
  pathLength,
  planDirection,
  planDistance,
  resampledPath,
  sizeOf,
} from '../../geometry/polyline.ts';
import { mix } from '../../geometry/scalar.ts';
import { type Series, largest, median, smallest } from '../../geometry/series.ts';
import { onBezier } from '../../geometry/spline.ts';
import { combineLaps } from './combine-laps.ts';
import {
  type OutlinePoint,
  type Points,
  SAME_WAY_COSINE,
  type Stroke,
  cosineBetween,
  gapOf,
  outlinePoint,
  stepsOf,
} from './drawing.ts';

/** The widest gap that is closed without being asked, as a share of the lap. */
export const WIDEST_GAP = 0.05;

/** Up to this many points are a sketch, whose closing side is as long as any other. */
const SKETCH_POINTS = 40;
const MOST_PROBES = 100_000;
/** Probes in a row that must lie on an earlier pass. */
const SHORTEST_RUN = 6;

export interface Lap {
  points: OutlinePoint[];
  /** Between its last point and its first, when that is no ordinary step. */
  gap: number;
  /** How many whole laps it was made from. */
  laps: number;
  /** The length of the line before the first of them and after the last. */
  unused?: number;
}

/** How near two passes along one road lie: a road's width, or less on a very small circuit. */
export const sameRoadTolerance = (size: number): number => Math.max(0.008 * size, Math.min(8, 0.03 * size));

/** A log may hold the drive to the circuit, whose size then says nothing of the road's. */
const LOGGED_ROAD_METRES = 12;

/** The distances along the line at which a lap begins and ends, if the line runs over itself. */
function repeatIn(points: Points, tolerance: number): [from: number, to: number] | undefined {
  const length = pathLength(points);
  const probes = resampledPath(points, Math.max(tolerance / 2, length / MOST_PROBES));
  const headings = loopHeadings(probes);
  const index = indexPoints(probes);
  const last = probes.length - 1;
  // The two ends have their neighbours' headings, since the line is not a loop.
  [headings[0], headings[last]] = [headings[1], headings[last - 1]];

  const earlierPass = (later: number) => {
    const isPass = (i: number) =>
      later - i > 40 && cosineBetween(headings[i], headings[later]) > SAME_WAY_COSINE;
    return index.nearest(probes[later], tolerance, isPass);
  };
  let run: [from: number, to: number][] = [];
  for (let later = 0; later <= last; later++) {
    // No run can begin just before a probe that has no earlier pass.
    const ahead = later + SHORTEST_RUN - 1;
    if (run.length === 0 && ahead <= last && earlierPass(ahead) === undefined) {
      later = ahead;
      continue;
    }
    const earlier = earlierPass(later);
    if (earlier === undefined) run = [];
    else run.push([earlier, later]);
    if (earlier === undefined || run.length < SHORTEST_RUN) continue;
    // Legs that merely cross or run side by side part again soon.
    if (later === last || run.length > 0.15 * (later - earlier)) {
      const apart = run.map(([from, to]) => planDistance(probes[from], probes[to]));
      const nearEnough = smallest(apart) + tolerance / 20;
      const closest = apart.findIndex((distance) => distance <= nearEnough);
      return [(run[closest][0] * length) / last, (run[closest][1] * length) / last];
    }
  }
  return undefined;
}

/** The line's own points between two distances. */
function cut(points: Points, distances: Series, from: number, to: number): OutlinePoint[] {
  return points.filter((_, i) => distances[i] >= from && distances[i] < to);
}

/** The distances at which the line passes again where it was at `from`, each over half a lap after the last. */
function passesThrough(
  points: Points,
  distances: Series,
  [from, to]: [number, number],
  tolerance: number,
): number[] {
  const step = (i: number) => [points[i - 1], points[i]] as const;
  const first = Math.max(
    1,
    distances.findIndex((distance) => distance > from),
  );
  const gate = blend(
    ...step(first),
    (from - distances[first - 1]) / (distances[first] - distances[first - 1]),
  );
  const heading = planDirection(...step(first));
  const ahead = (point: OutlinePoint) =>
    (point[0] - gate[0]) * heading[0] + (point[2] - gate[2]) * heading[1];
  const passes = [from, to];
  for (let i = first; i < points.length; i++) {
    const [before, after] = step(i).map(ahead);
    if (before >= 0 || after < 0 || distances[i] < passes[passes.length - 1] + (to - from) / 2) continue;
    const share = before / (before - after);
    if (planDistance(blend(...step(i), share), gate) < 3 * tolerance)
      passes.push(mix(distances[i - 1], distances[i], share));
  }
  return passes;
}

/** All the laps of a line that runs over itself, as one. */
function repeatedLap(points: Points): Lap | undefined {
  const usual = sameRoadTolerance(sizeOf(points));
  for (const tolerance of usual > LOGGED_ROAD_METRES ? [LOGGED_ROAD_METRES, usual] : [usual]) {
    const repeat = repeatIn(points, tolerance);
    if (!repeat) continue;
    const distances = loopDistances(points);
    const passes = passesThrough(points, distances, repeat, tolerance);
    // Points just before a lap's end would double back on its start.
    const laps = passes
      .slice(1)
      .map((to, i) => cut(points, distances, passes[i], to - tolerance / 2))
      .filter((lap) => lap.length >= 3);
    if (laps.length === 0) return undefined;
    const [first, last] = [passes[0], passes[passes.length - 1]];
    const parts = [cut(points, distances, 0, first), cut(points, distances, last, Infinity)];
    const lap = withoutOvershoot(laps.length > 1 ? combineLaps(laps, parts, tolerance) : laps[0]);
    if (lap.length < 3) return undefined;
    return { points: lap, gap: 0, laps: laps.length, unused: pathLength(points) - (last - first) };
  }
  return undefined;
}

/** Drops the last points for as long as they lie on or just past the first. */
function withoutOvershoot(points: Points): OutlinePoint[] {
  const [first, second] = points;
  const near = sameRoadTolerance(sizeOf(points)) * 3;
  const heading = planDirection(first, second);
  const isPast = (point: OutlinePoint) => {
    const distance = planDistance(point, first);
    return (
      distance < near / 1000 || (distance < near && cosineBetween(planDirection(first, point), heading) > 0.5)
    );
  };
  return points.slice(0, points.findLastIndex((point) => !isPast(point)) + 1);
}

/** Points from the end of one line to the start of another, on a curve that leaves and arrives as they do. */
export function curveAcross(leaving: Points, arriving: Points, step: number): OutlinePoint[] {
  const [first, last] = [arriving[0], leaving[leaving.length - 1]];
  const gap = planDistance(first, last);
  const baseline = Math.min(gap / 6, 4 * step);
  const before = leaving.findLast((point) => planDistance(point, last) > baseline) ?? leaving[0];
  const after =
    arriving.find((point) => planDistance(point, first) > baseline) ?? arriving[arriving.length - 1];
  const handleAt = (end: OutlinePoint, inward: OutlinePoint, share: number) => {
    const [east, north] = planDirection(inward, end);
    const [, y, , width, bank] = blend(last, first, share);
    return outlinePoint(end[0] + (east * gap) / 3, end[2] + (north * gap) / 3, y, width, bank);
  };
  const controls = [last, handleAt(last, before, 1 / 3), handleAt(first, after, 2 / 3), first];
  const steps = Math.min(30, Math.round(gap / step));
  return Array.from({ length: Math.max(0, steps - 1) }, (_, i) => onBezier(controls, (i + 1) / steps));
}

/** One lap of the stroke, or nothing when it does not close. Only a file's sole line can be a sketch. */
export function lapOf({ points, isClosed }: Stroke, isAlone: boolean): Lap | undefined {
  if (points.length < 3) return undefined;
  const length = pathLength(points);
  const repeated = !isClosed && repeatedLap(points);
  if (repeated) return repeated;
  const lap = withoutOvershoot(points);
  if (lap.length < 3) return undefined;

  const gap = gapOf(points);
  const steps = stepsOf(points);
  const isOrdinaryStep =
    gap <= (isAlone && points.length <= SKETCH_POINTS ? 1.5 * largest(steps) : 2 * median(steps));
  if (!isClosed && !isOrdinaryStep && gap >= WIDEST_GAP * (length + gap)) return undefined;
  if (gap >= 0.8 * length) return undefined;
  if (isClosed || isOrdinaryStep) return { points: lap, gap: 0, laps: 1 };
  const isLikeItsNeighbours = gap <= 1.5 * Math.max(steps[0], steps[steps.length - 1]);
  return {
    points: isLikeItsNeighbours ? lap : lap.concat(curveAcross(lap, lap, median(steps))),
    gap,
    laps: 1,
  };
}
