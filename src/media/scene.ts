import { PaddockError } from '../base/error.ts';
import type { Vec3 } from '../geometry/vector.ts';
import type { Mesh } from '../mesh/mesh.ts';
import type { Image, Transparency } from './image.ts';

/**
 * A model, flattened: transforms and instancing are applied, and everything is in the game's frame
 * (left-handed, y up), where a face (a, b, c) shows on the side that (b - a) x (c - a) points to.
 */
export interface Scene {
  objects: SceneObject[];
  /** Its author and licence in one line, where the file gives them. */
  credit?: string;
}

/** One node of the model. With neither parts nor lines it is a marker, such as a start position. */
export interface SceneObject {
  name: string;
  /** The names of its ancestors, nearest first. */
  parents: string[];
  /** The node's origin in the world. */
  position: Vec3;
  /** Its unit right, up and forward directions in the world. A camera looks along forward. */
  axes: [Vec3, Vec3, Vec3];
  parts: MeshPart[];
  /** Polylines, as flat x, y, z lists in the world. A closed one repeats its first point. */
  lines?: Float32Array[];
  isCamera?: boolean;
  /** Custom properties: glTF's `extras`. */
  extras?: Record<string, unknown>;
}

/** Triangles of one material. Positions are in the world, not relative to the object. */
export interface MeshPart extends Mesh {
  /** Parts with the same material share this object. */
  material: Material;
}

export interface Material {
  name: string;
  /** Red, green, blue and alpha from 0 to 1, as seen on screen (sRGB). It multiplies the texture. */
  colour: [number, number, number, number];
  texture?: SceneTexture;
  /** `keyed` pixels are either drawn or not; `alpha` ones are blended. */
  transparency: Transparency;
  doubleSided: boolean;
  /** `luminous` ignores the light, as baked tracks and lamps do. */
  finish: 'matt' | 'shiny' | 'luminous';
  extras?: Record<string, unknown>;
}

/** Materials with the same picture share this object. */
export interface SceneTexture {
  /** The file's name or path, as the model gives it. */
  name: string;
  /** Absent when the file was not found. */
  image?: Image;
  clampU?: boolean;
  clampV?: boolean;
}

/** A material's texture, multiplied by its colour. */
export function tintedPicture({ colour, texture }: Material): Image | undefined {
  const image = texture?.image;
  if (!image || colour.every((share) => share === 1)) return image;
  const data = new Uint8Array(image.data.length);
  for (let at = 0; at < data.length; at++) data[at] = 0.5 + image.data[at] * colour[at % 4];
  return { ...image, data };
}

export const noTriangles = (remedy?: string): PaddockError =>
  new PaddockError('The model has no triangles.', { code: 'model/empty', remedy });
