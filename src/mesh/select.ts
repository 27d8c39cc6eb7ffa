import type { Bounds } from '../geometry/vector.ts';
import { type Mesh, attributesOf, faceCount, vertexCount } from './mesh.ts';

/** The `size` values of each listed vertex, in that order. */
export function gathered<T extends Float32Array | Uint8Array | Uint32Array>(
  values: T,
  size: number,
  vertices: ArrayLike<number>,
): T {
  const result = new (values.constructor as new (length: number) => T)(size * vertices.length);
  for (let to = 0; to < vertices.length; to++) {
    for (let i = 0; i < size; i++) result[size * to + i] = values[size * vertices[to] + i];
  }
  return result;
}

/** A mesh of the listed vertices, in that order. `indices` count along the list. */
export function withVertices<M extends Mesh>(mesh: M, vertices: ArrayLike<number>, indices: Uint32Array): M {
  const attributes = attributesOf(mesh).map(
    ({ name, values, size }) => [name, gathered(values, size, vertices)] as const,
  );
  return { ...mesh, ...Object.fromEntries(attributes), indices };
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
export function compacted<M extends Mesh>(mesh: M): M {
  const { used, indices } = renumbered(mesh.indices);
  return used.length === vertexCount(mesh) ? mesh : withVertices(mesh, used, indices);
}

/** With these faces, and only their vertices, in order of first use. It takes time for every vertex of `mesh`. */
export function reindexed<M extends Mesh>(mesh: M, indices = mesh.indices): M {
  const placeAfter = new Uint32Array(vertexCount(mesh));
  const used: number[] = [];
  const places = indices.map((vertex) => (placeAfter[vertex] ||= used.push(vertex)) - 1);
  return withVertices(mesh, used, places);
}

/** The listed faces. Their vertices keep their order. */
export const withFaces = <M extends Mesh>(mesh: M, faces: ArrayLike<number>): M =>
  compacted({ ...mesh, indices: gathered(mesh.indices, 3, faces) });

/** The faces that pass a test, reindexed. */
export function selected<M extends Mesh>(mesh: M, isWanted: (face: number) => boolean): M {
  const faces: number[] = [];
  for (let face = 0; face < faceCount(mesh); face++) if (isWanted(face)) faces.push(face);
  return reindexed(mesh, gathered(mesh.indices, 3, faces));
}

/** How many corners of a face pass a test. */
export const countCorners = ({ indices }: Mesh, face: number, test: (vertex: number) => boolean): number =>
  Number(test(indices[3 * face])) + Number(test(indices[3 * face + 1])) + Number(test(indices[3 * face + 2]));

/** All but some faces. The vertices keep their order. */
export const withoutFaces = <M extends Mesh>(mesh: M, faces: { has(face: number): boolean }): M =>
  compacted({ ...mesh, indices: mesh.indices.filter((_, at) => !faces.has(Math.floor(at / 3))) });

/** Gives a function that selects the faces within `margin` of a box, for asking about many boxes. */
export function boxSelector<M extends Mesh>(mesh: M): (box: Bounds, margin: number) => M {
  const { positions, indices } = mesh;
  const [lows, highs] = [
    new Float32Array(indices.length).fill(Infinity),
    new Float32Array(indices.length).fill(-Infinity),
  ];
  for (let corner = 0; corner < indices.length; corner++) {
    for (let axis = 0, at = corner - (corner % 3); axis < 3; axis++, at++) {
      lows[at] = Math.min(lows[at], positions[3 * indices[corner] + axis]);
      highs[at] = Math.max(highs[at], positions[3 * indices[corner] + axis]);
    }
  }
  return ({ min, max }, margin) => {
    const overlaps = (face: number, axis: number) =>
      lows[3 * face + axis] <= max[axis] + margin && highs[3 * face + axis] >= min[axis] - margin;
    return selected(mesh, (face) => overlaps(face, 2) && overlaps(face, 0) && overlaps(face, 1));
  };
}

/** Only faces at a vertex that is used more often than this are compared, which in most models is none. */
const USUAL_USES = 32;

/** Without the faces that repeat an earlier one at a crowded vertex. */
export function distinctFaces(indices: Uint32Array, vertexCount: number): Uint32Array {
  const uses = new Uint32Array(vertexCount);
  let isCrowded = false;
  for (let at = 0; at < indices.length; at += 3) if (++uses[indices[at]] > USUAL_USES) isCrowded = true;
  if (!isCrowded) return indices;

  const seen = new Set<string>();
  const kept = new Uint32Array(indices.length);
  let end = 0;
  for (let at = 0; at < indices.length; at += 3) {
    if (uses[indices[at]] > USUAL_USES) {
      const key = `${indices[at]} ${indices[at + 1]} ${indices[at + 2]}`;
      if (seen.has(key)) continue;
      seen.add(key);
    }
    for (let corner = 0; corner < 3; corner++) kept[end++] = indices[at + corner];
  }
  return kept.slice(0, end);
}
