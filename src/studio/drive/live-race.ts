import { signal } from '@preact/signals';
import type { NamedFile } from '../../base/files.ts';
import type { CarParts } from '../../engine/physics/car-parts.ts';
import { TICK } from '../../engine/physics/constants.ts';
import type { Realism } from '../../engine/physics/controls.ts';
import { REVERSE_THROTTLE, rampPedal, rampSteering } from '../../engine/physics/keys.ts';
import type { Racer } from '../../engine/race/racer.ts';
import { poseOf } from '../../engine/race/recording.ts';
import type { GameData } from '../../jobs/race/game-data.ts';
import { type PreparedRace, type RaceSettings, prepareRace } from '../../jobs/race/prepare.ts';
import { type RaceResult, resultOf } from '../../jobs/race/race-track.ts';
import type { Transform } from '../../mesh/transform.ts';
import type { Held } from './input.ts';
import { movingProps } from './props.ts';
import { type CarPose, type Frame, type Run, blendPoses } from './run.ts';

const REFUSAL_SECONDS = 3;

/** A race in the simulator, with the user in the last car on the grid. */
export class LiveRace implements Run {
  isPaused = false;
  /** Once the user has finished. It follows the others in. */
  readonly result = signal<RaceResult>();
  readonly caveat: string;
  readonly #prepared: PreparedRace;
  readonly #player: Racer;
  readonly #keys = { steering: 0, throttle: 0, brake: 0 };
  readonly #props = new Map<string, Transform>();
  #before: CarPose[];
  #after: CarPose[];
  #owed = 0;
  #stillRunning = Infinity;
  #refusedAt = -Infinity;

  constructor(
    track: NamedFile,
    settings: RaceSettings,
    game: GameData,
    player: { parts: CarParts; realism: Realism },
  ) {
    this.#prepared = prepareRace(track, settings, game, player);
    const { racers } = this.#prepared.race;
    this.#player = racers[racers.length - 1];
    this.#player.car.aids.playerSteering = true;
    this.caveat = resultOf(this.#prepared).caveat;
    this.#before = this.#after = this.#poses();
  }

  togglePause(): void {
    this.isPaused = !this.isPaused;
  }

  askForReset(): void {
    const { race } = this.#prepared;
    if (!race.askForReset(this.#player)) this.#refusedAt = race.seconds;
  }

  /** Always in whole ticks, so that the frame rate changes nothing. */
  advance(seconds: number, held: Held): Frame {
    const { race, laps } = this.#prepared;
    if (!this.isPaused) this.#owed += seconds;
    for (; this.#owed >= TICK; this.#owed -= TICK) {
      this.#control(held);
      race.step();
      for (const [name, place] of movingProps(race)) this.#props.set(name, place);
      [this.#before, this.#after] = [this.#after, this.#poses()];
    }
    const { car, lap, lapSeconds, lapStartedAt, isRunning } = this.#player;
    const stillRunning = race.racers.filter((racer) => racer.isRunning).length;
    if (!isRunning && stillRunning < this.#stillRunning) {
      this.#stillRunning = stillRunning;
      this.result.value = resultOf(this.#prepared);
    }
    const place = `Place ${race.standings.indexOf(this.#player) + 1} of ${race.racers.length}`;
    return {
      poses: this.#after.map((pose, index) => blendPoses(this.#before[index], pose, this.#owed / TICK)),
      props: this.#props,
      viewed: car.index,
      title: `${isRunning ? `Lap ${Math.max(1, lap)} of ${laps}` : 'Finished'} · ${place}`,
      seconds: isRunning ? Math.max(0, race.seconds - lapStartedAt) : (this.#player.finishedAt ?? 0),
      lapSeconds,
      message: this.#message(),
    };
  }

  #message(): string | undefined {
    const { seconds } = this.#prepared.race;
    if (this.isPaused) return 'Paused';
    if (seconds < 1) return seconds < 0 ? String(Math.ceil(-seconds)) : 'Go';
    if (seconds - this.#refusedAt < REFUSAL_SECONDS)
      return 'The game resets only a car that is off the track, upside down or broken';
    return undefined;
  }

  #poses(): CarPose[] {
    const { race } = this.#prepared;
    return race.racers.map((racer) => poseOf(racer, race.seconds));
  }

  #control({ left, right, throttle, brake, handbrake, reverse, axes }: Held): void {
    const keys = this.#keys;
    const { controls, aids } = this.#player.car;
    keys.steering = rampSteering(keys.steering, Number(right) - Number(left), TICK);
    keys.throttle = rampPedal(keys.throttle, throttle, TICK);
    keys.brake = rampPedal(keys.brake, brake, TICK);
    controls.steering = keys.steering + axes.steering;
    controls.throttle = Math.max(keys.throttle, axes.throttle, reverse ? REVERSE_THROTTLE : 0);
    controls.brake = Math.max(keys.brake, axes.brake);
    controls.handbrake = Number(handbrake);
    controls.gear = reverse ? -1 : undefined;
    aids.keyboardThrottle = keys.throttle > 0;
  }
}
