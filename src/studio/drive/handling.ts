// How the test car moves. The handling is our own, tuned to be driven with keys; it is not the game's.
import type { ResolvedCar } from '../../engine/car-setup.ts';
import { GRAVITY } from '../../engine/units.ts';
import { clamp, mix } from '../../geometry/scalar.ts';
import { type Vec3, planLength } from '../../geometry/vector.ts';
import { driveAt, wheelbaseOf } from './machine.ts';

export interface Controls {
  /** From -1, full left, to 1. */
  steering: number;
  /** From 0 to 1. */
  throttle: number;
  /** From 0 to 1. At rest it reverses. */
  brake: number;
  handbrake: boolean;
}

/** A car in its own frame. Speeds are in m/s, and angles in radians to the right. */
interface Motion {
  ahead: number;
  aside: number;
  yawRate: number;
  wheelAngle: number;
}

/** What the tyres stand on, as a mean of the four. */
export interface Footing {
  grip: number;
  drag: number;
  /** The ground's normal, in the car's level frame: right, up and ahead. */
  normal: Vec3;
}

const FRICTION = 1.3;
/** The rear holds on longer than the front, so the car is stable unless provoked. */
const REAR_GRIP = 1.2;
const HANDBRAKE_GRIP = 0.4;
/** A tyre has most of its grip at a slip angle of 1 over this. */
const TYRE_STIFFNESS = 16;
/** At this speed the air doubles the load on the tyres. */
const DOWNFORCE_SPEED = 130;
const FULL_LOCK = 0.55;
/** The share of a slide that the front wheels steer into by themselves. */
const CASTER = 0.6;
const REVERSE = { speed: 11, push: 5 };
/** Slip angles mean little below this speed. */
const WALKING_PACE = 3;
/** The speed from which a surface's drag is whole (docs/formats/viper-tracks.md). */
const SURFACE_DRAG_SPEED = 57.8;

/** Full steering asks for a little more than the tyres can give at this speed, and no more. */
function wheelAngleFor({ ahead, aside }: Motion, steering: number, wheelbase: number, limit: number): number {
  const useful = Math.min(FULL_LOCK, (wheelbase * limit) / (ahead * ahead + 1) + 0.06);
  const slide = ahead > WALKING_PACE ? Math.atan(aside / ahead) : 0;
  return clamp(steering * useful + CASTER * slide, -FULL_LOCK, FULL_LOCK);
}

/** From -1 to 1: the share of its grip that a tyre pushes sideways with. */
function tyreShare(along: number, across: number): number {
  return -Math.tanh(TYRE_STIFFNESS * Math.atan(across / Math.max(Math.abs(along), WALKING_PACE)));
}

/** What the pedals ask for, in m/s²: a push, and a braking that only ever slows. */
function pedals(ahead: number, { throttle, brake, handbrake }: Controls, push: number, limit: number) {
  const isReversing = brake > throttle && ahead < 0.5;
  const held = handbrake ? 0.3 * limit : 0;
  if (isReversing)
    return { push: ahead > -REVERSE.speed ? -brake * Math.min(limit, REVERSE.push) : 0, braking: held };
  return { push: throttle * Math.min(push, 0.75 * limit), braking: Math.max(held, brake * limit) };
}

/** The motion of a car with its tyres on the ground, `seconds` later, in the frame that it has now. */
export function rolled(
  car: ResolvedCar,
  motion: Motion,
  controls: Controls,
  footing: Footing,
  seconds: number,
): Motion {
  const { ahead, aside, yawRate } = motion;
  const [leanRight, upright, leanAhead] = footing.normal;
  const speed = planLength(ahead, aside);
  const wheelbase = wheelbaseOf(car);
  const arm = wheelbase / 2;

  // Turning into a bank presses the car onto it.
  const load = Math.max(
    0,
    GRAVITY * (upright + (speed / DOWNFORCE_SPEED) ** 2) + yawRate * ahead * leanRight,
  );
  const limit = FRICTION * footing.grip * load;
  const drive = driveAt(car, Math.abs(ahead));
  const { push, braking } = pedals(ahead, controls, drive.push, limit);

  const wheelAngle = wheelAngleFor(motion, controls.steering, wheelbase, limit);
  const [cos, sin] = [Math.cos(wheelAngle), Math.sin(wheelAngle)];
  const frontAside = aside + yawRate * arm;
  const front = (limit / 2) * tyreShare(ahead * cos + frontAside * sin, frontAside * cos - ahead * sin);
  // Power loosens a driven tail.
  const spin = car.drive === 'rear' ? Math.abs(push) / (limit || 1) : 0;
  const rearGrip = controls.handbrake ? HANDBRAKE_GRIP : mix(REAR_GRIP, 0.95, spin);
  const rear = (limit / 2) * rearGrip * tyreShare(ahead, aside - yawRate * arm);

  const slope = GRAVITY * upright;
  const nextAhead = ahead + (push - front * sin + slope * leanAhead) * seconds;
  const nextAside = aside + (front * cos + rear + slope * leanRight) * seconds;
  const resistance = braking + drive.drag + footing.drag * GRAVITY * Math.min(1, speed / SURFACE_DRAG_SPEED);
  const kept = Math.max(0, 1 - (resistance * seconds) / (planLength(nextAhead, nextAside) || 1));
  return {
    ahead: nextAhead * kept,
    aside: nextAside * kept,
    yawRate: yawRate + ((front * cos - rear) / arm) * seconds,
    wheelAngle,
  };
}
