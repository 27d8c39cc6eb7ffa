import { figure } from '../../base/words.ts';
import { groundAt, planeHeight } from '../../engine/ground-query.ts';
import { gameLimits } from '../../engine/limits.ts';
import { Surface } from '../../engine/surfaces.ts';
import type { Ground } from '../../formats/viper/ground.ts';
import { between } from '../../geometry/vector.ts';
import { type RoadPoint, roadOf } from '../corridor.ts';
import { STEEP } from '../drawn.ts';
import { isInSolid } from '../footing.ts';
import { family } from '../rule.ts';
import { wholeTrack } from '../track.ts';

const STEP_METRES = 0.25;

/** Parts the 2 m between two points so finely that no slope which a wheel can stand on passes for a step. */
const CLOSE_LOOKS = 100;

/** Whether the planes of two points pass each other by. Those of a crease meet on the way. */
function mayStep(ground: Ground, from: RoadPoint, to: RoadPoint): boolean {
  if (from.triangle < 0 || from.triangle === to.triangle) return false;
  const first = planeHeight(ground, to.triangle, from.position[0], from.position[2]) - from.position[1];
  const second = to.position[1] - planeHeight(ground, from.triangle, to.position[0], to.position[2]);
  return first * second > 0 && Math.min(Math.abs(first), Math.abs(second)) > STEP_METRES;
}

/** The most that the ground rises or drops at once between two points. The back of a ramp is a slope, not a step. */
function stepBetween(ground: Ground, from: RoadPoint, to: RoadPoint): number {
  if (!mayStep(ground, from, to)) return 0;
  const heights = Array.from({ length: CLOSE_LOOKS + 1 }, (_, look) => {
    const [x, , z] = between(from.position, to.position, look / CLOSE_LOOKS);
    return groundAt(ground, x, z)?.height ?? [];
  }).flat();
  return Math.max(0, ...heights.slice(1).map((height, look) => Math.abs(height - heights[look])));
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
      when: `The road is below ${figure(gameLimits.lowestMetres)} m or above ${figure(gameLimits.highestMetres)} m.`,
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
      remedy: 'Give the road code 0, with `paddock track surface`.',
    },
  },
  (track, report, examination) => {
    const { ground } = track;
    if (!ground) return;
    const { normals, surfaces } = ground.triangles;
    roadOf(track, examination).forEach(({ metres, points }, section, all) => {
      const complain = (code: Parameters<typeof report>[0], what: string, { position }: RoadPoint) =>
        report(code, `The road ${what}, ${figure(metres)} m into the lap.`, {
          member: 'track.bpp',
          position,
        });
      if (points.every(({ position }) => isInSolid(track, position)))
        complain('road/blocked', 'is walled off', points[0]);
      points.forEach((point, lane) => {
        const { triangle, position } = point;
        if (triangle < 0) return complain('road/hole', 'has no ground', point);
        if (position[1] <= gameLimits.lowestMetres || position[1] >= gameLimits.highestMetres) {
          complain('road/out-of-world', `is at a height of ${figure(position[1])} m`, point);
        }
        if (lane === 0 && surfaces[triangle] === Surface.water) complain('road/water', 'is water', point);
        if (normals[3 * triangle + 1] < STEEP) return complain('road/steep', 'has a steep face', point);
        const step = section > 0 ? stepBetween(ground, all[section - 1].points[lane], point) : 0;
        if (step > STEP_METRES) complain('road/step', `has a step of ${figure(step, 1)} m`, point);
      });
    });
  },
);
