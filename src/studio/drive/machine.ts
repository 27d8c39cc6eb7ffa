// What the test drive takes from a car's physics: its size, and the game's own drive and drag forces.
import { convert } from '../../car/units.ts';
import { dragForce, driveForce, roadSpeed } from '../../engine/car-power.ts';
import type { ResolvedCar } from '../../engine/car-setup.ts';
import { METRES_PER_INCH } from '../../engine/units.ts';
import { clamp } from '../../geometry/scalar.ts';

interface Drive {
  /** Counted from 1. */
  gear: number;
  /** As a share of the redline. */
  revs: number;
  /** In m/s², at full throttle if the tyres hold. */
  push: number;
  /** In m/s², from the air and from rolling. */
  drag: number;
}

/** Held to what stays drivable, whatever the file says. */
export const wheelbaseOf = ({ physics }: ResolvedCar): number =>
  clamp(physics.wheelbase * METRES_PER_INCH || 0, 1.8, 4);

/** In the gear that pulls hardest at this speed. */
export function driveAt(car: ResolvedCar, speed: number): Drive {
  const { redline, torque_rpm: torqueRpm } = car.physics;
  const mass = convert(car.massPounds, 'lb', 'kg');
  const drag = Math.max(0, dragForce(car, speed) / mass || 0);
  let best: Drive = { gear: car.gears.length, revs: 1, push: 0, drag };
  car.gears.forEach((ratio, index) => {
    const rpm = speed / roadSpeed(car, ratio, 1);
    // In first, the clutch slips until the engine reaches its torque peak.
    const push = driveForce(car, ratio, index === 0 ? Math.max(rpm, torqueRpm) : rpm) / mass;
    if (rpm < redline && push > best.push) best = { gear: index + 1, revs: rpm / redline, push, drag };
  });
  return best;
}
