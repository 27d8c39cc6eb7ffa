import { expect } from 'vitest';
import { TICK } from '../../../src/engine/physics/constants.ts';
import { levelCourse } from '../../../src/engine/physics/course.ts';
import { standInViper } from '../../../src/engine/physics/stand-ins.ts';
import { World } from '../../../src/engine/physics/world.ts';

export function viperWith(fields = {}) {
  const parts = standInViper();
  return { ...parts, physics: { ...parts.physics, ...fields } };
}

/** A car at the origin that faces +z and rolls at `speed`. */
export function rig({ speed = 0, course = levelCourse(), fields, realism, ...options } = {}) {
  const world = new World(course, options);
  const car = world.addCar(viperWith(fields), realism);
  car.setRolling(speed);
  /** Steps for so many seconds, or until `isDone`, and gives the time taken. */
  const run = (seconds, isDone = () => false) => {
    let ticks = 0;
    for (; ticks * TICK < seconds && !isDone(); ticks++) world.step();
    return ticks * TICK;
  };
  return { world, car, run };
}

export function expectWithin(value, expected, share) {
  expect(Math.abs(value / expected - 1), `${value} against ${expected}`).toBeLessThan(share);
}
