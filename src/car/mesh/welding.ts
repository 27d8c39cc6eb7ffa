// Which vertices are the same, and which hang together.
import { positionRemap } from '../../mesh/weld.ts';
import { firstEqualRows } from '../../geometry/equal-rows.ts';
import { vertexComponents } from '../../mesh/components.ts';
import { gathered, reindexed } from '../../mesh/select.ts';
import type { CarMesh, Origin } from './car-mesh.ts';

/** For each origin, a number that it shares with those of the same object or material. */
function numbered({ origins }: CarMesh, by: keyof Origin): number[] {
  const numbers = new Map(origins.map((origin, index) => [origin[by], index]));
  return origins.map((origin) => numbers.get(origin[by]) ?? 0);
}

/** With vertices that differ only in their normals made one. Twins that stay apart get exactly the same position. */
export function weldedIgnoringNormals(mesh: CarMesh): CarMesh {
  const { uvs, tags } = mesh;
  const twins = positionRemap(mesh);
  const materials = numbered(mesh, 'material');
  const keys = new Int32Array(4 * twins.length);
  for (let vertex = 0; vertex < twins.length; vertex++) {
    keys[4 * vertex] = twins[vertex];
    keys[4 * vertex + 1] = materials[tags[vertex]];
    keys[4 * vertex + 2] = Math.round(8192 * uvs[2 * vertex]);
    keys[4 * vertex + 3] = Math.round(8192 * uvs[2 * vertex + 1]);
  }
  const firsts = firstEqualRows(keys, 4);
  const positions = gathered(mesh.positions, 3, twins);
  return reindexed(
    { ...mesh, positions },
    mesh.indices.map((vertex) => firsts[vertex]),
  );
}

/** For each vertex, one that stands for its whole loose piece. Faces of one object that touch hang together. */
export function objectComponents(mesh: CarMesh): Uint32Array {
  const { tags } = mesh;
  const twins = positionRemap(mesh);
  const objects = numbered(mesh, 'object');
  const keys = new Int32Array(2 * twins.length);
  for (let vertex = 0; vertex < twins.length; vertex++) {
    keys[2 * vertex] = twins[vertex];
    keys[2 * vertex + 1] = objects[tags[vertex]];
  }
  return vertexComponents(mesh, firstEqualRows(keys, 2));
}
