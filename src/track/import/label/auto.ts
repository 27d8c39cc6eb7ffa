// Sorts the faces of a mesh that is everything at once, such as a road tile, by slope and height.
import { Surface } from '../../../engine/surfaces.ts';
import { DisjointSets } from '../../../geometry/disjoint-sets.ts';
import { planBoxOf } from '../../../geometry/plan-index.ts';
import { nextEdge } from '../../../geometry/plan-mesh.ts';
import { total } from '../../../geometry/series.ts';
import { centroidOf } from '../../../geometry/triangle-soup.ts';
import { lerp, distance, addScaled } from '../../../geometry/vector.ts';
import { twinEdges, weldPoints } from '../../../mesh/weld.ts';
import {
  type Face,
  FaceIndex,
  areaOf,
  cornersOfFaces,
  covers,
  heightAt,
  isDrivable,
  newFace,
  outwardOf,
} from '../../faces.ts';
import { facesOfParts, piecesOf } from '../../scenery/pieces.ts';
import type { Item } from '../items.ts';
import { type Panel, panelOf } from '../solids/panels.ts';
import { clipToWorld } from '../world.ts';
import { LEAST_UPWARD_BANK, NARROWEST_FLOOR, isRoof } from './land.ts';
import { isGreen } from './appearance.ts';

/** The upward part of the normal at about 37, 60 and 73 degrees. */
const LEAST_UPWARD = { floor: 0.8, bank: LEAST_UPWARD_BANK, kerb: 0.3 };
const KERB_HEIGHT = { least: 0.08, most: 0.6 };
/** What starts higher than this above the floor is out of a car's reach. */
const CAR_HEIGHT = 1.3;
const FLOOR_REACH = 3;

const autoFacesOf = ({ object, parts }: Item): Face[] =>
  facesOfParts(parts).flatMap((face) => {
    const surface = isGreen(face) ? Surface.grass : Surface.road;
    return clipToWorld(face.corners).map((corners) => newFace(corners, surface, object.name));
  });

/** A face that carries on from an edge at the same level without sharing it, as at a T-junction. */
function faceBeside(index: FaceIndex, face: Face, edge: number): number | undefined {
  const middle = lerp(face.corners[edge], face.corners[(edge + 1) % 3], 0.5);
  const beyond = addScaled(middle, outwardOf(face, edge), 0.05);
  return index.indicesIn(planBoxOf([beyond])).find((other) => {
    const near = index.items[other];
    return covers(near, beyond) && Math.abs(heightAt(near, beyond) - heightAt(face, beyond)) < 0.03;
  });
}

/** The unbroken areas of gentle slope that are broad enough to drive on. */
function broadAreas<F extends Face>(faces: readonly F[]): F[][] {
  const gentle = faces.filter((face) => Math.abs(face.normal[1]) >= LEAST_UPWARD.floor && isDrivable(face));
  const corners = cornersOfFaces(gentle);
  const areas = new DisjointSets(gentle.length);
  const borders = new Float64Array(gentle.length);
  const index = new FaceIndex(gentle);
  twinEdges(weldPoints(corners)).forEach((twin, edge) => {
    const own = Math.floor(edge / 3);
    const beside = twin >= 0 ? Math.floor(twin / 3) : faceBeside(index, gentle[own], edge % 3);
    if (beside === undefined) borders[own] += distance(corners[edge], corners[nextEdge(edge)]);
    else areas.join(own, beside);
  });
  return areas.groups().flatMap((members) => {
    const area = members.map((member) => gentle[member]);
    const border = total(members.map((member) => borders[member]));
    return 2 * areaOf(area) >= NARROWEST_FLOOR * border ? [area] : [];
  });
}

function floorsAmong<F extends Face>(faces: readonly F[], otherGround: readonly Face[]): F[] {
  const areas = broadAreas(faces);
  const index = new FaceIndex([...areas.flat(), ...otherGround]);
  return areas.filter((area) => !isRoof(area, index)).flat();
}

/** The slopes that rise or fall from a floor with no wall between. */
function banksBeside(floors: ReadonlySet<Face>, faces: readonly Face[]): Set<Face> {
  const slopes = faces.filter((face) => floors.has(face) || face.normal[1] > LEAST_UPWARD.bank);
  return new Set(
    piecesOf(slopes)
      .filter((piece) => piece.some((face) => floors.has(face)))
      .flat(),
  );
}

/** The height of the floor on or by which a face stands, or NaN. */
function floorUnder(floors: FaceIndex, face: Face): number {
  const middle = centroidOf(face.corners);
  const within = (margin: number) =>
    floors.layersAt(middle, margin).find(({ height }) => height <= middle[1] + 0.01);
  return (within(0.01) ?? within(FLOOR_REACH))?.height ?? NaN;
}

/** Those of the faces that carry a car, and those that stand in its way. The rest are only scenery. */
export function sortedBySlope<F extends Face>(
  faces: readonly F[],
  otherGround: readonly Face[],
): { ground: F[]; walls: F[] } {
  const others = otherGround.filter(isDrivable);
  const ground = floorsAmong(faces, others);
  const floors = new Set(ground);
  const banks = banksBeside(floors, faces);
  const index = new FaceIndex([...ground, ...others]);
  const walls: F[] = [];
  for (const face of faces.filter((each) => !floors.has(each))) {
    const floor = floorUnder(index, face);
    const heights = face.corners.map(([, y]) => y - floor);
    const [low, high] = [Math.min(...heights), Math.max(...heights)];
    if (high <= KERB_HEIGHT.most) {
      const isKerb = face.surface === Surface.road && high > KERB_HEIGHT.least;
      if (face.normal[1] > LEAST_UPWARD.kerb) ground.push(isKerb ? { ...face, surface: Surface.kerb } : face);
    } else if (banks.has(face)) ground.push({ ...face, surface: Surface.grass });
    else if (low < CAR_HEIGHT) walls.push(face);
  }
  return { ground, walls };
}

/** The ground and the walls of items marked `auto`. */
export function splitAuto(
  items: readonly Item[],
  otherGround: readonly Face[],
): { ground: Face[]; panels: Panel[] } {
  if (items.length === 0) return { ground: [], panels: [] };
  const { ground, walls } = sortedBySlope(items.flatMap(autoFacesOf), otherGround);
  return { ground, panels: walls.flatMap(({ corners, owner }) => panelOf(corners, owner) ?? []) };
}
