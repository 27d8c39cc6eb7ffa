import { groupedBy, sumOver } from '../base/collections.ts';
import { DisjointSets } from '../geometry/disjoint-sets.ts';
import { firstEqualRows } from '../geometry/equal-rows.ts';
import { faceNormalSums } from '../geometry/normals.ts';
import { type Vec3, normalised, pointAt } from '../geometry/vector.ts';
import type { Material, MeshPart, Scene, SceneObject } from './scene.ts';

/** White, opaque and matt, but for what `changes` say. */
export function newMaterial(name: string, changes: Partial<Material> = {}): Material {
  return {
    name,
    colour: [1, 1, 1, 1],
    transparency: 'opaque',
    doubleSided: false,
    finish: 'matt',
    ...changes,
  };
}

/** At the origin and unturned, but for what `changes` say. */
export function newObject(
  name: string,
  parts: MeshPart[] = [],
  changes: Partial<SceneObject> = {},
): SceneObject {
  // prettier-ignore
  const axes: [Vec3, Vec3, Vec3] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
  return { name, parents: [], position: [0, 0, 0], axes, parts, ...changes };
}

export const partsOf = ({ objects }: Scene): MeshPart[] => objects.flatMap(({ parts }) => parts);

export const vertexCountOf = (parts: readonly MeshPart[]): number =>
  sumOver(parts, ({ positions }) => positions.length / 3);

export const triangleCountOf = (parts: readonly MeshPart[]): number =>
  sumOver(parts, ({ indices }) => indices.length / 3);

/** The same faces, showing their other side. */
export function reversedFaces(indices: Uint32Array): Uint32Array {
  const result = indices.slice();
  for (let at = 0; at < indices.length; at += 3) {
    result[at + 1] = indices[at + 2];
    result[at + 2] = indices[at + 1];
  }
  return result;
}

/** Unit normals: the part's own where they are usable, and elsewhere the mean of the faces round each vertex. */
export function unitNormals({ positions, indices, normals }: Omit<MeshPart, 'material'>): Float32Array {
  const result = new Float32Array(positions.length);
  let ofFaces: Float32Array | undefined;
  for (let at = 0; at < result.length; at += 3) {
    let normal = normals ? pointAt(normals, at / 3) : undefined;
    if (!normal || !hasDirection(normal))
      normal = pointAt((ofFaces ??= faceNormalSums(positions, indices)), at / 3);
    result.set(hasDirection(normal) ? normalised(normal) : [0, 1, 0], at);
  }
  return result;
}

const hasDirection = ([x, y, z]: Vec3) => Number.isFinite(x + y + z) && (x !== 0 || y !== 0 || z !== 0);

/** The `width` values of each listed vertex, in that order. */
export function gathered<T extends Float32Array | Uint8Array>(
  values: T,
  width: number,
  vertices: ArrayLike<number>,
): T {
  const result = new (values.constructor as new (length: number) => T)(width * vertices.length);
  for (let to = 0; to < vertices.length; to++) {
    for (let i = 0; i < width; i++) result[width * to + i] = values[width * vertices[to] + i];
  }
  return result;
}

/** A part made of the listed vertices of `part`, in that order. `indices` count along the list. */
export function withVertices(part: MeshPart, vertices: ArrayLike<number>, indices: Uint32Array): MeshPart {
  const { positions, normals, uvs, colours, material } = part;
  return {
    positions: gathered(positions, 3, vertices),
    indices,
    ...(normals && { normals: gathered(normals, 3, vertices) }),
    ...(uvs && { uvs: gathered(uvs, 2, vertices) }),
    ...(colours && { colours: gathered(colours, 4, vertices) }),
    material,
  };
}

