/** Vectors, in the game's frame. */
export {
  type Vec3,
  type Vec2,
  type Bounds,
  boundsOf,
  add,
  subtract,
  scale,
  dot,
  length,
  distance,
  cross,
  normalised,
} from '../geometry/vector.ts';
