import { carLimits } from '../../engine/car-members.ts';
import { dragForce, driveForce, roadSpeed } from '../../engine/car-power.ts';
import { resolveSetup } from '../../engine/car-setup.ts';
import { GRAVITY } from '../../engine/units.ts';
import type { Physics } from '../../formats/viper/physics.ts';
import { clamp } from '../../geometry/scalar.ts';
import { convert } from '../units.ts';
import type { Specification } from './specification.ts';

const TOP_RATIO = 0.85;

const hundredths = (value: number) => Math.round(100 * value) / 100;

/** Ratios in the `.cf` win over every set-up, which would otherwise bring the Viper's. */
export function gearFields(ratios: readonly number[]): Partial<Physics> {
  const slots = Array.from({ length: carLimits.gears }, (_, gear) => [
    `gear_ratio${gear + 1}`,
    ratios[gear] ?? 0,
  ]);
  return { ...(Object.fromEntries(slots) as Partial<Physics>), num_gears: ratios.length };
}

/** Gear times final drive. In top, drag stops the car at peak power; in first, the tyres just hold. */
function overallRatios(physics: Physics): { first: number; top: number } {
  const car = { ...resolveSetup(physics), finalDrive: 1 };
  const rpm = physics.power_rpm;
  let top = 0.5;
  while (top < 60 && driveForce(car, top, rpm) < dragForce(car, roadSpeed(car, top, rpm))) top += 0.01;
  const weight = GRAVITY * convert(car.massPounds, 'lb', 'kg');
  return {
    first: clamp((0.75 * weight) / driveForce(car, 1, physics.torque_rpm), 3.4 * top, 4.8 * top),
    top,
  };
}

/** Nearly even steps of road speed, as in a real box. `spread` is first gear over top. */
function spacedRatios(count: number, spread: number): number[] {
  return Array.from({ length: count }, (_, gear) => {
    const along = count === 1 ? 1 : gear / (count - 1);
    const speedShare = 1 / spread + (1 - 1 / spread) * along * (0.85 + 0.15 * along);
    return hundredths(TOP_RATIO / speedShare);
  });
}

export function gearingFields(physics: Physics, { gears, finalDrive }: Specification): Partial<Physics> {
  const { first, top } = overallRatios(physics);
  const spaced = (count: number) => spacedRatios(count, first / top);
  const fitted = (ratio: number) => (finalDrive ? hundredths((ratio * top) / TOP_RATIO / finalDrive) : ratio);
  const ratios = typeof gears === 'number' ? spaced(gears).map(fitted) : gears;
  const axle = finalDrive ?? hundredths(top / ratios[ratios.length - 1]);
  return { ...gearFields(ratios), rear_end_ratio1: axle, rear_end_ratio2: axle };
}
