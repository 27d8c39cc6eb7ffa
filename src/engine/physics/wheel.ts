// One wheel's tick: it finds the ground, carries the body, grips and turns (docs/formats/viper-physics.md).
import { clamp } from '../../geometry/scalar.ts';
import { Surface, surfaceEffect } from '../surfaces.ts';
import { brakeLimit, tractionShare } from './aids.ts';
import type { AxleModel } from './car-model.ts';
import type { CarState } from './car-state.ts';
import { FLOAT_ZERO, TICK } from './constants.ts';
import { type GroundProbe, NO_GROUND } from './ground-probe.ts';
import type { RigidBody } from './rigid-body.ts';
import {
  Alignment,
  BUMP_STOP_METRES,
  GREATEST_WHEEL_LOAD,
  damping,
  drooped,
  roughness,
} from './suspension.ts';
import { ContactPatch } from './tyre.ts';
import { Vector } from './vector.ts';

const GREATEST_TYRE_FORCE = 10_000;
const BREAKING_IMPULSE = 2892.5;

/** What a wheel needs of the world. */
export interface Surroundings {
  readonly probe: GroundProbe;
  readonly random: () => number;
  /** The game's option: whether wheels can break. */
  readonly damage: boolean;
}

const velocity = new Vector();
const rolling = new Vector();
const sideways = new Vector();
const force = new Vector();
const scratch = new Vector();

export class Wheel {
  readonly axle: AxleModel;
  /** -1 on the left and 1 on the right. */
  readonly side: number;
  /** The bottom of the tyre at full droop, in the world. It lies below the road. */
  readonly foot = new Vector();
  readonly alignment = new Alignment();
  readonly patch = new ContactPatch();

  /** Set by the car before each tick. */
  driveTorque = 0;
  brakeDemand = FLOAT_ZERO;
  antiRoll = 0;

  touches = false;
  /** The code of the ground straight below, also when the wheel is in the air. */
  surface = NO_GROUND;
  compression = 0;
  /** In newtons, along the body's up axis. */
  load = 0;
  isOnBumpStop = false;
  isBroken = false;
  /** In radians per second, and radians. */
  spin = 0;
  angle = 0;

  private readonly localFoot: Vector;
  private readonly groundPoint = new Vector();
  /** The part of the tyre's force that reaches the body. */
  private readonly passedForce = new Vector();
  private readonly angularVelocity = new Vector();
  private effect = surfaceEffect(Surface.road);
  private unlimitedLoad = 0;
  private treadForce = 0;
  private resistance = 0;

  constructor(axle: AxleModel, side: number) {
    this.axle = axle;
    this.side = side;
    this.localFoot = new Vector().set(side * axle.halfTrack, -axle.footDepth, axle.z);
  }

  /** Above 0.7 a tyre squeals. */
  get slide(): number {
    return Math.max(0, this.patch.combinedSlip / 1.5 - 1);
  }

  /** In newtons, to the right. */
  get sideForce(): number {
    return this.patch.sideForce;
  }

  /** As if it had long been carrying its share of a car that moves at `speed`. */
  setRolling(body: RigidBody, speed: number): void {
    this.compression = this.axle.staticCompression;
    this.spin = speed / this.axle.radius;
    this.angularVelocity.setScaled(body.right, this.spin);
  }

  update(car: CarState, world: Surroundings): void {
    const { body } = car;
    const { axle, alignment, side } = this;
    const locking = clamp(1.5 * this.brakeDemand * (1 - Math.abs(this.spin) / 9), 0, 1);
    const resistance = this.brakeForce(car) + this.rollingForce();
    const drive = this.driveForce(car);
    this.spin *= 1 - 0.2 * locking;

    body.velocityAt(body.toWorld(this.localFoot, this.foot), velocity);
    // The heading is that of the last tick.
    rolling.setScaled(body.right, alignment.sine).addScaled(body.forward, alignment.cosine);
    this.carry(body, world);
    const steeringAngle = axle.isFront ? car.steering * car.model.lock : 0;
    if (this.isBroken) alignment.updateBroken(side, this.angle);
    else
      alignment.update(axle, side, this.compression, steeringAngle, this.sideForce / axle.tyre.widthFactor);
    if (this.touches) this.grip(car, world.probe.normal);
    else this.lift();

    // The game divides forces at the tread by the inertia, with no radius.
    this.resistance = (this.resistance + resistance) / 2;
    const resisting = (this.spin > 0 ? 1 : -1) * (1 - locking) * this.resistance;
    this.spin += ((1 - locking) * (drive - this.treadForce - resisting) * TICK) / axle.wheelInertia;
    this.angle += this.spin * TICK;
    this.twistBody(body);
  }

  /** The compression that the ground asks for, or -1 if the wheel cannot reach it. */
  private reach({ up }: RigidBody, probe: GroundProbe): number {
    const isOverGround = probe.find(this.foot);
    if (probe.surface !== this.surface) this.effect = surfaceEffect(probe.surface);
    this.surface = probe.surface;
    if (!isOverGround || probe.surface === Surface.water) return -1;
    const rise = -probe.clearance / probe.normal.y;
    const squareness = up.dot(probe.normal);
    if (!(up.y > 0 && squareness > 0.1)) return -1;
    // Also in the air, so that it is fresh on landing.
    this.groundPoint.copy(this.foot).y += rise;
    if (!(rise >= 0)) return -1;
    return Math.min(rise * up.y * clamp(2 * squareness - 0.5, 0, 1), this.axle.travel + 3);
  }

