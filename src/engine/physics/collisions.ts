// Finds what touches what. Each sphere is tested where it now is; nothing is swept (docs/formats/viper-physics.md).
import type { Solid } from '../../formats/viper/solids.ts';
import { onGround } from '../ground-query.ts';
import { gameLimits } from '../limits.ts';
import { type SolidFinder, solidFinder } from '../solid-finder.ts';
import { BOX_SKIN } from '../solid-query.ts';
import type { Car } from './car.ts';
import type { Course } from './course.ts';
import type { GroundProbe } from './ground-probe.ts';
import type { Hull } from './hull.ts';
import { Obstacle, Wobble } from './props.ts';
import { Touch, float } from './touch.ts';
import type { Vector } from './vector.ts';

/** One of a car's spheres against something else. */
export interface Contact {
  car: Car;
  kind: 'ground' | 'solid' | 'wobble' | 'obstacle' | 'car';
  /** Of the triangle, solid, obstacle or other car. */
  index: number;
  point: Vector;
  /** The way the car is pushed. */
  normal: Vector;
  /** In newtons. */
  force: number;
  /** In N·s; 0 unless the two are closing. */
  impulse: number;
}

function obstaclesOf({ ground, objects = [], meshBounds }: Course): Obstacle[] {
  // With more than its limit the game crashes, which the checker reports.
  return objects.slice(0, gameLimits.physicsObjects).flatMap((row) => {
    const bounds = row.kind === 'obstacle' && meshBounds?.(row.model);
    return bounds ? new Obstacle(row, bounds, onGround(ground, row.position)[1]) : [];
  });
}

/** By the index of the solid. Only a tube falls: a box with a wobble's id stands firm. */
function wobblesOf({ solids, objects = [] }: Course): Map<number, Wobble> {
  const ids = new Set(objects.flatMap((row) => (row.kind === 'wobble' ? row.id : [])));
  const wobbles = new Map<number, Wobble>();
  solids?.solids.forEach((solid, index) => {
    if (solid.kind === 'tube' && ids.has(solid.wobbleId)) wobbles.set(index, new Wobble(solid));
  });
  return wobbles;
}

const areNear = (a: Hull, b: Hull) => a.body.position.distanceTo(b.body.position) < a.reach + b.reach;

export class Collisions {
  readonly obstacles: readonly Obstacle[];
  readonly wobbles: ReadonlyMap<number, Wobble>;
  private readonly struckWobbles = new Set<Wobble>();
  private readonly solids: readonly Solid[];
  /** Each remembers where it last looked, so every car has its own. */
  private readonly carFinders: SolidFinder[] = [];
  private obstacleFinder: SolidFinder | undefined;
  private readonly touch = new Touch();
  private readonly course: Course;
  private readonly probe: GroundProbe;
  private readonly listener: (contact: Contact) => void;

  constructor(course: Course, probe: GroundProbe, listener: (contact: Contact) => void) {
    this.course = course;
    this.probe = probe;
    this.listener = listener;
    this.solids = course.solids?.solids ?? [];
    this.obstacles = obstaclesOf(course);
    this.wobbles = wobblesOf(course);
  }

  /** Gathers the forces between cars, obstacles and solids. */
  betweenBodies(cars: readonly Car[]): void {
    const { obstacles } = this;
    for (const car of cars) {
      const { hull, index } = car;
      this.withSolids(hull, car, (this.carFinders[index] ??= solidFinder(this.course.solids)));
      if (!car.isSolid) continue;
      for (let i = index + 1; i < cars.length; i++) {
        if (cars[i].isSolid && areNear(hull, cars[i].hull)) this.between(hull, cars[i].hull, car, i, cars[i]);
      }
      for (let i = 0; i < obstacles.length; i++) {
        if (areNear(hull, obstacles[i].hull) && this.between(hull, obstacles[i].hull, car, i))
          obstacles[i].wake();
      }
    }
    for (let i = 0; i < obstacles.length; i++) if (obstacles[i].isAwake) this.aroundObstacle(i);
  }

  /** The probe must be focused on the hull. */
  withGround(hull: Hull, car: Car | undefined, seconds: number): void {
    for (const sphere of hull.spheres) {
      if (this.touch.ground(hull, sphere, this.probe) && car) this.report(car, 'ground', this.probe.triangle);
      if (sphere.waterLevel > -Infinity) float(hull.body, sphere, seconds);
    }
  }

  moveProps(seconds: number): void {
    for (const wobble of this.struckWobbles) wobble.update();
    for (const obstacle of this.obstacles) {
      if (!obstacle.isAwake) continue;
      this.probe.focus(obstacle.body.position, obstacle.base.reach);
      this.withGround(obstacle.base, undefined, seconds);
      obstacle.advance();
    }
  }

  private aroundObstacle(index: number): void {
    const { obstacles } = this;
    const obstacle = obstacles[index];
    this.obstacleFinder ??= solidFinder(this.course.solids);
    if (this.withSolids(obstacle.hull, undefined, this.obstacleFinder)) obstacle.wake();
    for (let i = 0; i < obstacles.length; i++) {
      const other = obstacles[i];
      const isDone = i <= index && other.isAwake;
      if (isDone || !areNear(obstacle.hull, other.hull) || !this.between(obstacle.hull, other.hull)) continue;
      obstacle.wake();
      other.wake();
    }
  }

  private withSolids(hull: Hull, car: Car | undefined, find: SolidFinder): boolean {
    const { x, y, z } = hull.body.position;
    let touches = false;
    for (const index of find(x, y, z, hull.reach + BOX_SKIN)) {
      const wobble = this.wobbles.get(index);
      for (const sphere of hull.spheres) {
        if (!this.touch.solid(hull, sphere, wobble?.solid ?? this.solids[index], wobble?.body)) continue;
        touches = true;
        if (wobble) this.struckWobbles.add(wobble);
        if (this.touch.impulse > 0) wobble?.wake();
        if (car) this.report(car, wobble ? 'wobble' : 'solid', index);
      }
    }
    return touches;
  }

  /** `car` owns the first hull. The second is that of `otherCar`, or else of obstacle `index`. */
  private between(hull: Hull, other: Hull, car?: Car, index = -1, otherCar?: Car): boolean {
    let touches = false;
    for (const sphere of hull.spheres) {
      if (sphere.centre.distanceTo(other.body.position) >= sphere.radius + other.reach) continue;
      for (const otherSphere of other.spheres) {
        if (!this.touch.sphere(hull, sphere, other, otherSphere)) continue;
        touches = true;
        if (car) this.report(car, otherCar ? 'car' : 'obstacle', index);
        if (!car || !otherCar) continue;
        this.touch.normal.scale(-1);
        this.report(otherCar, 'car', car.index);
      }
    }
    return touches;
  }

  private report(car: Car, kind: Contact['kind'], index: number): void {
    const { point, normal, force, impulse } = this.touch;
    this.listener({ car, kind, index, point, normal, force, impulse });
  }
}
