import { PaddockError } from '../../base/error.ts';
import { faceNormalSums } from '../../mesh/normals.ts';
import { type Vec3, normalised } from '../../geometry/vector.ts';
import type { Visual } from '../track-scene.ts';

/** Toward the sun: high in the south-west. */
const SUN: Vec3 = normalised([-0.45, 0.78, -0.43]);

// Level ground comes out just under full brightness, so that slopes toward the sun still show.
const SKY_LIGHT = 0.62;
const SUN_LIGHT = 0.42;

/** A copy in which each vertex carries its light in its colour, since the game does not light a track. */
export function lit({ texture, positions, indices, uvs, normals, colours, isLit }: Visual): Visual {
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
  const facings = isLit ? [] : (normals ?? faceNormalSums(positions, indices));
  for (let vertex = 0; 3 * vertex < facings.length; vertex++) {
    const x = facings[3 * vertex];
    const y = facings[3 * vertex + 1];
    const z = facings[3 * vertex + 2];
    const toSun = (x * SUN[0] + y * SUN[1] + z * SUN[2]) / (Math.sqrt(x * x + y * y + z * z) || 1);
    const light = SKY_LIGHT + SUN_LIGHT * Math.max(0, toSun);
    for (let channel = 4 * vertex; channel < 4 * vertex + 3; channel++) baked[channel] *= light;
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
