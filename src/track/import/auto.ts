// Sorts the faces of a mesh that is everything at once, such as a road tile, by slope and height.
import { Surface } from '../../engine/surfaces.ts';
import {
  centroidOf,
  cornersOf,
  edgeEnd,
  DisjointSets,
  twinEdges,
  weld,
} from '../../geometry/triangle-soup.ts';
import { between, distance, moved } from '../../geometry/vector.ts';
import { type Face, FaceIndex, covers, heightOn, outwardOf } from './faces.ts';
import { canCarry } from './ground/repair-ground.ts';
import { type Panel, panelOf } from './solids/panels.ts';

/** About 37 degrees. */
const GENTLE = 0.8;
/** Level areas narrower than this are the tops of things. */
const NARROWEST_FLOOR = 3.5;
const HIGHEST_KERB = 0.6;
/** What starts higher than this above the floor is out of a car's reach. */
const CAR_HEIGHT = 1.3;
const FLOOR_REACH = 3;

/** The gentle faces that belong to broad areas. */
function floorsAmong(faces: readonly Face[]): Set<Face> {
  const gentle = faces.filter((face) => Math.abs(face.normal[1]) >= GENTLE && canCarry(face));
  const corners = cornersOf(gentle.map((face) => face.corners));
  const areas = new DisjointSets(gentle.length);
  const borders = new Float64Array(gentle.length);
  const index = new FaceIndex(gentle);
  twinEdges(weld(corners)).forEach((twin, edge) => {
    const own = Math.floor(edge / 3);
    const beside = twin >= 0 ? Math.floor(twin / 3) : faceBeside(index, own, edge % 3);
    if (beside === undefined) borders[own] += distance(corners[edge], corners[edgeEnd(edge)]);
    else areas.join(own, beside);
  });
  const isBroad = (members: number[]) => {
    const area = members.reduce((sum, member) => sum + gentle[member].area, 0);
    return 2 * area >= NARROWEST_FLOOR * members.reduce((sum, member) => sum + borders[member], 0);
  };
  return new Set(
    areas
      .groups()
      .filter(isBroad)
      .flat()
      .map((member) => gentle[member]),
  );
}

/** A face that carries on from an edge at the same level without sharing it, as at a T-junction. */
function faceBeside(index: FaceIndex, own: number, edge: number): number | undefined {
  const face = index.items[own];
  const [x, , z] = moved(
    between(face.corners[edge], face.corners[(edge + 1) % 3], 0.5),
    outwardOf(face, edge),
    0.05,
  );
  return index.indicesIn([x, z, x, z]).find((other) => {
    const near = index.items[other];
    return covers(near, x, z, 0) && Math.abs(heightOn(near, x, z) - heightOn(face, x, z)) < 0.03;
  });
}

/** The height of the floor on or by which a face stands. */
function floorUnder(floors: FaceIndex, face: Face): number | undefined {
  const [x, y, z] = centroidOf(face.corners);
  const levels = (margin: number) =>
    floors
      .near(x, z, margin)
      .filter((floor) => covers(floor, x, z, margin))
      .map((floor) => heightOn(floor, x, z))
      .filter((height) => height <= y + 0.01)
      .sort((a, b) => b - a);
  return levels(0.01).at(0) ?? levels(FLOOR_REACH).at(0);
}

/** The ground and the walls among faces whose surface is a first guess. The rest are only scenery. */
export function splitAuto(
  faces: readonly Face[],
  otherGround: readonly Face[],
): { ground: Face[]; panels: Panel[] } {
  const floors = floorsAmong(faces);
  const index = new FaceIndex([...floors, ...otherGround.filter(canCarry)]);
  const ground = [...floors];
  const panels: Panel[] = [];
  for (const face of faces) {
    if (floors.has(face)) continue;
    const [x, , z] = centroidOf(face.corners);
    const floor = floorUnder(index, face);
    const heights = face.corners.map(([, y]) => y - (floor ?? NaN));
    const [low, high] = [Math.min(...heights), Math.max(...heights)];
    const upward = face.normal[1];
    if (high <= HIGHEST_KERB) {
      const isRaisedRoad = face.surface === Surface.road && high > 0.08;
      if (upward > 0.3) ground.push(isRaisedRoad ? { ...face, surface: Surface.kerb } : face);
    } else if (upward > 0.5 && !index.topAt(x, z)) {
      // With nothing under it, it is a bank.
      ground.push({ ...face, surface: Surface.grass });
    } else if (low < CAR_HEIGHT) {
      const panel = panelOf(face.corners, face.owner);
      if (panel) panels.push(panel);
    }
  }
  return { ground, panels };
}
