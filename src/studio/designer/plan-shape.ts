// The geometry of the plan. Places are the project's own: metres east and north, before any resizing.
import { maxBy } from '../../base/collections.ts';
import { unlessRefused } from '../../base/refusal.ts';
import {
  blend,
  column,
  fairedLoop,
  loopDistances,
  loopHeadings,
  loopLength,
  planDirection,
  planDistance,
  resampledLoop,
  simplifiedPath,
  withColumn,
} from '../../geometry/polyline.ts';
import { clamp, smoothStep, tenths, wrap } from '../../geometry/scalar.ts';
import { withGapsFilled } from '../../geometry/series.ts';
import { curveThrough } from '../../geometry/spline.ts';
import { type Vec2, planLength } from '../../geometry/vector.ts';
import { Column, type OutlinePoint, type Points, outlinePoint } from '../../track/centreline/drawing.ts';
import { styles } from '../../track/outline/styles.ts';
import { withLoneHeightAsHill, withLoneHeightAsPass } from '../../track/project/lone-height.ts';
import { isStage } from '../../track/project/loops.ts';
import { resizedPlace } from '../../track/project/places.ts';
import type { ProjectPoint, TrackProject } from '../../track/project/schema.ts';
import { curveAlong, endsOfPart, withValuesFilled } from '../../track/stage/open-road.ts';

export interface PlanShape {
  /** The middle of the road. */
  curve: OutlinePoint[];
  headings: Vec2[];
  /** From the first point to each place of the curve. */
  distances: number[];
  length: number;
  /** How far along the curve each of the project's points is, and how high. */
  pointMetres: number[];
  pointHeights: number[];
  /** A stage, which does not come back to its first point. */
  isOpen: boolean;
  /** What the build multiplies places by, to make the road as long as the project asks. */
  factor: number;
  /** How far along the curve the `part` of a stage begins. */
  partFrom: number;
}

const CURVE_POINTS = 600;
/** A pull is felt along this many times its own length of road, each way. */
const PULL_REACH = 3;
/** How far past its end a stage grows by a new point. */
const STAGE_STEP_METRES = 50;

const NO_ROAD = {
  curve: [],
  headings: [],
  distances: [],
  length: 0,
  pointMetres: [],
  pointHeights: [],
  factor: 1,
  partFrom: 0,
};

function controlsOf(project: Partial<TrackProject>, isOpen: boolean): Points {
  const { points = [], style = 'circuit', width = styles[style].widthMetres } = project;
  const heights = isOpen ? withLoneHeightAsPass(points) : withLoneHeightAsHill(points);
  const unknown = heights.some((height) => height !== undefined) ? NaN : 0;
  const all = points.map((point, i) =>
    outlinePoint(point.x, point.z, heights[i] ?? unknown, point.width ?? width, 0),
  );
  if (isOpen) return withValuesFilled(all);
  return withColumn(all, Column.height, withGapsFilled(column(all, Column.height), loopDistances(all)));
}

/** The builder's own curve, before it eases any kinks. */
export function planShape(project: Partial<TrackProject>): PlanShape {
  const { points = [], part, length: wanted } = project;
  const isOpen = points.length > 0 && isStage(project);
  const all = points.length > 0 ? controlsOf(project, isOpen) : [];
  const road = all.filter(
    (point, i) => (isOpen && i === all.length - 1) || planDistance(point, all[(i + 1) % all.length]) > 0,
  );
  if (road.length < (isOpen ? 2 : 3)) return { ...NO_ROAD, isOpen };
  const curve = isOpen ? curveAlong(road) : curveThrough(road, loopLength(road) / CURVE_POINTS);
  const [distances, headings, last] = [loopDistances(curve), loopHeadings(curve), curve.length - 1];
  if (isOpen)
    [headings[0], headings[last]] = [
      planDirection(curve[0], curve[1]),
      planDirection(curve[last - 1], curve[last]),
    ];
  const length = distances[isOpen ? last : last + 1];
  // The curve passes through each point in turn.
  let station = 0;
  const pointMetres = all.map((point) => {
    while (station <= last && planDistance(point, curve[station]) > 0) station++;
    return distances[station];
  });
  const pointHeights = column(all, Column.height);
  const factor = wanted ? wanted / length : 1;
  const [partFrom = 0] = (isOpen && part && unlessRefused(() => endsOfPart(part, length * factor))) || [];
  const shape = { curve, headings, distances, length, pointMetres, pointHeights, isOpen, factor };
  return { ...shape, partFrom: partFrom / factor };
}

const onRoad = ({ isOpen, length }: PlanShape, metres: number) =>
  isOpen ? clamp(metres, 0, length) : wrap(metres, length);

/** How far from the first point the road is nearest to a place, among the distances that `isAllowed`. */
export function metresAlong(shape: PlanShape, [x, z]: Vec2, isAllowed?: (metres: number) => boolean): number {
  const stations = [...shape.curve.keys()].filter((station) => isAllowed?.(shape.distances[station]) ?? true);
  const i = maxBy(stations, (station) => -planDistance(shape.curve[station], [x, 0, z]));
  const [[roadX, , roadZ], [east, north]] = [shape.curve[i], shape.headings[i]];
  return onRoad(shape, shape.distances[i] + (x - roadX) * east + (z - roadZ) * north);
}

