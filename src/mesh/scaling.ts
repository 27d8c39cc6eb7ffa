import { type Vec3, scale } from '../geometry/vector.ts';
import { AXES, type Transform } from './transform.ts';

/** Stretches x, y and z by their factors, and then moves the origin to `position`. */
export const scaling = (factors: readonly number[], position: Vec3 = [0, 0, 0]): Transform => ({
  position,
  axes: AXES.map((axis, at) => scale(axis, factors[at])),
});
