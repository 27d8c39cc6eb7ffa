import { wrap } from '../../geometry/scalar.ts';
import type { Surface } from './surface.ts';

/** Red, green, blue and alpha, from 0 to 1. */
export type Tint = [number, number, number, number];

/** A point of a face, as shares of its three vertices. */
export interface SurfacePoint {
  vertices: readonly number[];
  shares: readonly number[];
}

function blend(
  values: Float32Array | Uint8Array,
  size: number,
  i: number,
  { vertices, shares }: SurfacePoint,
): number {
  return (
    shares[0] * values[size * vertices[0] + i] +
    shares[1] * values[size * vertices[1] + i] +
    shares[2] * values[size * vertices[2] + i]
  );
}

/** The unlit colour there. */
export function tintAt(surface: Surface, point: SurfacePoint): Tint {
  const { colour, texture, transparency } = surface.origins[surface.originOf[point.vertices[0]]].material;
  const tint: Tint = [colour[0] / 255, colour[1] / 255, colour[2] / 255, colour[3] / 255];
  for (let i = 0; i < 4; i++) tint[i] *= blend(surface.colours, 4, i, point);
  if (texture?.image) {
    const { width, height, data } = texture.image;
    const x = texelAlong(blend(surface.uvs, 2, 0, point), width, texture.clampU);
    const y = texelAlong(blend(surface.uvs, 2, 1, point), height, texture.clampV);
    for (let i = 0; i < 4; i++) tint[i] *= data[4 * (y * width + x) + i] / 255;
  }
  if (transparency !== 'alpha') tint[3] = transparency === 'keyed' ? Math.round(tint[3]) : 1;
  return tint;
}

function texelAlong(coordinate: number, size: number, isClamped = false): number {
  const texel = Math.floor(coordinate * size) || 0;
  return isClamped || coordinate === 1 ? Math.min(size - 1, Math.max(0, texel)) : wrap(texel, size);
}
