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
