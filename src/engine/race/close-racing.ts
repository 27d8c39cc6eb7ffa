// Following another car, and running beside one (docs/formats/viper-racing-ai.md).
import { clamp } from '../../geometry/scalar.ts';
import type { Neighbour } from './neighbours.ts';
import type { Racer } from './racer.ts';
import { sideOf } from './steering.ts';

const LEAST_SPEED = 8.889;

/** The least brake behind a car that is so far ahead. */
function followingBrake(ahead: number, aheadRate: number): number {
  if (ahead < 5.141 || Math.abs(aheadRate) <= 0.0001) return 0.9;
  return aheadRate < 0 ? clamp(0.4 * (2.5 + (ahead - 4.917) / aheadRate), 0, 1) : 0;
}

export class CloseRacing {
  /** Added to the steering that the driver wishes. */
  bias = 0;
  /** At the last decision, for another car. */
  isBraking = false;
  readonly #own: Racer;
  #inFront: Neighbour | undefined;
  #onLeft: Neighbour | undefined;
  #onRight: Neighbour | undefined;

  constructor(own: Racer) {
    this.#own = own;
  }

  /** Before each tick's neighbours are noticed. */
  clear(): void {
    this.#inFront = this.#onLeft = this.#onRight = undefined;
  }

  /** Tells whether a car is close in front or beside, and so not one to pass. */
  notice(other: Neighbour): boolean {
    if (this.#own.car.speed < LEAST_SPEED) return false;
    const { ahead, right } = other;
    const isInFront = ahead > 0 && ahead < 17.435 && Math.abs(right) < 2.4765;
    if (isInFront && !(this.#inFront && this.#inFront.ahead < ahead)) this.#inFront = other;
    const isBeside = Math.abs(ahead) < 5.364 && Math.abs(right) > 1.81 && Math.abs(right) < 4.572;
    if (isBeside && right > 0) this.#onRight = this.#morePressing(other, this.#onRight);
    if (isBeside && right < 0) this.#onLeft = this.#morePressing(other, this.#onLeft);
    return isInFront || isBeside;
  }

  /** At a decision: moves the bias, and gives the brake that takes the place of the wished one. */
  decide(brake: number): number {
    const beside = this.#decideBeside(brake);
    const front = this.#inFront;
    const decided = front ? Math.max(beside, followingBrake(front.ahead, front.aheadRate)) : beside;
    this.isBraking = decided !== brake;
    return decided;
  }

  /** `across` and `along` are the parts of the contact's direction, in the car's frame. */
  feelCar(across: number, along: number): void {
    if (Math.abs(across) > Math.abs(along)) this.bias += 0.005 * sideOf(across);
  }

  feelWall(across: number): void {
    if (this.bias * across < 0) this.bias = 0;
  }

  #leads({ racer, ahead, aheadRate }: Neighbour): boolean {
    if (racer.isPlayer) return ahead < -4.47 && aheadRate < 3.111;
    const { offset, centre } = this.#own;
    return ahead < -2.235 || (ahead < -0.915 && Math.abs(offset) <= 0.7 * (centre.halfWidth - 0.9525));
  }

  #morePressing(one: Neighbour, other: Neighbour | undefined): Neighbour {
    if (!other) return one;
    if (this.#leads(one) !== this.#leads(other)) return this.#leads(one) ? other : one;
    return Math.abs(one.rightRate) > Math.abs(other.rightRate) ? one : other;
  }

  #decideBeside(brake: number): number {
    if (this.#onLeft && this.#onRight) {
      this.bias *= 0.96;
      return Math.max(brake, 0.8);
    }
    const other = this.#onLeft ?? this.#onRight;
    if (!other || this.#leads(other)) {
      this.bias *= 0.992;
      return brake;
    }
    const { ahead, right, aheadRate, rightRate } = other;
    const side = sideOf(right);
    if (this.bias * side > 0) this.bias = 0;

    const { offset, offsetRate, centre } = this.#own;
    const isAtEdge = Math.abs(offset) > centre.halfWidth - 1.619 && offset * offsetRate > 0;
    const isPinned = isAtEdge && offset * side < 0 && aheadRate >= -6.667;
    if (isPinned) this.bias *= 0.97;
    if (right * rightRate < 0 || (Math.abs(right) < 2.8575 && Math.abs(ahead) < 4.694))
      this.bias -= side * 0.0029 * (0.5 + 3.5 * clamp((Math.abs(rightRate) - 0.9525) / 4.7625, 0, 1));
    return isPinned ? 0.6 : brake;
  }
}
