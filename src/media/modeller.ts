// What it takes for a model to pass through a modelling program such as Blender and come back unharmed.
import { dot, pointAt } from '../geometry/vector.ts';
import { unitNormals } from '../mesh/normals.ts';
import { withVertices } from '../mesh/select.ts';
import { firstEqualVertices, keyOfTriangle, welded } from '../mesh/weld.ts';
import type { MeshPart } from './scene.ts';

/** The cosine of two degrees. Blender stores normals coarsely, and gives each corner a slightly different one. */
const SAME_DIRECTION = 0.9994;

/** Blender deletes a face that has the same vertices as another, such as the back of a tree. This gives it its own. */
export function withTwinFacesApart(part: MeshPart): MeshPart {
  const vertices = Array.from({ length: part.positions.length / 3 }, (_, vertex) => vertex);
  const indices = part.indices.slice();
  const seen = new Set<string>();
  for (let face = 0; face < indices.length / 3; face++) {
    const key = keyOfTriangle(indices, face);
    if (seen.has(key))
      pointAt(indices, face).forEach((vertex, at) => (indices[3 * face + at] = vertices.push(vertex) - 1));
    seen.add(key);
  }
  return 3 * vertices.length === part.positions.length ? part : withVertices(part, vertices, indices);
}

/** Joins again the vertices that a modeller has split: those that differ by no more than a rounded normal. */
export function rejoined(part: MeshPart): MeshPart {
  if (!part.normals) return welded(part);
  const normals = unitNormals(part);
  const distinctAt = new Map<number, number[]>();
  firstEqualVertices({ ...part, normals: undefined }).forEach((first, vertex) => {
    const distinct = distinctAt.get(first) ?? [];
    const normal = pointAt(normals, vertex);
    const match = distinct.find((other) => dot(pointAt(normals, other), normal) >= SAME_DIRECTION);
    if (match === undefined) distinctAt.set(first, [...distinct, vertex]);
    else normals.set(pointAt(normals, match), 3 * vertex);
  });
  return welded({ ...part, normals });
}

/** How far each value of a vertex may drift on the way: metres, parts of a unit or of the texture, and bytes. */
const DRIFT = [
  { column: 'positions', width: 3, most: 5e-4 },
  { column: 'normals', width: 3, most: 0.035 },
  { column: 'uvs', width: 2, most: 1e-4 },
  { column: 'colours', width: 4, most: 1 },
] as const;

/** Whether `edited` still has the faces of `original`, however their vertices are now numbered or shared. */
export function hasSameFaces(edited: MeshPart, original: MeshPart): boolean {
  if (edited.indices.length !== original.indices.length) return false;
  return DRIFT.every(({ column, width, most }) => {
    const [now, before] = [edited[column], original[column]];
    if (!now || !before) return !before;
    return original.indices.every((vertex, corner) => {
      const drift = (at: number) => now[width * edited.indices[corner] + at] - before[width * vertex + at];
      for (let at = 0; at < width; at++) if (Math.abs(drift(at)) > most) return false;
      return true;
    });
  });
}
