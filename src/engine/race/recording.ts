// A race as plain data, for charts and playback.
import type { Vec3 } from '../../geometry/vector.ts';
import { Vector } from '../physics/vector.ts';
import type { Race } from './race.ts';
import type { Racer } from './racer.ts';

/** As in the game's replays. */
export const TICKS_PER_POSE = 6;

export interface Pose {
  /** From the start signal. */
  seconds: number;
  /** Of the model's origin. */
  position: Vec3;
  forward: Vec3;
  up: Vec3;
  /** In m/s. */
  speed: number;
  /** From -1 to 1. */
  steering: number;
  /** From 0 to 1. */
  throttle: number;
  rpm: number;
  gear: number;
  lap: number;
  /** Into the lap, along the centre line. */
  metres: number;
  /** So far. Do not blend two poses between which it changes. */
  resets: number;
}

const origin = new Vector();
const local = new Vector();

export function poseOf({ car, lap, centre, resets }: Racer, seconds: number): Pose {
  const { body, drivetrain, speed, steering } = car;
  return {
    seconds,
    position: body.toWorld(local.copy(car.model.centreOfMass).scale(-1), origin).toArray(),
    forward: body.forward.toArray(),
    up: body.up.toArray(),
    speed,
    steering,
    throttle: car.controls.throttle,
    rpm: drivetrain.rpm,
    gear: drivetrain.gear,
    lap,
    metres: centre.metres,
    resets,
  };
}

/** Call it after each step. `poses` has a list for each car. */
export function recordPoses(race: Race, poses: Pose[][]): void {
  if (race.world.ticks % TICKS_PER_POSE !== 0) return;
  race.racers.forEach((racer, index) => (poses[index] ??= []).push(poseOf(racer, race.seconds)));
}
