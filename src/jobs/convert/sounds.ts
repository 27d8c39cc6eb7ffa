import { action, advice } from '../../base/advice.ts';
import { carMembers } from '../../engine/car-members.ts';
import { soundFormat } from '../../formats/viper/sound.ts';
import { SOUND_EXTENSIONS, decodeSound, soundKindOf } from '../../media/sound-file.ts';
import type { Sound } from '../../media/sound.ts';
import { encodeWav } from '../../media/wav.ts';
import { effectToSound, soundToEffect } from '../../assets/sound.ts';
import { type Conversion, type Medium, ordinarySource, sourceOf, templateOf } from './conversion.ts';

/** Whether the output is named like a band or the idle of a car whose files lie beside the input. */
async function isEngineLoop({ input, output }: Conversion): Promise<boolean> {
  const car = /^(.+)[0-6i]\.sfx$/i.exec(output)?.[1];
  if (car === undefined) return false;
  const { physics } = carMembers(car);
  const signs = await Promise.all([physics, `${physics}.json`, `${car}.car`].map(input.beside));
  return signs.some(Boolean);
}

async function writeEffect(sound: Sound, conversion: Conversion): Promise<Uint8Array> {
  const { options, reporter } = conversion;
  const loops = options.loop ?? ((await isEngineLoop(conversion)) || undefined);
  const like = templateOf(soundFormat, conversion)?.content;
  if (loops === undefined && !like) {
    reporter.note('Made to play once.', {
      code: 'sound/plays-once',
      remedy: advice`For a sound that the game repeats, use ${action('convert', { options: { loop: true } })}.`,
    });
  }
  return soundFormat.toFile(soundToEffect(sound, { loops, like, reporter }));
}

export const sounds: Medium<Sound> = {
  sources: [
    sourceOf(soundFormat, ({ content }) => effectToSound(content)),
    ordinarySource(
      SOUND_EXTENSIONS,
      ({ input }) => decodeSound(input),
      ({ bytes }) => soundKindOf(bytes),
    ),
  ],
  targets: [
    { extensions: ['.wav'], write: encodeWav },
    { extensions: soundFormat.extensions, write: writeEffect },
  ],
};
