import { groupBy } from '../base/collections.ts';
import { DisjointSets } from '../geometry/disjoint-sets.ts';
import { type Triangle, cornersOf } from '../geometry/triangle-soup.ts';
import { type Mesh, faceCount, vertexCount } from './mesh.ts';
import { firstAtSamePosition, weldPoints } from './weld.ts';

/** For each vertex, the lowest that faces connect it to. `firstOf` says which vertices count as one. */
export function vertexComponents(mesh: Mesh, firstOf?: Uint32Array): Uint32Array {
  const { indices } = mesh;
  const sets = new DisjointSets(vertexCount(mesh));
  firstOf?.forEach((first, vertex) => sets.join(first, vertex));
  indices.forEach((vertex, at) => sets.join(vertex, indices[at - (at % 3)]));
  return new Uint32Array(vertexCount(mesh)).map((_, vertex) => sets.rootOf(vertex));
}

/** The faces of each connected component. Exporters split vertices at every seam, so positions decide what touches. */
export function faceComponents(mesh: Mesh, firstOf = firstAtSamePosition(mesh.positions)): number[][] {
  const components = vertexComponents(mesh, firstOf);
  const faces = Array(faceCount(mesh)).keys();
  return [...groupBy(faces, (face) => components[mesh.indices[3 * face]]).values()];
}

/** As `faceComponents`, for loose triangles. */
export function triangleComponents(triangles: readonly Triangle[]): number[][] {
  const indices = weldPoints(cornersOf(triangles));
  return faceComponents({ positions: new Float32Array(3 * indices.length), indices }, indices);
}
