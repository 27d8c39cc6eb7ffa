import { type Vec3, cross, dot, scale } from '../geometry/vector.ts';
import { newObject, reversedFaces } from './parts.ts';
import type { MeshPart, SceneObject } from './scene.ts';

/** A local (x, y, z) lies at `position + x axes[0] + y axes[1] + z axes[2]`. The axes may be scaled or mirrored. */
export interface Placement {
  position: Readonly<Vec3>;
  axes: readonly Readonly<Vec3>[];
}

/** A flat x, y, z list, placed. */
export function placedPoints(
  points: ArrayLike<number>,
  { position, axes: [x, y, z] }: Placement,
): Float32Array {
  const result = new Float32Array(points.length);
  for (let at = 0; at < points.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      result[at + axis] =
        position[axis] + points[at] * x[axis] + points[at + 1] * y[axis] + points[at + 2] * z[axis];
    }
  }
  return result;
}

function placedNormals(normals: Float32Array, [x, y, z]: Placement['axes'], sign: number): Float32Array {
  const axes = [cross(y, z), cross(z, x), cross(x, y)].map((axis) => scale(axis, sign));
  const result = placedPoints(normals, { position: [0, 0, 0], axes });
  for (let at = 0; at < result.length; at += 3) {
    const squared =
      result[at] * result[at] + result[at + 1] * result[at + 1] + result[at + 2] * result[at + 2];
    // A normal that is already of unit length keeps its bits.
    if (squared === 0 || Math.abs(squared - 1) < 1e-6) continue;
    for (let axis = 0; axis < 3; axis++) result[at + axis] /= Math.sqrt(squared);
  }
  return result;
}

/** A part, placed. Its faces keep showing on their outer side, also under a mirror. */
export function placedPart(part: MeshPart, placement: Placement): MeshPart {
  const [x, y, z] = placement.axes;
  const isMirrored = dot(cross(x, y), z) < 0;
  return {
    ...part,
    positions: placedPoints(part.positions, placement),
    indices: isMirrored ? reversedFaces(part.indices) : part.indices,
    ...(part.normals && { normals: placedNormals(part.normals, placement.axes, isMirrored ? -1 : 1) }),
  };
}

/** An object of these parts, placed, with its origin there. */
export function objectAt(name: string, parts: readonly MeshPart[], placement: Placement): SceneObject {
  const placed = parts.map((part) => placedPart(part, placement));
  return newObject(name, placed, { position: [...placement.position] });
}

/** The way back from a placement whose axes are of unit length and square to each other. */
export function undone({ position, axes: [x, y, z] }: Placement): Placement {
  return {
    position: [-dot(position, x), -dot(position, y), -dot(position, z)],
    axes: [0, 1, 2].map((axis): Vec3 => [x[axis], y[axis], z[axis]]),
  };
}
