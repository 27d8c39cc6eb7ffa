// The game lays out its grid behind the start line, for either direction, whatever the road is like there.
import { GRID_OFFSET_METRES, GRID_ZONE, gridSlots } from '../../../engine/grid.ts';
import { reversedLine } from '../../../engine/line-query.ts';
import { Surface } from '../../../engine/surfaces.ts';
import { indexPoints } from '../../../geometry/point-index.ts';
import { nearestIndex } from '../../../geometry/polyline.ts';
import { smoothStep } from '../../../geometry/scalar.ts';
import { dilated, windowMeans } from '../../../geometry/series.ts';
import { heightOn } from '../../../geometry/triangle-soup.ts';
import { type Vec3, dot, moved, subtract } from '../../../geometry/vector.ts';
import { centreLineOf } from '../../lines/centre-line.ts';
import type { CentrePoint } from '../../track-scene.ts';
import { type Face, FaceIndex, newFace } from '../faces.ts';
import { overlapping } from '../ground/cutting.ts';
import { canCarry, oneSurfaceOf } from '../ground/repair-ground.ts';
import type { Clearing } from '../solids/place-solids.ts';
import type { SolidIndex } from '../solids/solid-index.ts';
import {
  LEAST_HALF_ROAD,
  LEAST_WIDTH,
  type Loop,
  PASSAGE_METRES,
  STATION_METRES,
  eased,
  pathOf,
  rightAt,
  stationsApart,
} from './loop.ts';

/** With less, the outer wheels of the grid stand off the road. */
const NARROWEST_GRID = 2 * GRID_OFFSET_METRES + 1.7;

const TAPER_STATIONS = 5;
const HIGHEST_EDGE = 0.15;
/** A car is about three circles of this radius, so far apart. */
const CAR_RADIUS = 1.05;
const CAR_CIRCLES = [-1.3, 0, 1.3];
/** Walls move together up to this far from the middle, so that they keep their thickness. */
const SET_BACK_REACH = { full: 8, none: 14 };

const isInZone = (lap: Loop, station: number) =>
  (stationsApart(lap, station, 0) - 2) * STATION_METRES < GRID_ZONE.lengthMetres;

/** The ground that the cars of both grids cover. */
export function gridClearing(centreline: readonly CentrePoint[], ground: FaceIndex): Clearing {
  const lap = pathOf(centreline);
  const line = centreLineOf(centreline);
  const slots = [line, reversedLine(line)].flatMap((way) => gridSlots(way));
  const points = slots.flatMap(({ position: [x, z], heading }) => {
    const height = ground.topAt(x, z)?.height ?? lap[nearestIndex(lap, [x, 0, z])][1];
    return CAR_CIRCLES.map((metres) => moved([x, height, z], [heading[0], 0, heading[1]], metres));
  });
  return { points, reach: CAR_RADIUS, opening: CAR_RADIUS };
}

/** Moves a point of a wall outward, by as much as the walls on its side stand within the grid. */
export function settingBack(centreline: readonly CentrePoint[], walls: SolidIndex): (point: Vec3) => Vec3 {
  const lap = pathOf(centreline);
  const [left, right] = [-1, 1].map((side) => {
    const wanted = lap.map((centre, station) => {
      const room = isInZone(lap, station) ? GRID_ZONE.widthMetres / 2 : 0;
      for (let metres = PASSAGE_METRES; metres < room; metres += 0.2) {
        if (walls.touches(moved(centre, rightAt(lap, station), side * metres), 0.15)) return room - metres;
      }
      return 0;
    });
    return eased(wanted, 4);
  });
  const index = indexPoints(lap);
  return (point) => {
    const station = index.nearest(point, SET_BACK_REACH.none);
    if (station === undefined) return point;
    const offset = dot(subtract(point, lap[station]), rightAt(lap, station));
    const share = 1 - smoothStep(SET_BACK_REACH.full, SET_BACK_REACH.none, Math.abs(offset));
    return moved(point, rightAt(lap, station), share * (offset < 0 ? -left[station] : right[station]));
  };
}

/** Whether the ground ends or steps within the narrowest lap that the game can use. */
function isLedge(lap: Loop, station: number, ground: FaceIndex): boolean {
  const middle = ground.topAt(lap[station][0], lap[station][2])?.face;
  if (!middle) return false;
  return [-1, 1].some((side) => {
    const [x, , z] = moved(lap[station], rightAt(lap, station), side * LEAST_HALF_ROAD);
    const edge = ground.topAt(x, z, 0.01);
    if (!edge) return true;
    const step = Math.abs(edge.height - heightOn(middle, x, z));
    return edge.face.surface !== middle.surface && step > HIGHEST_EDGE;
  });
}

/** Strips of road on each side, wherever the lap is too narrow for the grid, or for racing at all. */
export function shouldersFor(centreline: readonly CentrePoint[], ground: FaceIndex): Face[] {
  const lap = pathOf(centreline);
  const wanted = centreline.map(({ width }, station) => {
    if (width < NARROWEST_GRID && isInZone(lap, station)) return GRID_ZONE.widthMetres;
    return width <= LEAST_WIDTH && isLedge(lap, station, ground) ? LEAST_WIDTH + 0.5 : 0;
  });
  // They taper off inside the road, so that no shoulder ends in a wall.
  const widths = windowMeans(dilated(wanted, 2 * TAPER_STATIONS), TAPER_STATIONS);

  const section = (station: number, side: number): Vec3[] => {
    const width = Math.max(widths[station], 2 * PASSAGE_METRES);
    const at = (metres: number) => moved(lap[station], rightAt(lap, station), side * metres);
    // The measured width is never under `LEAST_WIDTH`, so the road may end well short of it.
    const [inner, edge] = [
      at(PASSAGE_METRES - 0.5),
      at(Math.min(centreline[station].width, width) / 2 - 0.5),
    ];
    const road = [edge, inner]
      .map(([x, , z]) => ground.topAt(x, z)?.face)
      .find((face) => face?.surface === Surface.road);
    // In the plane of the road and just under it, so that the road itself stays on top.
    const ends = [inner, at(width / 2)].map(([x, y, z]): Vec3 => [
      x,
      (road ? heightOn(road, x, z) : y) - 0.02,
      z,
    ]);
    return side > 0 ? ends : ends.reverse();
  };
  return widths.flatMap((width, station) => {
    if (width < 2 * PASSAGE_METRES) return [];
    return [-1, 1].flatMap((side) => {
      const [[a, b], [c, d]] = [station, (station + 1) % lap.length].map((end) => section(end, side));
      return [
        newFace([a, c, d], Surface.road, 'shoulder'),
        newFace([a, d, b], Surface.road, 'shoulder'),
      ].filter(canCarry);
    });
  });
}

/** The ground with more road laid in. A kerb on that keeps its shape, but counts as road. */
export function withRoadLaid(ground: readonly Face[], road: readonly Face[]): Face[] {
  const index = new FaceIndex(road);
  const paved = ground.map((face) =>
    face.surface === Surface.kerb && overlapping(index, face).length > 0
      ? { ...face, surface: Surface.road }
      : face,
  );
  return oneSurfaceOf([...paved, ...road]);
}
