// An engine note from nothing: a puff for each firing, coloured by the resonances of an exhaust.
import { seededRandom } from '../../base/random.ts';
import { MIXER_RATE } from '../../formats/viper/sound.ts';

const LOOP_SECONDS = 1;

/** Hertz, quality and gain. */
const exhaustResonances = [
  [110, 1.2, 1],
  [310, 2.5, 0.8],
  [740, 3, 0.45],
  [1700, 2, 0.16],
];

/** A four-stroke fires each cylinder once in two turns. No two cylinders are quite alike, which gives the growl. */
function firings(cylinders: number, cycles: number, length: number): Float32Array {
  const random = seededRandom(cylinders);
  const characters = Array.from({ length: cylinders }, () => ({
    gain: 0.6 + 0.4 * random(),
    lag: 0.1 * random(),
  }));
  const spacing = length / (cycles * cylinders);
  const fade = Math.min(0.3 * spacing, 0.004 * MIXER_RATE);
  const puffs = new Float32Array(length);
  for (let firing = 0; firing < cycles * cylinders; firing++) {
    const { gain, lag } = characters[firing % cylinders];
    const start = (firing + lag + 0.02 * random()) * spacing;
    const strength = gain * (0.9 + 0.2 * random());
    for (let at = Math.ceil(start); at < start + 8 * fade; at++) {
      const age = (at - start) / fade;
      const rasp = 1 + 0.7 * (random() - 0.5);
      puffs[at % length] += strength * rasp * Math.min(1, 6 * age) * Math.exp(-age);
    }
  }
  return puffs;
}

/** Adds a band-passed copy of a loop to `mixed`. Two laps, so that the ringing carries over the join. */
function addResonance(loop: Float32Array, mixed: Float32Array, [hertz, quality, gain]: number[]): void {
  const step = 2 * Math.sin((Math.PI * hertz) / MIXER_RATE);
  let [low, band] = [0, 0];
  for (let at = 0; at < 2 * loop.length; at++) {
    low += step * band;
    band += step * (loop[at % loop.length] - low - band / quality);
    if (at >= loop.length) mixed[at - loop.length] += gain * band;
  }
}

/** A seamless loop at the mixer's rate, of any loudness. */
export function synthesiseEngine(cylinders: number, rpm: number): Float32Array {
  const cycleSeconds = 120 / rpm;
  const cycles = Math.ceil(LOOP_SECONDS / cycleSeconds);
  const puffs = firings(cylinders, cycles, Math.round(cycles * cycleSeconds * MIXER_RATE));
  const mixed = new Float32Array(puffs.length);
  for (const resonance of exhaustResonances) addResonance(puffs, mixed, resonance);
  return mixed;
}
