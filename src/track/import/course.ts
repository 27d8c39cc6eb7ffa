// All that cars can feel: the ground, the solids, and the lap that runs over them.
import { describePlace } from '../../base/error.ts';
import { type Reporter, silent } from '../../base/reporter.ts';
import { counted, figure } from '../../base/words.ts';
import { GRID_ZONE } from '../../engine/grid.ts';
import { type Triangle, centroidOf } from '../../geometry/triangle-soup.ts';
import type { CentrePoint, SolidShape } from '../track-scene.ts';
import { Tally } from './changes.ts';
import { collisionOf, fencesOf } from './collision.ts';
import { FaceIndex } from './faces.ts';
import { markBridges } from './ground/bridges.ts';
import { gapFillers, holeFillers } from './ground/gaps.ts';
import { canCarry, repairGround, usableFaces } from './ground/repair-ground.ts';
import { type Item, addedRoad, itemsWith } from './items.ts';
import { expectFullSize, measuredLap, middleOfLap, noLapError, roughLapOf } from './lap/find-lap.ts';
import { shouldersFor, withShoulders } from './lap/grid-room.ts';
import { lowering, overpassesOf, withCrossingCleared } from './lap/overpass.ts';
import { inDrivingOrder, startMarkOf } from './lap/start.ts';
import { draped } from './lap/trace-road.ts';
import type { SceneOptions } from './options.ts';
import { bentItems } from './placement.ts';
import { boxOfPanel, withOpenJoints } from './solids/boxes.ts';
import { solidsOf } from './solids/place-solids.ts';
import { SolidIndex } from './solids/solid-index.ts';
import { simplifiedPanels } from './solids/wall-runs.ts';
import { worldEdgePanels } from './solids/world-edge.ts';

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

/** Invisible walls wherever the ground ends. */
function worldEdges(ground: FaceIndex, solids: readonly SolidShape[], reporter: Reporter): SolidShape[] {
  const panels = simplifiedPanels(worldEdgePanels(ground.items, { ground, solids: new SolidIndex(solids) }));
  const edges = new Tally();
  for (const { owner, from, bottom } of panels) edges.add(owner, [from[0], bottom + 1, from[2]]);
  if (edges.count > 0)
    reporter.note(
      `Closed the edge of the world with ${counted(edges.count, 'invisible wall')}: ${edges.places}.`,
    );
  return panels.map(boxOfPanel);
}

export async function courseOf(
  given: readonly Item[],
  options: SceneOptions,
  reporter: Reporter,
): Promise<Course> {
  reporter.step('Finding the lap');
  const { items, collision, faces, lap } = laidOut(given, options.scale ?? 1, reporter);
  const bridges = new Tally();
  markBridges(faces, lap.loop, (face, at) => bridges.add(face.owner, at));
  if (bridges.count > 0) {
    reporter.warn(
      `The game has one ground for each place, so a bridge is drawn but not solid: ${bridges.places}.`,
    );
  }

  reporter.step('Repairing the ground');
  let ground = new FaceIndex(await repairGround(usableFaces(collision.faces, reporter), reporter));
  // Walls bound the road, and the middle of the road then says which walls are in the way.
  const middle = middleOfLap(lap, { ground, solids: new SolidIndex(solidsOf(collision, lap.loop, silent)) });
  const solids = solidsOf(collision, middle, reporter);
  const measured = measuredLap(middle, lap, { ground, solids: new SolidIndex(solids) });
  const ordering = {
    mark: startMarkOf(itemsWith(items, 'start')),
    isDirected: lap.drawn?.isDirected ?? false,
    reverse: options.reverse ?? false,
  };
  const centreline = inDrivingOrder(measured, ordering, reporter);

  const shoulders = shouldersFor(centreline, ground);
  if (shoulders.length > 0) {
    const place = describePlace({ position: centroidOf(shoulders[0].corners) });
    reporter.note(
      `Widened the road to ${GRID_ZONE.widthMetres} m where the starting grid needs it, first ${place}.`,
    );
    ground = new FaceIndex(withShoulders(ground.items, shoulders));
  }
  return {
    items: [
      ...items,
      addedRoad(
        'shoulder',
        shoulders.map(({ corners }) => corners),
      ),
    ],
    ground,
    centreline,
    solids: withOpenJoints(solids.concat(worldEdges(ground, solids, reporter))),
  };
}
