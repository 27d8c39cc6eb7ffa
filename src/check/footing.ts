import { groundAt, planeHeight, triangleAt } from '../engine/ground-query.ts';
import { sphereOnSolid } from '../engine/solid-query.ts';
import { Surface } from '../engine/surfaces.ts';
import { fallsOver } from '../engine/test-lap.ts';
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

export const roadCodeRemedy =
  'A road that is meant to be dirt can keep its texture, but needs surface 0: use `paddock track surface --from dirt --to road`, or in a model name it `road`.';

/** Whether a car that stands at a point of the ground touches a solid. A post that falls over is no hindrance. */
export function isInSolid({ solids, findSolids }: Track, foot: Vec3): boolean {
  const body: Vec3 = [foot[0], foot[1] + BODY_HEIGHT_METRES, foot[2]];
  return findSolids(body, 2 * BODY_RADIUS_METRES).some((index) => {
    const solid = solids?.solids[index];
    return (
      solid &&
      !fallsOver(solid) &&
      (sphereOnSolid(solid, body, BODY_RADIUS_METRES) || isInsideSolid(solid, body))
    );
  });
}

/** What a car meets when the game puts it down at a place. A track whose ground cannot be asked is all road. */
export function footingAt(track: Track, point: Vec2): Footing {
  const { ground } = track;
  if (!ground) return 'road';
  const triangle = triangleAt(ground, point[0], point[1]);
  if (triangle < 0) return 'no-ground';
  if (isInSolid(track, [point[0], planeHeight(ground, triangle, point[0], point[1]), point[1]]))
    return 'solid';
  const surface = ground.triangles.surfaces[triangle];
  return surface === Surface.road ? 'road' : surface === Surface.water ? 'water' : 'off-road';
}
