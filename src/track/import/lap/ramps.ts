// Pieces of road that were placed by eye often meet at different heights.
import { Surface } from '../../../engine/surfaces.ts';
import { indexPoints } from '../../../geometry/point-index.ts';
import { type Vec3, between, moved } from '../../../geometry/vector.ts';
import type { CentrePoint } from '../../track-scene.ts';
import { type Face, type FaceIndex, newFace } from '../faces.ts';
import { openEdgesOf } from '../ground/open-edges.ts';
import { canCarry } from '../ground/repair-ground.ts';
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
  const roadAt = ([x, , z]: Vec3): Vec3 | undefined => {
    const top = ground.topAt(x, z);
    return top?.face.surface === Surface.road ? [x, top.height, z] : undefined;
  };
  const road = ground.items.filter((face) => face.surface === Surface.road);
  return openEdgesOf(road, WIDEST_RAMP).flatMap(({ from, to, outward }) => {
    const brink = between(from, to, 0.5);
    const step = brink[1] - (roadAt(moved(brink, outward, 0.02))?.[1] ?? brink[1]);
    if (step < STEP_METRES.least || step > STEP_METRES.most || !isOnLap(brink)) return [];
    const [fromFoot, toFoot] = [from, to].map((top) => {
      const foot = moved(top, outward, RUN_PER_RISE * step);
      return roadAt(foot) ?? (foot.with(1, top[1] - step) as Vec3);
    });
    return [
      newFace([from, fromFoot, toFoot], Surface.road, 'ramp'),
      newFace([from, toFoot, to], Surface.road, 'ramp'),
    ].filter(canCarry);
  });
}
