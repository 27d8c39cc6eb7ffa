// Where one lap gains on another.
import { PaddockError } from '../../base/error.ts';
import { formatNumber } from '../../base/words.ts';
import { indexPoints } from '../../geometry/point-index.ts';
import { shareAlong } from '../../geometry/polyline.ts';
import { mix } from '../../geometry/scalar.ts';
import { dot } from '../../geometry/vector.ts';
import type { ChosenLap } from './recorded-laps.ts';

/** Laps further apart than this are on different roads. */
const SAME_ROAD_METRES = 30;
const STRETCHES = 10;

export interface LapComparison {
  /** Along the first lap. A positive gap has the second lap behind. */
  gaps: { metres: number; seconds: number; speed: number }[];
  /** The time that the second lap lost in each tenth of the first. */
  stretches: { fromMetres: number; toMetres: number; lostSeconds: number }[];
}

/** Where the second lap gains and loses time. They are matched by place, since a wider line is a longer one. */
export function compareLaps(first: ChosenLap, second: ChosenLap): LapComparison {
  const others = second.samples;
  const index = indexPoints(others.map(({ position }) => position));
  const [length, otherLength] = [first, second].map(({ samples }) => samples[samples.length - 1].metres);
  const matched = first.samples.flatMap(({ position, forward, metres, seconds }) => {
    const isSamePass = (at: number) =>
      at + 1 < others.length &&
      dot(others[at].forward, forward) > 0 &&
      Math.abs(others[at].metres / otherLength - metres / length) < 0.2;
    const at = index.nearest(position, SAME_ROAD_METRES, isSamePass);
    if (at === undefined) return [];
    const from =
      at > 0 && shareAlong(position, others[at].position, others[at + 1].position) <= 0 ? at - 1 : at;
    const [before, after] = [others[from], others[from + 1]];
    const share = shareAlong(position, before.position, after.position);
    const isAtEnd = (from === 0 && share <= 0) || (from + 2 === others.length && share >= 1);
    return isAtEnd
      ? []
      : {
          metres,
          seconds: mix(before.seconds, after.seconds, share) - seconds,
          speed: mix(before.speed, after.speed, share),
        };
  });
  if (matched.length < 0.7 * first.samples.length) {
    throw new PaddockError(`"${first.title}" and "${second.title}" do not follow the same road.`, {
      code: 'replay/different-roads',
      remedy: 'Compare laps of one track, driven the same way round.',
    });
  }
  const gapAt = (tenth: number) =>
    tenth === 0
      ? 0
      : (matched.find(({ metres }) => tenth < STRETCHES && metres >= (length * tenth) / STRETCHES)?.seconds ??
        second.seconds - first.seconds);
  const stretches = Array.from({ length: STRETCHES }, (_, tenth) => ({
    fromMetres: (length * tenth) / STRETCHES,
    toMetres: (length * (tenth + 1)) / STRETCHES,
    lostSeconds: gapAt(tenth + 1) - gapAt(tenth),
  }));
  return { gaps: matched, stretches };
}

/** `loses 0.25 s`, or `gains 0.25 s` for a negative time. */
export const lossText = (seconds: number): string =>
  `${seconds > 0 ? 'loses' : 'gains'} ${formatNumber(Math.abs(seconds), 2)} s`;
