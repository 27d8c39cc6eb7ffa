import { FLOAT_ZERO } from './constants.ts';

/** What a driver does. Each holds until it is changed. */
export class Controls {
  /** From -1, full left, to 1. The car's own steering follows at a limited rate. */
  steering = FLOAT_ZERO;
  /** These four run from 0 to 1. */
  throttle = FLOAT_ZERO;
  brake = FLOAT_ZERO;
  handbrake = FLOAT_ZERO;
  /** 1 is fully engaged. */
  clutch = 1;
  /** The gear asked for: 0 is neutral and -1 reverse. Without one, shifting is automatic. */
  gear: number | undefined = undefined;
}

/** 0 is off. */
export type AidLevel = 0 | 1 | 2;

/** The defaults are the game's. */
export class Aids {
  abs: AidLevel = 1;
  traction: AidLevel = 1;
  yaw: AidLevel = 0;
  /** The share of the steering angle that yaw control tries to make the car follow. */
  yawSteeringShare = 1;
  /** A throttle that is a key gets a mild traction control of its own. */
  keyboardThrottle = false;
  /** A player's steering is reduced at speed, whatever the device. An AI driver's is not. */
  playerSteering = false;
}

/** Arcade, Intermediate and Simulation. AI cars always have the last. */
export type Realism = 0 | 1 | 2;
