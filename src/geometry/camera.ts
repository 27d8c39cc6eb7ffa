import { radians } from './scalar.ts';
import { type Vec3, cross, length, normalised, subtract } from './vector.ts';

export interface Camera {
  position: Vec3;
  target: Vec3;
  /** From the top of the picture to the bottom; 45 when absent. */
  fieldOfViewDegrees?: number;
  /** Draws without perspective, with this many metres from the top of the picture to the bottom. */
  flatMetres?: number;
}

/** Unit right, up and forward directions for looking along `direction`. Straight down, north is up. */
export function axesToward(direction: Vec3): [Vec3, Vec3, Vec3] {
  const forward = length(direction) > 0 ? normalised(direction) : ([0, 0, 1] as Vec3);
  const level = cross([0, 1, 0], forward);
  const right: Vec3 = length(level) > 1e-6 ? normalised(level) : [1, 0, 0];
  return [right, cross(forward, right), forward];
}

export const cameraAxes = ({ position, target }: Camera): [Vec3, Vec3, Vec3] =>
  axesToward(subtract(target, position));

/** How far above the line of sight the top of the picture is, for each metre ahead. */
export const halfViewSlope = ({ fieldOfViewDegrees = 45 }: Pick<Camera, 'fieldOfViewDegrees'>): number =>
  Math.fround(Math.tan(radians(fieldOfViewDegrees) / 2));

/** The level unit direction so many degrees from north toward east. */
export const compassDirection = (degrees: number): Vec3 => [
  Math.fround(Math.sin(radians(degrees))),
  0,
  Math.fround(Math.cos(radians(degrees))),
];
