import { planeHeight, triangleAt } from '../engine/ground-query.ts';
import { hasWidth } from '../engine/line-query.ts';
import type { Ground } from '../formats/viper/ground.ts';
import type { Line } from '../formats/viper/line.ts';
import type { Examination } from './examination.ts';
import { samplesAlong } from './line-samples.ts';
import type { Track } from './track.ts';

const SPACING_METRES = 1;

/** Shares of the way to a car's half-width from the edge, where a ground may rightly end. */
const LANE_SHARES = [0, -0.5, 0.5, -1, 1];
const HALF_CAR_METRES = 0.8;
export const LANES = LANE_SHARES.length;

/** Cross-sections of the corridor, each with a point for every lane, the middle first. */
export interface Road {
  /** Of each section, from the start line. */
  metres: Float64Array;
  /** Under each point; -1 where there is no ground, and then the height is 0. */
  triangles: Int32Array;
  /** x, y and z of each point. */
  positions: Float64Array;
}

function sampleRoad(centre: Line, ground: Ground): Road {
  const { nodes } = centre;
  const samples = samplesAlong(centre, SPACING_METRES);
  const metres = new Float64Array(samples.length);
  const triangles = new Int32Array(LANES * samples.length);
  const positions = new Float64Array(3 * triangles.length);
  const reaches = nodes.map((start, segment) => {
    const end = nodes[(segment + 1) % nodes.length];
    const halfWidth = hasWidth(start) && hasWidth(end) ? Math.min(start.width, end.width) / 2 : 0;
    return Math.max(0, halfWidth - HALF_CAR_METRES);
  });
  samples.forEach((sample, section) => {
    metres[section] = sample.metres;
    for (let lane = 0, point = LANES * section; lane < LANES; lane++, point++) {
      const right = LANE_SHARES[lane] * reaches[sample.segment];
      const x = sample.x + right * sample.rightX;
      const z = sample.z + right * sample.rightZ;
      const triangle = triangleAt(ground, x, z);
      triangles[point] = triangle;
      positions[3 * point] = x;
      positions[3 * point + 1] = triangle < 0 ? 0 : planeHeight(ground, triangle, x, z);
      positions[3 * point + 2] = z;
    }
  });
  return { metres, triangles, positions };
}

/** The ground across the corridor, every metre round the lap. */
export function roadOf({ centre, ground }: Track, examination: Examination): Road | undefined {
  return centre && ground && examination.once(roadOf, () => sampleRoad(centre, ground));
}
