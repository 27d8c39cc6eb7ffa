import {
  type Infer,
  type Layout,
  bytes,
  described,
  i16,
  numbers,
  struct,
  u16,
  u32,
} from '../../binary/index.ts';
import { resourceFormat } from './resource.ts';

/** The mixer plays every sound at this rate, whatever its header says. */
export const MIXER_RATE = 22_050;

/** The mixer looks for the end only now and then, so it plays on into this many bytes. */
export const TAIL_BYTES = 4096;

const headerFields = {
  sampleBytes: described(u32, 'without the tail', 'bytes'),
  formatTag: described(u16, '1 is PCM; the game decodes nothing else'),
  channels: described(u16, 'ignored: every sound plays as mono'),
  sampleRate: described(u32, 'ignored: every sound plays at 22,050', 'Hz'),
  bytesPerSecond: described(u32, 'ignored'),
  blockAlign: described(u16, 'ignored'),
  bitsPerSample: described(u16, 'ignored: every sound plays as 16-bit'),
  extraSize: described(u16, 'ignored; junk in shipped files'),
};
const header = struct(headerFields);
const samples = numbers(i16);
const whole = struct({
  ...headerFields,
  samples,
  tail: described(bytes(), '4,096 bytes that are heard: silence after a one-shot, its start after a loop'),
});

export type SoundEffect = Omit<Infer<typeof whole>, 'sampleBytes'> & {
  /** The stored length counts one byte more than the samples take; that byte starts `tail`. */
  oddLength?: true;
};

const layout: Layout<SoundEffect> = {
  ...whole,
  read(reader) {
    const { sampleBytes, ...fields } = header.read(reader);
    return {
      ...fields,
      ...(sampleBytes % 2 === 1 && { oddLength: true }),
      samples: reader.readField('samples', samples, Math.floor(sampleBytes / 2)),
      tail: reader.take(reader.remaining),
    };
  },
  write(writer, sound) {
    const sampleBytes = 2 * (sound?.samples?.length ?? 0) + (sound?.oddLength ? 1 : 0);
    whole.write(writer, { ...sound, sampleBytes });
  },
};

/** A sound of 16-bit samples at the mixer's rate, with the tail that suits the way it is played. */
export function newSoundEffect(pcm: Int16Array, { loops }: { loops: boolean }): SoundEffect {
  const tail = new Int16Array(TAIL_BYTES / 2);
  if (loops) tail.forEach((_, index) => (tail[index] = pcm[index % pcm.length]));
  return {
    formatTag: 1,
    channels: 1,
    sampleRate: MIXER_RATE,
    bytesPerSecond: 2 * MIXER_RATE,
    blockAlign: 2,
    bitsPerSample: 16,
    extraSize: 0,
    samples: pcm,
    tail: new Uint8Array(tail.buffer),
  };
}

/** `.sfx`: a sound. */
export const soundFormat = resourceFormat({
  id: 'viper/sound',
  name: 'Viper Racing sound',
  extensions: ['.sfx'],
  tag: '0XFS',
  version: 1,
  layout,
  summarise: (sound) => ({
    samples: sound.samples.length,
    seconds: Number((sound.samples.length / MIXER_RATE).toFixed(3)),
    labelledRate: sound.sampleRate,
    tail: sound.tail.some((byte) => byte !== 0) ? 'loop' : 'silent',
  }),
});
