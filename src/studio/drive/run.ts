// What the screen shows: a race that is being driven, or one that is played back.
import type { Pose } from '../../engine/race/recording.ts';
import { mix } from '../../geometry/scalar.ts';
import { lerp, normalised } from '../../geometry/vector.ts';
import type { Held } from './input.ts';
import type { PropPlaces } from './props.ts';

/** As much as a replay holds too. */
export type CarPose = Omit<Pose, 'lap' | 'metres'>;

export interface Frame {
  /** By car. */
  poses: CarPose[];
  props: PropPlaces;
  /** The car that the camera follows, and whose times these are. */
  viewed: number;
  title: string;
  /** Into the lap. */
  seconds: number;
  /** The laps done so far. */
  lapSeconds: readonly number[];
  /** For the middle of the screen. */
  message?: string;
}

export interface Run {
  readonly isPaused: boolean;
  togglePause(): void;
  /** Only a run that is driven has it. */
  askForReset?(): void;
  advance(seconds: number, held: Held): Frame;
}

export function blendPoses(from: CarPose, to: CarPose, share: number): CarPose {
  if (from.resets !== to.resets) return from;
  return {
    ...from,
    seconds: mix(from.seconds, to.seconds, share),
    position: lerp(from.position, to.position, share),
    forward: normalised(lerp(from.forward, to.forward, share)),
    up: normalised(lerp(from.up, to.up, share)),
    speed: mix(from.speed, to.speed, share),
    steering: mix(from.steering, to.steering, share),
    rpm: mix(from.rpm, to.rpm, share),
  };
}
