// The game's torque curve, gearing and drag, with its own constants (docs/formats/viper-cars.md).
import type { ResolvedCar } from './car-setup.ts';
import { tyreRadius } from './car-wheels.ts';
import { toSi } from './physics/constants.ts';

/** Torque in lb·ft times rpm, over this, is horsepower. */
export const HP_DIVISOR = 5252;

/** The four figures that shape the torque curve. */
export interface EnginePeaks {
  powerHp: number;
  powerRpm: number;
  torquePoundFeet: number;
  torqueRpm: number;
}

/** In lb·ft: a parabola through both peaks, which falls faster past the power peak. */
export function curveTorque(
  { powerHp, powerRpm, torquePoundFeet, torqueRpm }: EnginePeaks,
  rpm: number,
): number {
  const atPowerPeak = (HP_DIVISOR * powerHp) / powerRpm;
  const along = (rpm - torqueRpm) / (powerRpm - torqueRpm);
  const overRev = 0.000125 * atPowerPeak * Math.max(0, rpm - powerRpm);
  return torquePoundFeet + (atPowerPeak - torquePoundFeet) * along * along - overRev;
}

/** Net torque at full throttle below the redline, in lb·ft. */
export function torqueAt({ powerHp, torquePoundFeet, physics }: ResolvedCar, rpm: number): number {
  const { power_rpm: powerRpm, torque_rpm: torqueRpm } = physics;
  return curveTorque({ powerHp, powerRpm, torquePoundFeet, torqueRpm }, rpm);
}

function drivenRadius({ physics, drive }: ResolvedCar): number {
  return tyreRadius(physics, drive === 'front' ? 'front' : 'rear');
}

/** Metres per second at `rpm` in the gear with this ratio. */
export function roadSpeed(car: ResolvedCar, ratio: number, rpm: number): number {
  return (toSi.rpm * rpm * drivenRadius(car)) / (ratio * car.finalDrive);
}

/** Newtons at the road at full throttle, if the tyres hold. */
export function driveForce(car: ResolvedCar, ratio: number, rpm: number): number {
  const torque = toSi.poundFeet * (torqueAt(car, rpm) - car.physics.trans_drag * rpm);
  return (torque * ratio * car.finalDrive) / drivenRadius(car);
}

/** Newtons of air and rolling drag at `speed` metres per second. */
export function dragForce({ physics, front, rear }: ResolvedCar, speed: number): number {
  const spoilers =
    Math.abs(front.spoiler) * physics.fspoiler_drag + Math.abs(rear.spoiler) * physics.rspoiler_drag;
  const air = 0.645 * 0.093025 * physics.frontal_area * (physics.drag_coefficient + spoilers) * speed * speed;
  return air + 14.6 * physics.rolling_resistance * speed + 4.45 * physics.static_rolling_resistance;
}

/** The greatest speed at which the drive, in any gear, matches the drag. Tyre slip takes a little off it. */
export function balanceSpeed(car: ResolvedCar): number {
  const speeds = car.gears.map((ratio) => {
    for (let step = 500; step > 0; step--) {
      const rpm = (car.physics.redline * step) / 500;
      const speed = roadSpeed(car, ratio, rpm);
      if (driveForce(car, ratio, rpm) >= dragForce(car, speed)) return speed;
    }
    return 0;
  });
  return Math.max(0, ...speeds);
}
