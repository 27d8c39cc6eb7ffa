/** Vectors and numbers, in the game's frame. */
export * from './scalar.ts';
export * from './vector.ts';
