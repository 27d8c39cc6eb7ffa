// Neither wavefile's resampler nor libsamplerate-js, which is 2 MB, can filter round the join of a loop.
import { enforceLimit } from '../base/limits.ts';
import { wrap } from '../geometry/scalar.ts';
import type { Sound } from './sound.ts';

/** The filter reaches this many of its zero crossings each way, and is tabled in so many steps between two. */
const CROSSINGS = 24;
const STEPS = 256;
/** The share of the lower rate's range that is kept, which leaves room for the filter's slope. */
const PASSBAND = 0.92;

/** One side of a sinc under a Blackman window. Single precision makes it the same in every JavaScript engine. */
function filterTable(): Float32Array {
  return Float32Array.from({ length: CROSSINGS * STEPS + 2 }, (_, step) => {
    const angle = (Math.PI * step) / STEPS;
    if (step === 0) return 1;
    if (step % STEPS === 0 || step > CROSSINGS * STEPS) return 0;
    const window = 0.42 + 0.5 * Math.cos(angle / CROSSINGS) + 0.08 * Math.cos((2 * angle) / CROSSINGS);
    return (window * Math.sin(angle)) / angle;
  });
}

/** The sound at another rate, without what that rate cannot hold. One that `loops` stays seamless. */
export function resampled(sound: Sound, sampleRate: number, { loops = false } = {}): Sound {
  const source = sound.samples;
  if (sampleRate === sound.sampleRate || source.length === 0) return { sampleRate, samples: source };
  const length = Math.max(1, Math.round((source.length * sampleRate) / sound.sampleRate));
  enforceLimit('soundSamples', length);
  const stride = loops || length === 1 ? source.length / length : sound.sampleRate / sampleRate;
  const cutOff = PASSBAND / Math.max(1, stride);
  const reach = CROSSINGS / cutOff;
  const table = filterTable();
  const samples = new Float32Array(length);
  for (let index = 0; index < length; index++) {
    const centre = index * stride;
    let sum = 0;
    for (let at = Math.ceil(centre - reach); at <= centre + reach; at++) {
      const sample = at >= 0 && at < source.length ? source[at] : loops ? source[wrap(at, source.length)] : 0;
      const place = Math.abs(at - centre) * cutOff * STEPS;
      const step = place | 0;
      sum += sample * (table[step] + (place - step) * (table[step + 1] - table[step]));
    }
    samples[index] = sum * cutOff;
  }
  return { sampleRate, samples };
}
