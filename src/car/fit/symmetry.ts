// A car's two sides are alike, which tells how it lies when it was left at an angle.
import { AXES, IDENTITY, type Transform, rotationFrom, transformed } from '../../mesh/transform.ts';
import { sumBy } from '../../base/collections.ts';
import { rotated, smallest } from '../../geometry/series.ts';
import {
  type Vec3,
  lerp,
  cross,
  dot,
  length,
  addScaled,
  normalised,
  planLength,
  scale,
} from '../../geometry/vector.ts';
import { coveredPixels, renderIds } from '../raster/id-buffer.ts';
import type { CarMesh } from '../mesh/car-mesh.ts';
import { cornersOfFace, faceCount, normalOfFace, sizeOf } from '../../mesh/mesh.ts';

/** How unlike the mesh is from two opposite directions, as a share of its depth: 0 from a car's two sides. */
export function asymmetry(mesh: CarMesh, axis: Vec3): number {
  const [near, far] = [axis, scale(axis, -1)].map((from) => renderIds(mesh, from, 48));
  const pixels = coveredPixels(near);
  const { width, height } = near;
  // Seen from the other side, the picture is mirrored across, or upside down for a view along y.
  const mirrored = (x: number, y: number) =>
    axis[1] ? (height - 1 - y) * width + x : y * width + width - 1 - x;
  const depth = Math.abs(dot(sizeOf(mesh), axis));
  const gaps = pixels.map(
    (pixel) => near.depths[pixel] - far.depths[mirrored(pixel % width, Math.floor(pixel / width))],
  );
  return sumBy(gaps, (gap) => Math.min(1, Math.abs(gap) / depth)) / (pixels.length || 1);
}

/** The covariance of a mesh's area along two directions. */
type Covariance = (first: Vec3, second: Vec3) => number;

function covarianceOf(mesh: CarMesh): Covariance {
  let area = 0;
  let sum: Vec3 = [0, 0, 0];
  const squares: Vec3[] = [sum, sum, sum];
  for (let face = 0; face < faceCount(mesh); face++) {
    const weight = length(normalOfFace(mesh, face));
    const corners = cornersOfFace(mesh, face);
    // The middles of the edges give a triangle's second moments exactly.
    for (let edge = 0; edge < 3; edge++) {
      const middle = lerp(corners[edge], corners[(edge + 1) % 3], 0.5);
      area += weight;
      sum = addScaled(sum, middle, weight);
      for (let axis = 0; axis < 3; axis++)
        squares[axis] = addScaled(squares[axis], middle, weight * middle[axis]);
    }
  }
  return (first, second) =>
    sumBy([0, 1, 2], (axis) => first[axis] * dot(squares[axis], second)) -
    (dot(sum, first) * dot(sum, second)) / area;
}

/** The principal axes nearest to x, y and z, by Jacobi's rotations. One of them runs from side to side. */
function principalAxes(spread: Covariance): Vec3[] {
  const axes = [...AXES];
  for (let step = 0; step < 15; step++) {
    const [i, j] = [step % 3, (step + 1) % 3];
    const [first, second] = [axes[i], axes[j]];
    const cotangent = (spread(first, first) - spread(second, second)) / (2 * spread(first, second));
    const tangent = Math.sign(cotangent) / (Math.abs(cotangent) + planLength(1, cotangent)) || 0;
    axes[i] = normalised(addScaled(first, second, tangent));
    axes[j] = normalised(addScaled(second, first, -tangent));
  }
  return axes;
}

/** A small turn that makes `direction` into the axis with this index. */
function aligning(direction: Vec3, index: number): Transform {
  const last = normalised(cross(direction, AXES[(index + 1) % 3]));
  return rotationFrom(rotated([direction, cross(last, direction), last], (3 - index) % 3));
}

/** The turn that squares up a car left at an angle, as in a showroom. None for one that is square already. */
export function axisAlignment(mesh: CarMesh): Transform {
  let before = Infinity;
  for (const axis of AXES) {
    before = Math.min(before, asymmetry(mesh, axis));
    if (before < 0.01) return IDENTITY;
  }
  const transforms = principalAxes(covarianceOf(mesh)).map(aligning);
  const after = transforms.map((pose, index) => asymmetry(transformed(mesh, pose), AXES[index]));
  return smallest(after) < before / 2 ? transforms[after.indexOf(smallest(after))] : IDENTITY;
}
