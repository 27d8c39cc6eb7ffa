import { faceNormalSums } from '../../mesh/normals.ts';
import { type Vec3, normalised } from '../../geometry/vector.ts';
import type { Visual } from '../track-scene.ts';

/** Toward the sun: high in the south-west. */
const SUN: Vec3 = normalised([-0.45, 0.78, -0.43]);

// Level ground comes out just under full brightness, so that slopes toward the sun still show.
const SKY_LIGHT = 0.62;
const SUN_LIGHT = 0.42;

/** The game does not light a track, so each vertex carries its light: red, green and blue. */
export function bakedColours(visual: Visual): Uint8ClampedArray {
  const colours = new Uint8ClampedArray(visual.positions.length).fill(255);
  if (visual.colours) colours.set(visual.colours);
  if (visual.isLit) return colours;
  const normals = visual.normals ?? faceNormalSums(visual.positions, visual.indices);
  for (let i = 0; i < colours.length; i += 3) {
    const x = normals[i];
    const y = normals[i + 1];
    const z = normals[i + 2];
    const facing = (x * SUN[0] + y * SUN[1] + z * SUN[2]) / (Math.sqrt(x * x + y * y + z * z) || 1);
    const light = SKY_LIGHT + SUN_LIGHT * Math.max(0, facing);
    for (let channel = i; channel < i + 3; channel++) colours[channel] *= light;
  }
  return colours;
}
