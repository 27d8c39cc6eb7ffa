// The game races only on loops, so a stage gets a road from its finish back to its grid, well away from it.
import { advice, option } from '../../base/advice.ts';
import { PaddockError } from '../../base/error.ts';
import { GRID_ZONE, gridSlotMetres } from '../../engine/grid.ts';
import { gameLimits } from '../../engine/limits.ts';
import { indexPoints } from '../../geometry/point-index.ts';
import {
  column,
  loopDistances,
  loopHeadings,
  pathLength,
  planDirection,
  planDistance,
  resampledPath,
} from '../../geometry/polyline.ts';
import { clamp, mix, smoothStep } from '../../geometry/scalar.ts';
import { blurred, eroded, rangeOf } from '../../geometry/series.ts';
import {
  Column,
  type OutlinePoint,
  type Points,
  movedRight,
  outlinePoint,
  withHeights,
} from '../centreline/drawing.ts';
import { RouteGrid } from './route-grid.ts';

const STEP_METRES = 6;
/** Of the road before the start and after the finish: enough for a full grid, or else for the usual eight cars. */
const LEAD_METRES = [GRID_ZONE.lengthMetres + 70, gridSlotMetres(7) + 60];
const LEAD_RADII_METRES = [Infinity, 600, -600, 250, -250, 120, -120, 60, -60];
/** The side of the stage that both leads bend to, or 0 for either. Where its ends face each other, it may lie between leads that differ. */
const LEAD_SIDES = [0, 1, -1];
const MOST_LEAD_TURN = 2;
/** How far from the stage the return road keeps: on level land, and where it has to wind down a mountain. */
const CLEARANCE_METRES = { least: 130, most: 330 };
const CLOSEST_METRES = 18;
const EASY_GRADE = 0.11;
const WINDING_METRES = 420;
const WIDEST_METRES = 2 * (gameLimits.worldMetres - 170);

function arcFrom(road: Points, radius: number, metres: number): OutlinePoint[] {
  const end = road[road.length - 1];
  const heading = planDirection(road[Math.max(0, road.length - 3)], end);
  let [x, , z] = end;
  return Array.from({ length: Math.round(metres / STEP_METRES) }, (_, k) => {
    const bearing =
      Math.atan2(...heading) + clamp((k * STEP_METRES) / radius, -MOST_LEAD_TURN, MOST_LEAD_TURN);
    x += STEP_METRES * Math.sin(bearing);
    z += STEP_METRES * Math.cos(bearing);
    return outlinePoint(x, z, end[Column.height]);
  });
}

/** The straightest level road on from the end of `road` that leaves room for a slope down or up to each of `others`. */
function leadFrom(road: Points, others: Points, side: number): OutlinePoint[] | undefined {
  const index = indexPoints(others);
  const isClear = (point: OutlinePoint, k: number) => {
    const most = 0.7 * STEP_METRES * k;
    return index.around(point, Math.min(most, 150)).every((i) => {
      const rise = Math.abs(others[i][Column.height] - point[Column.height]) || 0;
      return planDistance(others[i], point) >= Math.min(most, 45 + rise);
    });
  };
  const radii = LEAD_RADII_METRES.filter((radius) => side / radius >= 0);
  return LEAD_METRES.flatMap((metres) => radii.map((radius) => arcFrom(road, radius, metres))).find((lead) =>
    lead.every(isClear),
  );
}

/** The road, ended as little earlier as leaves room for a lead. */
function withLead(road: Points, others: Points, side: number): { kept: Points; lead: Points } | undefined {
  for (let count = road.length; count > 0.7 * road.length && count > road.length - 200; count -= 3) {
    const kept = road.slice(0, count);
    const lead = leadFrom(kept, [...kept, ...others], side);
    if (lead) return { kept, lead };
  }
  return undefined;
}

/** Smoothed over `metres`, except near its ends. */
function smoothMiddle(path: Points, metres: number, keptMetres: number): OutlinePoint[] {
  const [east, north] = [Column.x, Column.z].map((axis) => blurred(column(path, axis), metres / STEP_METRES));
  return path.map(([x, , z], i) => {
    const share = smoothStep(keptMetres, keptMetres + 60, STEP_METRES * Math.min(i, path.length - 1 - i));
    return outlinePoint(mix(x, east[i], share), mix(z, north[i], share));
  });
}

