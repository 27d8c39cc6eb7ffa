import { clamp } from '../../geometry/scalar.ts';
import { GRID_DROP_METRES } from '../grid.ts';
import type { CarParts } from '../physics/car-parts.ts';
import type { Car } from '../physics/car.ts';
import { TICK } from '../physics/constants.ts';
import { levelCourse } from '../physics/course.ts';
import { World } from '../physics/world.ts';

const GRID_SECONDS = 3;

/** One car on an endless level road, with the game's default aids. It starts out along +z at `speed`. */
export class TestRun {
  readonly car: Car;
  private readonly world = new World(levelCourse());

  constructor(parts: CarParts, speed: number) {
    this.car = this.world.addCar(parts);
    this.car.setRolling(speed);
  }

  /** As a race begins: dropped, held while the engine is started and revved, and let go with the throttle open. */
  static fromGrid(parts: CarParts): TestRun {
    const run = new TestRun(parts, 0);
    const { car } = run;
    car.place([0, GRID_DROP_METRES, 0], [0, 1]);
    car.controls.throttle = 1;
    car.isHeld = true;
    run.drive(GRID_SECONDS);
    car.isHeld = false;
    return run;
  }

  get seconds(): number {
    return this.world.ticks * TICK;
  }

  /** Leaning by more than 45 degrees in any direction. */
  get hasTipped(): boolean {
    return this.car.body.up.y < Math.SQRT1_2;
  }

  /** Runs for so long, or until the car tips or sinks, or `afterTick` returns true. */
  drive(seconds: number, afterTick?: () => boolean | void): void {
    for (
      let ticks = Math.round(seconds / TICK);
      ticks > 0 && !this.hasTipped && this.car.body.position.y > -1;
      ticks--
    ) {
      this.world.step();
      if (afterTick?.() === true) return;
    }
  }

  /** Stands in for a perfect driver on a straight. */
  holdStraight(): void {
    const { velocity, spin, forward } = this.car.body;
    velocity.x = 0;
    spin.y = -forward.x / TICK / 2;
  }

  /** Turns the front wheels by so many radians. */
  steer(angle: number): void {
    this.car.controls.steering = angle / this.car.model.lock || 0;
  }

  holdSpeed(speed: number): void {
    this.car.controls.throttle = clamp(0.2 + (speed - this.car.speed) / 2, 0, 1);
  }
}
