// The game's time step and its own, slightly rounded, unit factors (docs/formats/viper-physics.md).

/** In seconds. The filters and the stability of the laws depend on it, so it never varies. */
export const TICK = 0.016;

/** Multiply a value in the game's files by one of these to get SI units. */
export const toSi = {
  poundsMass: 0.4545,
  poundsForce: 4.45,
  poundSquareFeet: 0.04227986,
  poundFeet: 1.3515152,
  poundsPerInch: 175.19684,
  poundsPerDegree: 255.74712,
  rpm: 0.10472,
} as const;

/**
 * The starting value for a field that holds a fraction only later in a race. V8 takes a plain 0 for an integer, and
 * throws its optimised code away when that changes, which costs a fifth of a race's time.
 */
export const FLOAT_ZERO = -0;
