/** What Viper Racing does with the data. */
export { type Engine, engineNamed } from '../engine/builds.ts';
export { torqueAt } from '../engine/car-power.ts';
export { gridSlots } from '../engine/grid.ts';
export { type GroundPoint, groundAt } from '../engine/ground-query.ts';
export { gameLimits } from '../engine/limits.ts';
export { driveLap } from '../engine/race/test-lap.ts';
export { solidsNear } from '../engine/solid-query.ts';
export { Surface } from '../engine/surfaces.ts';
