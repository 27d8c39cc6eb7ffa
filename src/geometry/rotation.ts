import { type Vec3, cross, dot, addScaled, scale } from './vector.ts';

/** A vector turned by so many radians about an axis of unit length (Rodrigues' formula). */
export function rotatedAbout(vector: Vec3, axis: Vec3, angle: number): Vec3 {
  const swung = addScaled(scale(vector, Math.cos(angle)), cross(axis, vector), Math.sin(angle));
  return addScaled(swung, axis, dot(axis, vector) * (1 - Math.cos(angle)));
}
