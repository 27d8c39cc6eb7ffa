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
      severity: 'error',
      when: "A band's four engine speeds do not rise, or one of its numbers is not finite.",
      effect:
        'The game works out its volume from a fade with no length: a crash, or a band that is never heard.',
      evidence: 'derived',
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
    bands.forEach((band, index) => {
      const { referenceRpm, rpmOn, rpmFull, rpmPeak, rpmOff } = band;
      const at = { field: `bands[${index}]` };
      const speeds = `Its speeds are ${[rpmOn, rpmFull, rpmPeak, rpmOff].map(Math.round).join(', ')} rpm.`;
      const isRising = rpmOn < rpmFull && rpmFull < rpmPeak && rpmPeak < rpmOff;
      if (!(referenceRpm > 0)) report('bands/divisor', `Its reference is ${referenceRpm} rpm.`, at);
      if (rpmFull === rpmPeak) report('bands/divisor', speeds, at);
      else if (!isRising || !Number.isFinite(rpmOn + rpmOff)) report('bands/order', speeds, at);
      else if (referenceRpm === Infinity) report('bands/order', 'Its reference is infinite.', at);
      else if (!Number.isFinite(band.lowVolume + band.highVolume))
        report('bands/order', 'Its volume is not a number.', at);
    });
  },
);
