// Any recording, at the mixer's rate, made into a loop that has no click and no gap.
import { PaddockError } from '../../base/error.ts';
import { MIXER_RATE } from '../../formats/viper/sound.ts';

/** More than a whole cycle of the slowest idle. */
const JOIN_SEARCH = MIXER_RATE / 4;
const LONGEST = 4 * MIXER_RATE;
const LONGEST_FADE = 1024;
const PEAK = 0.9;

const peakOf = (samples: Float32Array) =>
  samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);

/** Centred on zero, and as loud as is safe. */
export function peakNormalised(samples: Float32Array): Float32Array {
  const mean = samples.reduce((sum, sample) => sum + sample, 0) / samples.length;
  const centred = samples.map((sample) => sample - mean);
  const peak = peakOf(centred);
  if (!(peak > 1e-4)) throw new PaddockError('This sound is silent.', { code: 'sound/silent' });
  return centred.map((sample) => (sample * PEAK) / peak);
}

/** Without the quiet at either end; of a long recording, the middle. */
function steadyPart(samples: Float32Array): Float32Array {
  const isLoud = (sample: number) => Math.abs(sample) > 0.1 * PEAK;
  const loud = samples.subarray(samples.findIndex(isLoud), samples.findLastIndex(isLoud) + 1);
  const start = Math.max(0, (loud.length - LONGEST) >> 1);
  return loud.subarray(start, start + LONGEST);
}

/** The place near the end where the sound is most like its own start, so that the fade joins waves in step. */
function bestJoin(samples: Float32Array, fade: number): number {
  const last = samples.length - fade;
  let [best, leastDifference] = [last, Infinity];
  for (let join = last; join >= Math.max(last >> 1, last - JOIN_SEARCH); join--) {
    let difference = 0;
    for (let at = 0; at < fade; at++) difference += (samples[join + at] - samples[at]) ** 2;
    if (difference < leastDifference) [best, leastDifference] = [join, difference];
  }
  return best;
}

export function cleanLoop(recording: Float32Array): Float32Array {
  const samples = steadyPart(peakNormalised(recording));
  const fade = Math.min(LONGEST_FADE, samples.length >> 2);
  const join = bestJoin(samples, fade);
  const loop = samples.slice(0, join);
  for (let at = 0; at < fade; at++) loop[at] += (samples[join + at] - loop[at]) * (1 - at / fade);
  return loop;
}
