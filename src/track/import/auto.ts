// Sorts the faces of a mesh that is everything at once, such as a road tile, by slope and height.
import { Surface } from '../../engine/surfaces.ts';
import { DisjointSets } from '../../geometry/disjoint-sets.ts';
import { nextEdge } from '../../geometry/plan-mesh.ts';
import { total } from '../../geometry/series.ts';
import { centroidOf, cornersOf, heightOn, islandsOf, twinEdges, weld } from '../../geometry/triangle-soup.ts';
import { between, distance, moved } from '../../geometry/vector.ts';
import { type Face, FaceIndex, covers, outwardOf } from './faces.ts';
import { HEADROOM } from './ground/bridges.ts';
import { canCarry } from './ground/repair-ground.ts';
import { type Panel, panelOf } from './solids/panels.ts';

/** The upward part of the normal at about 37, 60 and 73 degrees. */
const LEAST_UPWARD = { floor: 0.8, bank: 0.5, kerb: 0.3 };
/** Level areas narrower than this are the tops of things. */
const NARROWEST_FLOOR = 3.5;
/** A level area over another is a roof, unless it is larger than this. */
const LARGEST_ROOF_SQUARE_METRES = 2000;
const KERB_HEIGHT = { least: 0.08, most: 0.6 };
/** What starts higher than this above the floor is out of a car's reach. */
const CAR_HEIGHT = 1.3;
const FLOOR_REACH = 3;

const areaOf = (faces: readonly Face[]) => total(faces.map(({ area }) => area));

/** A face that carries on from an edge at the same level without sharing it, as at a T-junction. */
function faceBeside(index: FaceIndex, face: Face, edge: number): number | undefined {
  const middle = between(face.corners[edge], face.corners[(edge + 1) % 3], 0.5);
  const [x, , z] = moved(middle, outwardOf(face, edge), 0.05);
  return index.indicesIn([x, z, x, z]).find((other) => {
    const near = index.items[other];
    return covers(near, x, z, 0) && Math.abs(heightOn(near, x, z) - heightOn(face, x, z)) < 0.03;
  });
}

/** The unbroken areas of gentle slope that are broad enough to drive on. */
function broadAreas(faces: readonly Face[]): Face[][] {
  const gentle = faces.filter((face) => Math.abs(face.normal[1]) >= LEAST_UPWARD.floor && canCarry(face));
  const corners = cornersOf(gentle.map((face) => face.corners));
  const areas = new DisjointSets(gentle.length);
  const borders = new Float64Array(gentle.length);
  const index = new FaceIndex(gentle);
  twinEdges(weld(corners)).forEach((twin, edge) => {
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

function floorsAmong(faces: readonly Face[], otherGround: readonly Face[]): Face[] {
  const areas = broadAreas(faces);
  const index = new FaceIndex(areas.flat().concat(otherGround));
  const isAloft = (face: Face) => {
    const [x, y, z] = centroidOf(face.corners);
    return index.layersAt(x, z).some((layer) => layer.height < y - HEADROOM && layer.face.normal[1] > 0);
  };
  const isRoof = (area: Face[]) =>
    areaOf(area) < LARGEST_ROOF_SQUARE_METRES && areaOf(area.filter(isAloft)) > areaOf(area) / 3;
  return areas.filter((area) => !isRoof(area)).flat();
}

/** The slopes that rise or fall from a floor with no wall between. */
function banksBeside(floors: ReadonlySet<Face>, faces: readonly Face[]): Set<Face> {
  const slopes = faces.filter((face) => floors.has(face) || face.normal[1] > LEAST_UPWARD.bank);
  const islands = islandsOf(slopes.map(({ corners }) => corners)).map((island) =>
    island.map((i) => slopes[i]),
  );
  return new Set(islands.filter((island) => island.some((face) => floors.has(face))).flat());
}

/** The height of the floor on or by which a face stands, or NaN. */
function floorUnder(floors: FaceIndex, face: Face): number {
  const [x, y, z] = centroidOf(face.corners);
  const within = (margin: number) => floors.layersAt(x, z, margin).find(({ height }) => height <= y + 0.01);
  return (within(0.01) ?? within(FLOOR_REACH))?.height ?? NaN;
}

/** The ground and the walls among faces whose surface is a first guess. The rest are only scenery. */
export function splitAuto(
  faces: readonly Face[],
  otherGround: readonly Face[],
): { ground: Face[]; panels: Panel[] } {
  const others = otherGround.filter(canCarry);
  const ground = floorsAmong(faces, others);
  const floors = new Set(ground);
  const banks = banksBeside(floors, faces);
  const index = new FaceIndex(ground.concat(others));
  const panels: Panel[] = [];
  for (const face of faces.filter((each) => !floors.has(each))) {
    const floor = floorUnder(index, face);
    const heights = face.corners.map(([, y]) => y - floor);
    const [low, high] = [Math.min(...heights), Math.max(...heights)];
    if (high <= KERB_HEIGHT.most) {
      const isKerb = face.surface === Surface.road && high > KERB_HEIGHT.least;
      if (face.normal[1] > LEAST_UPWARD.kerb) ground.push(isKerb ? { ...face, surface: Surface.kerb } : face);
    } else if (banks.has(face)) {
      ground.push({ ...face, surface: Surface.grass });
    } else if (low < CAR_HEIGHT) {
      const panel = panelOf(face.corners, face.owner);
      if (panel) panels.push(panel);
    }
  }
  return { ground, panels };
}
