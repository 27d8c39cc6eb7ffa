// The game only repeats or clamps a texture. One that repeats in mirror image is joined to its reflection.
import { groupBy } from '../../base/collections.ts';
import { blankImage, pixelWords } from '../image.ts';
import type { MeshPart, SceneTexture } from '../scene.ts';

/** By axis, u then v. */
export type MirroredAxes = Map<SceneTexture, [boolean, boolean]>;

/** Exporters leave a sheet's edges a little outside it. */
const SLACK = 0.01;

function reflect(texture: SceneTexture, axis: number): void {
  const { image } = texture;
  if (!image) return;
  const { width, height } = image;
  const doubled = axis === 0 ? blankImage(2 * width, height) : blankImage(width, 2 * height);
  const [from, to] = [pixelWords(image), pixelWords(doubled)];
  const folded = (at: number, size: number) => (at < size ? at : 2 * size - 1 - at);
  for (let y = 0; y < doubled.height; y++) {
    for (let x = 0; x < doubled.width; x++)
      to[y * doubled.width + x] = from[folded(y, height) * width + folded(x, width)];
  }
  texture.image = doubled;
}

/** Changes the textures and the UVs in place. A texture that is never repeated is only clamped. */
export function unfoldMirrored(parts: readonly MeshPart[], mirrored: MirroredAxes): void {
  const users = groupBy(parts, ({ material }) => material.texture);
  for (const [texture, axes] of mirrored) {
    // Instances share their UVs.
    const lists = [...new Set(users.get(texture)?.flatMap(({ uvs }) => (uvs ? [uvs] : [])))];
    for (const axis of [0, 1].filter((each) => axes[each])) {
      const isOutside = (value: number, at: number) => at % 2 === axis && Math.abs(value - 0.5) > 0.5 + SLACK;
      if (lists.some((uvs) => uvs.some(isOutside))) {
        reflect(texture, axis);
        for (const uvs of lists) for (let at = axis; at < uvs.length; at += 2) uvs[at] /= 2;
      } else texture[axis === 0 ? 'clampU' : 'clampV'] = true;
    }
  }
}
