// Stretches of the road on the plan: a project's sections, and its pit lane where it places one.
import type { JSONPath } from 'jsonc-parser';
import { sameName } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { silent } from '../../base/reporter.ts';
import { loopArea } from '../../geometry/polyline.ts';
import { clamp, tenths, wrap } from '../../geometry/scalar.ts';
import { type Vec2, distanceBetween } from '../../geometry/vector.ts';
import { findNeighbours } from '../../track/outline/neighbours.ts';
import { startIndex } from '../../track/outline/start.ts';
import { designedLoop } from '../../track/project/loops.ts';
import type { TrackProject } from '../../track/project/schema.ts';
import type { Section } from '../../track/project/section-schema.ts';
import {
  type PlanShape,
  insertionIndex,
  measuredPlaces,
  metresAlong,
  placeAlong,
  planShape,
  projectPlace,
} from './plan-shape.ts';

const LEAST_MOVE_METRES = 0.5;

export type StretchKind = 'sections' | 'pitLane';

/** In the plan's metres from the first point. */
export interface Span {
  from: number;
  length: number;
}

export interface PlacedStretch extends Span {
  kind: StretchKind;
  index: number;
  /** -1 is the left and 1 the right, in the order of the points. None where the build chooses. */
  sides: number[];
}

/** The shorter way round between two places, in the order of the points. */
export function spanBetween(shape: PlanShape, a: Vec2, b: Vec2): Span {
  const [first, last] = [a, b].map((place) => metresAlong(shape, place)).sort((p, q) => p - q);
  return shape.isOpen || last - first <= shape.length / 2
    ? { from: first, length: last - first }
    : { from: last, length: shape.length - last + first };
}

/** Those whose ends can be found. `start` is a lap's start line, in the plan's metres from the first point. */
export function placedStretches(project: TrackProject, shape: PlanShape, start: number): PlacedStretch[] {
  const { points = [], sections = [], pitLane } = project;
  if (shape.curve.length === 0) return [];
  const { toBuilt, ratio } = measuredPlaces(shape, project);
  const inside = loopArea(shape.curve) > 0 ? -1 : 1;
  const SIDES = { both: [-1, 1], left: [-1], right: [1], inside: [inside], outside: [-inside] };

  function metresOf(end: Section['from']): number {
    if (typeof end === 'number') return start + shape.partFrom + (end * ratio) / shape.factor;
    if (typeof end === 'string')
      return shape.pointMetres[points.findIndex(({ name = '' }) => sameName(name, end))] ?? NaN;
    const [x, z] = toBuilt(end);
    return metresAlong(shape, [x / shape.factor, z / shape.factor]);
  }

  function placed(kind: StretchKind, index: number, stretch: Section, usual: number[]): PlacedStretch {
    const [from, to] = [stretch.from, stretch.to].map(metresOf);
    const length = to - from >= shape.length ? shape.length : wrap(to - from, shape.length);
    return { kind, index, from, length, sides: stretch.side ? SIDES[stretch.side] : usual };
  }

  return [
    ...sections.map((section, index) => placed('sections', index, section, SIDES.both)),
    ...(typeof pitLane === 'object' ? [placed('pitLane', 0, pitLane, [])] : []),
  ].filter(({ length }) => !Number.isNaN(length));
}

/** The nearest place to one of the `old` road, between the same points of the `moved` one or their neighbours. */
function nearestOnSamePart(old: PlanShape, moved: PlanShape, place: Vec2): Vec2 {
  const { length, pointMetres, isOpen } = moved;
  const count = pointMetres.length;
  // A point that has been added or removed renumbers those after it.
  const [next, added] = [insertionIndex(old, place), count - old.pointMetres.length];
  const [first, last] = [next - 2 + Math.min(0, added), next + 1 + Math.max(0, added)];
  const [from, to] = [first, last].map(
    (point) => pointMetres[isOpen ? clamp(point, 0, count - 1) : wrap(point, count)],
  );
  const isOnPart = (metres: number) =>
    isOpen
      ? metres >= from && metres <= to
      : last - first >= count || wrap(metres - from, length) <= wrap(to - from, length);
  return placeAlong(moved, metresAlong(moved, place, isOnPart));
}

/** Where the build will put the start line, which is at hand long before the build is. */
function startOf(project: TrackProject, shape: PlanShape): number {
  const { points = [], start = 'auto', reverse = false } = project;
  if (shape.isOpen) return 0;
  if (Array.isArray(start)) return metresAlong(shape, start);
  const loop = unlessRefused(() => designedLoop(points, project, silent));
  if (!loop) return 0;
  const [x, , z] =
    loop.points[startIndex(loop.points, findNeighbours(loop.points), { start, reverse }, silent)];
  return metresAlong(shape, [x / loop.factor, z / loop.factor]);
}

/** A start line that was placed stays on its own part of the road, though another may now be nearer to its place. */
export function startFollowingRoad(before: TrackProject, after: TrackProject): Vec2 | undefined {
  const { start } = before;
  if (!Array.isArray(start) || String(start) !== String(after.start)) return undefined;
  const [old, moved] = [planShape(before), planShape(after)];
  if (old.curve.length === 0 || moved.curve.length === 0) return undefined;
  const [x, z] = nearestOnSamePart(old, moved, start);
  const nearest = placeAlong(moved, metresAlong(moved, start));
  return distanceBetween([x, z], nearest) > LEAST_MOVE_METRES ? [tenths(x), tenths(z)] : undefined;
}

/**
 * The ends that an edit of the road would displace, with places that keep them on their own part of it. Those in metres
 * would slide, so they become places. A named end needs one only if its point has gone.
 */
export function endsFollowingRoad(
  before: TrackProject,
  after: TrackProject,
): { path: JSONPath; place: Vec2 }[] {
  const [old, moved] = [planShape(before), planShape(after)];
  if (moved.curve.length === 0) return [];
  const stretches = [...(before.sections ?? []), before.pitLane].filter((each) => typeof each === 'object');
  const hasMetres = stretches.some(({ from, to }) => typeof from === 'number' || typeof to === 'number');
  const start = hasMetres ? startOf(before, old) : 0;
  const isNamed = (name: string) => after.points?.some((point) => sameName(point.name ?? '', name));

  return placedStretches(before, old, start).flatMap(({ kind, index, from, length }) => {
    const path = kind === 'sections' ? [kind, index] : [kind];
    const stretch = kind === 'sections' ? before.sections?.[index] : before.pitLane;
    // The two ends of a whole lap are one place.
    if (typeof stretch !== 'object' || length === old.length) return [];
    return (['from', 'to'] as const).flatMap((end) => {
      const [given, was] = [stretch[end], placeAlong(old, end === 'from' ? from : from + length)];
      const place = projectPlace(moved, after, nearestOnSamePart(old, moved, was));
      const isNeeded = Array.isArray(given)
        ? distanceBetween(place, projectPlace(old, before, was)) > LEAST_MOVE_METRES
        : typeof given === 'number' || !isNamed(given);
      return isNeeded ? [{ path: [...path, end], place }] : [];
    });
  });
}
