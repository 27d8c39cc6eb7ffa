import type { Vec3 } from '../../../geometry/vector.ts';
import { type FaceIndex, isRoad } from '../faces.ts';
import type { Loop } from './loop.ts';

/** Surfaces closer than this are one level: a road and the paint or the slab under it. */
const SAME_LEVEL_METRES = 1;

/** The loop laid on the ground. Where there are several levels, it stays on the one that it came in on. */
export function draped(loop: Loop, ground: FaceIndex): Vec3[] {
  const levels = loop.map((point) => {
    const near = ground.layersAt(point, 0.3);
    const road = near.filter(({ face }) => isRoad(face));
    const layers = road.length > 0 ? road : near;
    const tops = layers.filter(({ face }) => face.normal[1] > 0);
    return (tops.length > 0 ? tops : layers).map(({ height }) => height);
  });
  const isOneLevel = (heights: number[]) => heights[0] - heights[heights.length - 1] < SAME_LEVEL_METRES;
  const first = Math.max(0, levels.findIndex(isOneLevel));
  const laid = [...loop];
  let height = levels[first].at(0) ?? 0;
  for (let step = 0; step < loop.length; step++) {
    const station = (first + step) % loop.length;
    const gaps = levels[station].map((level) => Math.abs(level - height));
    const least = Math.min(...gaps);
    height = levels[station].find((_, layer) => gaps[layer] < least + SAME_LEVEL_METRES) ?? height;
    laid[station] = [loop[station][0], height, loop[station][2]];
  }
  return laid;
}
