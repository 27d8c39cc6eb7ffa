// What can be seen of a surface from far away: for each pixel, which face and how near.
import { wrap } from '../../geometry/scalar.ts';
import { type Bounds, type Vec3, add, cross, normalised, scale } from '../../geometry/vector.ts';
import { type Surface, faceCount, originOfFace, surfaceBounds } from './surface.ts';

/** A parallel view. Pixel (0, 0) is at the top left. */
export interface Frame {
  width: number;
  height: number;
  /** Pixel x, pixel y and nearness in metres are each a dot product with a point, plus an offset. */
  axes: [Vec3, Vec3, Vec3];
  offsets: Vec3;
}

export interface Sight extends Frame {
  surface: Surface;
  /** For each pixel; -1 where nothing is seen. */
  faces: Int32Array;
  nearness: Float32Array;
  /** The surface's vertices as pixel x, pixel y and nearness. */
  projected: Float32Array;
}

export const fromSide = {
  right: [1, 0, 0],
  left: [-1, 0, 0],
  above: [0, 1, 0],
  below: [0, -1, 0],
  front: [0, 0, 1],
  behind: [0, 0, -1],
} satisfies Record<string, Vec3>;

/**
 * A view of the box from the direction `from`, `size` pixels along its longer side or of the size given.
 * From above and below, the car's length runs across the picture.
 */
export function frameOf({ min, max }: Bounds, from: Vec3, size: number | readonly [number, number]): Frame {
  const towards = normalised(from);
  const right = Math.abs(towards[1]) > 0.999 ? fromSide.front : normalised(cross(towards, fromSide.above));
  const down = cross(towards, right);
  const extent = (axis: Vec3) =>
    axis.reduce((sum, share, i) => sum + Math.abs(share) * (max[i] - min[i]), 1e-9);
  const longest = Math.max(extent(right), extent(down));
  const [width, height] =
    typeof size === 'number'
      ? [right, down].map((axis) => Math.ceil((size * extent(axis)) / longest - 1e-6) || 1)
      : size;
  const axes: Frame['axes'] = [
    scale(right, width / extent(right)),
    scale(down, height / extent(down)),
    towards,
  ];
  const [x, y, nearness] = project({ axes, offsets: [0, 0, 0] }, scale(add(min, max), 0.5));
  return { width, height, axes, offsets: [width / 2 - x, height / 2 - y, -nearness] };
}

export function project({ axes, offsets }: Pick<Frame, 'axes' | 'offsets'>, [x, y, z]: Vec3): Vec3 {
  return axes.map((axis, i) => axis[0] * x + axis[1] * y + axis[2] * z + offsets[i]) as Vec3;
}

/** The point that is seen at the centre of a pixel. */
export function pointSeen({ axes, offsets, width, nearness }: Sight, pixel: number): Vec3 {
  const place = [(pixel % width) + 0.5, Math.floor(pixel / width) + 0.5, nearness[pixel]];
  const along = axes.map((axis, i) =>
    scale(axis, (place[i] - offsets[i]) / (axis[0] ** 2 + axis[1] ** 2 + axis[2] ** 2)),
  );
  return along.reduce(add);
}

/** Twice the area of a face in the picture; negative when its back is turned to the viewer. */
export function facing({ projected, surface: { indices } }: Sight, face: number): number {
  const [a, b, c] = [3 * indices[3 * face], 3 * indices[3 * face + 1], 3 * indices[3 * face + 2]];
  const across = (projected[b] - projected[a]) * (projected[c + 1] - projected[a + 1]);
  return across - (projected[c] - projected[a]) * (projected[b + 1] - projected[a + 1]);
}

/** Of two faces back to back, this lets the one that faces the viewer win. */
const BACK_BIAS_METRES = 1e-4;

function drawFace(sight: Sight, face: number): void {
  const { projected, surface, width, height, faces, nearness } = sight;
  const a = 3 * surface.indices[3 * face];
  const b = 3 * surface.indices[3 * face + 1];
  const c = 3 * surface.indices[3 * face + 2];
  const left = Math.max(0, Math.ceil(Math.min(projected[a], projected[b], projected[c]) - 0.5));
  const right = Math.min(width - 0.5, Math.max(projected[a], projected[b], projected[c]));
  const top = Math.max(0, Math.ceil(Math.min(projected[a + 1], projected[b + 1], projected[c + 1]) - 0.5));
  const bottom = Math.min(height - 0.5, Math.max(projected[a + 1], projected[b + 1], projected[c + 1]));
  if (left + 0.5 > right || top + 0.5 > bottom) return;

  const area = facing(sight, face);
  const bias = area < 0 ? BACK_BIAS_METRES : 0;
  for (let y = top + 0.5; y <= bottom; y++) {
    for (let x = left + 0.5, pixel = (y - 0.5) * width + left; x <= right; x++, pixel++) {
      const ofA = spanned(projected, b, c, x, y) / area;
      const ofB = spanned(projected, c, a, x, y) / area;
      if (!(ofA >= -1e-6 && ofB >= -1e-6 && ofA + ofB <= 1 + 1e-6)) continue;
      const near =
        ofA * projected[a + 2] + ofB * projected[b + 2] + (1 - ofA - ofB) * projected[c + 2] - bias;
      if (near <= nearness[pixel]) continue;
      nearness[pixel] = near;
      faces[pixel] = face;
    }
  }
}

