import { action, advice } from '../../base/advice.ts';
import { formatNumber } from '../../base/words.ts';
import { groundAt, planeHeight } from '../../engine/ground-query.ts';
import { gameLimits } from '../../engine/limits.ts';
import { Surface } from '../../engine/surfaces.ts';
import { trackMembers } from '../../engine/track-file.ts';
import type { Ground } from '../../formats/viper/ground.ts';
import { lerp, pointAt } from '../../geometry/vector.ts';
import { LANES, type Road, roadOf } from '../corridor.ts';
import { STEEP } from '../drawn.ts';
import { isInSolid } from '../footing.ts';
import { family } from '../rule.ts';
import { type Track, wholeTrack } from '../track.ts';

const STEP_METRES = 0.25;

/** Enough samples between two points 2 m apart that a drivable slope is not mistaken for a step. */
const CLOSE_LOOKS = 100;

/** Whether the ground planes at two points fail to meet between them, as they would at a crease. */
function mayStep(ground: Ground, { triangles, positions }: Road, from: number, to: number): boolean {
  if (triangles[from] < 0 || triangles[from] === triangles[to]) return false;
  const first =
    planeHeight(ground, triangles[to], positions[3 * from], positions[3 * from + 2]) -
    positions[3 * from + 1];
  if (!(Math.abs(first) > STEP_METRES)) return false;
  const second =
    positions[3 * to + 1] - planeHeight(ground, triangles[from], positions[3 * to], positions[3 * to + 2]);
  return first * second > 0 && Math.abs(second) > STEP_METRES;
}

/** The most that the ground rises or drops at once between two points. The back of a ramp is a slope, not a step. */
function stepBetween(ground: Ground, { positions }: Road, from: number, to: number): number {
  const heights = Array.from({ length: CLOSE_LOOKS + 1 }, (_, look) => {
    const [x, , z] = lerp(pointAt(positions, from), pointAt(positions, to), look / CLOSE_LOOKS);
    return groundAt(ground, x, z)?.height ?? [];
  }).flat();
  return Math.max(0, ...heights.slice(1).map((height, look) => Math.abs(height - heights[look])));
}

function isWalledOff(track: Track, { positions }: Road, middle: number): boolean {
  for (let at = 3 * middle; at < 3 * (middle + LANES); at += 3) {
    if (!isInSolid(track, positions[at], positions[at + 1], positions[at + 2])) return false;
  }
  return true;
}

export const road = family(
  wholeTrack,
  {
    'road/hole': {
      severity: 'error',
      when: "There is no ground at a point inside the centre line's corridor.",
      effect: 'Cars fall through the road.',
      evidence: 'engine',
      remedy: 'Close the gap in the ground, or make the centre line follow the road and have its width.',
    },
    'road/out-of-world': {
      severity: 'error',
      when: `The road is below ${formatNumber(gameLimits.lowestMetres)} m or above ${formatNumber(gameLimits.highestMetres)} m.`,
      effect: 'A car that gets there is reset, over and over.',
      evidence: 'engine',
      remedy: 'Move the track nearer to a height of 0.',
    },
    'road/blocked': {
      severity: 'error',
      when: 'Solids stand across the whole corridor.',
      effect: 'No car can finish a lap.',
      evidence: 'derived',
      remedy: 'Remove them, or lift them clear of the road.',
    },
    'road/step': {
      severity: 'error',
      when: `The ground in the corridor jumps by over ${STEP_METRES} m.`,
      effect: 'A car that meets the step from below is thrown into the air.',
      evidence: 'derived',
      remedy: 'Join the two levels with a slope. Give a ramp a back slope of 35 degrees, for reversed races.',
    },
    'road/steep': {
      severity: 'warning',
      when: 'The ground in the corridor is steeper than 45 degrees.',
      effect: 'Cars are thrown into the air, or stopped as by a wall.',
      evidence: 'derived',
      remedy: 'Level the ground there. Walls belong in `track.sol`.',
    },
    'road/water': {
      severity: 'warning',
      when: 'The middle of the road has the surface code of water.',
      effect: 'Wheels do not touch it: the car floats, and AI drivers lift off.',
      evidence: 'engine',
      remedy: advice`Give the road code 0, with ${action('track surface')}.`,
    },
  },
  (track, report, examination) => {
    const { ground } = track;
    const road = roadOf(track, examination);
    if (!ground || !road) return;
    const { normals, surfaces } = ground.triangles;
    const reportRow = (code: Parameters<typeof report>[0], what: string, point: number) => {
      const message = `The road ${what}, ${formatNumber(road.metres[Math.floor(point / LANES)])} m into the lap.`;
      report(code, message, { member: trackMembers.ground, position: pointAt(road.positions, point) });
    };
    const stepFrom = (before: number, point: number) => {
      const step =
        before >= 0 && mayStep(ground, road, before, point) ? stepBetween(ground, road, before, point) : 0;
      return step > STEP_METRES ? step : 0;
    };
    road.triangles.forEach((triangle, point) => {
      const isMiddle = point % LANES === 0;
      if (isMiddle && isWalledOff(track, road, point)) reportRow('road/blocked', 'is walled off', point);
      if (triangle < 0) return reportRow('road/hole', 'has no ground', point);
      const height = road.positions[3 * point + 1];
      if (height <= gameLimits.lowestMetres || height >= gameLimits.highestMetres) {
        reportRow('road/out-of-world', `is at a height of ${formatNumber(height)} m`, point);
      }
      if (isMiddle && surfaces[triangle] === Surface.water) reportRow('road/water', 'is water', point);
      if (normals[3 * triangle + 1] < STEEP) return reportRow('road/steep', 'has a steep face', point);
      // The point behind it, and the next one toward the middle.
      const step = stepFrom(point - LANES, point) || stepFrom(point - Math.min(point % LANES, 2), point);
      if (step) reportRow('road/step', `has a step of ${formatNumber(step, 1)} m`, point);
    });
  },
);
