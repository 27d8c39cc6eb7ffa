// A car's two sides are alike, which tells how it lies when it was left at an angle.
import { sumOver } from '../../base/collections.ts';
import { rotated, smallest } from '../../geometry/series.ts';
import {
  type Vec3,
  between,
  cross,
  dot,
  length,
  moved,
  normalised,
  planLength,
  scale,
} from '../../geometry/vector.ts';
import { coveredPixels, lookFrom } from '../surface/sight.ts';
import {
  type Pose,
  type Surface,
  X,
  Y,
  Z,
  cornersOf,
  faceCount,
  normalOfFace,
  placed,
  sizeOf,
} from '../surface/surface.ts';

/** How unlike the surface is from two opposite directions, as a share of its depth: 0 from a car's two sides. */
export function lopsidedness(surface: Surface, axis: Vec3): number {
  const [near, far] = [axis, scale(axis, -1)].map((from) => lookFrom(surface, from, 48));
  const pixels = coveredPixels(near);
  const { width, height } = near;
  // Seen from the other side, the picture is mirrored across, or upside down for a view along y.
  const mirrored = (x: number, y: number) =>
    axis[1] ? (height - 1 - y) * width + x : y * width + width - 1 - x;
  const depth = Math.abs(dot(sizeOf(surface), axis));
  const gaps = pixels.map(
    (pixel) => near.nearness[pixel] - far.nearness[mirrored(pixel % width, Math.floor(pixel / width))],
  );
  return sumOver(gaps, (gap) => Math.min(1, Math.abs(gap) / depth)) / (pixels.length || 1);
}

/** The covariance of a surface's area along two directions. */
type Spread = (first: Vec3, second: Vec3) => number;

function spreadOf(surface: Surface): Spread {
  let area = 0;
  let sum: Vec3 = [0, 0, 0];
  const squares: Vec3[] = [sum, sum, sum];
  for (let face = 0; face < faceCount(surface); face++) {
    const weight = length(normalOfFace(surface, face));
    const corners = cornersOf(surface, face);
    // The middles of the edges give a triangle's second moments exactly.
    for (let edge = 0; edge < 3; edge++) {
      const middle = between(corners[edge], corners[(edge + 1) % 3], 0.5);
      area += weight;
      sum = moved(sum, middle, weight);
      for (let axis = 0; axis < 3; axis++)
        squares[axis] = moved(squares[axis], middle, weight * middle[axis]);
    }
  }
  return (first, second) =>
    sumOver([0, 1, 2], (axis) => first[axis] * dot(squares[axis], second)) -
    (dot(sum, first) * dot(sum, second)) / area;
}

/** The principal axes nearest to x, y and z, by Jacobi's rotations. One of them runs from side to side. */
function principalAxes(spread: Spread): Vec3[] {
  const axes = [X, Y, Z];
  for (let step = 0; step < 15; step++) {
    const [i, j] = [step % 3, (step + 1) % 3];
    const [first, second] = [axes[i], axes[j]];
    const cotangent = (spread(first, first) - spread(second, second)) / (2 * spread(first, second));
    const tangent = Math.sign(cotangent) / (Math.abs(cotangent) + planLength(1, cotangent)) || 0;
    axes[i] = normalised(moved(first, second, tangent));
    axes[j] = normalised(moved(second, first, -tangent));
  }
  return axes;
}

/** A small turn that makes `direction` into the axis with this index. */
function aligning(direction: Vec3, index: number): Pose {
  const last = normalised(cross(direction, [X, Y, Z][(index + 1) % 3]));
  const [x, y, z] = rotated([direction, cross(last, direction), last], (3 - index) % 3);
  return { axes: [x, y, z] };
}

/** The turn that squares up a car left at an angle, as in a showroom. None for one that is square already. */
export function squaring(surface: Surface): Pose {
  let before = Infinity;
  for (const axis of [X, Y, Z]) {
    before = Math.min(before, lopsidedness(surface, axis));
    if (before < 0.01) return {};
  }
  const poses = principalAxes(spreadOf(surface)).map(aligning);
  const after = poses.map((pose, index) => lopsidedness(placed(surface, pose), [X, Y, Z][index]));
  return smallest(after) < before / 2 ? poses[after.indexOf(smallest(after))] : {};
}
