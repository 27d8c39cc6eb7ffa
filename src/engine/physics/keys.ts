// A key is on or off, so the game ramps what it controls (docs/formats/viper-physics.md).
import { clamp } from '../../geometry/scalar.ts';

/** `direction` is -1 for the left key, 1 for the right, and 0 for neither or both. */
export function rampSteering(steering: number, direction: number, seconds: number): number {
  const centred = steering - clamp(steering, -2.5 * seconds, 2.5 * seconds);
  return clamp(centred + 5 * direction * seconds, -1, 1);
}

export function rampPedal(pedal: number, isDown: boolean, seconds: number): number {
  return Math.min(1, Math.max(0, pedal - 6 * seconds) + (isDown ? 12 * seconds : 0));
}

/** The reverse button also opens the throttle this far. */
export const REVERSE_THROTTLE = 0.3;
