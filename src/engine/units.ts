// Paddock works in metres, kilograms and seconds. The game's files and screens also use these units.

export const METRES_PER_INCH = 0.0254;
export const METRES_PER_SECOND_PER_MPH = 0.44704;
export const KMH_PER_METRE_PER_SECOND = 3.6;

/** In metres per second squared. */
export const GRAVITY = 9.81;
