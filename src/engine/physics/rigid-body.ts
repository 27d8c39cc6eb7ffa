// A body that gathers forces and impulses through a tick, and then moves (docs/formats/viper-physics.md).
import type { Vec2 } from '../../geometry/vector.ts';
import { GRAVITY } from '../units.ts';
import { FLOAT_ZERO, TICK } from './constants.ts';
import { cos, sin } from './trig.ts';
import { Vector } from './vector.ts';

const FASTEST = 300;
const FASTEST_SPIN = 10;
const LEAST_TURN = 0.0001;
const GREATEST_IMPULSE = 100_000;

const arm = new Vector();
const turning = new Vector();
const scratch = new Vector();

function turn(vector: Vector, axis: Vector, cosine: number, sine: number): void {
  const along = axis.dot(vector) * (1 - cosine);
  scratch.setCross(axis, vector);
  vector.scale(cosine).addScaled(scratch, sine).addScaled(axis, along);
}

/** Every vector is in world axes, unless it is called local. */
export class RigidBody {
  /** Of the centre of mass. */
  readonly position = new Vector();
  readonly velocity = new Vector();
  /** In radians per second. */
  readonly spin = new Vector();
  readonly right = new Vector().set(1, 0, 0);
  readonly up = new Vector().set(0, 1, 0);
  readonly forward = new Vector().set(0, 0, 1);

  /** Gathered so far in this tick. The force acts at the centre of mass. */
  readonly force = new Vector();
  readonly moment = new Vector();
  private readonly impulse = new Vector();
  private readonly impulseMoment = new Vector();
  private impulseWeight = FLOAT_ZERO;

  readonly mass: number;
  /** About the body's own axes. */
  private readonly inertia: Vector;

  constructor(mass: number, inertia: Vector) {
    this.mass = mass;
    this.inertia = inertia;
  }

  /** Level and still. */
  place(position: Vector, [x, z]: Readonly<Vec2>): void {
    this.position.copy(position);
    this.up.set(0, 1, 0);
    this.forward.set(x, 0, z).normalise();
    this.right.setCross(this.up, this.forward);
    this.stop();
  }

  stop(): void {
    this.velocity.set(0, 0, 0);
    this.spin.set(0, 0, 0);
    this.clearLoads();
  }

  directionToWorld(local: Vector, out: Vector): Vector {
    const { right, up, forward } = this;
    const { x, y, z } = local;
    return out.set(
      x * right.x + y * up.x + z * forward.x,
      x * right.y + y * up.y + z * forward.y,
      x * right.z + y * up.z + z * forward.z,
    );
  }

  directionToLocal(direction: Vector, out: Vector): Vector {
    return out.set(direction.dot(this.right), direction.dot(this.up), direction.dot(this.forward));
  }

  /** `local` is measured from the centre of mass. */
  toWorld(local: Vector, out: Vector): Vector {
    return this.directionToWorld(local, out).add(this.position);
  }

  velocityAt(point: Vector, out: Vector): Vector {
    return out.setCross(this.spin, arm.copy(point).subtract(this.position)).add(this.velocity);
  }

  push(force: Vector, point: Vector): void {
    this.force.add(force);
    this.moment.add(arm.setCross(arm.copy(point).subtract(this.position), force));
  }

  addWeight(): void {
    this.force.y -= GRAVITY * this.mass;
  }

  /** The impulses of one tick are averaged by their weights, not summed. */
  strike(impulse: Vector, point: Vector, weight: number): void {
    this.impulse.addScaled(impulse, weight);
    this.impulseMoment.addScaled(arm.setCross(arm.copy(point).subtract(this.position), impulse), weight);
    this.impulseWeight += weight;
  }

  /** The speed that `point` gains along `normal` from 1 N·s, were the centre of mass at `centre`. */
  mobility(point: Vector, normal: Vector, centre: Vector): number {
    arm.copy(point).subtract(centre);
    this.divideByInertia(turning.setCross(arm, normal));
    return 1 / this.mass + normal.dot(turning.setCross(turning, arm));
  }

  /** The impulse along `normal` that stops a point with this velocity. It is 0 unless the point is closing. */
  stoppingImpulse(point: Vector, normal: Vector, velocity: Vector): number {
    const closing = -normal.dot(velocity);
    return closing > 0
      ? Math.min(GREATEST_IMPULSE, closing / this.mobility(point, normal, this.position))
      : 0;
  }

  /** Semi-implicit Euler. As in the game, there is no gyroscopic term. */
  advance(): void {
    const { force, moment, velocity, spin } = this;
    if (this.impulseWeight > 0) {
      const share = 1 / (this.impulseWeight * TICK);
      force.addScaled(this.impulse, share);
      moment.addScaled(this.impulseMoment, share);
    }
    velocity.addScaled(force, TICK / this.mass).limit(FASTEST);
    this.position.addScaled(velocity, TICK);
    spin.addScaled(this.divideByInertia(moment), TICK).limit(FASTEST_SPIN);
    this.rotate();
    this.clearLoads();
  }

  isFinite(): boolean {
    return Number.isFinite(this.position.dot(this.position) + this.spin.dot(this.spin));
  }

  private divideByInertia(vector: Vector): Vector {
    const { x, y, z } = this.directionToLocal(vector, vector);
    const { inertia } = this;
    return this.directionToWorld(vector.set(x / inertia.x, y / inertia.y, z / inertia.z), vector);
  }

  private rotate(): void {
    const rate = this.spin.length();
    const angle = rate * TICK;
    if (!(angle > LEAST_TURN)) return;
    const axis = turning.setScaled(this.spin, 1 / rate);
    const cosine = cos(angle);
    const sine = sin(angle);
    // In double precision the axes stay square to one another for longer than any race.
    turn(this.up, axis, cosine, sine);
    turn(this.forward, axis, cosine, sine);
    this.right.setCross(this.up, this.forward);
  }

  private clearLoads(): void {
    this.force.set(0, 0, 0);
    this.moment.set(0, 0, 0);
    this.impulse.set(0, 0, 0);
    this.impulseMoment.set(0, 0, 0);
    this.impulseWeight = 0;
  }
}
