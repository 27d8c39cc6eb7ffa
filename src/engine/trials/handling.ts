// Short runs that show whether a car can be raced at all (docs/formats/viper-physics.md).
import { formatNumber } from '../../base/words.ts';
import { clamp } from '../../geometry/scalar.ts';
import { balanceSpeed } from '../car-power.ts';
import { resolveSetup } from '../car-setup.ts';
import type { CarParts } from '../physics/car-parts.ts';
import { TICK } from '../physics/constants.ts';
import type { Wheel } from '../physics/wheel.ts';
import { GRAVITY, KMH_PER_METRE_PER_SECOND } from '../units.ts';
import { BRAKING_SPEED, brakingRun } from './performance.ts';
import { TestRun } from './test-run.ts';

export interface HandlingFault {
  /** A body shakes on its springs; a wheel chatters back and forth against the road. */
  kind: 'bottoms-out' | 'shakes' | 'chatters' | 'cannot-stop' | 'lifts-rear' | 'lifts-front' | 'rolls';
  /** A sentence that says what was seen. */
  message: string;
}

/** Just above the speed at which the tyres' slip is smoothed less, where they are least stable. */
const CHATTER_SPEED = 11;

/** No track has a straight on which a car could go faster. */
const FASTEST_TRIED = 120;

/** A force that still changes by this share of the wheel's static load in each tick has not settled. */
const UNSETTLED = 0.05;

/** Front wheels with a smaller share of their static load hardly steer. */
const LEAST_STEERING_LOAD = 0.3;

/** About half of what the Viper does. */
const WEAKEST_BRAKING_G = 0.4;

const kmh = (speed: number) => `${formatNumber(KMH_PER_METRE_PER_SECOND * speed)} km/h`;

/** Gives the function to call after each tick, and a way to ask for the largest mean change in a wheel's force. */
function changeMeter(wheels: readonly Wheel[], forceOf: (wheel: Wheel) => number) {
  const last = wheels.map(forceOf);
  const sums = wheels.map(() => 0);
  let ticks = 0;
  return {
    sample() {
      ticks++;
      wheels.forEach((wheel, i) => {
        sums[i] += Math.abs(forceOf(wheel) - last[i]) / wheel.axle.staticLoad;
        last[i] = forceOf(wheel);
      });
    },
    largest: () => Math.max(...sums) / ticks,
  };
}

/** Jolts a car that is rolling straight, and sees what is left of that a little later. */
function cruisingFault(parts: CarParts, speed: number): HandlingFault | undefined {
  const run = new TestRun(parts, speed);
  const { body, wheels, controls } = run.car;
  const keepSpeed = () => void (body.velocity.z = speed);
  controls.gear = 0;
  body.spin.set(0.05, 0.02, 0.1);
  run.drive(1.5, keepSpeed);

  const loads = changeMeter(wheels, ({ load }) => load);
  const treadForces = changeMeter(wheels, ({ patch }) => patch.lengthwiseForce);
  let isOnStops = !run.hasTipped;
  let isPlanted = !run.hasTipped;
  run.drive(0.4, () => {
    keepSpeed();
    loads.sample();
    treadForces.sample();
    isOnStops &&= wheels.some(({ isOnBumpStop }) => isOnBumpStop);
    isPlanted &&= run.car.wheelsDown === 4;
  });
  const where = `on a level road at ${kmh(speed)}`;
  if (isOnStops) return { kind: 'bottoms-out', message: `It rides on its bump stops ${where}.` };
  // Each of the two stirs up a little of the other.
  if (treadForces.largest() > Math.max(2 * UNSETTLED, loads.largest()) && speed === CHATTER_SPEED)
    return { kind: 'chatters', message: `Its wheels judder ${where}.` };
  if (!isPlanted || !(loads.largest() < UNSETTLED))
    return { kind: 'shakes', message: `Its body shakes ${where}.` };
  return undefined;
}

export function brakingFault(parts: CarParts, speed = BRAKING_SPEED): HandlingFault | undefined {
  const { metres, liftsRear } = brakingRun(parts, speed);
  if (liftsRear)
    return {
      kind: 'lifts-rear',
      message: `Its rear wheels leave the road when it brakes from ${kmh(speed)}.`,
    };
  if (metres < (speed * speed) / (2 * GRAVITY * WEAKEST_BRAKING_G)) return undefined;
  const outcome = Number.isFinite(metres) ? `needs ${formatNumber(metres)} m to stop` : 'does not stop';
  return { kind: 'cannot-stop', message: `It ${outcome} from ${kmh(speed)}.` };
}

function launchingFault(run: TestRun): HandlingFault | undefined {
  const { controls, wheels } = run.car;
  controls.throttle = 1;
  let liftedSeconds = 0;
  run.drive(3, () => {
    run.holdStraight();
    if (wheels[0].load + wheels[1].load < 2 * LEAST_STEERING_LOAD * wheels[0].axle.staticLoad)
      liftedSeconds += TICK;
  });
  if (!run.hasTipped && liftedSeconds < 0.35) return undefined;
  return { kind: 'lifts-front', message: 'It rears up under full throttle.' };
}

/** Steers hard one way and then the other, at about the angle that gives most grip. */
function swervingFault(parts: CarParts, speed: number): HandlingFault | undefined {
  const run = new TestRun(parts, speed);
  const angle = 0.15 + (1.2 * GRAVITY * run.car.model.wheelbase) / (speed * speed);
  run.steer(angle);
  run.drive(1, () => run.holdSpeed(speed));
  run.steer(-angle);
  run.drive(2.5, () => run.holdSpeed(speed));
  return run.hasTipped
    ? { kind: 'rolls', message: `It rolls over in a swerve at ${kmh(speed)}.` }
    : undefined;
}

/**
 * At most one fault apart from chatter: later runs say little about a car that fails an earlier one.
 * A start `fromGrid` is at full revs, as the AI's is; any other is from idle.
 */
export function handlingFaults(parts: CarParts, { fromGrid = false } = {}): HandlingFault[] {
  const top = clamp(balanceSpeed(resolveSetup(parts.physics, parts.setup)), CHATTER_SPEED, FASTEST_TRIED);
  const slow = cruisingFault(parts, CHATTER_SPEED);
  if (slow && slow.kind !== 'chatters') return [slow];
  const other =
    (top > CHATTER_SPEED ? cruisingFault(parts, top) : undefined) ??
    brakingFault(parts, Math.min(top, BRAKING_SPEED)) ??
    launchingFault(fromGrid ? TestRun.fromGrid(parts) : new TestRun(parts, 0)) ??
    swervingFault(parts, Math.min(top, 20)) ??
    (top > 25 ? swervingFault(parts, Math.min(top, 35)) : undefined);
  return [slow, other].filter((fault) => fault !== undefined);
}
