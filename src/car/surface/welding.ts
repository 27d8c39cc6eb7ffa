// Which vertices are the same, and which hang together.
import { firstEqualRows } from '../../geometry/equal-rows.ts';
import { subtract } from '../../geometry/vector.ts';
import { vertexComponents } from '../../mesh/components.ts';
import { gathered } from '../../mesh/select.ts';
import { type Origin, type Surface, compacted, surfaceBounds } from './surface.ts';

/** For each vertex, the first that is in the same place, to a 50,000th of the model. */
export function twinsOf(surface: Surface): Uint32Array {
  const { positions } = surface;
  const { min, max } = surfaceBounds(surface);
  const grid = 50_000 / (Math.max(...subtract(max, min)) || 1);
  const keys = new Int32Array(positions.length);
  for (let at = 0; at < keys.length; at++) keys[at] = Math.round((positions[at] - min[at % 3]) * grid);
  return firstEqualRows(keys, 3);
}

/** For each origin, a number that it shares with those of the same object or material. */
function numbered({ origins }: Surface, by: keyof Origin): number[] {
  const numbers = new Map(origins.map((origin, index) => [origin[by], index]));
  return origins.map((origin) => numbers.get(origin[by]) ?? 0);
}

/** With vertices that differ only in their normals made one. Twins that stay apart get exactly the same position. */
export function paintWelded(surface: Surface): Surface {
  const { uvs, originOf } = surface;
  const twins = twinsOf(surface);
  const materials = numbered(surface, 'material');
  const keys = new Int32Array(4 * twins.length);
  for (let vertex = 0; vertex < twins.length; vertex++) {
    keys[4 * vertex] = twins[vertex];
    keys[4 * vertex + 1] = materials[originOf[vertex]];
    keys[4 * vertex + 2] = Math.round(8192 * uvs[2 * vertex]);
    keys[4 * vertex + 3] = Math.round(8192 * uvs[2 * vertex + 1]);
  }
  const firsts = firstEqualRows(keys, 4);
  const positions = gathered(surface.positions, 3, twins);
  return compacted(
    { ...surface, positions },
    surface.indices.map((vertex) => firsts[vertex]),
  );
}

/** For each vertex, one that stands for its whole loose piece. Faces of one object that touch hang together. */
export function piecesOf(surface: Surface): Uint32Array {
  const { positions, originOf } = surface;
  const twins = twinsOf(surface);
  const objects = numbered(surface, 'object');
  const keys = new Int32Array(2 * twins.length);
  for (let vertex = 0; vertex < twins.length; vertex++) {
    keys[2 * vertex] = twins[vertex];
    keys[2 * vertex + 1] = objects[originOf[vertex]];
  }
  const firsts = firstEqualRows(keys, 2);
  const islands = vertexComponents({ positions, indices: surface.indices.map((vertex) => firsts[vertex]) });
  return firsts.map((first) => islands[first]);
}
