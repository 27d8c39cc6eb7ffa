// The game's AI driver: what it does on each tick, and in which order (docs/formats/viper-racing-ai.md).
import { clamp } from '../../geometry/scalar.ts';
import { RECOVERY_INSET_METRES } from '../grid.ts';
import { atan2 } from '../physics/trig.ts';
import type { Contact, World } from '../physics/world.ts';
import { CloseRacing } from './close-racing.ts';
import type { DriverProfile } from './driver-profile.ts';
import { Learning } from './learning.ts';
import type { LineCursor } from './line-cursor.ts';
import { Neighbours } from './neighbours.ts';
import { Pacing } from './pacing.ts';
import { LEAST_PASSING_METRES, Passing } from './passing.ts';
import { Pedals } from './pedals.ts';
import type { Racer } from './racer.ts';
import { Steering, sideOf, steeringWish } from './steering.ts';
import { RECOVERY_SECONDS, Target } from './target.ts';
import { STUCK_CHECK_TICKS, Trouble } from './trouble.ts';

const AI_AIDS = { abs: 2, yawSteeringShare: 0.93 } as const;
/** Above this, a driver has no traction control. */
const AI_TRACTION_SPEED = 33.333;

/** What a driver knows of its race. */
export interface DriverContext {
  world: World;
  field: readonly Racer[];
  random: () => number;
  /** How long after the start it takes to move from its side of the grid to the racing line. */
  launchSeconds: number;
  /** False on a test lap, which is to show the line itself: no pacing, and no learning. */
  isRace: boolean;
  /** The shifts of its `.dnt`. */
  notes?: ArrayLike<number>;
}

export class AiDriver {
  readonly racer: Racer;
  /** Of the centre of mass, on the racing line. */
  readonly place: LineCursor;
  readonly target: Target;
  readonly pedals: Pedals;
  readonly pacing: Pacing;
  readonly passing: Passing;
  readonly trouble: Trouble;
  readonly close: CloseRacing;
  readonly #profile: DriverProfile;
  readonly #context: DriverContext;
  readonly #steering: Steering;
  readonly #learning: Learning;
  readonly #neighbours: Neighbours;
  readonly #gridOffset: number;
  #lap = 0;

  constructor(racer: Racer, profile: DriverProfile, place: LineCursor, context: DriverContext) {
    this.racer = racer;
    this.place = place;
    this.#profile = profile;
    this.#context = context;
    this.target = new Target(place, racer.centre);
    this.pedals = new Pedals(profile);
    this.pacing = new Pacing(profile, place.line);
    this.passing = new Passing(place);
    this.trouble = new Trouble(profile);
    this.close = new CloseRacing(racer);
    this.#steering = new Steering(profile.lockToLockTime);
    this.#learning = new Learning(place, context.notes);
    this.#neighbours = new Neighbours(racer, context.field);
    this.#gridOffset = racer.offset;
    Object.assign(racer.car.aids, AI_AIDS);
  }

