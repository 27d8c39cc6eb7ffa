import { concatBytes } from '@noble/hashes/utils.js';
import { bytesOf, hasMarker } from '../base/bytes.ts';
import { PaddockError } from '../base/error.ts';
import type { NamedFile } from '../base/files.ts';
import { enforceLimit } from '../base/limits.ts';
import { decoding } from './decoding.ts';
import type { Sound } from './sound.ts';
import { decodeWav, mp3InWav } from './wav.ts';

export const SOUND_EXTENSIONS: readonly string[] = ['.wav', '.mp3', '.ogg'];

export type SoundKind = 'WAV' | 'MP3' | 'Ogg';

/** What kind of sound these bytes are, if any. */
export function soundKindOf(bytes: Uint8Array): SoundKind | undefined {
  if ((hasMarker(bytes, 'RIFF') || hasMarker(bytes, 'RF64')) && hasMarker(bytes, 'WAVE', 8)) return 'WAV';
  if (hasMarker(bytes, 'OggS')) return 'Ogg';
  // The frame header of layer II or III. Layer I is left out, as UTF-16 text starts the same way.
  const startsWithFrame = bytes[0] === 0xff && [0xe2, 0xe4].includes(bytes[1] & 0xe6);
  return startsWithFrame || hasMarker(bytes, 'ID3') ? 'MP3' : undefined;
}

interface Decoded {
  channelData: Float32Array[];
  samplesDecoded: number;
  sampleRate: number;
}

interface StreamDecoder {
  ready: Promise<void>;
  decode(bytes: Uint8Array): Decoded | Promise<Decoded>;
  flush?(): Promise<Decoded>;
  free(): void;
}

/** Decodes piece by piece, so that a sound past the limit is refused before it fills the memory. */
async function decodeStream(decoder: StreamDecoder, bytes: Uint8Array): Promise<Sound> {
  const STEP = 65_536;
  const pieces: Float32Array[] = [];
  let [length, sampleRate] = [0, 0];
  const take = (decoded: Decoded | undefined) => {
    if (!decoded?.samplesDecoded) return;
    const { channelData } = decoded;
    sampleRate = decoded.sampleRate;
    enforceLimit('soundSamples', (length += decoded.samplesDecoded));
    const mixed = new Float32Array(decoded.samplesDecoded);
    for (const channel of channelData)
      for (let at = 0; at < mixed.length; at++) mixed[at] += channel[at] / channelData.length;
    pieces.push(mixed);
  };
  await decoder.ready;
  try {
    for (let at = 0; at < bytes.length; at += STEP) take(await decoder.decode(bytes.subarray(at, at + STEP)));
    take(await decoder.flush?.());
  } finally {
    decoder.free();
  }
  return { sampleRate, samples: new Float32Array(concatBytes(...pieces.map(bytesOf)).buffer) };
}

const decoders: Record<SoundKind, (bytes: Uint8Array) => Sound | Promise<Sound>> = {
  WAV(bytes) {
    const wrapped = mp3InWav(bytes);
    return wrapped ? decoders.MP3(wrapped) : decodeWav(bytes);
  },
  MP3: async (bytes) => decodeStream(new (await import('mpg123-decoder')).MPEGDecoder(), bytes),
  async Ogg(bytes) {
    if (!hasMarker(bytes, '\x01vorbis', 28)) {
      throw new PaddockError('This Ogg file is not Vorbis; it may be Opus or FLAC.', {
        code: 'sound/unsupported',
        remedy: 'Save it as a WAV.',
      });
    }
    return decodeStream(new (await import('@wasm-audio-decoders/ogg-vorbis')).OggVorbisDecoder(), bytes);
  },
};

/** A WAV, MP3 or Ogg Vorbis file, told apart by content, mixed to mono at its own rate. */
export async function decodeSound({ name, bytes }: NamedFile): Promise<Sound> {
  const kind = soundKindOf(bytes);
  if (!kind)
    throw new PaddockError('This is not a WAV, MP3 or Ogg sound.', {
      code: 'sound/unknown-format',
      file: name,
      remedy: 'Save it as a WAV.',
    });
  return decoding(name, `${kind} file`, async () => {
    const sound = await decoders[kind](bytes);
    if (sound.samples.length === 0) throw new Error('it holds no sound');
    return sound;
  });
}
