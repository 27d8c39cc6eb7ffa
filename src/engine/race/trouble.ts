// Bumps, crashes and getting stuck: what an AI driver does about each (docs/formats/viper-racing-ai.md).
import type { Car } from '../physics/car.ts';
import { FLOAT_ZERO, TICK } from '../physics/constants.ts';
import type { DriverProfile } from './driver-profile.ts';
import { RECOVERY_SECONDS } from './target.ts';

export const STUCK_CHECK_TICKS = 64;

/** Times are on the race's clock. */
export class Trouble {
  /** Each is the time at which that state ends. */
  recoveryEnds = -Infinity;
  bumpEnds = -Infinity;
  shockEnds = -Infinity;
  freezeEnds = -Infinity;
  recoverySide = 1;
  /** The race resets the car, and clears this. */
  wantsReset = false;
  readonly #profile: DriverProfile;
  #wallHeat = FLOAT_ZERO;
  #stuckSeconds = FLOAT_ZERO;
  #progressSegment = -1;
  #resetArmedAt = -Infinity;

  constructor(profile: DriverProfile) {
    this.#profile = profile;
  }

  recover(now: number, side: number): void {
    this.recoveryEnds = now + RECOVERY_SECONDS;
    this.recoverySide = side;
  }

  freeze(now: number): void {
    this.freezeEnds = now + 2 * this.#profile.recoveryTime + 2;
  }

  feelImpulse(now: number, impulse: number): void {
    const { bumpImpulse, crashImpulse, tractionLossTime, aftershockTime } = this.#profile;
    if (impulse > 1500 * bumpImpulse) this.bumpEnds = now + tractionLossTime;
    if (impulse > 5000 * crashImpulse) this.shockEnds = now + aftershockTime;
  }

  feelWall(): void {
    this.#wallHeat++;
  }

  /** On every tick. */
  coolWallHeat(now: number, speed: number): void {
    this.#wallHeat *= 0.992;
    if (this.#wallHeat <= 50 || speed >= 8.889) return;
    this.#askForReset(now);
    this.#wallHeat = -100;
  }

  /** `segment` is the car's on its racing line. */
  checkStuck(now: number, car: Car, segment: number): void {
    if (car.wheels.some(({ isBroken }) => isBroken)) {
      this.freeze(now);
      car.controls.brake = 1;
      car.controls.throttle = 0;
      if (car.speed < 2.222) this.#askForReset(now);
    }
    const isHelpless = car.isInWater || car.body.up.y < 0;
    if (segment !== this.#progressSegment && !isHelpless && car.wheelsDown === 4) {
      this.#progressSegment = segment;
      this.#stuckSeconds = 0;
      return;
    }
    this.#stuckSeconds += STUCK_CHECK_TICKS * TICK + (isHelpless ? 1 : 0);
    if (this.#stuckSeconds > this.#profile.recoveryTime + 6 && !this.#askForReset(now))
      this.#stuckSeconds -= 2;
  }

  afterReset(): void {
    this.wantsReset = false;
    this.#stuckSeconds = 0;
    this.#resetArmedAt = this.shockEnds = this.freezeEnds = -Infinity;
  }

  /** One request only arms the reset. Another, 2 to 5 s later, is granted. */
  #askForReset(now: number): boolean {
    const waited = now - this.#resetArmedAt;
    if (waited > 5) this.#resetArmedAt = now;
    else if (waited >= 2) this.wantsReset = true;
    return this.wantsReset;
  }
}
