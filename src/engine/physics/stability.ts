// Yaw control, and the steadying force of the easier levels (docs/formats/viper-physics.md).
import { clamp } from '../../geometry/scalar.ts';
import type { CarState } from './car-state.ts';
import { tan } from './trig.ts';
import type { Wheel } from './wheel.ts';

/** Brakes the inside rear wheel of a car that turns too little, or the outside front of one that turns too much. */
export function controlYaw({ aids, body, model, speed, steering }: CarState, wheels: readonly Wheel[]): void {
  if (aids.yaw === 0 || speed <= 0.889) return;
  const wanted = (speed * tan(aids.yawSteeringShare * steering * model.lock)) / model.wheelbase;
  const turnsRight = body.spin.y > 0;
  const shortfall = turnsRight ? wanted - body.spin.y : body.spin.y - wanted;
  const wheel = wheels[(shortfall > 0 ? 2 : 0) + (shortfall > 0 === turnsRight ? 1 : 0)];
  const gain = shortfall > 0 && aids.yaw === 1 ? 0.5 : 5;
  wheel.brakeDemand = Math.max(wheel.brakeDemand, gain * Math.abs(shortfall));
}

/** Below Simulation, a sideways force far ahead of the car turns it with the steering and damps its yaw. */
export function steady(car: CarState, wheels: readonly Wheel[]): void {
  const { body, speed, realism } = car;
  if (realism === 2 || car.wheelsDown < 3 || car.forwardSpeed <= 0.1) return;
  if (wheels[0].isBroken || wheels[1].isBroken) return;
  const slidingFront = Number(wheels[0].slide > 0.1) + Number(wheels[1].slide > 0.1);
  const rearFactor = 1.3 ** (Number(wheels[2].slide > 0.1) + Number(wheels[3].slide > 0.1));
  const steer = car.steering * car.model.lock * 0.9 ** slidingFront;
  const yaw = body.spin.dot(body.up);

  let force;
  let metresAhead = 70;
  if (realism === 1) {
    force = 200 * steer * rearFactor * Math.min(1, speed * speed) - 50 * yaw;
    metresAhead *= clamp(2.5 * Math.abs(yaw), 0.2, 1);
  } else {
    const pace = Math.min(1, (speed * speed) / 177.78);
    const isSideways = car.forwardSpeed < 0.98 * speed;
    const turning = (isSideways ? 450 : 900) * steer * pace - (isSideways ? 28 : 140) * rearFactor * yaw;
    force = 0.99 * pace * clamp(2.5 * Math.abs(rearFactor * yaw), 0.4, 1) * turning;
  }
  body.force.addScaled(body.right, force);
  body.moment.addScaled(body.up, force * metresAhead);
}
