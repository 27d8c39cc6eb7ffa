// Cars, props and a course, moved on one tick at a time (docs/formats/viper-physics.md).
import { seededRandom } from '../../base/random.ts';
import { planeHeight, triangleAt } from '../ground-query.ts';
import { updateDrafts } from './air.ts';
import type { CarParts } from './car-parts.ts';
import { Car } from './car.ts';
import { type Contact, Collisions } from './collisions.ts';
import { TICK } from './constants.ts';
import type { Realism } from './controls.ts';
import { type Course, assertSearchable } from './course.ts';
import { GroundProbe } from './ground-probe.ts';
import type { Surroundings } from './wheel.ts';

export type { Contact };

/** A car that has been reset stays intangible while another is this near. */
const CROWDED_METRES = 5.08;

export class World implements Surroundings {
  readonly cars: Car[] = [];
  ticks = 0;
  /** Called in each tick for each of a car's spheres that touches something. The object is used again. */
  onContact: ((contact: Contact) => void) | undefined = undefined;

  readonly probe: GroundProbe;
  readonly random: () => number;
  readonly damage: boolean;
  readonly collisions: Collisions;
  private readonly course: Course;

  constructor(course: Course, { seed = 1, damage = false }: { seed?: number; damage?: boolean } = {}) {
    assertSearchable(course);
    this.course = course;
    this.probe = new GroundProbe(course.ground);
    this.random = seededRandom(seed);
    this.damage = damage;
    this.collisions = new Collisions(course, this.probe, (contact) => this.onContact?.(contact));
  }

  addCar(parts: CarParts, realism: Realism = 2): Car {
    const car = new Car(this.cars.length, parts, realism);
    this.cars.push(car);
    return car;
  }

  /** As in the game, 0 where there is no ground. */
  groundHeight(x: number, z: number): number {
    const { ground } = this.course;
    const triangle = triangleAt(ground, x, z);
    return triangle < 0 ? 0 : planeHeight(ground, triangle, x, z) || 0;
  }

  /** `drive` is called for each car just before it moves, which is when the game's drivers act. */
  step(drive?: (car: Car) => void): void {
    const { cars, collisions } = this;
    const seconds = this.ticks * TICK;
    collisions.betweenBodies(cars);
    for (const car of cars) {
      drive?.(car);
      this.probe.focus(car.body.position, car.reach);
      car.applyForces(this);
      collisions.withGround(car.hull, car, seconds);
      car.advance();
      if (!car.isSolid && !this.isCrowded(car)) car.intangibleSeconds -= TICK;
    }
    collisions.moveProps(seconds);
    if (cars.length > 1) updateDrafts(cars);
    this.ticks++;
  }

  private isCrowded(car: Car): boolean {
    const { position } = car.body;
    return this.cars.some(
      (other) => other !== car && other.body.position.distanceTo(position) < CROWDED_METRES,
    );
  }
}
