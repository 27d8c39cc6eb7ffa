// The outside of a model as one closed mesh, which simplifies without gaps where loose panels would not.
import { clamp } from '../../geometry/scalar.ts';
import { newMaterial } from '../../media/parts.ts';
import type { Simplifier } from '../../mesh/simplifier.ts';
import { type CarMesh, meshOfParts } from '../mesh/car-mesh.ts';
import { meshBounds } from '../../mesh/mesh.ts';
import { reindexed } from '../../mesh/select.ts';
import { weldedIgnoringNormals } from '../mesh/welding.ts';

/** `cells` is how many voxels lie along the car. */
export function shellOf(model: CarMesh, cells: number, simplifier: Simplifier): CarMesh {
  const { min, max } = meshBounds(model);
  const corners = simplifier.remesh(model.indices, model.positions, 3, cells, ['Solve']);
  const positions = corners.map((value, at) => clamp(value, min[at % 3], max[at % 3]));
  const indices = new Uint32Array(positions.length / 3).map((_, corner) => corner);
  return weldedIgnoringNormals(meshOfParts([{ positions, indices, material: newMaterial('shell') }]));
}

export function reducedShell(shell: CarMesh, faces: number, simplifier: Simplifier): CarMesh {
  if (3 * faces >= shell.indices.length) return shell;
  return reindexed(shell, simplifier.simplify(shell.indices, shell.positions, 3, 3 * faces, 1, [])[0]);
}
