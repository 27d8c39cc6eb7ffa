// A road test in the simulator: sprints, top speed, braking and cornering (docs/formats/viper-physics.md).
import { cross, normalised } from '../../geometry/vector.ts';
import type { CarParts } from '../physics/car-parts.ts';
import { TICK } from '../physics/constants.ts';
import { GRAVITY, KMH_PER_METRE_PER_SECOND, METRES_PER_SECOND_PER_MPH } from '../units.ts';
import { TestRun } from './test-run.ts';

const QUARTER_MILE_METRES = 402.336;
const LONGEST_RUN_SECONDS = 180;

/** The run ends when the top speed has not risen by this much in `STALE_SECONDS`. */
const LEAST_GAIN = 0.01;
const STALE_SECONDS = 3;

export const BRAKING_SPEED = 100 / KMH_PER_METRE_PER_SECOND;
const CORNERING_SPEED = 20;
const STEP_SECONDS = 32 * TICK;

/** Speeds are in metres per second. A figure is absent when the car never gets there. */
export interface Performance {
  topSpeed: number;
  /** Counted from 1. */
  topSpeedGear: number;
  zeroToSixtySeconds?: number;
  zeroToHundredSeconds?: number;
  quarterMile?: { seconds: number; speed: number };
  /** From 100 km/h, with ABS. */
  brakingMetres?: number;
  /** The most that it holds in a steady turn at 72 km/h. */
  corneringG: number;
}

type Sprint = Omit<Performance, 'brakingMetres' | 'corneringG'>;

/** Full throttle from idle, with automatic gears and traction control. */
function sprint(parts: CarParts): Sprint {
  const run = new TestRun(parts, 0);
  const { car } = run;
  const start = car.body.position.z;
  const result: Sprint = { topSpeed: 0, topSpeedGear: 1 };
  let lastGain = { speed: 0, seconds: 0 };
  car.controls.throttle = 1;
  run.drive(LONGEST_RUN_SECONDS, () => {
    const { seconds } = run;
    const speed = car.forwardSpeed;
    run.holdStraight();
    if (speed >= 60 * METRES_PER_SECOND_PER_MPH) result.zeroToSixtySeconds ??= seconds;
    if (speed >= 100 * METRES_PER_SECOND_PER_MPH) result.zeroToHundredSeconds ??= seconds;
    if (car.body.position.z - start >= QUARTER_MILE_METRES) result.quarterMile ??= { seconds, speed };
    if (speed > result.topSpeed) {
      result.topSpeed = speed;
      result.topSpeedGear = car.drivetrain.gear || result.topSpeedGear;
    }
    if (speed > lastGain.speed + LEAST_GAIN) lastGain = { speed, seconds };
    return seconds > lastGain.seconds + STALE_SECONDS && (result.quarterMile !== undefined || speed < 1);
  });
  return result;
}

/** Full brakes in neutral. The distance is infinite if the car tips, or is still moving after 20 s. */
export function brakingRun(parts: CarParts, speed: number): { metres: number; liftsRear: boolean } {
  const run = new TestRun(parts, speed);
  const { controls, body, wheels } = run.car;
  let liftedSeconds = 0;
  const start = body.position.z;
  const hasStopped = () => Math.abs(body.velocity.z) < 0.3;
  controls.gear = 0;
  controls.brake = 1;
  run.drive(20, () => {
    run.holdStraight();
    if (!wheels[2].touches && !wheels[3].touches) liftedSeconds += TICK;
    return hasStopped();
  });
  const metres = hasStopped() && !run.hasTipped ? body.position.z - start : Infinity;
  return { metres, liftsRear: run.hasTipped || liftedSeconds > 0.5 };
}

/** Winds the steering on slowly, and keeps the best that the car holds for half a second. */
function corneringGrip(parts: CarParts, speed: number): number {
  const run = new TestRun(parts, speed);
  const { body, model } = run.car;
  const greatestAngle = 0.25 + (1.5 * GRAVITY * model.wheelbase) / (speed * speed);
  let best = 0;
  for (let step = 1, steps = 20; step <= steps; step++) {
    const before = body.velocity.toArray();
    run.steer((greatestAngle * step) / steps);
    run.drive(STEP_SECONDS, () => run.holdSpeed(speed));
    if (run.car.wheelsDown < 3 || run.car.forwardSpeed < 0.9 * run.car.speed) break;
    const turned = Math.asin(cross(normalised(before), normalised(body.velocity.toArray()))[1]);
    best = Math.max(best, (run.car.speed * turned) / STEP_SECONDS / GRAVITY);
  }
  return best;
}

export function measurePerformance(parts: CarParts): Performance {
  const { metres } = brakingRun(parts, BRAKING_SPEED);
  return {
    ...sprint(parts),
    brakingMetres: Number.isFinite(metres) ? metres : undefined,
    corneringG: corneringGrip(parts, CORNERING_SPEED),
  };
}
