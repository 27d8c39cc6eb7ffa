import { action, advice } from '../../base/advice.ts';
import { formatNumber } from '../../base/words.ts';
import { MIXER_RATE, TAIL_BYTES, soundFormat } from '../../formats/viper/sound.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

const PCM = 1;
const remedy = advice`Make it again from a WAV, with ${action('convert')}.`;

export const sound = family(
  every(soundFormat),
  {
    'sound/encoding': {
      severity: 'warning',
      when: 'A sound is not 16-bit mono PCM.',
      effect: 'The game plays it as that all the same: noise, or half the speed.',
      evidence: 'engine',
      remedy,
    },
    'sound/short-tail': {
      severity: 'warning',
      when: `Fewer than ${formatNumber(TAIL_BYTES)} bytes follow the samples.`,
      effect: 'The mixer plays on into other data, which is heard as a click and can crash.',
      evidence: 'engine',
      remedy,
    },
    'sound/old-version': {
      severity: 'warning',
      when: 'A sound has version 0.',
      effect: 'The game cuts 1,024 samples off it each time that it is fetched.',
      evidence: 'engine',
      remedy,
    },
    'sound/rate': {
      severity: 'note',
      when: `A sound is labelled with a rate other than ${formatNumber(MIXER_RATE)} Hz, as the Viper's engine is.`,
      effect: `The game ignores the label, and plays it at ${formatNumber(MIXER_RATE)} Hz.`,
      evidence: 'engine',
      remedy: advice`If the pitch is wrong, make it again from a WAV with ${action('convert')}, which resamples.`,
    },
  },
  ({ content, member }, report) => {
    const { formatTag, channels, bitsPerSample, sampleRate, tail } = content;
    if (formatTag !== PCM || channels !== 1 || bitsPerSample !== 16) {
      report(
        'sound/encoding',
        `It has format ${formatTag}, ${bitsPerSample} bits and a channel count of ${channels}.`,
      );
    }
    if (member.version === 0) report('sound/old-version', 'Its version is 0.');
    else if (tail.length < TAIL_BYTES)
      report('sound/short-tail', `Its tail has ${formatNumber(tail.length)} bytes.`, { field: 'tail' });
    if (sampleRate !== MIXER_RATE)
      report('sound/rate', `It is labelled ${formatNumber(sampleRate)} Hz.`, { field: 'sampleRate' });
  },
);
