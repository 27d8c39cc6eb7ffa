import { describePlace } from '../../../base/error.ts';
import type { Reporter } from '../../../base/reporter.ts';
import { Surface } from '../../../engine/surfaces.ts';
import { centroidOf } from '../../../geometry/triangle-soup.ts';
import { type Face, FaceIndex, trianglesOfFaces } from '../../faces.ts';
import { narrowAtSolids } from '../../solids/avoid-solids.ts';
import { pathOf } from '../../stations.ts';
import type { CentrePoint, SolidShape } from '../../track-scene.ts';
import { ChangeReport } from '../change-report.ts';
import { overlapping, resolveOverlaps } from '../clipping.ts';
import { type Item, addedRoad } from '../items.ts';
import type { RoughLap } from '../lap/find-lap.ts';
import { DRIVES_AS_ROAD, withLapPaved } from '../lap/paving.ts';
import { assertRoadLike } from '../lap/lap-errors.ts';
import { inDrivingOrder } from '../lap/start.ts';
import type { SceneOptions } from '../options.ts';
import { indexOfSolids } from '../solids/panels.ts';
import { withOpenJoints } from '../solids/wall-runs.ts';
import type { CollisionModel } from '../collision-model.ts';
import { rampsFor, shouldersFor } from './added-road.ts';
import { markBridges } from './bridges.ts';
import { clearOfRace, gridZone, withWallsSetBack } from './clear-solids.ts';
import { groundWalls } from './ground-walls.ts';
import { measuredLap } from './measure-lap.ts';
import { repairGround } from './repair-ground.ts';

const firstPlace = ([{ corners }]: readonly Face[]) => describePlace({ position: centroidOf(corners) });

/** The ground with more road laid in. A kerb on that keeps its shape, but counts as road. */
function withRoadLaid(ground: FaceIndex, road: readonly Face[]): FaceIndex {
  if (road.length === 0) return ground;
  const index = new FaceIndex(road);
  const isCovered = (face: Face) => face.surface === Surface.kerb && overlapping(index, face).length > 0;
  const paved = ground.items.map((face) => (isCovered(face) ? { ...face, surface: Surface.road } : face));
  return new FaceIndex(resolveOverlaps(paved.concat(road)));
}

/** The ground with smooth road wherever the game needs it, and the road that must be drawn for that. */
function withRaceableRoad(
  given: FaceIndex,
  centreline: readonly CentrePoint[],
  reporter: Reporter,
): { ground: FaceIndex; added: Item } {
  const paving = new ChangeReport();
  const paved = withLapPaved(given, centreline, paving);
  paving.note(reporter, 'scene/paving-is-road', DRIVES_AS_ROAD);

  const ramps = rampsFor(centreline, paved);
  if (ramps.length > 0)
    reporter.warn(`Laid a ramp on a step in the road ${firstPlace(ramps)}, and any like it.`, {
      code: 'scene/step-ramped',
    });
  const shoulders = shouldersFor(centreline, paved);
  if (shoulders.length > 0) {
    reporter.note(
      `Widened the road where it is too narrow for the starting grid or for racing, first ${firstPlace(shoulders)}.`,
      { code: 'scene/grid-widened' },
    );
  }
  const faces = ramps.concat(shoulders);

  return { ground: withRoadLaid(paved, faces), added: addedRoad('added road', trianglesOfFaces(faces)) };
}

/** What cars drive on and between, made fit for a race. */
export interface RepairedTrack {
  /** With any road that was added, and any walls that were moved. */
  items: readonly Item[];
  ground: FaceIndex;
  solids: SolidShape[];
  centreline: CentrePoint[];
}

/** A lap that is known to be a road, with its exact middle, but as yet no start or direction. */
export interface MeasuredTrack {
  model: CollisionModel;
  repaired: FaceIndex;
  lap: CentrePoint[];
  /** The order of the lap's points is the author's own. */
  isDirected: boolean;
}

export async function measureTrack(
  model: CollisionModel,
  { loop, drawn }: RoughLap,
  reporter: Reporter,
): Promise<MeasuredTrack> {
  markBridges(model.ground, loop, reporter);
  const repaired = new FaceIndex(await repairGround(model.faces, reporter));
  const lap = measuredLap(loop, drawn, repaired, model.solids);
  if (!drawn) assertRoadLike(lap, { ground: repaired, solids: indexOfSolids(model.solids) }, model.items);
  return { model, repaired, lap, isDirected: drawn?.isDirected ?? false };
}

export function repairTrack(
  { model, repaired, lap, isDirected }: MeasuredTrack,
  options: SceneOptions & { isUnnamed: boolean },
  reporter: Reporter,
): RepairedTrack {
  const centreline = inDrivingOrder(lap, model.items, { ...options, isDirected }, reporter);
  const { ground, added } = withRaceableRoad(repaired, centreline, reporter);

  const [path, grid] = [pathOf(centreline), gridZone(centreline, ground)];
  model.edit(withWallsSetBack(model, path, grid, reporter));
  const own = clearOfRace(model.solids, path, grid, reporter);
  const solids = own.concat(groundWalls({ ground, solids: indexOfSolids(own) }, model.items, reporter));
  return {
    items: [...model.items, added],
    ground,
    centreline: narrowAtSolids(centreline, indexOfSolids(solids)),
    solids: withOpenJoints(solids.map(({ solid }) => solid)),
  };
}
