import { signal } from '@preact/signals';
import { TICK } from '../../engine/physics/constants.ts';
import { TICKS_PER_POSE } from '../../engine/race/recording.ts';
import { clamp } from '../../geometry/scalar.ts';
import { total } from '../../geometry/series.ts';
import { type Vec3, cross, addScaled } from '../../geometry/vector.ts';
import type { Recording } from '../../jobs/laps/recorded-laps.ts';
import type { RaceRecording, RaceResult } from '../../jobs/race/race-track.ts';
import { type PropRecording, propsAt } from './props.ts';
import { type CarPose, type Frame, type Run, blendPoses } from './run.ts';

const POSE_SECONDS = TICKS_PER_POSE * TICK;

export interface PlayedCar {
  name: string;
  /** All cars have theirs at the same times. */
  poses: CarPose[];
  laps: { start: number; seconds: number }[];
}

export const carName = (car: number) => `Car ${car + 1}`;

export const carsOfRace = ({ cars }: RaceResult, { poses }: RaceRecording): PlayedCar[] =>
  cars.map(({ lapSeconds }, car) => ({
    name: carName(car),
    poses: poses[car],
    laps: lapSeconds.map((seconds, lap) => ({ start: total(lapSeconds.slice(0, lap)), seconds })),
  }));

/** A packet places the centre of mass, which is at `centre` in the model that is drawn for it. */
export const carsOfRecording = ({ cars }: Recording, centre: Vec3): PlayedCar[] =>
  cars.map(({ driver, packets, laps }) => {
    let resets = 0;
    const poses = packets.map((packet) => {
      const { position, up, forward, isJustReset } = packet;
      const axes = [cross(up, forward), up, forward];
      resets += Number(isJustReset);
      return {
        ...packet,
        resets,
        position: axes.reduce((at, axis, i) => addScaled(at, axis, -centre[i]), position),
      };
    });
    return { name: driver, poses, laps };
  });

/** A simulated race, a replay or a ghost, at any moment of it. */
export class Playback implements Run {
  readonly cars: readonly PlayedCar[];
  readonly start: number;
  readonly end: number;
  readonly seconds = signal(0);
  readonly viewed = signal(0);
  readonly speed = signal(1);
  readonly #props: PropRecording;
  readonly #isPaused = signal(false);

  constructor(cars: readonly PlayedCar[], props: PropRecording = new Map()) {
    const [{ poses }] = cars;
    this.cars = cars;
    this.#props = props;
    this.start = poses[0].seconds;
    this.end = poses[poses.length - 1].seconds;
  }

  get isPaused(): boolean {
    return this.#isPaused.value;
  }

  togglePause(): void {
    if (this.isPaused && this.seconds.value === this.end) this.seek(this.start);
    this.#isPaused.value = !this.isPaused;
  }

  seek(seconds: number): void {
    this.seconds.value = clamp(seconds, this.start, this.end);
  }

  /** Follows a car from this moment on. */
  playFrom(seconds: number, car: number): this {
    this.seek(seconds);
    this.viewed.value = car;
    this.#isPaused.value = false;
    return this;
  }

  advance(seconds: number): Frame {
    if (!this.isPaused) this.seek(this.seconds.value + seconds * this.speed.value);
    const [now, viewed] = [this.seconds.value, this.viewed.value];
    if (now === this.end) this.#isPaused.value = true;
    const at = (now - this.start) / POSE_SECONDS;
    const { name, laps } = this.cars[viewed];
    const begun = laps.filter(({ start }) => start <= now);
    const done = begun.filter(({ start, seconds }) => start + seconds <= now);
    const lap = begun.length > done.length ? begun.at(-1) : undefined;
    return {
      poses: this.cars.map(({ poses }) => {
        const [from, to] = [0, 1].map((step) => poses[Math.min(Math.floor(at) + step, poses.length - 1)]);
        return blendPoses(from, to, at % 1);
      }),
      props: propsAt(this.#props, now),
      viewed,
      title: lap ? `${name} · Lap ${begun.length}` : name,
      seconds: lap ? now - lap.start : 0,
      lapSeconds: done.map(({ seconds }) => seconds),
    };
  }
}
