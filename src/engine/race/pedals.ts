// An AI driver's throttle and brake (docs/formats/viper-racing-ai.md).
import { clamp } from '../../geometry/scalar.ts';
import type { Car } from '../physics/car.ts';
import { FLOAT_ZERO } from '../physics/constants.ts';
import type { DriverProfile } from './driver-profile.ts';
import type { LineCursor } from './line-cursor.ts';

/** Away from braking points, and for a bold driver anywhere, this much over the target speed is let be. */
const IGNORED_EXCESS = 8.889;
const CREEPING_SPEED = 0.444;

export class Pedals {
  /** What the driver wishes, before other cars and the limits have their say. */
  throttle = FLOAT_ZERO;
  brake = FLOAT_ZERO;
  /** The moods, which are rolled every few seconds. */
  isBold = false;
  isTimid = false;
  /** Only its boldness keeps the driver off the brake. */
  isOverdriving = false;
  readonly #profile: DriverProfile;
  #decisionsInAir = 0;

  constructor(profile: DriverProfile) {
    this.#profile = profile;
  }

  rollMoods(random: () => number): void {
    this.isBold = Math.floor(255 * random()) > this.#profile.hotEntryThreshold;
    this.isTimid = Math.floor(255 * random()) > this.#profile.apexLiftThreshold;
  }

  /** `excess` is the speed over the target's. */
  race({ speed, drivetrain }: Car, excess: number, place: LineCursor): void {
    const { start, end } = place;
    const isMoving = speed > CREEPING_SPEED;
    const shouldSlow =
      excess > 0 && isMoving && place.blend(start.toBrakingPoint, end.toBrakingPoint) < 2 * speed;
    this.isOverdriving = shouldSlow && this.isBold;
    const base = this.#profile.overSpeedPedal;
    if (excess > IGNORED_EXCESS || (shouldSlow && !this.isBold)) {
      const isFarOver = excess > 6.667;
      this.throttle = isFarOver ? base : base - 0.15 * excess;
      this.brake = isFarOver ? 1 : base + 0.15 * excess;
      return;
    }
    const lifts = this.isTimid && isMoving && place.blend(start.toApex, end.toApex) < speed;
    this.throttle = lifts ? 0.96 * drivetrain.smoothedThrottle : 1;
    this.brake = 0;
  }

  /** After the finish. */
  cruise(excess: number): void {
    this.throttle = clamp(1 - 0.225 * excess, 0, 1);
    this.brake = clamp(0.225 * excess - 1, 0, 1);
  }

  /** Turns the wishes into the car's controls. `easing` is the pacing level. */
  press(car: Car, throttleCap: number, easing: number): void {
    const { controls, wheels, forwardSpeed } = car;
    const { throttleScale, brakeReleaseLag } = this.#profile;
    const throttle = car.isInWater ? 0 : clamp(throttleScale * this.throttle, 0, throttleCap);
    const isRearDown = wheels[2].touches && wheels[3].touches;
    controls.throttle = isRearDown ? throttle : Math.max(0, throttle - 0.03 * this.#decisionsInAir);
    this.#decisionsInAir = isRearDown ? 0 : this.#decisionsInAir + 1;

    const isRollingBack = forwardSpeed < -CREEPING_SPEED && forwardSpeed > -8.889;
    const brake = isRollingBack ? 1 : car.wheelsDown === 4 ? clamp(this.brake, 0, 1) : 0;
    const lag = Math.max(0.8, brakeReleaseLag, easing);
    controls.brake = brake < controls.brake ? (1 - lag) * brake + lag * controls.brake : brake;
    controls.handbrake = Math.min(easing, 0.6);
    controls.clutch = 1;
  }
}
