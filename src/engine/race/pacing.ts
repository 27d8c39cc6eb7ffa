// How the game holds back an AI car that is ahead of its schedule (docs/formats/viper-racing-ai.md).
import { clamp } from '../../geometry/scalar.ts';
import { type Loop, scheduledSeconds } from '../line-query.ts';
import { FLOAT_ZERO } from '../physics/constants.ts';
import type { DriverProfile } from './driver-profile.ts';
import type { LineCursor } from './line-cursor.ts';

export const LEAST_PACED_SPEED = 22.222;

export class Pacing {
  /** From 0 to 1. It lowers the target speed, slows the steering and pulls the handbrake. */
  easing = FLOAT_ZERO;
  throttleCap = 1;
  /** In seconds, at the last check. */
  lateness = FLOAT_ZERO;
  readonly #profile: DriverProfile;
  readonly #lineSeconds: number;
  #lapSeconds = 0;

  constructor(profile: DriverProfile, line: Loop) {
    this.#profile = profile;
    this.#lineSeconds = scheduledSeconds(line);
  }

  /** The game's allowance for the first lap is not known, so there is none. */
  startLap(random: () => number): void {
    const { targetLapTime, lapTimeSpread } = this.#profile;
    this.#lapSeconds =
      (targetLapTime < 0 ? this.#lineSeconds : targetLapTime) + lapTimeSpread * (2 * random() - 1);
  }

  /** `clock` is the lap's. There is none before lap 1 and after the finish. */
  check(clock: number | undefined, speed: number, place: LineCursor): void {
    this.easing = 0;
    if (clock === undefined || speed <= LEAST_PACED_SPEED) return;
    const { segment, nodes, start, end } = place;
    const lap = this.#lapSeconds;
    const lateness = clock - (place.blend(start.schedule, end.schedule) * lap) / this.#lineSeconds;
    if (clock <= lap && segment >= 3 && segment < nodes.length - 2)
      this.easing = clamp(5 * (-lateness / (lap - clock) + this.lateness - lateness), 0, 1) || 0;
    this.lateness = lateness;
    this.throttleCap = 1 - 0.4 * this.easing;
  }
}
