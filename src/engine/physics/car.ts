// One car's state, and the order of its tick (docs/formats/viper-physics.md).
import { clamp } from '../../geometry/scalar.ts';
import type { Vec2, Vec3 } from '../../geometry/vector.ts';
import { gameLimits } from '../limits.ts';
import { Surface } from '../surfaces.ts';
import { FLOAT_ZERO } from './constants.ts';
import { wantedSteering } from './aids.ts';
import { pushAir } from './air.ts';
import { type CarModel, carModel } from './car-model.ts';
import type { CarParts } from './car-parts.ts';
import type { CarState } from './car-state.ts';
import { Aids, Controls, type Realism } from './controls.ts';
import { Drivetrain } from './drivetrain.ts';
import { type Hull, carHull } from './hull.ts';
import { RigidBody } from './rigid-body.ts';
import { controlYaw, steady } from './stability.ts';
import { Vector, vectorOf } from './vector.ts';
import { type Surroundings, Wheel } from './wheel.ts';

/** The most that the steering moves in a tick. */
const STEERING_STEP = 0.08;
const INTANGIBLE_SECONDS = 5.97;

const point = new Vector();
const force = new Vector();

const wheelsOf = ({ front, rear }: CarModel) => [
  new Wheel(front, -1),
  new Wheel(front, 1),
  new Wheel(rear, -1),
  new Wheel(rear, 1),
];

function setAntiRoll(left: Wheel, right: Wheel): void {
  left.antiRoll = left.touches || right.touches ? left.axle.sway * (left.compression - right.compression) : 0;
  right.antiRoll = -left.antiRoll;
}

export class Car implements CarState {
  readonly index: number;
  readonly model: CarModel;
  readonly realism: Realism;
  readonly body: RigidBody;
  readonly hull: Hull;
  /** Neither a wheel nor the body is further from the centre of mass. */
  readonly reach: number;
  readonly controls = new Controls();
  readonly aids = new Aids();
  readonly draft = new Vector();
  /** Front left, front right, rear left, rear right. `place` puts new ones in this list. */
  readonly wheels: Wheel[];
  drivetrain: Drivetrain;

  steering = 0;
  speed = 0;
  forwardSpeed = 0;
  wheelsDown = 0;
  /** With any wheel. */
  isInWater = false;
  /** On the grid. */
  isHeld = false;
  /** From being placed until three wheels touch. */
  isLowering = false;
  /** How much longer it passes through cars and obstacles. */
  intangibleSeconds = FLOAT_ZERO;

  constructor(index: number, parts: CarParts, realism: Realism) {
    const model = carModel(parts);
    this.index = index;
    this.model = model;
    this.realism = realism;
    this.body = new RigidBody(model.mass, model.inertia);
    this.hull = carHull(this.body, parts.body, model.centreOfMass);
    this.wheels = wheelsOf(model);
    this.drivetrain = new Drivetrain(model, this.wheels);
    const footReaches = [model.front, model.rear].map((axle) =>
      Math.hypot(axle.halfTrack, axle.footDepth, axle.z),
    );
    this.reach = Math.max(this.hull.reach, ...footReaches);
    this.place([0, model.rideHeight, 0], [0, 1]);
  }

  get isSolid(): boolean {
    return this.intangibleSeconds <= 0;
  }

  /** Beyond the bounds at which the game resets a car. */
  get isLost(): boolean {
    const { x, y, z } = this.body.position;
    const { worldMetres, lowestMetres, highestMetres } = gameLimits;
    return Math.abs(x) > worldMetres || Math.abs(z) > worldMetres || y < lowestMetres || y > highestMetres;
  }

  /** Puts the model's origin at `position`: level, still, mended, in neutral and with the engine stopped. */
  place(position: Readonly<Vec3>, heading: Readonly<Vec2>): void {
    const { body, model } = this;
    body.place(vectorOf(position), heading);
    body.position.copy(body.toWorld(model.centreOfMass, point));
    this.hull.follow();
    for (const sphere of this.hull.spheres) sphere.waterLevel = -Infinity;
    this.wheels.splice(0, 4, ...wheelsOf(model));
    this.drivetrain = new Drivetrain(model, this.wheels);
    this.draft.set(0, 0, 0);
    this.steering = this.speed = this.forwardSpeed = this.wheelsDown = 0;
    this.isInWater = false;
    this.isLowering = true;
  }

  reset(position: Readonly<Vec3>, heading: Readonly<Vec2>): void {
    this.place(position, heading);
    this.intangibleSeconds = INTANGIBLE_SECONDS;
  }

  /** A flying start, for a car that has been placed at its ride height. */
  setRolling(speed: number): void {
    this.body.velocity.setScaled(this.body.forward, speed);
    for (const wheel of this.wheels) wheel.setRolling(this.body, speed);
    this.drivetrain.matchWheels();
    this.speed = this.forwardSpeed = speed;
    this.isLowering = false;
  }

  /** The first part of a tick: gathers the forces of the drivetrain, the wheels and the air. */
  applyForces(world: Surroundings): void {
    const { body, controls, wheels } = this;
    this.steering += clamp(wantedSteering(this) - this.steering, -STEERING_STEP, STEERING_STEP);
    body.moment.addScaled(body.forward, this.drivetrain.update(controls, this.isHeld));

    const brake = this.isHeld ? 1 : controls.brake;
    wheels[0].brakeDemand = wheels[1].brakeDemand = brake;
    wheels[2].brakeDemand = wheels[3].brakeDemand = Math.max(brake, controls.handbrake);
    controlYaw(this, wheels);

    this.wheelsDown = 0;
    this.isInWater = false;
    for (const wheel of wheels) {
      wheel.update(this, world);
      if (wheel.touches) this.wheelsDown++;
      if (wheel.surface === Surface.water) this.isInWater = true;
    }
    steady(this, wheels);
    setAntiRoll(wheels[0], wheels[1]);
    setAntiRoll(wheels[2], wheels[3]);
    pushAir(this);
    if (this.wheelsDown >= 3) this.isLowering = false;
    if (this.isLowering) this.lower();
    body.addWeight();
  }

  /** The last part of a tick. */
  advance(): void {
    const { body } = this;
    const { x, z } = body.position;
    body.advance();
    // Where the game would crash, the car falls out of the world, and so harms no other.
    if (!body.isFinite()) return this.place([x || 0, 2 * gameLimits.lowestMetres, z || 0], [0, 1]);
    if (this.isHeld) {
      body.velocity.x = body.velocity.z = 0;
      body.position.set(x, body.position.y, z);
    }
    this.hull.follow();
    this.speed = body.velocity.length();
    this.forwardSpeed = body.velocity.dot(body.forward);
  }

  /** Brakes the fall from a point above the car, which also keeps it level. */
  private lower(): void {
    const { body } = this;
    const verticalSpeed = body.velocityAt(point.copy(body.position).addScaled(body.up, 2), force).y;
    body.push(force.set(0, -4.4145 * body.mass * verticalSpeed, 0), point);
  }
}
