import { planeHeight, triangleAt } from '../engine/ground-query.ts';
import { sphereOnSolid } from '../engine/solid-query.ts';
import { Surface } from '../engine/surfaces.ts';
import type { Solid } from '../formats/viper/solids.ts';
import type { Vec3 } from '../geometry/vector.ts';
import { isInsideSolid } from './solid-shape.ts';
import type { Track } from './track.ts';

const BODY_HEIGHT_METRES = 0.6;
const BODY_RADIUS_METRES = 0.8;

export type Footing = 'road' | 'off-road' | 'water' | 'solid' | 'no-ground';

export const footingWords: Record<Footing, string> = {
  road: 'is on the road',
  'off-road': 'is off the road surface',
  water: 'is on water',
  solid: 'is in a wall or post',
  'no-ground': 'has no ground under it',
};

/** Only a tube falls: a box with a wobble's id stands firm. */
const fallsOver = ({ kind, wobbleId }: Solid) => kind === 'tube' && wobbleId >= 0;

function touchesAny(solids: readonly Solid[], near: readonly number[], body: Vec3): boolean {
  return near
    .map((index) => solids[index])
    .some(
      (solid) =>
        !fallsOver(solid) && (sphereOnSolid(solid, body, BODY_RADIUS_METRES) || isInsideSolid(solid, body)),
    );
}

/** Whether a car that stands at a point of the ground touches a solid. A post that falls over is no hindrance. */
export function isInSolid({ solids, findSolids }: Track, x: number, height: number, z: number): boolean {
  const near = findSolids(x, height + BODY_HEIGHT_METRES, z, 2 * BODY_RADIUS_METRES);
  return near.length > 0 && touchesAny(solids?.solids ?? [], near, [x, height + BODY_HEIGHT_METRES, z]);
}

/** What a car meets when the game puts it down at a place. A track whose ground cannot be asked is all road. */
export function footingAt(track: Track, x: number, z: number): Footing {
  const { ground } = track;
  if (!ground) return 'road';
  const triangle = triangleAt(ground, x, z);
  if (triangle < 0) return 'no-ground';
  if (isInSolid(track, x, planeHeight(ground, triangle, x, z), z)) return 'solid';
  const surface = ground.triangles.surfaces[triangle];
  return surface === Surface.road ? 'road' : surface === Surface.water ? 'water' : 'off-road';
}
