// All that cars can feel: the ground, the solids, and the lap that runs over them.
import { describePlace } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { figure } from '../../base/words.ts';
import { type Triangle, centroidOf } from '../../geometry/triangle-soup.ts';
import type { CentrePoint, SolidShape } from '../track-scene.ts';
import { Tally } from './changes.ts';
import { collisionOf, fencesOf } from './collision.ts';
import { FaceIndex } from './faces.ts';
import { markBridges } from './ground/bridges.ts';
import { gapFillers, holeFillers } from './ground/gaps.ts';
import { canCarry, repairGround, usableFaces } from './ground/repair-ground.ts';
import { type Item, addedRoad, itemsWith } from './items.ts';
import { ledRound, narrowedFor } from './lap/dodging.ts';
import {
  type RoughLap,
  expectFullSize,
  measuredLap,
  middleOfLap,
  noLapError,
  roughLapOf,
} from './lap/find-lap.ts';
import { gridClearing } from './lap/grid-room.ts';
import type { Loop } from './lap/loop.ts';
import { lowering, overpassesOf, withCrossingCleared } from './lap/overpass.ts';
import { raceableGround } from './lap/raceable-ground.ts';
import { inDrivingOrder, startMarkOf } from './lap/start.ts';
import { draped } from './lap/trace-road.ts';
import type { SceneOptions } from './options.ts';
import { bentItems } from './placement.ts';
import { withOpenJoints } from './solids/boxes.ts';
import { groundWalls, ownSolids, passageAlong, withWallsSetBack } from './solids/course-solids.ts';
import { type OwnedSolid, clearedOf, indexOfSolids, solidsOf } from './solids/place-solids.ts';

export interface Course {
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
  );
  return surveyed([...survey.items, addedRoad(`paved ${what}`, triangles)]);
}

/** The scene with a lap that is unbroken, and stays on one level wherever it crosses itself. */
function laidOut(items: readonly Item[], scale: number, reporter: Reporter) {
  let survey = surveyed(items);
  survey = paved(survey, 'hole', holeFillers(survey.faces), reporter);
  const findLap = () => roughLapOf(items, survey.faces, fencesOf(survey.collision), reporter);
  let lap = findLap();
  if (!lap) {
    survey = paved(survey, 'gap', gapFillers(survey.faces), reporter);
    lap = findLap();
  }
  if (!lap) throw noLapError(items, survey.faces);
  expectFullSize(lap, survey.faces.items, scale);
  for (const overpass of overpassesOf(lap.loop)) {
    const lower = lowering(lap.loop, overpass, survey.faces);
    reporter.warn(
      `The lap crosses itself ${describePlace({ position: lap.loop[overpass.upper] })}, and the game has no solid ` +
        `bridges. The upper road was lowered by ${figure(overpass.gap, 1)} m to make a level crossing, ` +
        'and its barriers opened.',
    );
    survey = surveyed(bentItems(survey.items, lower));
    survey = surveyed(withCrossingCleared(survey.items, lap.loop[overpass.lower], survey.faces));
    lap.loop = draped(lap.loop, survey.faces);
  }
  return { ...survey, lap };
}

function warnOfBridges(faces: FaceIndex, lap: Loop, reporter: Reporter): void {
  const bridges = new Tally();
  markBridges(faces, lap, (face, at) => bridges.add(face.owner, at));
  if (bridges.count > 0) {
    reporter.warn(
      `The game has one ground for each place, so a bridge is drawn but not solid: ${bridges.places}.`,
    );
  }
}

/** Walls bound the road, and the middle of the road then says which walls are in the way. */
function lapAmong(solids: readonly OwnedSolid[], lap: RoughLap, ground: FaceIndex): CentrePoint[] {
  const siteBeside = (path: Loop) => ({
    ground,
    solids: indexOfSolids(clearedOf(solids, passageAlong(path))),
  });
  const middle = middleOfLap(lap, siteBeside(lap.loop));
  return ledRound(measuredLap(middle, lap, siteBeside(middle)), indexOfSolids(solids));
}

export async function courseOf(
  given: readonly Item[],
  options: SceneOptions,
  reporter: Reporter,
): Promise<Course> {
  reporter.step('Finding the lap');
  const { items, collision, faces, lap } = laidOut(given, options.scale ?? 1, reporter);
  warnOfBridges(faces, lap.loop, reporter);

  reporter.step('Repairing the ground');
  const repaired = new FaceIndex(await repairGround(usableFaces(collision.faces, reporter), reporter));
  const ordering = {
    mark: startMarkOf(itemsWith(items, 'start')),
    isDirected: lap.drawn?.isDirected ?? false,
    reverse: options.reverse ?? false,
  };
  if (items.some(({ label }) => label.role === 'auto')) {
    reporter.note(
      'In meshes read as "auto", all level ground that is not green counts as road. If the lap in the picture is wrong, name the road or draw a "centreline".',
    );
  }
  const modelled = solidsOf(collision);
  const centreline = inDrivingOrder(lapAmong(modelled, lap, repaired), ordering, reporter);
  const { ground, added } = raceableGround(repaired, centreline, reporter);

  const grid = gridClearing(centreline, ground);
  const widened = withWallsSetBack(items, centreline, grid, modelled, reporter);
  const own = ownSolids(widened ? collisionOf(widened) : collision, centreline, grid, reporter);
  const solids = own.concat(groundWalls({ ground, solids: indexOfSolids(own) }, reporter));
  return {
    items: [...(widened ?? items), added],
    ground,
    centreline: narrowedFor(centreline, indexOfSolids(solids)),
    solids: withOpenJoints(solids.map(({ solid }) => solid)),
  };
}
