import { PaddockError } from '../../base/error.ts';
import { clamp } from '../../geometry/scalar.ts';
import { faceNormalSums } from '../../mesh/normals.ts';
import type { ShadowMap } from '../light/shadow-map.ts';
import { type Daylight, daylights } from '../light/times.ts';
import type { Visual } from '../track-scene.ts';

/** What hides the sun, and what hides the sky overhead. */
export type Shadows = Record<'sun' | 'sky', ShadowMap>;

/** The share of the sky's light that a roof takes away. */
const ROOF_SHADE = 0.3;
/** A low sun is made strong, so that shadows show on the road. A wall that faces it gets only this much more than the road. */
const MOST_GLARE = 0.25;

const onLevelGround = ({ sun, sunlight, skylight }: Daylight) =>
  skylight.map((light, k) => light + sun[1] * sunlight[k]);

function addLight(
  colours: Uint8ClampedArray,
  positions: ArrayLike<number>,
  normals: ArrayLike<number>,
  { sun, sunlight, skylight }: Daylight,
  shadows?: Shadows,
): void {
  for (let at = 0, channel = 0; at < positions.length; at += 3, channel += 4) {
    const size = Math.sqrt(normals[at] ** 2 + normals[at + 1] ** 2 + normals[at + 2] ** 2) || 1;
    const facing = (normals[at] * sun[0] + normals[at + 1] * sun[1] + normals[at + 2] * sun[2]) / size;
    let direct = clamp(facing, 0, sun[1] + MOST_GLARE);
    let open = 1;
    if (shadows) {
      // A metre out from the surface, so that it does not shade itself.
      const x = positions[at] + normals[at] / size;
      const y = positions[at + 1] + normals[at + 1] / size;
      const z = positions[at + 2] + normals[at + 2] / size;
      if (direct > 0) direct *= 1 - shadows.sun.shadeAt(x, y, z);
      open -= ROOF_SHADE * shadows.sky.shadeAt(x, y, z);
    }
    for (let k = 0; k < 3; k++) colours[channel + k] *= open * skylight[k] + direct * sunlight[k];
  }
}

/** A copy in which each vertex carries its light in its colour, since the game does not light a track. */
export function lit(
  { texture, positions, indices, uvs, normals, colours, isLit }: Visual,
  daylight: Daylight = daylights.afternoon,
  shadows?: Shadows,
): Visual {
  const baked = new Uint8ClampedArray((4 * positions.length) / 3).fill(255);
  if (colours && colours.length !== baked.length)
    throw new PaddockError(
      `A mesh with ${texture || 'no texture'} does not have four colour values for each vertex.`,
      {
        code: 'track/bad-colours',
        remedy: 'Give red, green, blue and alpha.',
      },
    );
  baked.set(colours ?? []);
  if (!isLit) addLight(baked, positions, normals ?? faceNormalSums(positions, indices), daylight, shadows);
  else if (daylight.glow) {
    const usual = onLevelGround(daylights.afternoon);
    const tint = [...onLevelGround(daylight).map((light, k) => light / usual[k]), 1];
    for (let at = 0; at < baked.length; at++) baked[at] *= tint[at & 3];
  }
  return {
    texture,
    positions: new Float32Array(positions),
    indices: new Uint32Array(indices),
    uvs: uvs && new Float32Array(uvs),
    colours: new Uint8Array(baked.buffer),
    isLit: true,
  };
}
