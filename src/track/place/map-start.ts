// Where a mapped lap begins: at its marked start line, or else beside its pit lane.
import { maxBy } from '../../base/collections.ts';
import { blend, pathLength, planDistance, resampledPath, shareAlong } from '../../geometry/polyline.ts';
import { rotated } from '../../geometry/series.ts';
import { type OutlinePoint, type Points, withoutRepeats } from '../centreline/drawing.ts';
import { wayGraph } from '../centreline/way-graph.ts';

const FURTHEST_START_METRES = 40;
const PIT_LANE_METRES = { shortest: 200, furthest: 150 };

/** The nearest place on a loop, which is between point `index` and the next. */
function nearestOn(loop: Points, target: OutlinePoint) {
  const places = loop.map((from, index) => {
    const to = loop[(index + 1) % loop.length];
    const place = blend(from, to, shareAlong(target, from, to));
    return { index, place, distance: planDistance(place, target) };
  });
  return maxBy(places, ({ distance }) => -distance);
}

/** From the first group that has a lane beside the lap. A main pit lane has the plainest name, or else is the longest. */
export function pitLaneBeside(
  lap: Points,
  groups: readonly { points: Points; name?: string }[][],
): Points | undefined {
  const isBeside = (points: Points) =>
    pathLength(points) > PIT_LANE_METRES.shortest &&
    resampledPath(points, pathLength(points) / 6).every(
      (point) => nearestOn(lap, point).distance < PIT_LANE_METRES.furthest,
    );
  for (const pieces of groups) {
    const joined = wayGraph(pieces).map(({ points, legs }) => ({ points, name: pieces[legs[0].way].name }));
    const lanes = [...pieces, ...joined].filter(({ points }) => isBeside(points));
    if (lanes.length > 0)
      return maxBy(lanes, ({ points, name = '' }) => pathLength(points) - 1000 * name.length).points;
  }
  return undefined;
}

/** The lap from the first of `starts` that is on it, or else from beside the middle of the pit lane. */
export function beginningAt(
  loop: Points,
  starts: Points,
  pitLane?: Points,
): { lap: OutlinePoint[]; isMarked: boolean } {
  const marked = starts
    .map((start) => nearestOn(loop, start))
    .find(({ distance }) => distance < FURTHEST_START_METRES);
  const first = marked ?? (pitLane && nearestOn(loop, resampledPath(pitLane, pathLength(pitLane) / 10)[5]));
  if (!first) return { lap: [...loop], isMarked: false };
  const rest = rotated(loop, (first.index + 1) % loop.length).filter(
    (point) => planDistance(point, first.place) > 0.5,
  );
  return { lap: withoutRepeats([first.place, ...rest]), isMarked: marked !== undefined };
}
