import { action, advice } from '../../base/advice.ts';
import { formatNumber } from '../../base/words.ts';
import { engineSoundFormat } from '../../formats/viper/engine-sound.ts';
import { physicsFormat } from '../../formats/viper/physics.ts';
import { soundFormat } from '../../formats/viper/sound.ts';
import { wholeCar } from '../car.ts';
import { family } from '../rule.ts';

const SHORTEST_LOOP = 2048;

/** A sixteenth of full scale: a loop that starts quieter hides its gap. */
const AUDIBLE = 2048;

const remedy = advice`Make the sound again from a WAV, with ${action('car build')}.`;

export const carSounds = family(
  wholeCar,
  {
    'bands/silent-at-redline': {
      severity: 'warning',
      when: 'The bands of the viewed car all end at or below its redline.',
      effect: 'The engine falls silent at high revs.',
      evidence: 'engine',
      remedy: "Put the last band's `rpmOff` above the redline.",
    },
    'sound/short-loop': {
      severity: 'warning',
      when: `An engine loop has fewer than ${formatNumber(SHORTEST_LOOP)} samples.`,
      effect: 'At high revs the mixer runs off its end, and plays noise.',
      evidence: 'derived',
      remedy: 'Repeat the loop until it is long enough.',
    },
    'sound/loop-gap': {
      severity: 'note',
      when: 'An engine loop is followed by silence, not by its own start.',
      effect: 'There is a short gap each time that it comes round.',
      evidence: 'derived',
      remedy,
    },
  },
  ({ names, read }, report) => {
    const bands = read(names.soundBands, engineSoundFormat)?.bands ?? [];
    const redline = read(names.physics, physicsFormat)?.redline ?? 0;
    const highest = Math.max(...bands.slice(1).map(({ rpmOff }) => rpmOff));
    if (bands.length > 1 && highest <= redline) {
      const message = `The bands end at ${formatNumber(highest)} rpm, and the redline is ${formatNumber(redline)}.`;
      report('bands/silent-at-redline', message, { member: names.soundBands });
    }
    if (bands.length === 0) return;
    for (const member of [names.idleSound, ...bands.map((_, band) => names.bandSound(band))]) {
      const loop = read(member, soundFormat);
      if (!loop) continue;
      const { samples, tail } = loop;
      if (samples.length < SHORTEST_LOOP)
        report('sound/short-loop', `It has ${formatNumber(samples.length)} samples.`, { member });
      const startsLoud = samples.subarray(0, 256).some((sample) => Math.abs(sample) > AUDIBLE);
      if (startsLoud && tail.every((byte) => byte === 0))
        report('sound/loop-gap', 'Its tail is silent.', { member });
    }
  },
);