  /** Before the car's dynamics. `now` counts from the start signal. */
  drive(tick: number, now: number): void {
    const { racer, place, trouble } = this;
    const { car } = racer;
    if (tick % 16 === 0) this.#checkPace(now);
    if (tick % STUCK_CHECK_TICKS === 0 && !car.isHeld) trouble.checkStuck(now, car, place.segment);
    if (tick % 256 === 0) this.pedals.rollMoods(this.#context.random);
    this.#steering.fade();
    trouble.coolWallHeat(now, car.speed);
    this.#setAids(now);

    place.follow(car.body.position.x, car.body.position.z);
    const isStranded = racer.wheelsOffRoad === 4 && car.speed < 31.111;
    const isShocked = now < trouble.shockEnds;
    if (isStranded || isShocked || (car.isLowering && racer.resets > 0))
      trouble.recover(now, sideOf(racer.offset));
    this.#watchOthers(now);

    const every = Math.max(1, this.#profile.decisionTicks);
    if (tick % every === every - 1 && now >= trouble.freezeEnds) this.#decide(now);
    if (isShocked) this.#letGo();
    car.controls.steering = this.#steering.value;
    if (this.#context.isRace) this.#learning.update(place.segment, racer.wheelsOffRoad > 0, racer.offset);
  }

  feel({ kind, normal, impulse }: Contact, now: number): void {
    const { right, forward } = this.racer.car.body;
    this.trouble.feelImpulse(now, impulse);
    if (kind === 'car') {
      this.close.feelCar(normal.dot(right), normal.dot(forward));
      this.#learning.wait();
    } else if (kind !== 'ground') {
      this.close.feelWall(normal.dot(right));
      this.trouble.feelWall();
      if (impulse > 0) this.#learning.strikeWall(this.racer.offset);
    }
  }

  #checkPace(now: number): void {
    const { racer, pacing } = this;
    if (racer.lap !== this.#lap) pacing.startLap(this.#context.random);
    this.#lap = racer.lap;
    const isPaced = this.#context.isRace && racer.lap > 0 && racer.finishedAt === undefined;
    pacing.check(isPaced ? now - racer.lapStartedAt : undefined, racer.car.speed, this.place);
  }

  #setAids(now: number): void {
    const { aids, speed } = this.racer.car;
    const isSettled = now >= this.trouble.bumpEnds;
    const isUnderWay = now >= 10 || !this.#context.isRace;
    aids.traction = isSettled && speed < AI_TRACTION_SPEED ? 1 : 0;
    aids.yaw = isSettled && isUnderWay && this.#steering.isTurned ? 1 : 0;
  }

  #watchOthers(now: number): void {
    const { close, passing } = this;
    const { car, centre, offset } = this.racer;
    const neighbours = this.#neighbours;
    neighbours.update();
    close.clear();
    passing.clear();
    for (let i = 0; i < neighbours.watched; i++) {
      const other = neighbours.ranked[i];
      const matters =
        close.notice(other) ||
        (other.ahead > LEAST_PASSING_METRES &&
          passing.notice(other.racer.car.body, car.speed, centre.halfWidth));
      if (matters) this.#learning.wait();
    }
    if (!passing.isHeadOn) return;
    this.trouble.freeze(now);
    Object.assign(car.controls, { brake: 0.1, handbrake: 1, throttle: 0, clutch: 0 });
    this.#steering.jerk(sideOf(offset));
  }

  #aim(now: number): void {
    const { racer, place, target, trouble, passing } = this;
    const { halfWidth } = racer.centre;
    const { launchSeconds } = this.#context;
    target.aim(place, racer.centre, racer.car.speed);
    if (now < trouble.recoveryEnds) {
      const share = (trouble.recoveryEnds - now) / RECOVERY_SECONDS;
      target.recover(trouble.recoverySide * (halfWidth - RECOVERY_INSET_METRES), share);
    } else if (now < launchSeconds) {
      target.drawToCentre(this.#gridOffset, 1 - (Math.max(0, now) / launchSeconds) ** 2);
    } else target.scaleSpeed(this.#profile.speedScale * (1 - 0.2 * this.pacing.easing));
    target.scaleSpeed(passing.decide(target.seconds, halfWidth));
    target.shift(passing.shift + (racer.finishedAt === undefined ? this.#learning.shiftAt(place) : 0));
    passing.fade();
  }

  #decide(now: number): void {
    const { target, pedals, pacing } = this;
    const { car, finishedAt } = this.racer;
    this.#aim(now);

    const excess = car.speed - target.speed;
    if (finishedAt === undefined) pedals.race(car, excess, this.place);
    else pedals.cruise(excess);
    pedals.brake = this.close.decide(pedals.brake);
    const cap =
      finishedAt === undefined ? pacing.throttleCap : 1 - 0.8 * clamp((now - finishedAt) / 30, 0, 1);
    pedals.press(car, cap, pacing.easing);

    const height = this.#context.world.groundHeight(target.x, target.z);
    const wish = steeringWish(car.body, target, height, this.#profile.steeringGain / car.model.lock);
    this.#steering.turn(wish + this.close.bias, car.steering, pacing.easing);
  }

  /** In shock. The law of the tyres' aligning torque is not known, so the wheels just turn the way they slide. */
  #letGo(): void {
    const { controls, body, model } = this.racer.car;
    const sliding = atan2(body.velocity.dot(body.right), Math.abs(body.velocity.dot(body.forward)) + 1);
    this.#steering.jerk(sliding / model.lock - this.#steering.value);
    controls.throttle = 0;
    controls.brake = 0.3;
  }
}
