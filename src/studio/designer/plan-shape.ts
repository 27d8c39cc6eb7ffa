// The geometry of the plan. Places are the project's own: metres east and north, before any resizing.
import {
  fairedLoop,
  loopDistances,
  loopHeadings,
  loopLength,
  nearestIndex,
  planDistance,
  resampledLoop,
  simplifiedPath,
} from '../../geometry/polyline.ts';
import { smoothStep, tenths } from '../../geometry/scalar.ts';
import { curveThrough } from '../../geometry/spline.ts';
import { type Vec2, planLength } from '../../geometry/vector.ts';
import { styles } from '../../track/outline/styles.ts';
import { resizedPlace } from '../../track/project/places.ts';
import type { ProjectPoint, TrackProject } from '../../track/project/schema.ts';

type RoadPoint = readonly [x: number, y: number, z: number, width: number];

export interface PlanShape {
  /** The middle of the road. */
  curve: RoadPoint[];
  headings: Vec2[];
  /** What the build multiplies places by, to make the lap as long as the project asks. */
  factor: number;
}

const CURVE_POINTS = 600;
/** A pull is felt along this many times its own length of road, each way. */
const PULL_REACH = 3;

/** The builder's own curve, before it eases any kinks. */
export function planShape({
  points = [],
  style = 'circuit',
  width = styles[style].widthMetres,
  length,
}: Partial<TrackProject>): PlanShape {
  const all = points.map((point): RoadPoint => [point.x, 0, point.z, point.width ?? width]);
  const lap = all.filter((point, i) => planDistance(point, all[(i + 1) % all.length]) > 0);
  if (lap.length < 3) return { curve: [], headings: [], factor: 1 };
  const curve = curveThrough(lap, loopLength(lap) / CURVE_POINTS);
  return { curve, headings: loopHeadings(curve), factor: length ? length / loopLength(curve) : 1 };
}

/** Turns places between the lap that the project's props and sections were measured on, and the lap as built. */
export function measuredPlaces(
  { curve, factor }: PlanShape,
  { measuredOn }: Pick<TrackProject, 'measuredOn'>,
) {
  const measured = measuredOn && curve.length > 0 ? measuredOn / loopLength(curve) : 1;
  const resized = (from: number, to: number) => (place: Vec2) =>
    resizedPlace(place, { loop: curve.map(([x, , z]) => [x * to, 0, z * to]), ratio: to / from });
  return {
    toBuilt: resized(measured, factor),
    fromBuilt: resized(factor, measured),
    ratio: factor / measured,
  };
}

/** The left edge of the road for `side` -1, and the right for 1. */
export function edgeOf({ curve, headings, factor }: PlanShape, side: number): Vec2[] {
  return curve.map(([x, , z, width], i) => {
    const out = (side * width) / 2 / factor;
    return [x + out * headings[i][1], z - out * headings[i][0]];
  });
}

/** The index that a new point at this place of the road should get. */
export function insertionIndex({ curve }: PlanShape, points: readonly ProjectPoint[], [x, z]: Vec2): number {
  const station = nearestIndex(curve, [x, 0, z]);
  let next = 1;
  // The curve passes through each point in turn.
  for (const [curveX, , curveZ] of curve.slice(1, station + 1)) {
    while (next < points.length && points[next].x === curveX && points[next].z === curveZ) next++;
  }
  return next;
}

/** A new point between two others, which leaves the road's width and bank there as they were. */
export function pointBetween(before: ProjectPoint, after: ProjectPoint, [x, z]: Vec2): ProjectPoint {
  const mean = (field: 'width' | 'bank') =>
    before[field] === undefined || after[field] === undefined
      ? undefined
      : tenths((before[field] + after[field]) / 2);
  return { x: tenths(x), z: tenths(z), width: mean('width'), bank: mean('bank') };
}

/** The place on the road halfway from a point to the next. */
export function placeAfter({ curve }: PlanShape, points: readonly ProjectPoint[], index: number): Vec2 {
  const stationOf = ({ x, z }: ProjectPoint) => nearestIndex(curve, [x, 0, z]);
  const end = index + 1 < points.length ? stationOf(points[index + 1]) : curve.length;
  const [x, , z] = curve[(stationOf(points[index]) + end) >> 1];
  return [x, z];
}

/**
 * With one point moved. If it `pulls`, those near it along the lap follow part of the way, which is what
 * reshapes a traced outline, whose points are close together.
 */
export function withPointMoved(
  points: readonly ProjectPoint[],
  index: number,
  [x, z]: Vec2,
  pulls = false,
): ProjectPoint[] {
  const [east, north] = [x - points[index].x, z - points[index].z];
  const reach = pulls ? PULL_REACH * planLength(east, north) : 0;
  const distances = loopDistances(points.map((point) => [point.x, 0, point.z]));
  return points.map((point, i) => {
    const apart = Math.abs(distances[i] - distances[index]);
    const nearest = Math.min(apart, distances[points.length] - apart);
    const share = i === index ? 1 : nearest < reach ? smoothStep(reach, 0, nearest) : 0;
    return share === 0
      ? point
      : { ...point, x: tenths(point.x + share * east), z: tenths(point.z + share * north) };
  });
}

/** Control points for a loop drawn by hand, without the shake of the hand. */
export function pointsAlong(stroke: readonly Vec2[], metresPerPixel: number): ProjectPoint[] {
  const path = stroke.map(([x, z]) => [x, 0, z]);
  const smooth = fairedLoop(resampledLoop(path, 4 * metresPerPixel), 4);
  const kept = simplifiedPath([...smooth, smooth[0]], 4 * metresPerPixel, 120 * metresPerPixel);
  return kept.slice(0, -1).map(([x, , z]) => ({ x: Math.round(x), z: Math.round(z) }));
}
