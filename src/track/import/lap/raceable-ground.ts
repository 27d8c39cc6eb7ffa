import { describePlace } from '../../../base/error.ts';
import type { Reporter } from '../../../base/reporter.ts';
import { centroidOf } from '../../../geometry/triangle-soup.ts';
import type { CentrePoint } from '../../track-scene.ts';
import { Tally } from '../changes.ts';
import { type Face, FaceIndex } from '../faces.ts';
import { type Item, addedRoad } from '../items.ts';
import { shouldersFor, withRoadLaid } from './grid-room.ts';
import { withLapPaved } from './paving.ts';
import { rampsFor } from './ramps.ts';

const firstPlace = ([{ corners }]: readonly Face[]) => describePlace({ position: centroidOf(corners) });

/** The ground with smooth road wherever the game needs it, and the road that must be drawn for that. */
export function raceableGround(
  given: FaceIndex,
  centreline: readonly CentrePoint[],
  reporter: Reporter,
): { ground: FaceIndex; added: Item } {
  const paving = new Tally();
  const paved = withLapPaved(given, centreline, ({ owner }, at) => paving.add(owner, at));
  if (paving.count > 0) {
    reporter.warn(
      `AI cars race only on road, so where the lap runs over it, this drives as road: ${paving.places}.`,
    );
  }

  const ramps = rampsFor(centreline, paved);
  if (ramps.length > 0)
    reporter.warn(`Laid a ramp on a step in the road ${firstPlace(ramps)}, and any like it.`);
  const shoulders = shouldersFor(centreline, paved);
  if (shoulders.length > 0) {
    reporter.note(
      `Widened the road where it is too narrow for the starting grid or for racing, first ${firstPlace(shoulders)}.`,
    );
  }
  const faces = ramps.concat(shoulders);
  const triangles = faces.map(({ corners }) => corners);
  return {
    ground: faces.length > 0 ? new FaceIndex(withRoadLaid(paved.items, faces)) : paved,
    added: addedRoad('added road', triangles),
  };
}
