// Drag, lift and drafts (docs/formats/viper-physics.md).
import type { AirModel } from './car-model.ts';
import type { CarState } from './car-state.ts';
import type { RigidBody } from './rigid-body.ts';
import { Vector } from './vector.ts';

const WAKE_RADIUS = 5;
const WAKE_BEHIND_AXLE = 2.5;

const force = new Vector();
const point = new Vector();

function pushWing(body: RigidBody, wing: AirModel['front']): void {
  const forwardSpeed = body.velocity.dot(body.forward);
  force.setScaled(body.up, wing.lift * forwardSpeed * forwardSpeed);
  force.addScaled(body.velocity, -wing.drag * body.velocity.length());
  body.push(force, body.toWorld(wing.point, point));
}

export function pushAir({ body, model: { air }, draft, wheelsDown }: CarState): void {
  const { x, y, z } = body.directionToLocal(force.copy(body.velocity).subtract(draft), force);
  const drag = point.set(air.bodyDrag.x * x, air.bodyDrag.y * y, air.bodyDrag.z * z);
  if (wheelsDown >= 2) force.set(-drag.x * Math.abs(x), -drag.y * Math.abs(y), -drag.z * Math.abs(z));
  else force.scale(-drag.length());
  body.push(body.directionToWorld(force, force), body.toWorld(air.centreOfPressure, point));
  pushWing(body, air.front);
  pushWing(body, air.rear);
}

/** A car in another's wake meets air that moves along with that car. */
export function updateDrafts(cars: readonly CarState[]): void {
  for (const car of cars) car.draft.set(0, 0, 0);
  for (const leader of cars) {
    if (!leader.isSolid) continue;
    const { body, model } = leader;
    body.toWorld(model.air.rear.point, point).addScaled(body.forward, -WAKE_BEHIND_AXLE);
    for (const car of cars) {
      const share = car.body.position.distanceTo(point) / WAKE_RADIUS;
      if (share < 1 && car !== leader) car.draft.addScaled(body.velocity, 1 - share * share);
    }
  }
}
