import { type Vec3, cross, dot, normalised, scale } from '../geometry/vector.ts';
import { type Mesh, reversedFaces } from './mesh.ts';

/** A local (x, y, z) lies at `position + x axes[0] + y axes[1] + z axes[2]`. The axes may be scaled or mirrored. */
export interface Transform {
  position: Readonly<Vec3>;
  axes: readonly Readonly<Vec3>[];
}

const X: Vec3 = [1, 0, 0];
export const Y: Vec3 = [0, 1, 0];
export const Z: Vec3 = [0, 0, 1];
export const AXES = [X, Y, Z];
export const IDENTITY: Transform = { position: [0, 0, 0], axes: AXES };

/** For a flat x, y, z list. */
export function transformedPoints(
  points: ArrayLike<number>,
  { position, axes: [x, y, z] }: Transform,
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

function transformedNormals(normals: Float32Array, [x, y, z]: Transform['axes'], sign: number): Float32Array {
  const axes = [cross(y, z), cross(z, x), cross(x, y)].map((axis) => scale(axis, sign));
  const result = transformedPoints(normals, { position: [0, 0, 0], axes });
  for (let at = 0; at < result.length; at += 3) {
    const squared =
      result[at] * result[at] + result[at + 1] * result[at + 1] + result[at + 2] * result[at + 2];
    // A normal that is already of unit length keeps its bits.
    if (squared === 0 || Math.abs(squared - 1) < 1e-6) continue;
    for (let axis = 0; axis < 3; axis++) result[at + axis] /= Math.sqrt(squared);
  }
  return result;
}

/** Its faces keep showing on their outer side, also under a mirror. */
export function transformed<M extends Mesh>(mesh: M, transform: Transform): M {
  if (transform === IDENTITY) return mesh;
  const [x, y, z] = transform.axes;
  const isMirrored = dot(cross(x, y), z) < 0;
  return {
    ...mesh,
    positions: transformedPoints(mesh.positions, transform),
    indices: isMirrored ? reversedFaces(mesh.indices) : mesh.indices,
    ...(mesh.normals && { normals: transformedNormals(mesh.normals, transform.axes, isMirrored ? -1 : 1) }),
  };
}

/** For a transform whose axes are of unit length and square to each other. */
export function inverse({ position, axes: [x, y, z] }: Transform): Transform {
  return {
    position: [-dot(position, x), -dot(position, y), -dot(position, z)],
    axes: [0, 1, 2].map((axis): Vec3 => [x[axis], y[axis], z[axis]]),
  };
}

/** The rotation that takes these three directions to x, y and z. */
export const rotationFrom = (axes: readonly Readonly<Vec3>[]): Transform =>
  inverse({ position: [0, 0, 0], axes });

/** The rotation about x that stands upright whatever gains `lean` of z for each unit of y. */
export function pitchCorrection(lean: number): Transform {
  const up = normalised([0, 1, lean]);
  return rotationFrom([X, up, cross(X, up)]);
}
