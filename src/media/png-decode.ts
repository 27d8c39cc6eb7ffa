// Libraries inflate without bound, so that a small file can fill the memory (fast-png, UPNG, @lunapaint/png-codec),
// or need their WebAssembly fetched by path (@jsquash/png). The first two also misread interlaced 1-bit pictures.
import CRC32 from 'crc-32';
import { Unzlib } from 'fflate';
import { hasMarker, viewOf } from '../base/bytes.ts';
import { sumOver } from '../base/collections.ts';
import { type Image, blankImage } from './image.ts';

/** Samples in each pixel, by colour type. */
const CHANNELS: Record<number, number | undefined> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
const INDEXED = 3;

/** First column, first row and the steps between them, for each pass over the picture. */
const PLAIN = [[0, 0, 1, 1]];
const INTERLACED = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

const CHUNK_TYPES = ['IHDR', 'PLTE', 'tRNS', 'IDAT'] as const;
type Chunks = Record<(typeof CHUNK_TYPES)[number], Uint8Array[]>;

function readChunks(bytes: Uint8Array): Chunks {
  const view = viewOf(bytes);
  const chunks: Chunks = { IHDR: [], PLTE: [], tRNS: [], IDAT: [] };
  for (let at = 8; at < bytes.length && !hasMarker(bytes, 'IEND', at + 4);) {
    const end = at + 8 + view.getUint32(at);
    if (end + 4 > bytes.length) throw new Error('it is cut short');
    const type = CHUNK_TYPES.find((name) => hasMarker(bytes, name, at + 4));
    if (type) {
      const isIntact = CRC32.buf(bytes.subarray(at + 4, end)) === view.getInt32(end);
      if (!isIntact) throw new Error(`the checksum of its ${type} chunk is wrong`);
      chunks[type].push(bytes.subarray(at + 8, end));
    }
    at = end + 4;
  }
  return chunks;
}

function inflate(pieces: Uint8Array[], size: number): Uint8Array {
  const STEP = 32_768;
  const result = new Uint8Array(size);
  let filled = 0;
  const stream = new Unzlib((part) => {
    if (filled < size) result.set(part.subarray(0, size - filled), filled);
    filled += part.length;
  });
  for (const piece of pieces) {
    for (let at = 0; at < piece.length && filled < size; at += STEP)
      stream.push(piece.subarray(at, at + STEP));
  }
  if (filled < size) stream.push(new Uint8Array(), true);
  if (filled < size) throw new Error('it is cut short');
  return result;
}

function paeth(left: number, up: number, corner: number): number {
  const toLeft = Math.abs(up - corner);
  const toUp = Math.abs(left - corner);
  const toCorner = Math.abs(left + up - 2 * corner);
  return toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner;
}

/** Undoes a row's filter in place. `step` is the distance to the pixel on the left. */
function unfilter(filter: number, row: Uint8Array, above: Uint8Array, step: number): void {
  if (filter > 4) throw new Error(`it uses the unknown filter ${filter}`);
  if (filter === 0) return;
  for (let i = 0; i < row.length; i++) {
    const left = i < step ? 0 : row[i - step];
    if (filter === 1) row[i] += left;
    else if (filter === 2) row[i] += above[i];
    else if (filter === 3) row[i] += (left + above[i]) >> 1;
    else row[i] += paeth(left, above[i], i < step ? 0 : above[i - step]);
  }
}

function samplesOf(row: Uint8Array, depth: number): Uint8Array | Uint16Array {
  if (depth === 8) return row;
  const samples = new Uint16Array((8 * row.length) / depth);
  for (let i = 0, bit = 0; i < samples.length; i++, bit += depth) {
    samples[i] =
      depth === 16
        ? (row[2 * i] << 8) | row[2 * i + 1]
        : (row[bit >> 3] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
  }
  return samples;
}

/** Writes the pixel that starts at `samples[from]` to `data[to]`. */
type PixelWriter = (samples: Uint8Array | Uint16Array, from: number, to: number) => void;

function indexedWriter(data: Uint8Array, { PLTE: [palette], tRNS: [alphas] }: Chunks): PixelWriter {
  if (!palette) throw new Error('it has no palette');
  return (samples, from, to) => {
    const index = samples[from];
    for (let channel = 0; channel < 3; channel++) data[to + channel] = palette[3 * index + channel];
    data[to + 3] = alphas && index < alphas.length ? alphas[index] : 255;
  };
}

function directWriter(data: Uint8Array, chunks: Chunks, channels: number, depth: number): PixelWriter {
  const scale = 255 / (2 ** depth - 1);
  const stride = channels < 3 ? 0 : 1;
  const key = chunks.tRNS.length > 0 ? samplesOf(chunks.tRNS[0], 16) : undefined;
  return (samples, from, to) => {
    let isKey = key !== undefined;
    for (let channel = 0; channel < 3; channel++) {
      const sample = samples[from + channel * stride];
      data[to + channel] = sample * scale + 0.5;
      isKey &&= sample === key?.[channel * stride];
    }
    data[to + 3] = channels % 2 === 0 ? samples[from + channels - 1] * scale + 0.5 : isKey ? 0 : 255;
  };
}

/** Every colour type and depth. Gamma and colour profiles are ignored, as the games ignore them. */
export function decodePng(bytes: Uint8Array): Image {
  const chunks = readChunks(bytes);
  const [header] = chunks.IHDR;
  if (!header) throw new Error('it has no header');
  const [depth, colourType, , , interlace] = header.subarray(8);
  const channels = CHANNELS[colourType];
  if (!channels || ![1, 2, 4, 8, 16].includes(depth)) throw new Error('its kind of pixel is unknown');

  const image = blankImage(viewOf(header).getUint32(0), viewOf(header).getUint32(4));
  const { width, height, data } = image;
  const write =
    colourType === INDEXED ? indexedWriter(data, chunks) : directWriter(data, chunks, channels, depth);
  const passes = (interlace ? INTERLACED : PLAIN)
    .map(([left, top, stepX, stepY]) => {
      const rowBytes = Math.ceil((Math.ceil((width - left) / stepX) * channels * depth) / 8);
      return { left, top, stepX, stepY, rowBytes, rows: Math.ceil((height - top) / stepY) };
    })
    .filter(({ rowBytes, rows }) => rowBytes > 0 && rows > 0);
  const size = sumOver(passes, ({ rows, rowBytes }) => rows * (rowBytes + 1));
  const stored = inflate(chunks.IDAT, size);

  let at = 0;
  for (const { left, top, stepX, stepY, rowBytes } of passes) {
    let above: Uint8Array = new Uint8Array(rowBytes);
    for (let y = top; y < height; y += stepY, at += rowBytes + 1) {
      const row = stored.subarray(at + 1, at + 1 + rowBytes);
      unfilter(stored[at], row, above, Math.ceil((channels * depth) / 8));
      const samples = samplesOf(row, depth);
      for (let x = left, from = 0; x < width; x += stepX, from += channels)
        write(samples, from, 4 * (y * width + x));
      above = row;
    }
  }
  return image;
}
