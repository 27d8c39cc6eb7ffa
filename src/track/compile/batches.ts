import { groupedBy, sumOver } from '../../base/collections.ts';
import { enforceLimit } from '../../base/limits.ts';
import type { Visual } from '../track-scene.ts';
import { bakedColours } from './light.ts';

/** Lit triangles of one texture. */
export interface Batch {
  texture: string;
  positions: Float32Array;
  uvs: Float32Array;
  /** Red, green and blue. */
  colours: Uint8ClampedArray;
  indices: Uint32Array;
}

export const vertexCountOf = ({ positions }: Batch): number => positions.length / 3;

function emptyBatch(texture: string, vertices: number, indices: Uint32Array): Batch {
  const positions = new Float32Array(3 * vertices);
  const uvs = new Float32Array(2 * vertices);
  return { texture, positions, uvs, colours: new Uint8ClampedArray(3 * vertices), indices };
}

function joined(texture: string, visuals: readonly Visual[]): Batch {
  const total = (field: 'positions' | 'indices') => sumOver(visuals, (visual) => visual[field].length);
  enforceLimit('triangles', total('indices') / 3);
  const batch = emptyBatch(texture, total('positions') / 3, new Uint32Array(total('indices')));
  let vertex = 0;
  let index = 0;
  for (const visual of visuals) {
    batch.positions.set(visual.positions, 3 * vertex);
    batch.uvs.set(visual.uvs, 2 * vertex);
    batch.colours.set(bakedColours(visual), 3 * vertex);
    for (let i = 0; i < visual.indices.length; i++) batch.indices[index++] = vertex + visual.indices[i];
    vertex += visual.positions.length / 3;
  }
  return batch;
}

/** One batch for each texture. */
export function batchesOf(visuals: readonly Visual[]): Batch[] {
  const drawn = visuals.filter(({ indices }) => indices.length > 0);
  const byTexture = groupedBy(drawn, ({ texture }) => texture);
  return [...byTexture].map(([texture, group]) => joined(texture, group));
}

export interface PatchSize {
  vertices: number;
  /** Smaller patches are culled more often, but each takes one of the game's materials. */
  metres: number;
}

/** Cuts a batch into compact patches. Triangles are never cut, so a large one may exceed `size.metres`. */
export function patchesOf(batch: Batch, size: PatchSize): Batch[] {
  const middles = [middlesAlong(batch, 0), middlesAlong(batch, 2)];
  const places = new Int32Array(vertexCountOf(batch));

  function cut(triangles: Uint32Array): Batch[] {
    const used = verticesOf(batch, triangles, places);
    const extents = middles.map((along) => extentOf(along, triangles));
    const longer = extents[1] > extents[0] ? 1 : 0;
    // A few triangles are cheaper to draw than to cull.
    const isSprawling = extents[longer] > size.metres && triangles.length > 100;
    if (used.length <= size.vertices && !isSprawling) return [extracted(batch, triangles, used, places)];

    // In proportion to the patches needed on each side, so that they come out nearly full.
    const parts = Math.max(2, Math.ceil((1.1 * used.length) / size.vertices));
    const middle = Math.round((triangles.length * Math.floor(parts / 2)) / parts);
    sortAlong(middles[longer], triangles);
    return [...cut(triangles.subarray(0, middle)), ...cut(triangles.subarray(middle))];
  }

  return cut(new Uint32Array(batch.indices.length / 3).map((_, triangle) => triangle));
}

/** One coordinate of the middle of each triangle. */
function middlesAlong({ positions, indices }: Batch, axis: number): Float32Array {
  const middles = new Float32Array(indices.length / 3);
  for (let i = 0; i < indices.length; i++) middles[(i / 3) | 0] += positions[3 * indices[i] + axis] / 3;
  return middles;
}

/** The vertices that some triangles use. `places` is given the place of each in that list. */
function verticesOf({ indices }: Batch, triangles: Uint32Array, places: Int32Array): number[] {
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

function extracted(batch: Batch, triangles: Uint32Array, used: readonly number[], places: Int32Array): Batch {
  const patch = emptyBatch(batch.texture, used.length, new Uint32Array(3 * triangles.length));
  for (let i = 0; i < used.length; i++) {
    for (let k = 0; k < 3; k++) {
      patch.positions[3 * i + k] = batch.positions[3 * used[i] + k];
      patch.colours[3 * i + k] = batch.colours[3 * used[i] + k];
    }
    for (let k = 0; k < 2; k++) patch.uvs[2 * i + k] = batch.uvs[2 * used[i] + k];
  }
  for (let i = 0; i < patch.indices.length; i++)
    patch.indices[i] = places[batch.indices[3 * triangles[(i / 3) | 0] + (i % 3)]];
  return patch;
}
