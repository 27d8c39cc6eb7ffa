import { sumBy } from '../base/collections.ts';
import {
  type Bounds,
  type Vec3,
  boundsOf,
  centreOfBounds,
  faceNormal,
  pointAt,
  subtract,
} from '../geometry/vector.ts';

/**
 * Indexed triangles. A face (a, b, c) shows on the side that (b - a) x (c - a) points to. The operations of this
 * folder never change a mesh, and keep whatever else a type that extends it carries, such as a material.
 */
export interface Mesh {
  positions: Float32Array;
  indices: Uint32Array;
  normals?: Float32Array;
  /** u and v for each vertex; v = 0 is the top of the picture. */
  uvs?: Float32Array;
  /** Red, green, blue and alpha for each vertex, as bytes that multiply the texture on screen. */
  colours?: Uint8Array;
  /** A number of the owner's choosing for each vertex, such as which object it came from. */
  tags?: Uint32Array;
}

/** What a vertex may have, and how many numbers each takes. */
const attributeSizes = { positions: 3, normals: 3, uvs: 2, colours: 4, tags: 1 } as const;

type AttributeName = keyof typeof attributeSizes;

export function attributesOf(mesh: Mesh) {
  return (Object.keys(attributeSizes) as AttributeName[]).flatMap((name) => {
    const values = mesh[name];
    return values ? [{ name, values, size: attributeSizes[name] }] : [];
  });
}

export const vertexCount = ({ positions }: Mesh): number => positions.length / 3;
export const faceCount = ({ indices }: Mesh): number => indices.length / 3;
export const vertexCountOf = (meshes: readonly Mesh[]): number => sumBy(meshes, vertexCount);
export const triangleCountOf = (meshes: readonly Mesh[]): number => sumBy(meshes, faceCount);

export const meshBounds = ({ positions }: Mesh): Bounds => boundsOf([positions]);
export const centreOf = (mesh: Mesh): Vec3 => centreOfBounds(meshBounds(mesh));

export function sizeOf(mesh: Mesh): Vec3 {
  const { min, max } = meshBounds(mesh);
  return subtract(max, min);
}

export function cornersOfFace({ positions, indices }: Mesh, face: number): [Vec3, Vec3, Vec3] {
  const at = 3 * face;
  return [
    pointAt(positions, indices[at]),
    pointAt(positions, indices[at + 1]),
    pointAt(positions, indices[at + 2]),
  ];
}

/** Its length is twice the face's area. */
export const normalOfFace = (mesh: Mesh, face: number): Vec3 => faceNormal(...cornersOfFace(mesh, face));

/** The same faces, showing their other side. */
export function reversedFaces(indices: Uint32Array): Uint32Array {
  const result = indices.slice();
  for (let at = 0; at < indices.length; at += 3) {
    result[at + 1] = indices[at + 2];
    result[at + 2] = indices[at + 1];
  }
  return result;
}

export const boundsOfMeshes = (meshes: readonly Mesh[]): Bounds =>
  boundsOf(meshes.map(({ positions }) => positions));

/** The middle of the underside of the box round some meshes, and the size of that box. */
export function footOf(meshes: readonly Mesh[]): { foot: Vec3; size: Vec3 } {
  const { min, max } = boundsOfMeshes(meshes);
  const [x, , z] = centreOfBounds({ min, max });
  return { foot: [x, min[1], z], size: subtract(max, min) };
}
