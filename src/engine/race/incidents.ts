// What goes wrong for a car, and the likely reason. This only watches: it is no part of the game's laws.
import type { Vec3 } from '../../geometry/vector.ts';
import { isOnRoad } from '../ground-query.ts';
import { FLOAT_ZERO, TICK } from '../physics/constants.ts';
import type { Contact } from '../physics/world.ts';
import type { AiDriver } from './ai-driver.ts';
import type { RaceTrack } from './race-track.ts';
import type { Racer } from './racer.ts';

/** `off-road` and `jump` are with all four wheels. A `post` is one that falls over; a fixed one is a `wall`. */
export type IncidentKind =
  | 'off-road'
  | 'wall'
  | 'post'
  | 'obstacle'
  | 'collision'
  | 'jolt'
  | 'jump'
  | 'spin'
  | 'roll'
  | 'reset'
  | 'retired';

export type Cause =
  | 'too-fast'
  | 'cuts-corner'
  | 'line-off-road'
  | 'blocked'
  | 'step'
  | 'crest'
  | 'no-ground'
  | 'top-heavy'
  | 'weak-brakes'
  | 'stuck'
  | 'wheel-lift'
  | 'unclaimed'
  | 'laps-uncounted'
  | 'pacing'
  | 'bold-driver'
  | 'traffic'
  | 'player';

export interface Incident {
  kind: IncidentKind;
  cause: Cause;
  /** Its place on the grid, from 0. */
  car: number;
  lap: number;
  /** From the start signal. */
  seconds: number;
  /** Into the lap, along the centre line. */
  metres: number;
  position: Vec3;
  /** In m/s. */
  speed: number;
  /** Of the solid, obstacle or car that was hit. */
  index?: number;
}

const KIND_OF_CONTACT = { solid: 'wall', wobble: 'post', obstacle: 'obstacle', car: 'collision' } as const;

/** A state that comes back sooner than this is still the same incident. */
const REPEAT_SECONDS = 1;
/** How long an event can be blamed for what follows. */
const BLAME_SECONDS = 4;
/** A reset comes long after the mishap. */
const STRANDED_BLAME_SECONDS = 30;
/** A wheel pushed up by this much in one tick has met a step. */
const JOLT_METRES = 0.09;
const JUMP_SECONDS = 0.2;
/** On two wheels. */
const TIPPING_SECONDS = 0.3;
/** In m/s². A line that asks for more is to blame, whatever its driver was doing. */
const MOST_CORNERING = 11;

export class IncidentLog {
  /** With all four wheels. */
  offRoadMetres = FLOAT_ZERO;
  /** With at least one, kerbs included. */
  wheelOffMetres = FLOAT_ZERO;
  readonly #racer: Racer;
  readonly #driver: AiDriver | undefined;
  readonly #track: RaceTrack;
  readonly #incidents: Incident[];
  readonly #lastSeen = new Map<IncidentKind, number>();
  readonly #compressions = new Float64Array(4);
  #latest = { cause: 'stuck' as Cause, seconds: -Infinity };
  #airSeconds = FLOAT_ZERO;
  #tippingSeconds = FLOAT_ZERO;
  #tippedAt = -Infinity;
  #overLimitAt = -Infinity;
  #inTrafficAt = -Infinity;
  #boldAt = -Infinity;
  #pacedAt = -Infinity;

  constructor(racer: Racer, driver: AiDriver | undefined, track: RaceTrack, incidents: Incident[]) {
    this.#racer = racer;
    this.#driver = driver;
    this.#track = track;
    this.#incidents = incidents;
  }

  touch({ kind, index, point }: Contact, now: number): void {
    if (kind !== 'ground') this.#notice(KIND_OF_CONTACT[kind], now, { index, position: point.toArray() });
  }