/** Swings from side to side, as far as the stage and the edge of the world allow, until it is `metres` long. */
function addMeanders(path: Points, stage: Points, metres: number): Points {
  if (pathLength(path) >= metres) return path;
  const index = indexPoints(stage);
  const spare =
    (WIDEST_METRES - Math.max(...[0, 2].map((axis) => rangeOf(column([...stage, ...path], axis))))) / 2;
  const rooms = path.map((point, i) => {
    const fromEnd = STEP_METRES * Math.min(i, path.length - 1 - i) - LEAD_METRES[0];
    return clamp(Math.min(0.55 * planDistance(point, stage[index.nearest(point) ?? 0]), fromEnd), 0, spare);
  });
  const reaches = blurred(eroded(rooms, 20), 10);
  const headings = loopHeadings(smoothMiddle(path, 120, LEAD_METRES[0]));
  let winding = path;
  for (let share = 0.2; share < 1.01 && pathLength(winding) < metres; share += 0.2) {
    winding = path.map((point, i) => {
      const right = share * reaches[i] * Math.sin((2 * Math.PI * i * STEP_METRES) / WINDING_METRES);
      return movedRight(point, headings[i], right);
    });
  }
  return winding;
}

/** Level by the grid and the finish, and of one grade between. */
function withEvenGrade(path: Points, from: number, to: number): OutlinePoint[] {
  const distances = loopDistances(path);
  const length = distances[path.length - 1];
  const level = Math.min(LEAD_METRES[1], length / 4);
  return withHeights(path, (_, i) =>
    mix(from, to, clamp((distances[i] - level) / (length - 2 * level), 0, 1)),
  );
}

export interface ClosedStage {
  /** Metres taken off the start and the finish of the road, to make room. */
  trimmed: [number, number];
  /** From just after the finish to just before the start. */
  back: Points;
}

function closedOn(road: Points, side: number): ClosedStage | undefined {
  const even = resampledPath(road, STEP_METRES);
  const after = withLead(even, [], side);
  const before = after && withLead(after.kept.toReversed(), after.lead, -side);
  if (!after || !before) return undefined;
  const stage = before.kept.toReversed();
  const [start, finish] = [stage[0], stage[stage.length - 1]];
  const wanted =
    2 * LEAD_METRES[1] + (Math.abs(finish[Column.height] - start[Column.height]) || 0) / EASY_GRADE;
  const isSteep = wanted > planDistance(start, finish) + 2 * LEAD_METRES[0];
  const clearance = isSteep ? CLEARANCE_METRES.most : CLEARANCE_METRES.least;

  const grid = new RouteGrid([...before.lead, ...stage, ...after.lead], 1.3 * clearance, WIDEST_METRES);
  const tipSteps = Math.ceil(Math.max(45, 3 * grid.squareMetres) / STEP_METRES);
  const avoided = [...stage, ...[after, before].flatMap(({ lead }) => lead.slice(0, -tipSteps))];
  const [from, to] = [after, before].map(({ lead }) => lead[lead.length - 1]);
  const route = grid.route(from, to, avoided, clearance);
  if (!route) return undefined;

  const rough = [
    finish,
    ...after.lead,
    ...route.map(([x, z]) => outlinePoint(x, z)),
    ...before.lead.toReversed(),
    start,
  ];
  const smooth = smoothMiddle(resampledPath(rough, STEP_METRES), clamp(grid.squareMetres, 30, 40), 110);
  const path = resampledPath(addMeanders(resampledPath(smooth, STEP_METRES), stage, wanted), STEP_METRES);
  const index = indexPoints(stage);
  if (path.slice(8, -8).some((point) => index.nearest(point, CLOSEST_METRES) !== undefined)) return undefined;
  const step = pathLength(road) / (even.length - 1);
  return {
    trimmed: [step * (after.kept.length - stage.length), step * (even.length - after.kept.length)],
    back: withEvenGrade(path, finish[Column.height], start[Column.height]).slice(1, -1),
  };
}

export function returnRoad(road: Points): ClosedStage {
  for (const side of LEAD_SIDES) {
    const closed = closedOn(road, side);
    if (closed) return closed;
  }
  throw new PaddockError(
    'An end of the stage is shut in by the rest of it, so no return road can reach it.',
    {
      code: 'stage/no-way-back',
      remedy: advice`Begin or end it in the open, with ${option('part')} or by moving its points.`,
    },
  );
}
