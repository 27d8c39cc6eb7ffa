// The game lays out its grid behind the start line, for either direction, whatever the road is like there.
import { GRID_ZONE, gridSlots } from '../../../engine/grid.ts';
import { reversedLine } from '../../../engine/line-query.ts';
import { indexPoints } from '../../../geometry/point-index.ts';
import { nearestIndex } from '../../../geometry/polyline.ts';
import { smoothStep } from '../../../geometry/scalar.ts';
import { type Vec3, dot, moved, subtract } from '../../../geometry/vector.ts';
import { centreLineOf } from '../../lines/centre-line.ts';
import type { CentrePoint } from '../../track-scene.ts';
import type { FaceIndex } from '../faces.ts';
import type { Clearing } from '../solids/clearing.ts';
import type { SolidIndex } from '../solids/solid-index.ts';
import {
  type Loop,
  PASSAGE_METRES,
  STATION_METRES,
  besideLap,
  eased,
  pathOf,
  rightAt,
  stationsApart,
} from './loop.ts';

/** A car is about three circles of this radius, so far apart. */
const CAR_RADIUS = 1.05;
const CAR_CIRCLES = [-1.3, 0, 1.3];
/** Walls move together up to this far from the middle, so that they keep their thickness. */
const SET_BACK_REACH = { full: 8, none: 14 };

export const isInGridZone = (lap: Loop, station: number): boolean =>
  (stationsApart(lap, station, 0) - 2) * STATION_METRES < GRID_ZONE.lengthMetres;

/** The ground that the cars of both grids cover. */
export function gridClearing(centreline: readonly CentrePoint[], ground: FaceIndex): Clearing {
  const lap = pathOf(centreline);
  const line = centreLineOf(centreline);
  const slots = [line, reversedLine(line)].flatMap((way) => gridSlots(way));
  const points = slots.flatMap(({ position: [x, z], heading }) => {
    const height = ground.topAt([x, 0, z])?.height ?? lap[nearestIndex(lap, [x, 0, z])][1];
    return CAR_CIRCLES.map((metres) => moved([x, height, z], [heading[0], 0, heading[1]], metres));
  });
  return { points, reach: CAR_RADIUS, opening: CAR_RADIUS };
}

/** Moves a point of a wall outward, by as much as the walls on its side stand within the grid. */
export function settingBack(lap: Loop, walls: SolidIndex): (point: Vec3) => Vec3 {
  const [left, right] = [-1, 1].map((side) => {
    const wanted = lap.map((_, station) => {
      const room = isInGridZone(lap, station) ? GRID_ZONE.widthMetres / 2 : 0;
      for (let metres = PASSAGE_METRES; metres < room; metres += 0.2) {
        if (walls.touches(besideLap(lap, station, side * metres), 0.15)) return room - metres;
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
