// Whether the game's AI can steer a car. It never lifts to do so, and one that it cannot hold ends in a wall or on its roof.
import type { CarParts } from '../physics/car-parts.ts';
import { AI_AIDS, AI_TRACTION_SPEED } from '../race/ai-driver.ts';
import { DEFAULT_DRIVER } from '../race/driver-profile.ts';
import { Steering, steeringWish } from '../race/steering.ts';
import { lookAheadMetres, lookAheadSeconds } from '../race/target.ts';
import { TestRun } from './test-run.ts';

const LANE_METRES = 4;
const SECONDS_IN_LANE = 3.5;
const MOST_SECONDS_IN_LANE = 12;
/** Three times as far as the driver looks ahead. */
const SETTLING_METRES = 60;
/** From the grid, out of a hairpin, and out of a bend. */
const STARTING_SPEEDS = [0, 8, 20];

function overshootFrom(parts: CarParts, speed: number): number {
  const { lockToLockTime, decisionTicks, steeringGain } = DEFAULT_DRIVER;
  const run = speed > 0 ? new TestRun(parts, speed) : TestRun.fromGrid(parts);
  const { car } = run;
  const { body, aids, controls } = car;
  const steering = new Steering(lockToLockTime);
  let [ticks, widest] = [0, 0];
  controls.throttle = 1;
  Object.assign(aids, AI_AIDS);
  for (const x of [LANE_METRES, 0]) {
    const [startedAt, settlesAt] = [run.seconds, body.position.z + SETTLING_METRES];
    run.drive(MOST_SECONDS_IN_LANE, () => {
      steering.fade();
      aids.traction = car.speed < AI_TRACTION_SPEED ? 1 : 0;
      aids.yaw = speed > 0 && steering.isTurned ? 1 : 0;
      if (++ticks % decisionTicks === 0) {
        const z = body.position.z + lookAheadMetres(car.speed, lookAheadSeconds(0));
        const wish = steeringWish(
          body,
          { x, z, velocityX: 0, velocityZ: 1 },
          0,
          steeringGain / car.model.lock,
        );
        steering.turn(wish, car.steering, 0);
      }
      controls.steering = steering.value;
      widest = Math.max(widest, -body.position.x, body.position.x - LANE_METRES);
      if (body.position.z < settlesAt) return false;
      widest = Math.max(widest, Math.abs(body.position.x - x));
      return run.seconds - startedAt >= SECONDS_IN_LANE;
    });
  }
  return run.hasTipped ? Infinity : widest;
}

/** How far the car swings wide or falls short, at worst, when the AI takes it to the next lane and back under full throttle. */
export const laneChangeOvershoot = (parts: CarParts): number =>
  Math.max(...STARTING_SPEEDS.map((speed) => overshootFrom(parts, speed)));
