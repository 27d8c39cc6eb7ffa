import { MOST_BANDS, engineSoundFormat } from '../../formats/viper/engine-sound.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

const remedy = 'Keep the reference rpm above 0, and on < full < peak < off.';

export const soundBands = family(
  every(engineSoundFormat),
  {
    'bands/too-many': {
      severity: 'error',
      when: `An engine has more than ${MOST_BANDS} sound bands.`,
      effect: 'The game corrupts its memory as the race starts.',
      evidence: 'engine',
      remedy: 'Remove bands.',
      blocks: true,
    },
    'bands/divisor': {
      severity: 'error',
      when: "A band's reference rpm is not above 0, or its fade-in ends where its fade-out starts.",
      effect: 'The game divides by zero and crashes.',
      evidence: 'engine',
      remedy,
    },
    'bands/order': {
      severity: 'warning',
      when: "A band's four engine speeds do not rise.",
      effect: 'It cuts in and out, or is never heard.',
      evidence: 'engine',
      remedy,
    },
    'bands/too-few': {
      severity: 'note',
      when: 'An engine has fewer than 2 sound bands.',
      effect: 'Band 0 plays only on other cars, so the car is silent to its own driver.',
      evidence: 'engine',
      remedy: 'Add a band 1, with its sound.',
    },
  },
  ({ content: { bands } }, report) => {
    const count = `The band count is ${bands.length}.`;
    if (bands.length > MOST_BANDS) return report('bands/too-many', count);
    if (bands.length < 2) report('bands/too-few', count);
    bands.forEach(({ referenceRpm, rpmOn, rpmFull, rpmPeak, rpmOff }, index) => {
      const at = { field: `bands[${index}]` };
      const speeds = `Its speeds are ${[rpmOn, rpmFull, rpmPeak, rpmOff].map(Math.round).join(', ')} rpm.`;
      if (!(referenceRpm > 0)) report('bands/divisor', `Its reference is ${referenceRpm} rpm.`, at);
      if (rpmFull === rpmPeak) report('bands/divisor', speeds, at);
      else if (!(rpmOn < rpmFull && rpmFull < rpmPeak && rpmPeak < rpmOff)) report('bands/order', speeds, at);
    });
  },
);
