import { groundAt } from '../engine/ground-query.ts';
import { solidsNear, sphereOnSolid } from '../engine/solid-query.ts';
import { Surface } from '../engine/surfaces.ts';
import type { Ground } from '../formats/viper/ground.ts';
import type { Vec2, Vec3 } from '../geometry/vector.ts';
import { isInsideSolid } from './solid-shape.ts';
import type { Track } from './track.ts';

const BODY_HEIGHT_METRES = 0.6;
const BODY_RADIUS_METRES = 0.8;

/** A place in plan view, lifted onto the ground where there is some. */
export function onGround(ground: Ground | undefined, [x, z]: Vec2): Vec3 {
  return [x, (ground && groundAt(ground, x, z)?.height) || 0, z];
}

export type Footing = 'road' | 'off-road' | 'water' | 'solid' | 'no-ground';

export const footingWords: Record<Footing, string> = {
  road: 'is on the road',
  'off-road': 'is off the road surface',
  water: 'is on water',
  solid: 'is in a wall or post',
  'no-ground': 'has no ground under it',
};

/** What a car meets when the game puts it down at a place. A post that falls over is no hindrance. */
export function footingAt(ground: Ground, solids: Track['solids'], [x, z]: Vec2): Footing {
  const point = groundAt(ground, x, z);
  if (!point) return 'no-ground';
  const body: Vec3 = [x, point.height + BODY_HEIGHT_METRES, z];
  const isBlocked =
    solids &&
    solidsNear(solids, x, z).some((index) => {
      const solid = solids.solids[index];
      return (
        solid.wobbleId < 0 && (sphereOnSolid(solid, body, BODY_RADIUS_METRES) || isInsideSolid(solid, body))
      );
    });
  if (isBlocked) return 'solid';
  if (point.surface === Surface.water) return 'water';
  return point.surface === Surface.road ? 'road' : 'off-road';
}
