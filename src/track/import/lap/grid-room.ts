import { GRID_OFFSET_METRES, GRID_ZONE } from '../../../engine/grid.ts';
import { Surface } from '../../../engine/surfaces.ts';
import { dilated } from '../../../geometry/series.ts';
import { type Vec3, moved } from '../../../geometry/vector.ts';
import type { CentrePoint } from '../../track-scene.ts';
import { type Face, FaceIndex, newFace, planBoxOf } from '../faces.ts';
import { overlapInPlan } from '../ground/cutting.ts';
import { resolveOverlaps } from '../ground/overlaps.ts';
import { canCarry } from '../ground/repair-ground.ts';
import { STATION_METRES, rightAt, stationsApart } from './loop.ts';

/** With less, the outer wheels of the grid stand off the road. */
const NARROWEST_GRID = 2 * GRID_OFFSET_METRES + 1.7;

/** Strips of road on each side, wherever the lap is too narrow for the grid that the game lays out. */
export function shouldersFor(centreline: readonly CentrePoint[], ground: FaceIndex): Face[] {
  const lap = centreline.map(({ position }) => position);
  const isInZone = (station: number) =>
    (stationsApart(lap, station, 0) - 2) * STATION_METRES < GRID_ZONE.lengthMetres;
  const needs = dilated(
    centreline.map(({ width }, station) => Number(width < NARROWEST_GRID && isInZone(station))),
    1,
  );

  const section = (station: number, side: number): [Vec3, Vec3] => {
    const at = (metres: number) => moved(lap[station], rightAt(lap, station), side * metres);
    const inner = at(Math.min(centreline[station].width, NARROWEST_GRID) / 2 - 0.5);
    const outer = at(GRID_ZONE.widthMetres / 2);
    // Just under the road, so that the road itself stays on top.
    inner[1] = outer[1] = (ground.topAt(inner[0], inner[2])?.height ?? inner[1]) - 0.02;
    return side > 0 ? [inner, outer] : [outer, inner];
  };
  return lap.flatMap((_, station) => {
    if (!needs[station]) return [];
    return [-1, 1].flatMap((side) => {
      const [[a, b], [c, d]] = [section(station, side), section((station + 1) % lap.length, side)];
      return [
        newFace([a, c, d], Surface.road, 'shoulder'),
        newFace([a, d, b], Surface.road, 'shoulder'),
      ].filter(canCarry);
    });
  });
}

/** The ground with the shoulders laid in. A kerb on them keeps its shape, but counts as road. */
export function withShoulders(ground: readonly Face[], shoulders: readonly Face[]): Face[] {
  const index = new FaceIndex(shoulders);
  const isOnShoulder = (face: Face) =>
    index.indicesIn(planBoxOf(face.corners)).some((near) => overlapInPlan(face, shoulders[near]));
  const paved = ground.map((face) =>
    face.surface === Surface.kerb && isOnShoulder(face) ? { ...face, surface: Surface.road } : face,
  );
  return resolveOverlaps([...paved, ...shoulders]).filter(canCarry);
}
