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
  const { positions, indices } = batch;
  const middles = [0, 2].map((axis) =>
    Float32Array.from({ length: indices.length / 3 }, (_, triangle) => {
      const along = (corner: number) => positions[3 * indices[3 * triangle + corner] + axis];
      return (along(0) + along(1) + along(2)) / 3;
    }),
  );
  const lastSeenIn = new Int32Array(vertexCountOf(batch));
  let visit = 0;

  function verticesOf(triangles: Uint32Array): number[] {
    const used: number[] = [];
    visit++;
    for (const triangle of triangles) {
      for (let i = 3 * triangle; i < 3 * triangle + 3; i++) {
        if (lastSeenIn[indices[i]] !== visit) used.push(indices[i]);
        lastSeenIn[indices[i]] = visit;
      }
    }
    return used;
  }

  function cut(triangles: Uint32Array): Batch[] {
    const used = verticesOf(triangles);
    const extents = middles.map((along) => extentOf(along, triangles));
    const longer = extents[1] > extents[0] ? 1 : 0;
    // A few triangles are cheaper to draw than to cull.
    const isSprawling = extents[longer] > size.metres && triangles.length > 100;
    if (used.length <= size.vertices && !isSprawling) return [extracted(batch, triangles, used)];

    // In proportion to the patches needed on each side, so that they come out nearly full.
    const parts = Math.max(2, Math.ceil((1.1 * used.length) / size.vertices));
    const middle = Math.round((triangles.length * Math.floor(parts / 2)) / parts);
    const along = middles[longer];
    triangles.sort((a, b) => along[a] - along[b] || a - b);
    return [...cut(triangles.subarray(0, middle)), ...cut(triangles.subarray(middle))];
  }

  return cut(Uint32Array.from(middles[0].keys()));
}

function extentOf(along: Float32Array, triangles: Uint32Array): number {
  let least = Infinity;
  let most = -Infinity;
  for (const triangle of triangles) {
    least = Math.min(least, along[triangle]);
    most = Math.max(most, along[triangle]);
  }
  return most - least;
}

function extracted(batch: Batch, triangles: Uint32Array, used: readonly number[]): Batch {
  const patch = emptyBatch(batch.texture, used.length, new Uint32Array(3 * triangles.length));
  const renumbered = new Map<number, number>();
  used.forEach((vertex, i) => {
    renumbered.set(vertex, i);
    for (let k = 0; k < 3; k++) {
      patch.positions[3 * i + k] = batch.positions[3 * vertex + k];
      patch.colours[3 * i + k] = batch.colours[3 * vertex + k];
    }
    for (let k = 0; k < 2; k++) patch.uvs[2 * i + k] = batch.uvs[2 * vertex + k];
  });
  triangles.forEach((triangle, i) => {
    for (let k = 0; k < 3; k++)
      patch.indices[3 * i + k] = renumbered.get(batch.indices[3 * triangle + k]) ?? 0;
  });
  return patch;
}
