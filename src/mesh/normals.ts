import { type Vec3, normalised, pointAt } from '../geometry/vector.ts';
import type { Mesh } from './mesh.ts';

/** For each vertex, the sum of its faces' normals, in which larger faces count for more. Not of unit length. */
export function faceNormalSums(positions: ArrayLike<number>, indices: ArrayLike<number>): Float32Array {
  const sums = new Float32Array(positions.length);
  for (let i = 0; i < indices.length; i += 3) {
    const a = 3 * indices[i];
    const b = 3 * indices[i + 1];
    const c = 3 * indices[i + 2];
    for (let axis = 0; axis < 3; axis++) {
      const u = (axis + 1) % 3;
      const v = (axis + 2) % 3;
      const part =
        (positions[b + u] - positions[a + u]) * (positions[c + v] - positions[a + v]) -
        (positions[b + v] - positions[a + v]) * (positions[c + u] - positions[a + u]);
      sums[a + axis] += part;
      sums[b + axis] += part;
      sums[c + axis] += part;
    }
  }
  return sums;
}

/** Unit normals: the mesh's own where they are usable, and elsewhere the mean of the faces round each vertex. */
export function unitNormals({ positions, indices, normals }: Mesh): Float32Array {
  const result = new Float32Array(positions.length);
  let ofFaces: Float32Array | undefined;
  for (let at = 0; at < result.length; at += 3) {
    let normal = normals ? pointAt(normals, at / 3) : undefined;
    if (!normal || !hasDirection(normal))
      normal = pointAt((ofFaces ??= faceNormalSums(positions, indices)), at / 3);
    result.set(hasDirection(normal) ? normalised(normal) : [0, 1, 0], at);
  }
  return result;
}

const hasDirection = ([x, y, z]: Vec3) => Number.isFinite(x + y + z) && (x !== 0 || y !== 0 || z !== 0);
