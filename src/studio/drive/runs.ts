// The two ways round a track: driven by the user, or the test lap played back.
import { PaddockError } from '../../base/error.ts';
import type { ResolvedCar } from '../../engine/car-setup.ts';
import { gridSlotMetres, gridSlots } from '../../engine/grid.ts';
import { groundAt } from '../../engine/ground-query.ts';
import { type LapSample, driveLap } from '../../engine/race/test-lap.ts';
import type { Line } from '../../formats/viper/line.ts';
import { mix } from '../../geometry/scalar.ts';
import { between, moved, scale } from '../../geometry/vector.ts';
import { type Body, STEP_SECONDS, bodyAt, forwardOf, stepped } from './body.ts';
import type { Course } from './course.ts';
import type { Controls } from './handling.ts';
import { LapTimer } from './timing.ts';

/** A car that has been off the ground this long has fallen out of the world, or sunk. */
const LOST_SECONDS = 3;

export abstract class Run {
  body: Body;
  readonly timer: LapTimer;
  protected readonly course: Course;
  #owed = 0;

  protected constructor(course: Course, body: Body, metres: number) {
    this.course = course;
    this.body = body;
    this.timer = new LapTimer(course.centre, metres);
  }

  /** Always in whole steps, so that the frame rate changes nothing. */
  advance(seconds: number, controls: Controls): void {
    for (this.#owed += seconds; this.#owed >= STEP_SECONDS; this.#owed -= STEP_SECONDS) {
      this.step(controls);
      this.timer.update(this.body.position, STEP_SECONDS);
    }
  }

  /** The car as it is between steps, which keeps its motion smooth on any screen. */
  get shown(): Body {
    const { position, velocity, yaw, yawRate } = this.body;
    const ahead = moved(position, [velocity[0], 0, velocity[2]], this.#owed);
    return { ...this.body, position: ahead, yaw: yaw + yawRate * this.#owed };
  }

  /** Puts the car back on the road. */
  recover(): void {
    this.body = bodyAt(this.course, this.timer.roadPoint);
  }

  protected abstract step(controls: Controls): void;
}

/** From pole position. */
export class DrivenRun extends Run {
  readonly #car: ResolvedCar;
  #secondsInAir = 0;

  constructor(course: Course, car: ResolvedCar) {
    super(course, bodyAt(course, gridSlots(course.centre, 1)[0]), -gridSlotMetres(0));
    this.#car = car;
  }

  protected step(controls: Controls): void {
    this.body = stepped(this.body, controls, this.#car, this.course);
    this.#secondsInAir = this.body.surface === undefined ? this.#secondsInAir + STEP_SECONDS : 0;
    if (this.#secondsInAir < LOST_SECONDS) return;
    this.#secondsInAir = 0;
    this.recover();
  }
}

/** The lap that the checker drives along the racing line, over and over. */
export class WatchedRun extends Run {
  readonly #samples: LapSample[];
  #next = 1;
  #seconds: number;

  constructor(course: Course, racingLine: Line) {
    const { samples } = driveLap(racingLine, { ground: course.ground });
    if (samples.length < 2)
      throw new PaddockError('No car can follow the racing line of this track.', {
        code: 'drive/line-unusable',
      });
    const [{ position, heading, seconds }] = samples;
    super(course, bodyAt(course, { position: [position[0], position[2]], heading }), 0);
    this.#samples = samples;
    this.#seconds = seconds;
  }

  protected step(): void {
    const samples = this.#samples;
    this.#seconds += STEP_SECONDS;
    while (this.#next < samples.length && samples[this.#next].seconds <= this.#seconds) this.#next++;
    if (this.#next === samples.length) [this.#next, this.#seconds] = [1, samples[0].seconds];

    const [from, to] = [samples[this.#next - 1], samples[this.#next]];
    const share = (this.#seconds - from.seconds) / (to.seconds - from.seconds) || 0;
    const position = between(from.position, to.position, share);
    const yaw = Math.atan2(
      mix(from.heading[0], to.heading[0], share),
      mix(from.heading[1], to.heading[1], share),
    );
    const under = groundAt(this.course.ground, position[0], position[2]);
    this.body = {
      ...this.body,
      position,
      yaw,
      velocity: scale(forwardOf({ yaw }), mix(from.speed, to.speed, share)),
      up: between(this.body.up, under?.normal ?? this.body.up, 0.15),
      surface: under?.surface,
    };
  }
}
