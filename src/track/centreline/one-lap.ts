// Finding one closed lap in a line that may stop short of its start, overshoot it or go round many times.
import { indexPoints } from '../../geometry/point-index.ts';
import {
  blend,
  loopHeadings,
  pathLength,
  planDirection,
  planDistance,
  resampledPath,
  sizeOf,
} from '../../geometry/polyline.ts';
import { largest, median, smallest } from '../../geometry/series.ts';
import { onBezier } from '../../geometry/spline.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import { type OutlinePoint, type Points, type Stroke, gapOf, outlinePoint, stepsOf } from './drawing.ts';

/** The widest gap that is closed without being asked, as a share of the lap. */
export const WIDEST_GAP = 0.05;

/** Up to this many points are a sketch, whose closing side is as long as any other. */
const SKETCH_POINTS = 40;
const MOST_PROBES = 100_000;

export interface Lap {
  points: OutlinePoint[];
  /** Between its last point and its first, when that is no ordinary step. */
  gap: number;
  /** How many times its own length the whole line was. */
  laps: number;
}

const cosineBetween = (one: Vec2, other: Vec2) => one[0] * other[0] + one[1] * other[1];

/** How near two passes along one road lie: a road's width, or less on a very small circuit. */
export const sameRoadTolerance = (size: number): number => Math.max(0.008 * size, Math.min(8, 0.03 * size));

/** The distances along the line at which a lap begins and ends, if the line runs over itself. */
function repeatIn(points: Points): [from: number, to: number] | undefined {
  const tolerance = sameRoadTolerance(sizeOf(points));
  const length = pathLength(points);
  const probes = resampledPath(points, Math.max(tolerance / 2, length / MOST_PROBES));
  const headings = loopHeadings(probes);
  const index = indexPoints(probes);
  const last = probes.length - 1;
  // The two ends have their neighbours' headings, since the line is not a loop.
  [headings[0], headings[last]] = [headings[1], headings[last - 1]];

  const earlierPass = (later: number) => {
    const isPass = (i: number) => later - i > 40 && cosineBetween(headings[i], headings[later]) > 0.7;
    return index.nearest(probes[later], tolerance, isPass);
  };
  let run: [from: number, to: number][] = [];
  for (let later = 0; later <= last; later++) {
    const earlier = earlierPass(later);
    if (earlier === undefined) run = [];
    else run.push([earlier, later]);
    if (earlier === undefined || run.length < 6) continue;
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

/** The line's own points between two distances. Those just before the end would double back on the start. */
function cut(points: Points, from: number, to: number): OutlinePoint[] {
  const margin = sameRoadTolerance(sizeOf(points)) / 2;
  let distance = 0;
  return points.filter((point, i) => {
    distance += i > 0 ? planDistance(points[i - 1], point) : 0;
    return distance >= from && distance < to - margin;
  });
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

/** Points from the end of the line to its start, on a curve that leaves and arrives as the line does. */
function bridgeOver(points: Points, step: number): OutlinePoint[] {
  const [first, last] = [points[0], points[points.length - 1]];
  const gap = gapOf(points);
  const baseline = Math.min(gap / 6, 4 * step);
  const before = points.findLast((point) => planDistance(point, last) > baseline) ?? first;
  const after = points.find((point) => planDistance(point, first) > baseline) ?? last;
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
  const repeat = isClosed ? undefined : repeatIn(points);
  const once = repeat ? cut(points, ...repeat) : points;
  const lap = once.length < 3 ? [] : withoutOvershoot(once);
  if (lap.length < 3) return undefined;
  if (repeat) return { points: lap, gap: 0, laps: length / (repeat[1] - repeat[0]) };

  const gap = gapOf(points);
  const steps = stepsOf(points);
  const isOrdinaryStep =
    gap <= (isAlone && points.length <= SKETCH_POINTS ? 1.5 * largest(steps) : 2 * median(steps));
  if (!isClosed && !isOrdinaryStep && gap >= WIDEST_GAP * (length + gap)) return undefined;
  if (gap >= 0.8 * length) return undefined;
  if (isClosed || isOrdinaryStep) return { points: lap, gap: 0, laps: 1 };
  const isLikeItsNeighbours = gap <= 1.5 * Math.max(steps[0], steps[steps.length - 1]);
  return { points: isLikeItsNeighbours ? lap : lap.concat(bridgeOver(lap, median(steps))), gap, laps: 1 };
}