  /** After each tick. */
  update(now: number): void {
    const { car, wheelsOffRoad, isRunning } = this.#racer;
    const driver = this.#driver;
    if (!isRunning || car.isHeld || car.isLowering) return void this.#compressions.fill(Infinity);
    if (driver) {
      if (
        Math.abs(driver.passing.shift) > 0.5 ||
        Math.abs(driver.close.bias) > 0.01 ||
        driver.close.isBraking
      )
        this.#inTrafficAt = now;
      const { speed, curvature } = driver.place.start;
      if (Math.min(speed, car.speed) ** 2 * curvature > MOST_CORNERING) this.#overLimitAt = now;
      if (driver.pedals.isOverdriving) this.#boldAt = now;
      if (driver.pacing.easing > 0.1) this.#pacedAt = now;
    }

    let push = 0;
    for (let i = 0; i < 4; i++) {
      push = Math.max(push, car.wheels[i].compression - this.#compressions[i]);
      this.#compressions[i] = car.wheels[i].compression;
    }
    this.#airSeconds = car.wheelsDown === 0 ? this.#airSeconds + TICK : 0;
    const isTipping = car.wheelsDown > 0 && car.wheelsDown <= 2 && wheelsOffRoad === 0;
    this.#tippingSeconds = isTipping ? this.#tippingSeconds + TICK : 0;
    if (this.#tippingSeconds > TIPPING_SECONDS) this.#tippedAt = now;
    if (wheelsOffRoad > 0) this.wheelOffMetres += car.speed * TICK;
    if (wheelsOffRoad === 4) {
      this.offRoadMetres += car.speed * TICK;
      this.#notice('off-road', now);
    }
    if (car.body.up.y < 0.3) return this.#notice('roll', now);
    if (push > JOLT_METRES && wheelsOffRoad === 0) this.#notice('jolt', now);
    if (this.#airSeconds > JUMP_SECONDS && wheelsOffRoad < 4) this.#notice('jump', now);
    if (car.speed > 5 && car.forwardSpeed < 0.5 * car.speed && car.wheelsDown > 2) this.#notice('spin', now);
  }

  add(kind: IncidentKind, seconds: number, details: Partial<Incident> = {}): void {
    const { car, centre, lap, isRunning } = this.#racer;
    if (!isRunning) return;
    const { cause = this.#causeOf(kind, seconds), position = car.body.position.toArray(), index } = details;
    const { speed } = car;
    // A car that has fallen out of the world is shown where it left the line.
    const where: Vec3 = car.isLost ? [centre.x, 0, centre.z] : position;
    this.#incidents.push({
      kind,
      cause,
      car: car.index,
      lap,
      seconds,
      metres: centre.metres,
      position: where,
      speed,
      index,
    });
    this.#latest = { cause, seconds };
  }

  #notice(kind: IncidentKind, now: number, details?: Partial<Incident>): void {
    const isRepeat = now - (this.#lastSeen.get(kind) ?? -Infinity) < REPEAT_SECONDS;
    this.#lastSeen.set(kind, now);
    if (isRepeat) this.#latest.seconds = now;
    else this.add(kind, now, details);
  }

  #causeOf(kind: IncidentKind, now: number): Cause {
    const { car, wheelsOffRoad, offset } = this.#racer;
    const driver = this.#driver;
    const isRecent = (seconds: number) => now - seconds < BLAME_SECONDS;
    const latest = this.#latest;
    if (!driver) return 'player';
    if (kind === 'roll' && isRecent(latest.seconds)) return latest.cause;
    if (car.wheels.every(({ surface }) => surface < 0)) return 'no-ground';
    if (kind === 'collision') return 'traffic';
    if (kind === 'reset' && car.speed > 10 && !car.isLost && !isRecent(latest.seconds)) return 'wheel-lift';
    if (kind === 'reset' || kind === 'retired')
      return now - latest.seconds < STRANDED_BLAME_SECONDS ? latest.cause : 'stuck';
    const isInTheWay = ['wall', 'post', 'obstacle'].includes(kind) && wheelsOffRoad === 0;
    if (isInTheWay) return 'blocked';
    if (isRecent(latest.seconds)) return latest.cause;
    if (kind === 'roll' || isRecent(this.#tippedAt)) return 'top-heavy';
    if (kind === 'jolt') return 'step';
    if (kind === 'jump') return 'crest';
    if (now < driver.trouble.recoveryEnds && latest.seconds > -Infinity) return latest.cause;
    if (isRecent(this.#overLimitAt)) return 'too-fast';
    if (isRecent(this.#boldAt)) return 'bold-driver';
    if (isRecent(this.#inTrafficAt)) return 'traffic';
    if (isRecent(this.#pacedAt)) return 'pacing';
    const { x, z, metresRight } = driver.place;
    if (Math.abs(metresRight) < 2 && !isOnRoad(this.#track.course.ground, x, z)) return 'line-off-road';
    return kind !== 'spin' && car.steering * offset > 0 && metresRight * offset > 0
      ? 'cuts-corner'
      : 'too-fast';
  }
}
