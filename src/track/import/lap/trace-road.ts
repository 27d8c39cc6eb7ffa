import { planBoxOf } from '../../../geometry/plan-index.ts';
import { fairedLoop, loopLength, resampledLoop } from '../../../geometry/polyline.ts';
import { wrap } from '../../../geometry/scalar.ts';
import { stretchesOf } from '../../../geometry/series.ts';
import { type Vec3, lerp, distance } from '../../../geometry/vector.ts';
import { type Face, FaceIndex, type Layer, cornersOfFaces, isHardSurface, isRoad } from '../../faces.ts';
import { type Loop, STATION_METRES, withoutJunctions } from '../../stations.ts';
import type { Panel } from '../solids/panels.ts';
import { chooseRoute } from './route.ts';
import { RoadGrid, skeletonOf } from './skeleton.ts';

const FINEST_CELL_METRES = 0.5;
/** Paths, gutters and strips behind kerbs are too narrow to be the lap. */
export const NARROWEST_WAY_METRES = 4.5;
/** A pavement may be wider than such a path, but not than this. */
const NARROWEST_SURE_ROAD = 6;
const LARGEST_FLAW_SQUARE_METRES = 40;

/** Cuts the road where walls stand on it. A parapet over another road stops nobody down there. */
function paintWalls(grid: RoadGrid, road: FaceIndex, panels: readonly Panel[]): void {
  for (const { from, to, bottom, top } of panels) {
    const steps = Math.ceil(distance(from, to) / 2);
    for (let step = 0; step < steps; step++) {
      const middle = lerp(from, to, (step + 0.5) / steps);
      const levels = road.layersAt(middle, grid.cellMetres).filter(({ face }) => face.normal[1] > 0);
      const stops = ({ height }: Layer) => bottom < height + 1.5 && top > height + 0.3;
      const isItsTop = ({ height }: Layer) => Math.abs(height - top) < 1;
      if (levels.some(stops) && levels.every((level) => stops(level) || isItsTop(level))) {
        grid.paint([lerp(from, to, step / steps), lerp(from, to, (step + 1) / steps)], 0);
      }
    }
  }
}

/** Where paving widens the road, as at a car park, its middle swerves, so the loop cuts straight across. */
function shortcutWideAreas(loop: Loop, clearanceAt: (point: Vec3) => number, cellMetres: number): Vec3[] {
  const clearances = loop.map(clearanceAt);
  const usual = withoutJunctions(clearances);
  const isWide = clearances.map((metres, station) => metres > 1.1 * usual[station] + cellMetres);
  const tight = [...loop];
  for (const { first, count } of stretchesOf(isWide)) {
    const at = (step: number) => wrap(first - 1 + step, loop.length);
    const chord = (from: number, to: number) =>
      Array.from({ length: to - from }, (_, i) => lerp(loop[at(from)], loop[at(to)], i / (to - from)));
    const isClear = (point: Vec3) => clearanceAt(point) >= usual[first] - cellMetres;
    for (let from = 0, to = count + 1; from <= count; from = to, to = count + 1) {
      while (to > from + 1 && !chord(from, to).every(isClear)) to--;
      chord(from, to).forEach((point, i) => (tight[at(from + i)] = point));
    }
  }
  return tight;
}

function routeOver(faces: readonly Face[], panels: readonly Panel[], narrowestMetres: number) {
  if (faces.length === 0) return undefined;
  const grid = new RoadGrid(planBoxOf(cornersOfFaces(faces)), FINEST_CELL_METRES);
  for (const { corners } of faces) grid.paint(corners, 1);
  if (panels.length > 0) paintWalls(grid, new FaceIndex(faces), panels);
  // In proportion, so that a model at the wrong scale still has an infield.
  grid.fillHoles(LARGEST_FLAW_SQUARE_METRES * Math.min(1, grid.cellMetres / FINEST_CELL_METRES) ** 2);
  const clearances = grid.clearances();
  const route = chooseRoute(skeletonOf(grid, clearances, narrowestMetres));
  if (!route) return undefined;
  const clearanceAt = (point: Vec3) => grid.metresOf(clearances[grid.cellAt(point)]);
  return {
    ...route,
    points: shortcutWideAreas(resampledLoop(route.points, STATION_METRES), clearanceAt, grid.cellMetres),
  };
}

/** The length of the lap that these faces make, with room for a race all the way; 0 if they make none. */
export function lapMetresOver(faces: readonly Face[]): number {
  const route = routeOver(faces, [], NARROWEST_SURE_ROAD);
  return route ? loopLength(route.points) : 0;
}

/** Roughly the middle of the lap, at y = 0; nothing when the road makes no loop. */
export function traceRoad(faces: readonly Face[], panels: readonly Panel[]) {
  const road = faces.filter(isRoad);
  const firm = faces.filter(isHardSurface);
  // Each try forgives more: a wall across the road, a stretch of dirt, a narrow place.
  const route =
    routeOver(road, panels, NARROWEST_WAY_METRES) ??
    (panels.length > 0 ? routeOver(road, [], NARROWEST_WAY_METRES) : undefined) ??
    (firm.length > road.length ? routeOver(firm, panels, NARROWEST_WAY_METRES) : undefined) ??
    routeOver(road, [], 0);
  return route && { ...route, points: fairedLoop(resampledLoop(route.points, STATION_METRES), 2) };
}
