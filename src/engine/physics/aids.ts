// ABS, traction control and the player's lighter steering (docs/formats/viper-physics.md).
import { clamp } from '../../geometry/scalar.ts';
import type { AxleModel } from './car-model.ts';
import type { CarState } from './car-state.ts';
import type { ContactPatch } from './tyre.ts';

/** The most brake force that ABS allows a wheel, in newtons. */
export function brakeLimit({ aids, controls }: CarState, axle: AxleModel, patch: ContactPatch): number {
  if (aids.abs === 0 || (!axle.isFront && controls.handbrake > 0.1)) return Infinity;
  const allowedSlip = aids.abs === 1 ? 4 / 3 : 10 / 9;
  return 100_000 * Math.max(0, allowedSlip - patch.smoothedLengthwiseSlip);
}

/** The share of its drive torque that traction control leaves a wheel. */
export function tractionShare({ aids, forwardSpeed }: CarState, patch: ContactPatch): number {
  const along = Math.abs(patch.smoothedLengthwiseSlip);
  const across = patch.smoothedSideSlip;
  let excess = 0;
  if (aids.traction === 1) excess = along - 0.35088;
  else if (aids.traction === 2) excess = Math.sqrt(along * along + 5 * across * across) - 0.35088;
  else if (aids.keyboardThrottle) excess = (along - 2) * clamp(0.28125 * (forwardSpeed - 3.111), 0, 1);
  return clamp(1 - 0.1 * excess, 0, 1);
}

/** The steering that the car moves toward. A player's is halved from 100 mph. */
export function wantedSteering({ aids, controls, forwardSpeed }: CarState): number {
  const isReduced = aids.playerSteering && forwardSpeed > 15.56;
  return (
    clamp(controls.steering, -1, 1) * (isReduced ? 1.26923 - 0.0173077 * Math.min(forwardSpeed, 44.44) : 1)
  );
}
