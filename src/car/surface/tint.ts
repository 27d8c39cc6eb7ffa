import { clamp, wrap } from '../../geometry/scalar.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { type Surface, originOfFace } from './surface.ts';

/** Red, green, blue and alpha, from 0 to 1. */
export type Tint = [number, number, number, number];

/** A point of a face, as shares of its three corners. */
export interface SurfacePoint {
  face: number;
  shares: Vec3;
}

/** Item `i` of a vertex value that has `size` items, such as v of the uvs, at a point between the vertices. */
export function valueAt(
  { indices }: Surface,
  { face, shares }: SurfacePoint,
  values: ArrayLike<number>,
  size: number,
  i: number,
): number {
  return (
    shares[0] * values[size * indices[3 * face] + i] +
    shares[1] * values[size * indices[3 * face + 1] + i] +
    shares[2] * values[size * indices[3 * face + 2] + i]
  );
}

function texelAlong(coordinate: number, size: number, isClamped = false): number {
  const texel = Math.floor(coordinate * size) || 0;
  return isClamped || coordinate === 1 ? clamp(texel, 0, size - 1) : wrap(texel, size);
}

/** The unlit colour there. */
export function tintAt(surface: Surface, point: SurfacePoint): Tint {
  const { colour, texture, transparency } = originOfFace(surface, point.face).material;
  const tint: Tint = [colour[0] / 255, colour[1] / 255, colour[2] / 255, colour[3] / 255];
  for (let i = 0; i < 4; i++) tint[i] *= valueAt(surface, point, surface.colours, 4, i);
  if (texture?.image) {
    const { width, height, data } = texture.image;
    const x = texelAlong(valueAt(surface, point, surface.uvs, 2, 0), width, texture.clampU);
    const y = texelAlong(valueAt(surface, point, surface.uvs, 2, 1), height, texture.clampV);
    for (let i = 0; i < 4; i++) tint[i] *= data[4 * (y * width + x) + i] / 255;
  }
  if (transparency !== 'alpha') tint[3] = transparency === 'keyed' ? Math.round(tint[3]) : 1;
  return tint;
}

/** The greatest difference in any one channel. */
export const tintDifference = (a: Tint, b: Tint): number =>
  Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2]), Math.abs(a[3] - b[3]));
