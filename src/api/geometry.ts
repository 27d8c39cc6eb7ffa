/** Vectors and numbers, in the game's frame. */
export * from '../geometry/scalar.ts';
export * from '../geometry/vector.ts';
