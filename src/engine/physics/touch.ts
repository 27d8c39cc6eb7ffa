// What happens where one sphere touches something. Nothing bounces (docs/formats/viper-physics.md).
import type { Solid } from '../../formats/viper/solids.ts';
import { BOX_SKIN, sphereOnSolid } from '../solid-query.ts';
import { Surface } from '../surfaces.ts';
import { FLOAT_ZERO } from './constants.ts';
import type { GroundProbe } from './ground-probe.ts';
import type { Hull, Sphere } from './hull.ts';
import type { RigidBody } from './rigid-body.ts';
import { sin } from './trig.ts';
import { Vector } from './vector.ts';

const BOX_STIFFNESS = 25_000;
const SOLID_STIFFNESS = 1;
const GROUND_FRICTION = 0.5;
const BOX_FRICTION = 0.55;

const velocity = new Vector();
const direction = new Vector();
const load = new Vector();

/** A push along `normal`, with the friction that it allows against the sliding part of `velocity`. */
function withFriction(normal: Vector, size: number, friction: number): Vector {
  return load
    .copy(velocity)
    .flatten(normal)
    .scale(-1000)
    .limit(friction * size)
    .addScaled(normal, size);
}

/** Each method tells whether the sphere touches. If so, it has pushed the bodies, and the fields say how. */
export class Touch {
  readonly point = new Vector();
  /** The way the sphere is pushed. */
  readonly normal = new Vector();
  /** In newtons. */
  force = FLOAT_ZERO;
  /** In N·s; 0 unless the two are closing. */
  impulse = FLOAT_ZERO;

  /** A sphere with no radius is a corner, which touches once it is under the ground. */
  ground({ body, stiffness }: Hull, sphere: Sphere, probe: GroundProbe): boolean {
    const { centre, radius } = sphere;
    if (!probe.find(centre)) return false;
    const depth = radius - probe.clearance;
    if (!(depth > 0 && (depth < 2 * radius || radius === 0))) return false;
    const point = this.point.copy(centre).addScaled(probe.normal, -probe.clearance);
    if (probe.surface === Surface.water) {
      sphere.waterLevel = point.y;
      return false;
    }
    const normal = this.normal.copy(probe.normal);
    this.force = stiffness * depth;
    this.impulse = body.stoppingImpulse(point, normal, body.velocityAt(point, velocity));
    body.push(withFriction(normal, this.force, GROUND_FRICTION), point);
    if (this.impulse > 0) body.strike(load.setScaled(normal, this.impulse), point, Math.max(depth, 0.001));
    return true;
  }

  /** `wobble` is the body of a solid that can be knocked over. */
  solid({ body, stiffness }: Hull, sphere: Sphere, solid: Solid, wobble?: RigidBody): boolean {
    const found = sphereOnSolid(solid, sphere.centre.toArray(), sphere.radius);
    if (!found) return false;
    const normal = this.normal.set(...found.normal);
    const overlap = sphere.radius - found.distance;
    if (solid.kind !== 'box') {
      this.overlap(body, sphere, overlap, (stiffness + SOLID_STIFFNESS) / 2, wobble, wobble?.position);
      return true;
    }
    const point = this.point.copy(sphere.centre).addScaled(normal, -found.distance);
    this.force = BOX_STIFFNESS * (overlap + BOX_SKIN);
    this.impulse = body.stoppingImpulse(point, normal, body.velocityAt(point, velocity));
    body.push(withFriction(normal, this.force, BOX_FRICTION), point);
    if (this.impulse > 0) body.strike(withFriction(normal, this.impulse, BOX_FRICTION), point, 1);
    return true;
  }

  sphere(hull: Hull, sphere: Sphere, otherHull: Hull, other: Sphere): boolean {
    const overlap = sphere.radius + other.radius - sphere.centre.distanceTo(other.centre);
    if (!(overlap > 0)) return false;
    this.normal.copy(sphere.centre).subtract(other.centre).normalise();
    const stiffness = (hull.stiffness + otherHull.stiffness) / 2;
    this.overlap(hull.body, sphere, overlap, stiffness, otherHull.body, other.centre);
    return true;
  }

  /** Two round things push each other apart with no friction. Without `other`, the second is fixed. */
  private overlap(
    body: RigidBody,
    sphere: Sphere,
    depth: number,
    stiffness: number,
    other?: RigidBody,
    otherCentre?: Vector,
  ): void {
    const { normal } = this;
    const point = this.point.copy(sphere.centre).addScaled(normal, depth / 2 - sphere.radius);
    this.force = Math.min(4450, depth * stiffness) / 2;
    body.push(load.setScaled(normal, this.force), point);
    other?.push(load.scale(-1), point);

    // Flattened, so that cars seldom climb each other.
    direction.set(normal.x, 0.2 * normal.y, normal.z).normalise();
    let closing = -body.velocityAt(point, velocity).dot(direction);
    // The game sizes the impulse with arms from the spheres' centres, but applies it at the true point.
    let mobility = body.mobility(point, direction, sphere.centre);
    if (other && otherCentre) {
      closing += other.velocityAt(point, velocity).dot(direction);
      mobility += other.mobility(point, direction, otherCentre);
    }
    this.impulse = closing > 0 ? closing / mobility : 0;
    if (this.impulse === 0) return;
    body.strike(load.setScaled(direction, this.impulse), point, 1);
    other?.strike(load.scale(-1), point, 1);
  }
}

/** Lifts and slows a sphere that has touched water, until it is clear of it again. */
export function float(body: RigidBody, sphere: Sphere, seconds: number): void {
  const { centre, radius } = sphere;
  const wave = 0.0254 * (1 + sin(Math.PI * seconds + centre.x));
  const depth = sphere.waterLevel - (centre.y - radius) + wave;
  if (!(depth > 0)) {
    sphere.waterLevel = -Infinity;
    return;
  }
  body.velocityAt(centre, velocity);
  load.setScaled(velocity, -Math.PI * radius * radius * (500 + 10 * velocity.length()));
  load.y += 16.437 * radius ** 3 * (1000 + 0.1 * depth) * Math.min(depth, 2 * radius);
  body.push(load, centre);
}
