/** Between the points of a cleaned loop. */
export const SPACING_METRES = 2;
export const DEFAULT_WIDTH_METRES = 12;
/** A car that is reset lands 2.5 m from the edge, and a recovering one aims 5 m from it. */
export const WIDTH_METRES = { least: 6.5, most: 60 } as const;
/** The game's usual eight cars stand up to 133 m behind the line, and the first sector needs the rest. */
export const SHORTEST_LAP_METRES = 150;
export const RUN_OFF_METRES = { least: 3, most: 40 } as const;
export const STEEPEST_BANK_DEGREES = 35;
