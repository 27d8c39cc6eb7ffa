// The spheres that stand for a body in collisions (docs/formats/viper-physics.md).
import type { Bounds } from '../../geometry/vector.ts';
import type { RigidBody } from './rigid-body.ts';
import { Vector } from './vector.ts';

const CAR_STIFFNESS = 50_000;
const WIDEST_HALF = 2;

export class Sphere {
  /** From the centre of mass, in the body's axes. */
  readonly local: Vector;
  readonly radius: number;
  /** In the world. */
  readonly centre = new Vector();
  /** The height of the water that it floats in. */
  waterLevel = -Infinity;

  constructor(local: Vector, radius: number) {
    this.local = local;
    this.radius = radius;
  }
}

export class Hull {
  readonly body: RigidBody;
  readonly spheres: readonly Sphere[];
  /** In N/m. */
  readonly stiffness: number;
  /** No part of it is further from the centre of mass. */
  readonly reach: number;

  constructor(body: RigidBody, spheres: readonly Sphere[], stiffness: number) {
    this.body = body;
    this.spheres = spheres;
    this.stiffness = stiffness;
    this.reach = Math.max(...spheres.map(({ local, radius }) => local.length() + radius));
  }

  /** Brings the spheres to where the body now is. */
  follow(): void {
    for (const { local, centre } of this.spheres) this.body.toWorld(local, centre);
  }
}

/** Twelve spheres that rest on the bottom of the body's box. The roof plays no part. */
export function carHull(body: RigidBody, { min, max }: Bounds, centreOfMass: Vector): Hull {
  const halfWidth = Math.min(WIDEST_HALF, max[0]);
  const middle = (min[2] + max[2]) / 2;
  const nose = max[2] - 0.4;
  const tail = min[2] + 0.5;
  const row = (radius: number, z: number, sides: number[]) =>
    sides.map((side) => {
      const centre = new Vector().set(side * (halfWidth - radius), min[1] + radius, z);
      return new Sphere(centre.subtract(centreOfMass), radius);
    });
  const spheres = [
    ...row(0.4, nose, [-1, 0, 1]),
    ...row(0.4, (nose + middle) / 2, [-1, 0, 1]),
    ...row(0.6, middle, [-1, 1]),
    ...row(0.5, (tail + middle) / 2, [-1, 1]),
    ...row(0.5, tail, [-1, 1]),
  ];
  return new Hull(body, spheres, CAR_STIFFNESS);
}