  private carry(body: RigidBody, world: Surroundings): void {
    const { axle } = this;
    body.velocityAt(this.groundPoint, scratch);
    const reach = this.reach(body, world.probe);
    const compression = Math.max(0, reach);
    const speed = (compression - this.compression) / TICK;
    const damper = damping(axle, speed);
    const spring = this.isBroken ? 0.1 * axle.spring : axle.spring;
    const bumpStop = spring * Math.max(0, compression - axle.travel + BUMP_STOP_METRES);
    let load = spring * compression + damper * speed + bumpStop + this.antiRoll;
    if (this.effect.bump > 0) {
      const share = roughness(axle, this.effect.bump, Math.abs(velocity.dot(rolling)));
      load *= world.random() < 0.5 ? 1 - share : 1 + share;
    }

    this.touches = reach >= 0 && load >= 0;
    this.unlimitedLoad = this.touches ? load : 0;
    this.load = Math.min(this.unlimitedLoad, GREATEST_WHEEL_LOAD);
    this.compression = this.touches ? compression : drooped(axle, this.compression, damper, this.antiRoll);
    this.isOnBumpStop = bumpStop > 0.01;
    if (!this.isOnBumpStop || this.isBroken) return;
    const { normal } = world.probe;
    const impulse = body.stoppingImpulse(this.foot, normal, scratch);
    if (impulse > 0) body.strike(force.setScaled(normal, impulse), this.foot, 1000 * compression);
    if (world.damage && impulse > BREAKING_IMPULSE) this.isBroken = true;
  }

  private grip(car: CarState, normal: Vector): void {
    const { body } = car;
    const { axle, patch, passedForce, effect } = this;
    const forwardSpeed = velocity.dot(rolling);
    // Slower than this the tyre is only a damper, so a parked car creeps down a slope.
    const referenceSpeed = Math.max(Math.abs(forwardSpeed), 10 * effect.grip);
    sideways.setCross(normal, rolling);
    patch.load =
      Math.max(1, this.load * body.up.dot(normal) + passedForce.dot(normal)) / axle.tyre.widthFactor;
    patch.sideSlip = velocity.dot(sideways) / referenceSpeed;
    patch.lengthwiseSlip = clamp((forwardSpeed - this.spin * axle.radius) / referenceSpeed, -20, 20);
    patch.camber = this.alignment.lean - sideways.dot(body.up);
    patch.surfaceGrip = effect.grip;
    patch.isFast = Math.abs(forwardSpeed) > 10;
    patch.update(axle.tyre);

    passedForce.setScaled(sideways, patch.sideForce).addScaled(rolling, patch.lengthwiseForce);
    this.treadForce = passedForce.limit(GREATEST_TYRE_FORCE).dot(rolling);
    // The strut takes what lies along it, which is the anti-dive and anti-squat.
    passedForce.flatten(body.directionToWorld(axle.strut, scratch));
    body.push(force.copy(passedForce).addScaled(body.up, this.load), this.foot);
    if (effect.drag > 0) this.dragOnSurface(car, normal);
  }

  private lift(): void {
    this.patch.lift();
    this.passedForce.set(0, 0, 0);
    this.treadForce = 0;
  }

  private dragOnSurface({ body, realism }: CarState, normal: Vector): void {
    force.setScaled(velocity, (-this.effect.drag * this.patch.load) / Math.max(57.78, velocity.length()));
    body.push(force, scratch.setScaled(body.position, 0.7).addScaled(this.foot, 0.3));
    if (realism > 0) return;
    const extra = force.dot(body.right) * normal.y * clamp((this.slide - 0.5) / 2, 0, 0.1);
    body.force
      .addScaled(body.right, extra)
      .addScaled(scratch.copy(body.velocity).normalise(), -2.5 * Math.abs(extra));
  }

  private driveForce(car: CarState): number {
    if (this.isBroken) return 0;
    const torque = this.driveTorque;
    return (
      (torque > 0 && this.isAided() ? torque * tractionShare(car, this.patch) : torque) / this.axle.radius
    );
  }

  private brakeForce(car: CarState): number {
    const demand = this.isBroken ? Math.max(0.2, this.brakeDemand) : this.brakeDemand;
    if (demand === 0) return 0;
    const limit = this.isAided() ? brakeLimit(car, this.axle, this.patch) : Infinity;
    return Math.min(demand * this.axle.brakeForce, limit) * Math.min(1, 10.1 * Math.abs(this.spin));
  }

  private rollingForce(): number {
    const { axle } = this;
    const spin = Math.abs(this.spin);
    const atRestLoad =
      axle.rollingResistance * spin * axle.radius + axle.staticRollingResistance * Math.min(1, spin / 10);
    return (atRestLoad * Math.max(445, this.unlimitedLoad)) / axle.staticLoad;
  }

  private isAided(): boolean {
    return this.spin * this.axle.radius > 1;
  }

  /** The body feels a fifth of the reaction to speeding the wheel up and to turning its axle. */
  private twistBody(body: RigidBody): void {
    scratch.setCross(body.up, rolling).scale(this.spin);
    body.moment.addScaled(this.angularVelocity.subtract(scratch), 12.5 * this.axle.wheelInertia);
    this.angularVelocity.copy(scratch);
  }
}