/** The vertices that `indices` use, in their order, and the indices counted along that list. */
export function renumbered(indices: Uint32Array): { used: Uint32Array; indices: Uint32Array } {
  const used = indices.toSorted().filter((vertex, at, sorted) => vertex !== sorted[at - 1]);
  if (used.at(-1) === used.length - 1) return { used, indices };
  const placeOf = new Uint32Array(used.length > 0 ? used[used.length - 1] - used[0] + 1 : 0);
  used.forEach((vertex, place) => (placeOf[vertex - used[0]] = place));
  return { used, indices: indices.map((vertex) => placeOf[vertex - used[0]]) };
}

/** Without the vertices that no face uses. The rest keep their order. */
export function compacted(part: MeshPart): MeshPart {
  const { used, indices } = renumbered(part.indices);
  return 3 * used.length === part.positions.length ? part : withVertices(part, used, indices);
}

/** Some faces of a part. */
export function withFaces(part: MeshPart, faces: readonly number[]): MeshPart {
  const indices = new Uint32Array(3 * faces.length).map(
    (_, at) => part.indices[3 * faces[Math.floor(at / 3)] + (at % 3)],
  );
  return compacted({ ...part, indices });
}

/** Several parts as one, with the first one's material. */
export function joined(parts: readonly MeshPart[]): MeshPart {
  if (parts.length === 1) return parts[0];
  const count = vertexCountOf(parts);
  const whole: MeshPart = {
    positions: new Float32Array(3 * count),
    indices: new Uint32Array(3 * triangleCountOf(parts)),
    ...(parts.some(({ normals }) => normals) && { normals: new Float32Array(3 * count) }),
    ...(parts.some(({ uvs }) => uvs) && { uvs: new Float32Array(2 * count) }),
    ...(parts.some(({ colours }) => colours) && { colours: new Uint8Array(4 * count).fill(255) }),
    material: parts[0].material,
  };
  let [firstVertex, at] = [0, 0];
  for (const part of parts) {
    whole.positions.set(part.positions, 3 * firstVertex);
    whole.normals?.set(part.normals ?? unitNormals(part), 3 * firstVertex);
    whole.uvs?.set(part.uvs ?? [], 2 * firstVertex);
    whole.colours?.set(part.colours ?? [], 4 * firstVertex);
    for (const vertex of part.indices) whole.indices[at++] = firstVertex + vertex;
    firstVertex += part.positions.length / 3;
  }
  return whole;
}

/** One part for each material, in order of first use. */
export function joinedByMaterial(parts: readonly MeshPart[]): MeshPart[] {
  return [...groupedBy(parts, ({ material }) => material).values()].map(joined);
}

/** For each vertex, the first that agrees with it in everything. */
export function firstEqualVertices(part: MeshPart): Uint32Array {
  const count = part.positions.length / 3;
  if (count === 0) return new Uint32Array();
  const columns = [part.positions, part.normals, part.uvs, part.colours].filter(
    (values) => values !== undefined,
  );
  const rowSize = columns.reduce((size, values) => size + values.length / count, 0);
  const rows = new Float32Array(count * rowSize);
  let start = 0;
  for (const values of columns) {
    const width = values.length / count;
    for (let vertex = 0; vertex < count; vertex++) {
      // Adding 0 gives -0 the bits of 0.
      for (let i = 0; i < width; i++) rows[vertex * rowSize + start + i] = values[vertex * width + i] + 0;
    }
    start += width;
  }
  return firstEqualRows(new Int32Array(rows.buffer), rowSize);
}

/** With vertices that agree in everything made one. */
export function welded(part: MeshPart): MeshPart {
  const firstOf = firstEqualVertices(part);
  return compacted({ ...part, indices: part.indices.map((vertex) => firstOf[vertex]) });
}

/** For each vertex, a number that it shares with all those that faces connect it to. */
export function vertexIslands({ positions, indices }: Pick<MeshPart, 'positions' | 'indices'>): Uint32Array {
  const count = positions.length / 3;
  const islands = new DisjointSets(count);
  indices.forEach((vertex, at) => islands.join(vertex, indices[at - (at % 3)]));
  return new Uint32Array(count).map((_, vertex) => islands.rootOf(vertex));
}
