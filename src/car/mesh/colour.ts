import type { Mesh } from '../../mesh/mesh.ts';
import { clamp, wrap } from '../../geometry/scalar.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { type CarMesh, originOfFace } from './car-mesh.ts';

/** Red, green, blue and alpha, from 0 to 1. */
export type Rgba = [number, number, number, number];

/** A point of a face, as weights of its three corners. */
export interface SurfacePoint {
  face: number;
  weights: Vec3;
}

/** Item `i` of a vertex value that has `size` items, such as v of the uvs, at a point between the vertices. */
export function interpolate(
  { indices }: Mesh,
  { face, weights }: SurfacePoint,
  values: ArrayLike<number>,
  size: number,
  i: number,
): number {
  return (
    weights[0] * values[size * indices[3 * face] + i] +
    weights[1] * values[size * indices[3 * face + 1] + i] +
    weights[2] * values[size * indices[3 * face + 2] + i]
  );
}

function texelAlong(coordinate: number, size: number, isClamped = false): number {
  const texel = Math.floor(coordinate * size) || 0;
  if (texel >= 0 && texel < size) return texel;
  return isClamped || coordinate === 1 ? clamp(texel, 0, size - 1) : wrap(texel, size);
}

/** The unlit colour there. A loop over many points passes the same `rgba` to fill. */
export function colourAt(mesh: CarMesh, point: SurfacePoint, rgba: Rgba = [0.5, 0.5, 0.5, 0.5]): Rgba {
  const { colour, texture, transparency } = originOfFace(mesh, point.face).material;
  for (let i = 0; i < 4; i++) rgba[i] = (colour[i] / 255) * interpolate(mesh, point, mesh.colours, 4, i);
  if (texture?.image) {
    const { width, height, data } = texture.image;
    const x = texelAlong(interpolate(mesh, point, mesh.uvs, 2, 0), width, texture.clampU);
    const y = texelAlong(interpolate(mesh, point, mesh.uvs, 2, 1), height, texture.clampV);
    for (let i = 0; i < 4; i++) rgba[i] *= data[4 * (y * width + x) + i] / 255;
  }
  if (transparency !== 'alpha') rgba[3] = transparency === 'keyed' ? Math.round(rgba[3]) : 1;
  return rgba;
}

/** The greatest difference in any one channel. */
export const colourDifference = (a: Rgba, b: Rgba): number =>
  Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2]), Math.abs(a[3] - b[3]));
