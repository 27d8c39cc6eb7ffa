// An AI driver points its wheels at its target (docs/formats/viper-racing-ai.md).
import { clamp } from '../../geometry/scalar.ts';
import type { RigidBody } from '../physics/rigid-body.ts';
import { FLOAT_ZERO } from '../physics/constants.ts';
import { atan2 } from '../physics/trig.ts';
import type { Target } from './target.ts';

/** As the game has it: 0 counts as negative. */
export const sideOf = (value: number): 1 | -1 => (value > 0 ? 1 : -1);

/** The steering that points the wheels at the target, which is on the ground at `height`. */
export function steeringWish(
  { position, right, forward }: RigidBody,
  target: Pick<Target, 'x' | 'z' | 'velocityX' | 'velocityZ'>,
  height: number,
  gainPerRadian: number,
): number {
  const x = target.x - position.x;
  const y = height - position.y;
  const z = target.z - position.z;
  const across = x * right.x + y * right.y + z * right.z;
  if (!(target.velocityX * forward.x + target.velocityZ * forward.z > 0)) return sideOf(across);
  return gainPerRadian * atan2(across, x * forward.x + y * forward.y + z * forward.z);
}

/** The driver's hands. They move at a limited rate, and hold back after each swing through the middle. */
export class Steering {
  /** From -1 to 1. */
  value = 0;
  damping = FLOAT_ZERO;
  readonly #mostStep: number;

  constructor(lockToLockTime: number) {
    this.#mostStep = 0.064 / lockToLockTime;
  }

  /** Far enough for the driver to use yaw control. */
  get isTurned(): boolean {
    return Math.abs(this.value) > 0.015;
  }

  /** On every tick. */
  fade(): void {
    this.damping *= 0.99;
  }

  /** At a decision. `present` is the car's steering, and `easing` the pacing level. */
  turn(wish: number, present: number, easing: number): void {
    const next = this.value + (1 - 0.9 * easing) * clamp(wish - this.value, -this.#mostStep, this.#mostStep);
    if (next < 0 !== present < 0 && this.damping < 0.7) this.damping += 0.12;
    this.value = clamp((1 - this.damping) * next, -1, 1) || 0;
  }

  /** A move that is not the driver's choice. */
  jerk(amount: number): void {
    this.value = clamp(this.value + clamp(amount, -0.08, 0.08), -1, 1) || 0;
  }
}
