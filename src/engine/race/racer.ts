// One car in a race: its place on the centre line, and its laps (docs/formats/viper-racing-ai.md).
import { Surface } from '../surfaces.ts';
import type { Car } from '../physics/car.ts';
import { FLOAT_ZERO, TICK } from '../physics/constants.ts';
import type { LinePlace } from '../line-query.ts';
import { LineCursor } from './line-cursor.ts';

export class Racer {
  readonly car: Car;
  readonly isPlayer: boolean;
  /** Of the front axle. */
  readonly centre: LineCursor;
  /** From the centre line, to the right; 0 while off the line. */
  offset = 0;
  offsetRate = 0;
  /** How many wheels are over a surface other than the road's. */
  wheelsOffRoad = 0;
  /** The lap that it is on: 0 until it first crosses the line. */
  lap = 0;
  lapStartedAt = FLOAT_ZERO;
  readonly lapSeconds: number[] = [];
  /** Along the centre line from the start line, over all laps. It is negative on the grid. */
  metres = 0;
  /** On the race's clock. */
  finishedAt: number | undefined;
  /** The race has given up waiting for it. */
  isRetired = false;
  resets = 0;
  readonly #laps: number;
  #sector = 0;
  /** A reset can put a car back into the last sector, and leaving that again must not count. */
  #isCatchingUp = false;

  constructor(car: Car, centre: LineCursor, laps: number, isPlayer: boolean) {
    this.car = car;
    this.centre = new LineCursor(centre);
    this.#laps = laps;
    this.isPlayer = isPlayer;
  }

  get isRunning(): boolean {
    return this.finishedAt === undefined && !this.isRetired;
  }

  /** For a car that has just been put down, some way before the start line. */
  startAt({ segment, t }: LinePlace): void {
    this.centre.moveTo(segment, t);
    this.#sector = this.centre.start.sector;
    this.metres = this.centre.metres - this.centre.lapMetres;
    this.update(0);
    // The wheels have not yet met the ground.
    this.wheelsOffRoad = 0;
  }

  resetTo({ segment, t }: LinePlace): void {
    const before = this.centre.metres;
    this.centre.moveTo(segment, t);
    this.metres += this.centre.metresSince(before);
    this.#isCatchingUp = true;
    this.resets++;
  }

  /** After each tick. */
  update(now: number): void {
    const { centre, car } = this;
    const { position, forward } = car.body;
    const before = centre.metres;
    const reach = car.model.frontAxleZ;
    centre.follow(position.x + reach * forward.x, position.z + reach * forward.z);
    this.metres += centre.metresSince(before);
    const offset = centre.isOffLine ? 0 : centre.metresRight;
    this.offsetRate = (offset - this.offset) / TICK;
    this.offset = offset;
    this.wheelsOffRoad = 0;
    for (let i = 0; i < 4; i++) if (car.wheels[i].surface !== Surface.road) this.wheelsOffRoad++;

    const { sector } = centre.start;
    if (sector === this.#sector) this.#isCatchingUp = false;
    else if (!this.#isCatchingUp) {
      this.#sector = sector;
      if (sector === 1 && this.isRunning) this.#crossLine(now);
    }
  }

  /** Lap 1 is timed from the start signal. */
  #crossLine(now: number): void {
    if (this.lap++ === 0) return;
    this.lapSeconds.push(Math.round((now - this.lapStartedAt) / TICK) * TICK);
    this.lapStartedAt = now;
    if (this.lap > this.#laps) this.finishedAt = now;
  }
}