/** Twice the area between an edge and a point of the picture. */
function spanned(projected: Float32Array, from: number, to: number, x: number, y: number): number {
  return (projected[from] - x) * (projected[to + 1] - y) - (projected[to] - x) * (projected[from + 1] - y);
}

export function look(surface: Surface, frame: Frame, isDrawn?: (face: number) => boolean): Sight {
  const { positions } = surface;
  const projected = new Float32Array(positions.length);
  frame.axes.forEach(([x, y, z], axis) => {
    const offset = frame.offsets[axis];
    for (let at = 0; at < positions.length; at += 3) {
      projected[at + axis] = x * positions[at] + y * positions[at + 1] + z * positions[at + 2] + offset;
    }
  });
  const pixels = frame.width * frame.height;
  const faces = new Int32Array(pixels).fill(-1);
  const sight = { ...frame, surface, projected, faces, nearness: new Float32Array(pixels).fill(-Infinity) };
  for (let face = 0; face < faceCount(surface); face++) if (!isDrawn || isDrawn(face)) drawFace(sight, face);
  return sight;
}

/** The whole surface, `size` pixels along its longer side. */
export const lookFrom = (surface: Surface, from: Vec3, size: number): Sight =>
  look(surface, frameOf(surfaceBounds(surface), from, size));

/** Red, green, blue and alpha, from 0 to 1. */
export type Tint = [number, number, number, number];

/** The unlit colour of the point with these shares of three vertices. */
export function tintAt(surface: Surface, vertices: ArrayLike<number>, shares: readonly number[]): Tint {
  const { colour, texture, transparency } = surface.origins[surface.originOf[vertices[0]]].material;
  const blend = (values: ArrayLike<number>, size: number, i: number) =>
    shares[0] * values[size * vertices[0] + i] +
    shares[1] * values[size * vertices[1] + i] +
    shares[2] * values[size * vertices[2] + i];
  const tint: Tint = [0, 0, 0, 0];
  for (let i = 0; i < 4; i++) tint[i] = (colour[i] * blend(surface.colours, 4, i)) / 255;
  if (texture?.image) {
    const { width, height, data } = texture.image;
    const x = texelAlong(blend(surface.uvs, 2, 0), width, texture.clampU);
    const y = texelAlong(blend(surface.uvs, 2, 1), height, texture.clampV);
    for (let i = 0; i < 4; i++) tint[i] *= data[4 * (y * width + x) + i] / 255;
  }
  if (transparency !== 'alpha') tint[3] = transparency === 'keyed' ? Math.round(tint[3]) : 1;
  return tint;
}

function texelAlong(coordinate: number, size: number, isClamped = false): number {
  const texel = Math.floor(coordinate * size) || 0;
  return isClamped || coordinate === 1 ? Math.min(size - 1, Math.max(0, texel)) : wrap(texel, size);
}

/** The unlit colour at a pixel where a face is seen. */
export function tintSeen(sight: Sight, pixel: number): Tint {
  const face = sight.faces[pixel];
  const { indices } = sight.surface;
  const vertices = [indices[3 * face], indices[3 * face + 1], indices[3 * face + 2]];
  const [x, y] = [(pixel % sight.width) + 0.5, Math.floor(pixel / sight.width) + 0.5];
  const area = facing(sight, face);
  const ofA = spanned(sight.projected, 3 * vertices[1], 3 * vertices[2], x, y) / area;
  const ofB = spanned(sight.projected, 3 * vertices[2], 3 * vertices[0], x, y) / area;
  return tintAt(sight.surface, vertices, [ofA, ofB, 1 - ofA - ofB]);
}

/** The pixels where something is seen. */
export function coveredPixels({ faces }: Sight): number[] {
  const pixels: number[] = [];
  for (let pixel = 0; pixel < faces.length; pixel++) if (faces[pixel] >= 0) pixels.push(pixel);
  return pixels;
}

export const isOpaqueFace = (surface: Surface, face: number): boolean =>
  originOfFace(surface, face).material.transparency === 'opaque';

export const hasGlass = ({ origins }: Surface): boolean =>
  origins.some(({ material }) => material.transparency !== 'opaque');
