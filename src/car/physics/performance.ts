// Estimates from the game's own drive and drag forces. Grip and shifting are our assumptions, not the game's.
import { dragForce, driveForce, roadSpeed } from '../../engine/car-power.ts';
import type { ResolvedCar } from '../../engine/car-setup.ts';
import { GRAVITY, METRES_PER_SECOND_PER_MPH } from '../../engine/units.ts';
import { convert } from '../units.ts';

const GRIP = 1.1;
const SHIFT_SECONDS = 0.25;
const QUARTER_MILE_METRES = 402.336;
const STEP_SECONDS = 0.016;
const LONGEST_RUN_SECONDS = 120;

/** Speeds are in metres per second. A time is absent when the car never gets there. */
export interface Performance {
  topSpeed: number;
  /** Counted from 1. */
  topSpeedGear: number;
  zeroToSixtySeconds?: number;
  zeroToHundredSeconds?: number;
  quarterMile?: { seconds: number; speed: number };
}

function topSpeedIn(car: ResolvedCar, ratio: number): number {
  const { redline } = car.physics;
  for (let step = 2000; step > 0; step--) {
    const rpm = (redline * step) / 2000;
    const speed = roadSpeed(car, ratio, rpm);
    if (driveForce(car, ratio, rpm) >= dragForce(car, speed)) return speed;
  }
  return 0;
}

/** The most that the driven tyres can push, with the weight that this moves to the rear. */
function tractionLimit({ physics, drive, rear }: ResolvedCar, weight: number): number {
  if (drive === 'all') return GRIP * weight;
  const transfer = Math.min(0.5, (GRIP * (physics.cm_height + rear.clearanceInches)) / physics.wheelbase);
  const frontShare = physics.weight_distribution / 100;
  const share = drive === 'front' ? frontShare / (1 + transfer) : (1 - frontShare) / (1 - transfer);
  return GRIP * weight * Math.min(1, share);
}

/** The push in a gear. In first, the clutch slips until the engine reaches its torque peak. */
function pushIn(car: ResolvedCar, gear: number, speed: number): number {
  const ratio = car.gears[gear];
  const rpm = speed / roadSpeed(car, ratio, 1);
  if (rpm >= car.physics.redline) return 0;
  return driveForce(car, ratio, gear === 0 ? Math.max(rpm, car.physics.torque_rpm) : rpm);
}

function standingStart(car: ResolvedCar): Omit<Performance, 'topSpeed' | 'topSpeedGear'> {
  const mass = convert(car.massPounds, 'lb', 'kg');
  const traction = tractionLimit(car, GRAVITY * mass);
  const result: ReturnType<typeof standingStart> = {};
  let [speed, metres, gear, shiftEnds] = [0, 0, 0, 0];
  for (let seconds = STEP_SECONDS; seconds < LONGEST_RUN_SECONDS; seconds += STEP_SECONDS) {
    if (gear + 1 < car.gears.length && pushIn(car, gear + 1, speed) > pushIn(car, gear, speed)) {
      gear++;
      shiftEnds = seconds + SHIFT_SECONDS;
    }
    const push = seconds < shiftEnds ? 0 : Math.min(traction, pushIn(car, gear, speed));
    speed = Math.max(0, speed + ((push - dragForce(car, speed)) / mass) * STEP_SECONDS);
    metres += speed * STEP_SECONDS;
    if (speed >= 60 * METRES_PER_SECOND_PER_MPH) result.zeroToSixtySeconds ??= seconds;
    if (speed >= 100 * METRES_PER_SECOND_PER_MPH) result.zeroToHundredSeconds ??= seconds;
    if (metres >= QUARTER_MILE_METRES) result.quarterMile ??= { seconds, speed };
    if (result.quarterMile && result.zeroToHundredSeconds) break;
  }
  return result;
}

export function estimatePerformance(car: ResolvedCar): Performance {
  if (car.gears.length === 0) return { topSpeed: 0, topSpeedGear: 0 };
  const speeds = car.gears.map((ratio) => topSpeedIn(car, ratio));
  const topSpeed = Math.max(...speeds);
  return { topSpeed, topSpeedGear: speeds.indexOf(topSpeed) + 1, ...standingStart(car) };
}
