import type { Triangle } from '../geometry/triangle-soup.ts';
import type { Mesh } from './mesh.ts';

/** With three vertices of its own for each triangle, in order. */
export const meshOfTriangles = (triangles: readonly Triangle[]): Mesh => ({
  positions: Float32Array.from(triangles.flat(2)),
  indices: new Uint32Array(3 * triangles.length).map((_, vertex) => vertex),
});
