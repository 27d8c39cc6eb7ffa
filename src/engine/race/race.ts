// A race, one tick at a time: the start, the drivers, resets and the finish (docs/formats/viper-racing-ai.md).
import { action, advice } from '../../base/advice.ts';
import { PaddockError } from '../../base/error.ts';
import { seededRandom } from '../../base/random.ts';
import type { Line } from '../../formats/viper/line.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { resetMetres, resetPoint } from '../grid.ts';
import { onGround } from '../ground-query.ts';
import { type LinePlace, placeAtDistance } from '../line-query.ts';
import type { CarParts } from '../physics/car-parts.ts';
import type { Car } from '../physics/car.ts';
import { TICK } from '../physics/constants.ts';
import type { Realism } from '../physics/controls.ts';
import { World } from '../physics/world.ts';
import { AiDriver } from './ai-driver.ts';
import { type DriverProfile, tunedFor } from './driver-profile.ts';
import { type Incident, IncidentLog } from './incidents.ts';
import { LineCursor } from './line-cursor.ts';
import type { RaceTrack } from './race-track.ts';
import { Racer } from './racer.ts';
import { formGrid, startFlying } from './start.ts';

const GRID_TICKS = 300;
const RESET_DROP_METRES = 1.525;

/** The game's launch times are not known, so these stand in. */
const LAUNCH_SECONDS = { first: 4, eachPlace: 0.5 };

/** The game would wait for ever. An AI car that gains less than this in that time is given up. */
const PATIENCE = { metres: 100, seconds: 60 };

export interface Entry {
  parts: CarParts;
  /** Without one the car is a player's: set `car.controls` before each step. */
  driver?: DriverProfile;
  /** A player's. AI cars always have 2. */
  realism?: Realism;
  /** The driver's own line and learned shifts, from `drivers.res`. */
  line?: Line;
  notes?: ArrayLike<number>;
}

export interface RaceRules {
  laps: number;
  seed?: number;
  /** Whether wheels can break. */
  damage?: boolean;
  /** For a test lap: one car starts at speed from this place on the racing line, and is neither paced nor learns. */
  flyingStart?: LinePlace;
}

export class Race {
  readonly track: RaceTrack;
  readonly world: World;
  /** In the order of the grid. */
  readonly racers: Racer[];
  /** By car; none for a player's. */
  readonly drivers: (AiDriver | undefined)[];
  /** In the order of time. */
  readonly incidents: Incident[] = [];
  /** By car. */
  readonly logs: IncidentLog[];
  readonly #rules: RaceRules;
  readonly #startTick: number;
  readonly #resetPlaces: number[] = [];
  readonly #progress: { metres: number; seconds: number }[];

  constructor(track: RaceTrack, entries: readonly Entry[], rules: RaceRules) {
    const { laps, seed = 1, damage, flyingStart } = rules;
    const world = new World(track.course, { seed, damage });
    const centre = new LineCursor(track.centre);
    const racing = new LineCursor(track.racing);
    this.track = track;
    this.world = world;
    this.#rules = rules;
    this.#startTick = flyingStart ? 0 : GRID_TICKS;
    this.racers = entries.map(({ parts, driver, realism }) => {
      const car = driver ? world.addCar(tunedFor(driver, parts)) : world.addCar(parts, realism);
      return new Racer(car, centre, laps, !driver);
    });
    if (flyingStart) startFlying(track, this.racers[0], flyingStart);
    else formGrid(track, this.racers);

    // Not the world's numbers, so that a bump on the grass does not change every driver's moods.
    const shared = { world, field: this.racers, random: seededRandom(~seed), isRace: !flyingStart };
    this.drivers = entries.map(({ driver, line, notes }, index) => {
      if (!driver) return undefined;
      const racer = this.racers[index];
      const place = new LineCursor(line ?? racing);
      const { x, z } = racer.car.body.position;
      if (flyingStart) place.moveTo(flyingStart.segment, flyingStart.t);
      else if (!place.find(x, z)) throw unclaimedGrid([x, 0, z]);
      const launchSeconds = flyingStart ? 0 : LAUNCH_SECONDS.first + LAUNCH_SECONDS.eachPlace * index;
      return new AiDriver(racer, driver, place, { ...shared, launchSeconds, notes });
    });
    this.logs = this.racers.map((racer, i) => new IncidentLog(racer, this.drivers[i], track, this.incidents));
    this.#progress = this.racers.map(({ metres }) => ({ metres, seconds: 0 }));
    world.onContact = (contact) => {
      this.drivers[contact.car.index]?.feel(contact, this.seconds);
      this.logs[contact.car.index].touch(contact, this.seconds);
    };
  }

