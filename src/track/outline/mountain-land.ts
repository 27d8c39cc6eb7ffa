// A mountainside that the road is cut into. Where legs lie above each other they show its slope; elsewhere it is made up.
import { indexPoints } from '../../geometry/point-index.ts';
import { clamp, smoothStep } from '../../geometry/scalar.ts';
import { blurred } from '../../geometry/series.ts';
import { faceNormal, normalised } from '../../geometry/vector.ts';
import { noiseAt } from '../../media/noise.ts';
import { type Land, landPoints } from './land.ts';
import { type RoadPoint, type Roadway, offsetOf } from './roadway.ts';
import type { CrossSection } from './verges.ts';

const CELLS = { marginMetres: 600, widestMetres: 400, narrowestMetres: 50, shareOfClearance: 1.1 };
/** For a road that needs most of the game's triangles itself. */
const COARSE_CELLS = { ...CELLS, widestMetres: 640, narrowestMetres: 90, shareOfClearance: 1.6 };
const LONG_LAP_METRES = 12_000;
const PROBE_METRES = 24;
const LOOK_METRES = 130;
const USUAL_SLOPE = 0.5;
const STEEPEST_SLOPE = 0.8;
/** How far the slope beside the road goes on climbing, and falling. */
const REACH_METRES = { up: 110, down: 45 };
const PEAK_METRES = 260;
/** Ground is bare where the upward part of its normal is less than this. */
const ROCK_NORMAL = 0.8;

/** Metres of rise for each metre to the right of each probe. */
function crossSlopes(probes: readonly RoadPoint[]): number[] {
  const index = indexPoints(probes.map(({ position }) => position));
  const slopes = probes.map((probe, i) => {
    let [rises, runs] = [0, 0];
    for (const k of index.around(probe.position, LOOK_METRES)) {
      const offset = offsetOf(probe, probes[k].position);
      rises += offset * (probes[k].position[1] - probe.position[1]);
      runs += offset * offset;
    }
    const guess = USUAL_SLOPE * clamp(8 * (noiseAt((i * PROBE_METRES) / 900, 0.5, 4) - 0.5), -1, 1);
    const doubt = LOOK_METRES ** 2 / 2;
    return clamp((1.3 * rises + doubt * guess) / (runs + doubt), -STEEPEST_SLOPE, STEEPEST_SLOPE);
  });
  return blurred(slopes, 1);
}

export function mountainLand(road: Roadway, verges: CrossSection): Land {
  const probes = road.points.filter((_, i) => i % road.inPoints(PROBE_METRES) === 0);
  const slopes = crossSlopes(probes);
  return {
    points: landPoints(road, verges, road.lengthMetres > LONG_LAP_METRES ? COARSE_CELLS : CELLS),
    heightAt(x, z) {
      let sum = 0;
      let weights = 0;
      for (let i = 0; i < probes.length; i++) {
        const { position, forward } = probes[i];
        const east = x - position[0];
        const north = z - position[2];
        const squared = east * east + north * north + 100;
        const weight = 1 / (squared * squared);
        const rise = slopes[i] * (east * forward[2] - north * forward[0]);
        sum += weight * (position[1] + clamp(rise, -REACH_METRES.down, REACH_METRES.up));
        weights += weight;
      }
      const { clearance } = road.nearest([x, 0, z]);
      const ridges = noiseAt(x / 700, z / 700, 1) + 0.3 * noiseAt(x / 190, z / 190, 2) - 0.25;
      return [sum / weights, PEAK_METRES * smoothStep(40, 650, clearance) * ridges, true];
    },
    materialOf([a, b, c]) {
      const upward = Math.abs(normalised(faceNormal(a, b, c))[1]);
      return upward < ROCK_NORMAL ? 'rock' : undefined;
    },
  };
}
