import { nextEdge } from '../geometry/plan-mesh.ts';
import { type Vec3, subtract } from '../geometry/vector.ts';
import { type Mesh, attributesOf, meshBounds, vertexCount } from './mesh.ts';
import { compacted, withVertices } from './select.ts';

/** For each row of `keys`, the first row that is equal to it. */
function firstEqualRows(keys: Int32Array, rowSize: number): Uint32Array {
  const firsts = new Uint32Array(keys.length / rowSize);
  const table = new Int32Array(2 << (32 - Math.clz32(firsts.length))).fill(-1);
  const areEqual = (a: number, b: number) => {
    for (let i = 0; i < rowSize; i++) if (keys[a * rowSize + i] !== keys[b * rowSize + i]) return false;
    return true;
  };
  for (let row = 0; row < firsts.length; row++) {
    let hash = 0;
    for (let i = 0; i < rowSize; i++)
      hash = Math.imul(hash ^ (hash >>> 15) ^ keys[row * rowSize + i], 0x9e3779b1);
    let slot = (hash ^ (hash >>> 15)) & (table.length - 1);
    while (table[slot] >= 0 && !areEqual(table[slot], row)) slot = (slot + 1) & (table.length - 1);
    if (table[slot] < 0) table[slot] = row;
    firsts[row] = table[slot];
  }
  return firsts;
}

/** For each vertex, the first that agrees with it in every attribute. */
export function firstEqualVertices(mesh: Mesh): Uint32Array {
  const count = vertexCount(mesh);
  const attributes = attributesOf(mesh);
  const rowSize = attributes.reduce((sum, { size }) => sum + size, 0);
  const rows = new Float32Array(count * rowSize);
  let start = 0;
  for (const { values, size } of attributes) {
    for (let vertex = 0; vertex < count; vertex++) {
      // Adding 0 gives -0 the bits of 0.
      for (let i = 0; i < size; i++) rows[vertex * rowSize + start + i] = values[vertex * size + i] + 0;
    }
    start += size;
  }
  return firstEqualRows(new Int32Array(rows.buffer), rowSize);
}

/** For each point of a flat x, y, z list, the first that rounds to the same point of a grid: by default, of millimetres. */
export function firstAtSamePosition(
  points: ArrayLike<number>,
  stepsPerUnit = 1000,
  origin = [0, 0, 0],
): Uint32Array {
  const steps = new Int32Array(points.length);
  for (let at = 0; at < steps.length; at++)
    steps[at] = Math.round((points[at] - origin[at % 3]) * stepsPerUnit);
  return firstEqualRows(steps, 3);
}

/** With vertices that agree in every attribute made one. */
export function welded<M extends Mesh>(mesh: M): M {
  const firstOf = firstEqualVertices(mesh);
  return compacted({ ...mesh, indices: mesh.indices.map((vertex) => firstOf[vertex]) });
}

/** With three vertices of its own for each face, in order. */
export function unwelded<M extends Mesh>(mesh: M): M {
  const corners = mesh.indices.map((_, corner) => corner);
  return withVertices(mesh, mesh.indices, corners);
}

/** As `firstAtSamePosition`, for a list of points. */
export function weldPoints(points: readonly Vec3[]): Uint32Array {
  const flat = new Float64Array(3 * points.length);
  points.forEach((point, index) => flat.set(point, 3 * index));
  return firstAtSamePosition(flat);
}

/** For each vertex, the first that is in the same place, to a 50,000th of the model, and has the same whole-number `keys`. */
export function positionRemap(mesh: Mesh, ...keys: ((vertex: number) => number)[]): Uint32Array {
  const { min, max } = meshBounds(mesh);
  const places = firstAtSamePosition(mesh.positions, 50_000 / (Math.max(...subtract(max, min)) || 1), min);
  if (keys.length === 0) return places;
  const size = 1 + keys.length;
  const rows = new Int32Array(size * places.length);
  places.forEach((place, vertex) => {
    rows[size * vertex] = place;
    for (let i = 1; i < size; i++) rows[size * vertex + i] = keys[i - 1](vertex);
  });
  return firstEqualRows(rows, size);
}

/** With only a shape, and one vertex at each place. */
export function weldedShape(mesh: Mesh): Mesh {
  const firstOf = positionRemap(mesh);
  return { positions: mesh.positions, indices: mesh.indices.map((vertex) => firstOf[vertex]) };
}

/**
 * For each edge, another that joins the same two points, or -1 where the surface ends. Edge `e` runs from
 * corner `e` to corner `nextEdge(e)`.
 */
export function twinEdges(welded: Uint32Array): Int32Array {
  const twins = new Int32Array(welded.length).fill(-1);
  const firstByEnds = new Map<number, number>();
  for (let edge = 0; edge < welded.length; edge++) {
    const [from, to] = [welded[edge], welded[nextEdge(edge)]];
    const ends = Math.min(from, to) * welded.length + Math.max(from, to);
    const first = firstByEnds.get(ends);
    if (first === undefined) firstByEnds.set(ends, edge);
    else [twins[edge], twins[first]] = [first, edge];
  }
  return twins;
}

/** The same for all triangles with the same corners, among those whose corners were welded. */
export const keyOfTriangle = (welded: Uint32Array, triangle: number): string =>
  welded
    .slice(3 * triangle, 3 * triangle + 3)
    .sort()
    .join();
