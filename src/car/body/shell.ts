// The outside of a model as one closed surface, which simplifies without gaps where loose panels would not.
import { clamp } from '../../geometry/scalar.ts';
import { newMaterial } from '../../media/parts.ts';
import type { Simplifier } from '../../mesh/simplifier.ts';
import { type Surface, compacted, surfaceBounds, surfaceOfParts } from '../surface/surface.ts';
import { paintWelded } from '../surface/welding.ts';

/** `cells` is how many voxels lie along the car. */
export function shellOf(model: Surface, cells: number, simplifier: Simplifier): Surface {
  const { min, max } = surfaceBounds(model);
  const corners = simplifier.remesh(model.indices, model.positions, 3, cells, ['Solve']);
  const positions = corners.map((value, at) => clamp(value, min[at % 3], max[at % 3]));
  const indices = new Uint32Array(positions.length / 3).map((_, corner) => corner);
  return paintWelded(surfaceOfParts([{ positions, indices, material: newMaterial('shell') }]));
}

export function reducedShell(shell: Surface, faces: number, simplifier: Simplifier): Surface {
  if (3 * faces >= shell.indices.length) return shell;
  return compacted(shell, simplifier.simplify(shell.indices, shell.positions, 3, 3 * faces, 1, [])[0]);
}
