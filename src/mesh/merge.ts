import { groupBy } from '../base/collections.ts';
import { type Mesh, triangleCountOf, vertexCount, vertexCountOf } from './mesh.ts';
import { unitNormals } from './normals.ts';

/** Several meshes as one, which has every attribute that any has, and whatever else the first carries. */
export function merged<M extends Mesh>(meshes: readonly M[]): M {
  if (meshes.length === 1) return meshes[0];
  const count = vertexCountOf(meshes);
  const whole: M = {
    ...meshes[0],
    positions: new Float32Array(3 * count),
    indices: new Uint32Array(3 * triangleCountOf(meshes)),
    ...(meshes.some(({ normals }) => normals) && { normals: new Float32Array(3 * count) }),
    ...(meshes.some(({ uvs }) => uvs) && { uvs: new Float32Array(2 * count) }),
    ...(meshes.some(({ colours }) => colours) && { colours: new Uint8Array(4 * count).fill(255) }),
    ...(meshes.some(({ tags }) => tags) && { tags: new Uint32Array(count) }),
  };
  let [firstVertex, at] = [0, 0];
  for (const mesh of meshes) {
    whole.positions.set(mesh.positions, 3 * firstVertex);
    whole.normals?.set(mesh.normals ?? unitNormals(mesh), 3 * firstVertex);
    whole.uvs?.set(mesh.uvs ?? [], 2 * firstVertex);
    whole.colours?.set(mesh.colours ?? [], 4 * firstVertex);
    whole.tags?.set(mesh.tags ?? [], firstVertex);
    for (const vertex of mesh.indices) whole.indices[at++] = firstVertex + vertex;
    firstVertex += vertexCount(mesh);
  }
  return whole;
}

/** One mesh for each material, in order of first use. */
export function mergedByMaterial<M extends Mesh & { material: unknown }>(meshes: readonly M[]): M[] {
  return [...groupBy(meshes, ({ material }) => material).values()].map(merged);
}
