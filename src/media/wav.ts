import { bytesOf, hasMarker, viewOf } from '../base/bytes.ts';
import { PaddockError } from '../base/error.ts';
import { enforceLimit } from '../base/limits.ts';
import { encodeText } from '../base/text.ts';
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

/** A chunk that runs past the end is taken as far as it goes, since programs that stream write no true size. */
function chunkNamed(bytes: Uint8Array, name: string): Uint8Array | undefined {
  for (let at = 12; at + 8 <= bytes.length;) {
    const size = viewOf(bytes).getUint32(at + 4, true);
    if (hasMarker(bytes, name, at)) return bytes.subarray(at + 8, at + 8 + size);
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

function fromMuLaw(stored: number): number {
  const byte = ~stored;
  const size = ((((byte & 15) << 3) + 0x84) << ((byte >> 4) & 7)) - 0x84;
  return byte & 0x80 ? -size : size;
}

function fromALaw(stored: number): number {
  const byte = stored ^ 0x55;
  const exponent = (byte >> 4) & 7;
  const size = exponent === 0 ? ((byte & 15) << 4) + 8 : (((byte & 15) << 4) + 0x108) << (exponent - 1);
  return byte & 0x80 ? size : -size;
}

/** Reads the sample at a byte offset, as a number from -1 to 1. */
function sampleReader({ coding, data }: Wav, width: number): (at: number) => number {
  const view = viewOf(data);
  if (coding === Coding.muLaw) return (at) => fromMuLaw(data[at]) / 0x8000;
  if (coding === Coding.aLaw) return (at) => fromALaw(data[at]) / 0x8000;
  if (coding === Coding.float)
    return (at) => (width === 8 ? view.getFloat64(at, true) : view.getFloat32(at, true)) || 0;
  if (coding === Coding.pcm && width === 1) return (at) => (data[at] - 128) / 128;
  if (coding === Coding.pcm && width === 2) return (at) => view.getInt16(at, true) / 0x8000;
  if (coding === Coding.pcm)
    return (at) => (256 * view.getInt16(at + width - 2, true) + data[at + width - 3]) / 0x800000;
  throw new PaddockError(
    `This WAV is compressed in a way that Paddock does not read (format 0x${coding.toString(16)}).`,
    {
      remedy: 'Save it as a 16-bit PCM WAV.',
    },
  );
}

function mixedSamples(wav: Wav): Float32Array {
  const { channels, data, bits } = wav;
  const width = Math.ceil(bits / 8);
  const read = sampleReader(wav, width);
  const length = Math.floor(data.length / (width * channels));
  enforceLimit('soundSamples', length);
  const samples = new Float32Array(length);
  for (let frame = 0, at = 0; frame < length; frame++) {
    let sum = 0;
    for (let channel = 0; channel < channels; channel++, at += width) sum += read(at);
    samples[frame] = sum / channels;
  }
  return samples;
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
  if (coding === Coding.imaAdpcm) return { sampleRate, samples: mixedBlocks(wav, decodeImaBlock) };
  if (coding === Coding.microsoftAdpcm)
    return { sampleRate, samples: mixedBlocks(wav, decodeMicrosoftBlock) };
  return { sampleRate, samples: mixedSamples(wav) };
}

/** 16-bit mono PCM. */
export function encodeWav({ sampleRate, samples }: Sound): Uint8Array {
  const HEADER_BYTES = 44;
  const data = bytesOf(toPcm16(samples));
  const bytes = new Uint8Array(HEADER_BYTES + data.length);
  const pair = (low: number, high: number) => low | (high << 16);
  const format = [pair(Coding.pcm, 1), sampleRate, 2 * sampleRate, pair(2, 16)];
  ['RIFF', bytes.length - 8, 'WAVE', 'fmt ', 16, ...format, 'data', data.length].forEach((word, index) => {
    if (typeof word === 'string') bytes.set(encodeText(word), 4 * index);
    else viewOf(bytes).setUint32(4 * index, word, true);
  });
  bytes.set(data, HEADER_BYTES);
  return bytes;
}
