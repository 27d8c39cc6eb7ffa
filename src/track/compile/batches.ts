import { groupBy } from '../../base/collections.ts';
import { enforceLimit } from '../../base/limits.ts';
import { merged } from '../../mesh/merge.ts';
import { faceCount, triangleCountOf, vertexCount } from '../../mesh/mesh.ts';
import { gathered, withVertices } from '../../mesh/select.ts';
import type { Visual } from '../track-scene.ts';
import { lit } from './light.ts';

/** One lit mesh for each texture. */
export function batchesOf(visuals: readonly Visual[]): Visual[] {
  const drawn = visuals.filter(({ indices }) => indices.length > 0);
  return [...groupBy(drawn, ({ texture }) => texture).values()].map((group) => {
    enforceLimit('triangles', triangleCountOf(group));
    return merged(group.map((visual) => lit(visual)));
  });
}

export interface PatchSize {
  vertices: number;
  /** Smaller patches are culled more often, but each takes one of the game's materials. */
  metres: number;
}

/** Cuts a batch into compact patches. Triangles are never cut, so a large one may exceed `size.metres`. */
export function patchesOf(batch: Visual, size: PatchSize): Visual[] {
  const middles = [middlesAlong(batch, 0), middlesAlong(batch, 2)];
  const places = new Int32Array(vertexCount(batch));

  function cut(triangles: Uint32Array): Visual[] {
    const used = verticesOf(batch, triangles, places);
    const extents = middles.map((along) => extentOf(along, triangles));
    const longer = extents[1] > extents[0] ? 1 : 0;
    // A few triangles are cheaper to draw than to cull.
    const isSprawling = extents[longer] > size.metres && triangles.length > 100;
    if (used.length <= size.vertices && !isSprawling) {
      const indices = gathered(batch.indices, 3, triangles).map((vertex) => places[vertex]);
      return [withVertices(batch, used, indices)];
    }

    // In proportion to the patches needed on each side, so that they come out nearly full.
    const parts = Math.max(2, Math.ceil((1.1 * used.length) / size.vertices));
    const middle = Math.round((triangles.length * Math.floor(parts / 2)) / parts);
    sortAlong(middles[longer], triangles);
    return [...cut(triangles.subarray(0, middle)), ...cut(triangles.subarray(middle))];
  }

  return cut(new Uint32Array(faceCount(batch)).map((_, triangle) => triangle));
}

/** One coordinate of the middle of each triangle. */
function middlesAlong({ positions, indices }: Visual, axis: number): Float32Array {
  const middles = new Float32Array(indices.length / 3);
  for (let i = 0; i < indices.length; i++) middles[(i / 3) | 0] += positions[3 * indices[i] + axis] / 3;
  return middles;
}

/** The vertices that some triangles use. `places` is given the place of each in that list. */
function verticesOf({ indices }: Visual, triangles: Uint32Array, places: Int32Array): number[] {
  const used: number[] = [];
  for (let i = 0; i < 3 * triangles.length; i++) {
    const vertex = indices[3 * triangles[(i / 3) | 0] + (i % 3)];
    const isListed = places[vertex] < used.length && used[places[vertex]] === vertex;
    if (!isListed) places[vertex] = used.push(vertex) - 1;
  }
  return used;
}

function extentOf(along: Float32Array, triangles: Uint32Array): number {
  let least = Infinity;
  let most = -Infinity;
  for (let i = 0; i < triangles.length; i++) {
    least = Math.min(least, along[triangles[i]]);
    most = Math.max(most, along[triangles[i]]);
  }
  return most - least;
}

/** A sort of plain numbers is many times quicker, so each holds centimetres above and its triangle below. */
function sortAlong(along: Float32Array, triangles: Uint32Array): void {
  const room = 2 ** 22; // above the limit on triangles
  const keys = new Float64Array(triangles.length);
  for (let i = 0; i < keys.length; i++) keys[i] = ((100 * along[triangles[i]]) | 0) * room + triangles[i];
  keys.sort();
  for (let i = 0; i < keys.length; i++) triangles[i] = keys[i] & (room - 1);
}
