// All that cars can feel: the ground, the solids, and the lap that runs over them.
import { describePlace } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { figure } from '../../base/words.ts';
import { type Triangle, centroidOf } from '../../geometry/triangle-soup.ts';
import type { CentrePoint, SolidShape } from '../track-scene.ts';
import { collisionOf } from './collision.ts';
import { FaceIndex, canCarry } from './faces.ts';
import { markBridges } from './ground/bridges.ts';
import { gapFillers, holeFillers } from './ground/gaps.ts';
import { repairGround } from './ground/repair-ground.ts';
import { type Item, addedRoad, itemsWith } from './items.ts';
import { narrowedFor } from './lap/dodging.ts';
import { draped } from './lap/drape.ts';
import { measuredLap, roughLapOf } from './lap/find-lap.ts';
import { gridClearing } from './lap/grid-room.ts';
import { pathOf } from './lap/loop.ts';
import { lowering, overpassesOf, withCrossingCleared } from './lap/overpass.ts';
import { withDirtRoadsPaved } from './lap/paving.ts';
import { raceableGround } from './lap/raceable-ground.ts';
import { expectFullSize, noLapError } from './lap/refusals.ts';
import { expectRoadLike } from './lap/road-like.ts';
import { inDrivingOrder } from './lap/start.ts';
import type { SceneOptions } from './options.ts';
import { bent } from './placement.ts';
import { clearOfRace, indexOfSolids, withWallsSetBack } from './solids/clearing.ts';
import { groundWalls } from './solids/ground-walls.ts';
import { fencesOf } from './solids/panels.ts';
import { withOpenJoints } from './solids/wall-runs.ts';

interface Course {
  /** As given, but with any road that was added or lowered. */
  items: readonly Item[];
  ground: FaceIndex;
  solids: SolidShape[];
  centreline: CentrePoint[];
}

function surveyed(items: readonly Item[]) {
  const collision = collisionOf(items);
  return { items, collision, faces: new FaceIndex(collision.faces.filter(canCarry)) };
}

type Survey = ReturnType<typeof surveyed>;

function paved(survey: Survey, what: string, triangles: readonly Triangle[], reporter: Reporter): Survey {
  if (triangles.length === 0) return survey;
  reporter.warn(
    `Paved a ${what} in the road ${describePlace({ position: centroidOf(triangles[0]) })}, and any like it.`,
    { code: 'scene/hole-paved' },
  );
  return surveyed([...survey.items, addedRoad(`paved ${what}`, triangles)]);
}

/** The scene with a lap that is unbroken, and stays on one level wherever it crosses itself. */
function laidOut(items: readonly Item[], scale: number, reporter: Reporter) {
  let survey = surveyed(items);
  survey = paved(survey, 'hole', holeFillers(survey.faces), reporter);
  const findLap = () => roughLapOf(items, survey.faces, fencesOf(survey.collision.solids), reporter);
  let lap = findLap();
  if (!lap) {
    survey = paved(survey, 'gap', gapFillers(survey.faces), reporter);
    lap = findLap();
  }
  if (!lap) throw noLapError(items, survey.faces);
  expectFullSize(lap, survey.faces.items, scale);
  const withoutDirt = withDirtRoadsPaved(survey.items, lap.loop, survey.faces, reporter);
  if (withoutDirt) {
    survey = surveyed(withoutDirt);
    lap.loop = draped(lap.loop, survey.faces);
  }
  for (const overpass of overpassesOf(lap.loop)) {
    const lower = lowering(lap.loop, overpass, survey.faces);
    reporter.warn(
      `The lap crosses itself ${describePlace({ position: lap.loop[overpass.upper] })}, and the game has no solid ` +
        `bridges. The upper road was lowered by ${figure(overpass.gap, 1)} m to make a level crossing, ` +
        'and its barriers opened.',
      { code: 'scene/lap-crosses' },
    );
    survey = surveyed(survey.items.map((item) => bent(item, lower)));
    survey = surveyed(withCrossingCleared(survey.items, lap.loop[overpass.lower], survey.faces));
    lap.loop = draped(lap.loop, survey.faces);
  }
  return { ...survey, lap };
}

export async function courseOf(
  given: readonly Item[],
  options: SceneOptions,
  reporter: Reporter,
): Promise<Course> {
  reporter.step('Finding the lap');
  const { items, collision, faces, lap } = laidOut(given, options.scale ?? 1, reporter);
  markBridges(faces, lap.loop, reporter);

  reporter.step('Repairing the ground');
  const repaired = new FaceIndex(await repairGround(collision.faces, reporter));
  const measured = measuredLap(lap, repaired, collision.solids);
  if (!lap.drawn)
    expectRoadLike(measured, { ground: repaired, solids: indexOfSolids(collision.solids) }, items);
  const order = { isDirected: lap.drawn?.isDirected, reverse: options.reverse };
  const centreline = inDrivingOrder(measured, itemsWith(items, 'start'), order, reporter);
  const { ground, added } = raceableGround(repaired, centreline, reporter);

  const [path, grid] = [pathOf(centreline), gridClearing(centreline, ground)];
  const widened = withWallsSetBack(items, collision.solids, path, grid, reporter);
  const own = clearOfRace((widened ? collisionOf(widened) : collision).solids, path, grid, reporter);
  const solids = own.concat(groundWalls({ ground, solids: indexOfSolids(own) }, reporter));
  return {
    items: [...(widened ?? items), added],
    ground,
    centreline: narrowedFor(centreline, indexOfSolids(solids)),
    solids: withOpenJoints(solids.map(({ solid }) => solid)),
  };
}