/** The middle of the road or, for a `side` of -1 or 1, a place `beyond` its left or right edge. */
export function placeAlong(shape: PlanShape, metres: number, side = 0, beyond = 0): Vec2 {
  const { curve, headings, distances, factor } = shape;
  const along = onRoad(shape, metres);
  const i = Math.min(
    curve.length - 1,
    distances.findLastIndex((distance) => distance <= along),
  );
  const share = (along - distances[i]) / (distances[i + 1] - distances[i]) || 0;
  const [x, , z, width] = blend(curve[i], curve[(i + 1) % curve.length], share);
  const out = side * (width / 2 / factor + beyond);
  return [x + out * headings[i][1], z - out * headings[i][0]];
}

/** Turns places between the lap that the project's props and sections were measured on, and the lap as built. */
export function measuredPlaces(
  { curve, length, factor }: PlanShape,
  { measuredOn }: Pick<TrackProject, 'measuredOn'>,
) {
  const measured = measuredOn && curve.length > 0 ? measuredOn / length : 1;
  const resized = (from: number, to: number) => (place: Vec2) =>
    resizedPlace(place, { loop: curve.map(([x, , z]) => [x * to, 0, z * to]), ratio: to / from });
  return {
    toBuilt: resized(measured, factor),
    fromBuilt: resized(factor, measured),
    ratio: factor / measured,
  };
}

/**
 * The `measuredOn` that leaves props and sections in their places on the plan, after an edit that has changed the length
 * of its curve. The old one would stretch them all about the origin.
 */
export function measuredOnAfter(before: TrackProject, after: TrackProject): number | undefined {
  if (!after.measuredOn) return undefined;
  const growth = planShape(after).length / planShape(before).length;
  return growth === 1 || growth === 0 || !Number.isFinite(growth)
    ? after.measuredOn
    : Number((after.measuredOn * growth).toFixed(2));
}

/** A place on the plan, as the project's props and sections give it. */
export function projectPlace(shape: PlanShape, project: TrackProject, [x, z]: Vec2): Vec2 {
  const [east, north] = measuredPlaces(shape, project).fromBuilt([x * shape.factor, z * shape.factor]);
  return [tenths(east), tenths(north)];
}

/** The left edge of the road for `side` -1, and the right for 1. */
export function edgeOf({ curve, headings, factor }: PlanShape, side: number): Vec2[] {
  return curve.map(([x, , z, width], i) => {
    const out = (side * width) / 2 / factor;
    return [x + out * headings[i][1], z - out * headings[i][0]];
  });
}

/** The index that a new point at this place of the road should get. */
export function insertionIndex(shape: PlanShape, place: Vec2): number {
  const metres = metresAlong(shape, place);
  return 1 + shape.pointMetres.findLastIndex((each) => each <= metres);
}

/** A new point between two others, which leaves the road's width and bank there as they were. */
export function pointBetween(before: ProjectPoint, after: ProjectPoint, [x, z]: Vec2): ProjectPoint {
  const mean = (field: 'width' | 'bank') =>
    before[field] === undefined || after[field] === undefined
      ? undefined
      : tenths((before[field] + after[field]) / 2);
  return { x: tenths(x), z: tenths(z), width: mean('width'), bank: mean('bank') };
}

/** The place on the road halfway from a point to the next, or straight on from the end of a stage. */
export function placeAfter(shape: PlanShape, index: number): Vec2 {
  const { pointMetres, length, isOpen, headings } = shape;
  const [x, z] = placeAlong(shape, (pointMetres[index] + (pointMetres.at(index + 1) ?? length)) / 2);
  if (!isOpen || index + 1 < pointMetres.length) return [x, z];
  const [east, north] = headings[headings.length - 1];
  return [x + STAGE_STEP_METRES * east, z + STAGE_STEP_METRES * north];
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

/** Control points for a road drawn by hand, without the shake of the hand. */
export function pointsAlong(stroke: readonly Vec2[], metresPerPixel: number, isOpen = false): ProjectPoint[] {
  const path = stroke.map(([x, z]) => [x, 0, z]);
  // An open road is smoothed as the loop that goes there and back.
  const loop = isOpen ? [...path, ...path.slice(1, -1).reverse()] : path;
  const smooth = fairedLoop(resampledLoop(loop, 4 * metresPerPixel), 4);
  const line = isOpen ? smooth.slice(0, 1 + (smooth.length >> 1)) : [...smooth, smooth[0]];
  const kept = simplifiedPath(line, 4 * metresPerPixel, 120 * metresPerPixel);
  return (isOpen ? kept : kept.slice(0, -1)).map(([x, , z]) => ({ x: Math.round(x), z: Math.round(z) }));
}