  /** From the start signal, so negative on the grid. */
  get seconds(): number {
    return (this.world.ticks - this.#startTick) * TICK;
  }

  /** Every car has finished or been given up. */
  get isOver(): boolean {
    return !this.racers.some(({ isRunning }) => isRunning);
  }

  /** The leader first. */
  get standings(): Racer[] {
    const finish = ({ finishedAt }: Racer) => finishedAt ?? Number.MAX_VALUE;
    return [...this.racers].sort((a, b) => finish(a) - finish(b) || b.metres - a.metres);
  }

  step(): void {
    const { world, racers } = this;
    if (world.ticks === this.#startTick) for (const car of world.cars) car.isHeld = false;
    world.step(this.#drive);
    const now = this.seconds;
    for (let i = 0; i < racers.length; i++) {
      const racer = racers[i];
      racer.update(now);
      this.logs[i].update(now);
      if (racer.car.isLost || this.drivers[i]?.trouble.wantsReset) this.#reset(racer);
      if (racer.isRunning && !racer.isPlayer) this.#giveUpIfHopeless(racer, now);
    }
  }

  /** A player's request. The game grants it only to a car that is in trouble. */
  askForReset(racer: Racer): boolean {
    const { car, centre } = racer;
    const isAway = centre.isOffLine || Math.abs(racer.offset) > centre.halfWidth;
    const isInTrouble = isAway || car.body.up.y < 0 || car.wheels.some(({ isBroken }) => isBroken);
    if (!isInTrouble || car.isHeld || car.isLowering) return false;
    this.#reset(racer);
    return true;
  }

  readonly #drive = (car: Car): void => {
    const { isPlayer, finishedAt } = this.racers[car.index];
    this.drivers[car.index]?.drive(this.world.ticks, this.seconds);
    if (!isPlayer || finishedAt === undefined) return;
    car.controls.throttle = 0;
    car.controls.brake = Math.max(0.2, car.controls.brake);
  };

  #reset(racer: Racer): void {
    const { car } = racer;
    const { centre, course } = this.track;
    const log = this.logs[car.index];
    log.add('reset', this.seconds);
    const metres = resetMetres(racer.centre.metres, this.#resetPlaces.slice(-4), racer.centre.lapMetres);
    this.#resetPlaces.push(metres);
    const place = placeAtDistance(centre, metres);
    const point = resetPoint(centre, place);
    car.reset(onGround(course.ground, point.position, RESET_DROP_METRES), point.heading);
    racer.resetTo(place);

    const driver = this.drivers[car.index];
    driver?.trouble.afterReset();
    if (driver?.place.find(car.body.position.x, car.body.position.z) === false)
      this.#retire(racer, 'unclaimed');
  }

  #giveUpIfHopeless(racer: Racer, now: number): void {
    const progress = this.#progress[racer.car.index];
    if (racer.metres > progress.metres + PATIENCE.metres)
      Object.assign(progress, { metres: racer.metres, seconds: now });
    if (now > progress.seconds + PATIENCE.seconds) this.#retire(racer);
    else if (racer.metres > (this.#rules.laps + 1) * racer.centre.lapMetres)
      this.#retire(racer, 'laps-uncounted');
  }

  #retire(racer: Racer, cause?: Incident['cause']): void {
    this.logs[racer.car.index].add('retired', this.seconds, { cause });
    racer.isRetired = true;
  }
}

const unclaimedGrid = (position: Vec3) =>
  new PaddockError('No part of the racing line is beside a place on the grid, so the game would crash.', {
    code: 'race/grid-unclaimed',
    position,
    remedy: advice`Make the lines again with ${action('track lines')}.`,
  });
