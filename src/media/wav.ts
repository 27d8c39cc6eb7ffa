// wavefile reads the samples and writes our files. The chunks are found here, because it fails on the tags
// that Sound Forge adds and takes the floats of ffmpeg's WAVs for integers. @audio/decode-wav reads all these
// codings, but scales positive and negative samples unequally, drops a short last block and trusts sizes in the header.
import wavefile from 'wavefile/dist/wavefile.js';
import { hasMarker, viewOf } from '../base/bytes.ts';
import { PaddockError } from '../base/error.ts';
import { enforceLimit } from '../base/limits.ts';
import { type BlockDecoder, decodeImaBlock, decodeMicrosoftBlock } from './adpcm.ts';
import { type Sound, toPcm16 } from './sound.ts';

const Coding = {
  pcm: 1,
  microsoftAdpcm: 2,
  float: 3,
  aLaw: 6,
  muLaw: 7,
  imaAdpcm: 0x11,
  mp3: 0x55,
  extensible: 0xfffe,
} as const;

/** Programs that stream, or are stopped, leave sizes too large or 0. Such a chunk goes to the end of the file. */
function chunkNamed(bytes: Uint8Array, name: string): Uint8Array | undefined {
  const isUnfinished = viewOf(bytes).getUint32(4, true) + 8 < bytes.length;
  for (let at = 12; at + 8 <= bytes.length;) {
    const size = viewOf(bytes).getUint32(at + 4, true);
    if (hasMarker(bytes, name, at))
      return bytes.subarray(at + 8, size === 0 && isUnfinished ? undefined : at + 8 + size);
    at += 8 + size + (size % 2);
  }
  return undefined;
}

function readWav(bytes: Uint8Array) {
  const [format, data, fact] = ['fmt ', 'data', 'fact'].map((name) => chunkNamed(bytes, name));
  if (!format || !data) throw new Error(`it has no ${format ? 'data' : 'format'} chunk`);
  const view = viewOf(format);
  const tag = view.getUint16(0, true);
  return {
    coding: tag === Coding.extensible ? view.getUint16(24, true) : tag,
    channels: view.getUint16(2, true),
    sampleRate: view.getUint32(4, true),
    blockBytes: view.getUint16(12, true),
    bits: view.getUint16(14, true),
    statedLength: fact && fact.length >= 4 ? viewOf(fact).getUint32(0, true) : 0,
    data,
  };
}
type Wav = ReturnType<typeof readWav>;

/** wavefile's name for a kind of sample, and the values that stand for silence and for full strength. */
function sampleKind({ coding }: Wav, width: number) {
  if (coding === Coding.aLaw) return { depth: '8a', zero: 0, full: 0x8000 };
  if (coding === Coding.muLaw) return { depth: '8m', zero: 0, full: 0x8000 };
  if (coding === Coding.float) return { depth: width === 8 ? '64' : '32f', zero: 0, full: 1 };
  if (coding === Coding.pcm)
    return { depth: `${8 * width}`, zero: width === 1 ? 128 : 0, full: 2 ** (8 * width - 1) };
  throw new PaddockError(
    `This WAV is compressed in a way that Paddock does not read (format 0x${coding.toString(16)}).`,
    { code: 'sound/unsupported', remedy: 'Save it as a 16-bit PCM WAV.' },
  );
}

function mixedSamples(wav: Wav): Float32Array {
  const { channels, sampleRate, data, bits } = wav;
  const width = Math.ceil(bits / 8);
  const { depth, zero, full } = sampleKind(wav, width);
  const length = Math.floor(data.length / (width * channels));
  enforceLimit('soundSamples', length);

  const file = new wavefile.WaveFile();
  file.fromScratch(1, sampleRate, depth, []);
  file.data = { samples: data.subarray(0, length * width * channels) };
  if (depth === '8a') file.fromALaw();
  if (depth === '8m') file.fromMuLaw();
  const stored = file.getSamples(true, Float32Array);
  return new Float32Array(length).map((_, frame) => {
    let sum = 0;
    for (let at = frame * channels; at < (frame + 1) * channels; at++) sum += stored[at];
    return (sum / channels - zero) / full || 0;
  });
}

function mixedBlocks(
  { channels, data, blockBytes, bits, statedLength }: Wav,
  decode: BlockDecoder,
): Float32Array {
  if (bits !== 4 || blockBytes === 0) throw new Error('its ADPCM is not of the usual 4-bit kind');
  const most = Math.ceil((2 * data.length) / channels);
  enforceLimit('soundSamples', most);
  const samples = new Float32Array(most);
  let length = 0;
  for (let at = 0; at < data.length; at += blockBytes) {
    let decoded: number[] = [];
    for (let channel = 0; channel < channels; channel++) {
      decoded = decode(data.subarray(at, at + blockBytes), channel, channels);
      decoded.forEach((sample, index) => (samples[length + index] += sample / 0x8000 / channels));
    }
    length += decoded.length;
  }
  // The last block is padded. A stated length that would cut off more than that is wrong.
  const isStatedRight = statedLength > 0 && statedLength <= length && length - statedLength < 2 * blockBytes;
  return samples.slice(0, isStatedRight ? statedLength : length);
}

/** The MP3 stream of a WAV that is only a wrapper round one. */
export function mp3InWav(bytes: Uint8Array): Uint8Array | undefined {
  const { coding, data } = readWav(bytes);
  return coding === Coding.mp3 ? data : undefined;
}

/** PCM and float of any depth, A-law, mu-law, and IMA and Microsoft ADPCM, mixed to mono. */
export function decodeWav(bytes: Uint8Array): Sound {
  const wav = readWav(bytes);
  const { coding, sampleRate } = wav;
  if (wav.channels === 0 || sampleRate === 0) throw new Error('its header gives no channels or no rate');
  // Its bytes for a second would not fit in a header, once it is 16-bit.
  if (sampleRate >= 2 ** 31) throw new Error('its rate is damaged');
  if (coding === Coding.imaAdpcm) return { sampleRate, samples: mixedBlocks(wav, decodeImaBlock) };
  if (coding === Coding.microsoftAdpcm)
    return { sampleRate, samples: mixedBlocks(wav, decodeMicrosoftBlock) };
  return { sampleRate, samples: mixedSamples(wav) };
}

/** 16-bit mono PCM. */
export function encodeWav({ sampleRate, samples }: Sound): Uint8Array {
  const file = new wavefile.WaveFile();
  file.fromScratch(1, sampleRate, '16', toPcm16(samples));
  return file.toBuffer();
}
