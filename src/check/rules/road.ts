import { figure } from '../../base/words.ts';
import { planeHeight, triangleAt } from '../../engine/ground-query.ts';
import { gameLimits } from '../../engine/limits.ts';
import { Surface } from '../../engine/surfaces.ts';
import type { Ground } from '../../formats/viper/ground.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import { crossSections } from '../corridor.ts';
import { family } from '../rule.ts';
import { wholeTrack } from '../track.ts';

const SPACING_METRES = 2;
const STEP_METRES = 0.3;

/** The upward part of the normal of a 45 degree slope. */
const STEEP = 0.7;

/** How far the ground rises at once between two points. A crease gives 0, since its planes meet on the way. */
function stepBetween(ground: Ground, from: number, to: number, ...ends: Vec2[]): number {
  const [first, second] = ends.map(
    ([x, z]) => planeHeight(ground, to, x, z) - planeHeight(ground, from, x, z),
  );
  return first * second > 0 ? Math.min(Math.abs(first), Math.abs(second)) : 0;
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
    'road/step': {
      severity: 'warning',
      when: `The ground in the corridor jumps by over ${STEP_METRES} m, or is steeper than 45 degrees.`,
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
  ({ ground, centre }, report) => {
    if (!ground || !centre) return;
    const { normals, surfaces } = ground.triangles;
    const previous: { triangle: number; point: Vec2 }[] = [];
    for (const { metres, points } of crossSections(centre, SPACING_METRES)) {
      points.forEach((point, lane) => {
        const [x, z] = point;
        const triangle = triangleAt(ground, x, z);
        const height = triangle < 0 ? 0 : planeHeight(ground, triangle, x, z);
        const complain = (code: Parameters<typeof report>[0], what: string) =>
          report(code, `${what}, ${figure(metres)} m into the lap.`, {
            member: 'track.bpp',
            position: [x, height, z],
          });
        const before = previous[lane];
        previous[lane] = { triangle, point };

        if (triangle < 0) return complain('road/hole', 'The road has no ground');
        if (height <= gameLimits.lowestMetres || height >= gameLimits.highestMetres) {
          complain('road/out-of-world', `The road is at a height of ${figure(height)} m`);
        }
        if (lane === 0 && surfaces[triangle] === Surface.water) complain('road/water', 'The road is water');
        if (normals[3 * triangle + 1] < STEEP) return complain('road/step', 'The road has a steep face');
        if (!before || before.triangle < 0 || before.triangle === triangle) return;
        const step = stepBetween(ground, before.triangle, triangle, before.point, point);
        if (step > STEP_METRES) complain('road/step', `The road has a step of ${figure(step, 1)} m`);
      });
    }
  },
);
