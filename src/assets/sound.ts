import { type Reporter, silent } from '../base/reporter.ts';
import { PaddockError } from '../base/error.ts';
import { formatNumber } from '../base/words.ts';
import { MIXER_RATE, type SoundEffect, TAIL_BYTES, newSoundEffect } from '../formats/viper/sound.ts';
import { resampled } from '../media/resample.ts';
import { type Sound, fromPcm16, toPcm16 } from '../media/sound.ts';

export interface EffectOptions {
  /** Whether the game plays it over and over. When absent, as the tail of `like` says, and otherwise not. */
  loops?: boolean;
  /** The sound being replaced, whose rate label is kept. */
  like?: SoundEffect;
  /** Told when the sound is resampled. */
  reporter?: Reporter;
}

/** At the highest pitch the mixer steps this far at once, and would run off the end of a shorter loop. */
const SHORTEST_LOOP = TAIL_BYTES / 2;

const isPcm = ({ formatTag }: SoundEffect) => formatTag === 1;

function repeatedToFill(pcm: Int16Array, least: number): Int16Array {
  return new Int16Array(pcm.length * Math.ceil(least / pcm.length)).map((_, at) => pcm[at % pcm.length]);
}

/** A sound at the mixer's rate, with the tail that suits the way it is played. */
export function soundToEffect(
  sound: Sound,
  { like, reporter = silent, ...options }: EffectOptions = {},
): SoundEffect {
  const { loops = like?.tail.some((byte) => byte !== 0) ?? false } = options;
  if (sound.sampleRate !== MIXER_RATE) {
    reporter.note(`Resampled from ${formatNumber(sound.sampleRate)} to ${formatNumber(MIXER_RATE)} Hz.`, {
      code: 'sound/resampled',
    });
  }
  const pcm = toPcm16(resampled(sound, MIXER_RATE, { loops }).samples);
  const effect = newSoundEffect(loops ? repeatedToFill(pcm, SHORTEST_LOOP) : pcm, { loops });
  if (!like || !isPcm(like)) return effect;
  return {
    ...effect,
    sampleRate: like.sampleRate,
    bytesPerSecond: like.bytesPerSecond,
    extraSize: like.extraSize,
  };
}

/** The sound as the game plays it: at the mixer's rate, whatever its label says. */
export function effectToSound(effect: SoundEffect): Sound {
  if (!isPcm(effect)) {
    throw new PaddockError(
      `This sound is compressed (format ${effect.formatTag}), so the game would play it as noise.`,
      { code: 'sound/compressed', field: 'formatTag', remedy: 'Make it again from the original WAV.' },
    );
  }
  return { sampleRate: MIXER_RATE, samples: fromPcm16(effect.samples) };
}
