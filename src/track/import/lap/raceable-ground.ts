import { describePlace } from '../../../base/error.ts';
import type { Reporter } from '../../../base/reporter.ts';
import { Surface } from '../../../engine/surfaces.ts';
import { centroidOf } from '../../../geometry/triangle-soup.ts';
import type { CentrePoint } from '../../track-scene.ts';
import { type Face, FaceIndex } from '../faces.ts';
import { overlapping } from '../ground/cutting.ts';
import { resolveOverlaps } from '../ground/overlaps.ts';
import { type Item, addedRoad } from '../items.ts';
import { trianglesOfFaces } from '../pieces.ts';
import { Tally } from '../tally.ts';
import { DRIVES_AS_ROAD, withLapPaved } from './paving.ts';
import { rampsFor } from './ramps.ts';
import { shouldersFor } from './shoulders.ts';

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
export function raceableGround(
  given: FaceIndex,
  centreline: readonly CentrePoint[],
  reporter: Reporter,
): { ground: FaceIndex; added: Item } {
  const paving = new Tally();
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
