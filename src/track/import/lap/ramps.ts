// Pieces of road that were placed by eye often meet at different heights.
import { indexPoints } from '../../../geometry/point-index.ts';
import { UP, type Vec3, moved } from '../../../geometry/vector.ts';
import { fanOf } from '../../props/shapes.ts';
import type { CentrePoint } from '../../track-scene.ts';
import { type Face, type FaceIndex, isRoad, onFace, roadFaces } from '../faces.ts';
import { openEdgesOf } from '../ground/open-edges.ts';
import { STATION_METRES, pathOf } from './loop.ts';

/** Cars ride over a lower step, and a higher one is taken to be meant. */
const STEP_METRES = { least: 0.12, most: 1 };
const RUN_PER_RISE = 15;
const WIDEST_RAMP = 4;

/** Faces that lead from the top of each step in the lap down to the road below it. */
export function rampsFor(centreline: readonly CentrePoint[], ground: FaceIndex): Face[] {
  const index = indexPoints(pathOf(centreline));
  const isOnLap = (point: Vec3) => {
    const station = index.nearest(point) ?? 0;
    return index.nearest(point, centreline[station].width / 2 + STATION_METRES) !== undefined;
  };
  const roadAt = (point: Vec3) => {
    const top = ground.topAt(point)?.face;
    return top && isRoad(top) ? onFace(top, point) : undefined;
  };
  return openEdgesOf(ground.items.filter(isRoad), WIDEST_RAMP).flatMap(
    ({ from, to, middle: brink, outward }) => {
      const step = brink[1] - (roadAt(moved(brink, outward, 0.02)) ?? brink)[1];
      if (step < STEP_METRES.least || step > STEP_METRES.most || !isOnLap(brink)) return [];
      const [fromFoot, toFoot] = [from, to].map((top) => {
        const foot = moved(top, outward, RUN_PER_RISE * step);
        return roadAt(foot) ?? moved(foot, UP, -step);
      });
      return roadFaces(fanOf([from, fromFoot, toFoot, to]), 'ramp');
    },
  );
}
