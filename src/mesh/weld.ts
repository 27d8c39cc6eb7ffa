import { firstEqualRows } from '../geometry/equal-rows.ts';
import type { Vec3 } from '../geometry/vector.ts';
import { type Mesh, attributesOf, vertexCount } from './mesh.ts';
import { compacted, withVertices } from './select.ts';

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
