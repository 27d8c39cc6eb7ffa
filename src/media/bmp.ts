// fast-bmp ignores palettes and refuses runs; decode-bmp misreads runs; neither they nor bmp-ts read 16 bits right.
import { viewOf } from '../base/bytes.ts';
import { type Image, blankImage, dropAlpha } from './image.ts';

const FILE_HEADER = 14;
const Compression = { none: 0, runs8: 1, runs4: 2, masks: 3, masksWithAlpha: 6 } as const;

function readHeader(view: DataView) {
  const size = view.getUint32(FILE_HEADER, true);
  const isOs2 = size === 12;
  const height = isOs2 ? view.getUint16(20, true) : view.getInt32(22, true);
  return {
    size,
    pixelsAt: view.getUint32(10, true),
    width: isOs2 ? view.getUint16(18, true) : view.getUint32(18, true),
    height: Math.abs(height),
    isTopDown: height < 0,
    bits: view.getUint16(isOs2 ? 24 : 28, true),
    compression: isOs2 ? Compression.none : view.getUint32(30, true),
    paletteStep: isOs2 ? 3 : 4,
  };
}
type Header = ReturnType<typeof readHeader>;

/** Where red, green, blue and alpha lie in a pixel's value. */
function channelMasks(view: DataView, { size, bits, compression }: Header): number[] {
  if (compression === Compression.none && bits === 16) return [0x7c00, 0x3e0, 0x1f, 0];
  if (compression < Compression.masks) return [0xff0000, 0xff00, 0xff, bits === 32 ? 0xff000000 : 0];
  const hasAlpha = size >= 56 || compression === Compression.masksWithAlpha;
  return [0, 1, 2, 3].map((index) => (index < 3 || hasAlpha ? view.getUint32(54 + 4 * index, true) : 0));
}

const threeBytesAt = (view: DataView, at: number) => view.getUint16(at, true) | (view.getUint8(at + 2) << 16);

type Plot = (x: number, row: number, value: number) => void;

function readRows(view: DataView, { pixelsAt, width, height, bits }: Header, plot: Plot): void {
  const pitch = 4 * Math.ceil((width * bits) / 32);
  for (let row = 0; row < height; row++) {
    for (let x = 0, bit = 0; x < width; x++, bit += bits) {
      const at = pixelsAt + row * pitch + (bit >>> 3);
      if (bits === 32) plot(x, row, view.getUint32(at, true));
      else if (bits === 24) plot(x, row, threeBytesAt(view, at));
      else if (bits === 16) plot(x, row, view.getUint16(at, true));
      else plot(x, row, (view.getUint8(at) >> (8 - bits - (bit & 7))) & ((1 << bits) - 1));
    }
  }
}

function readRuns(view: DataView, { pixelsAt, height, bits }: Header, plot: Plot): void {
  const indexIn = (byte: number, place: number) => (bits === 8 ? byte : place % 2 ? byte & 15 : byte >> 4);
  let [at, x, row] = [pixelsAt, 0, 0];
  const next = () => view.getUint8(at++);
  while (row < height) {
    const [count, code] = [next(), next()];
    if (count > 0) for (let i = 0; i < count; i++) plot(x++, row, indexIn(code, i));
    else if (code === 0) [x, row] = [0, row + 1];
    else if (code === 1) return;
    else if (code === 2) [x, row] = [x + next(), row + next()];
    else {
      for (let i = 0; i < code; i++) plot(x++, row, indexIn(view.getUint8(at + ((i * bits) >> 3)), i));
      at += 2 * Math.ceil((code * bits) / 16);
    }
  }
}

/** Every depth from 1 to 32 bits, with palettes, runs and channel masks, as old paint programs save them. */
export function decodeBmp(bytes: Uint8Array): Image {
  const view = viewOf(bytes);
  const header = readHeader(view);
  const { width, height, bits, compression } = header;
  if (![1, 4, 8, 16, 24, 32].includes(bits) || !Object.values<number>(Compression).includes(compression)) {
    throw new Error('its kind of pixel is unknown');
  }
  const image = blankImage(width, height);
  const masks = channelMasks(view, header);
  const plot: Plot = (x, row, stored) => {
    if (x >= width || row >= height) return;
    const value =
      bits > 8 ? stored : threeBytesAt(view, FILE_HEADER + header.size + stored * header.paletteStep);
    const to = 4 * ((header.isTopDown ? row : height - 1 - row) * width + x);
    for (let channel = 0; channel < 4; channel++) {
      const mask = masks[channel];
      image.data[to + channel] = mask && (((value & mask) >>> 0) / mask) * 255 + 0.5;
    }
  };
  const hasRuns = compression === Compression.runs8 || compression === Compression.runs4;
  (hasRuns ? readRuns : readRows)(view, header, plot);
  // Most programs leave the fourth byte 0 and mean nothing by it.
  return image.data.some((byte, at) => at % 4 === 3 && byte > 0) ? image : dropAlpha(image);
}

/** 24 bits, which every program reads. */
export function encodeBmp({ width, height, data }: Image): Uint8Array {
  const PIXELS_AT = FILE_HEADER + 40;
  const pitch = 4 * Math.ceil((3 * width) / 4);
  const bytes = new Uint8Array(PIXELS_AT + pitch * height);
  bytes.set([0x42, 0x4d]);
  const planesAndBits = 1 | (24 << 16);
  [bytes.length, 0, PIXELS_AT, 40, width, height, planesAndBits].forEach((word, index) =>
    viewOf(bytes).setUint32(2 + 4 * index, word, true),
  );
  for (let y = 0, from = 0; y < height; y++) {
    for (let x = 0, to = PIXELS_AT + (height - 1 - y) * pitch; x < width; x++, from += 4) {
      for (let channel = 2; channel >= 0; channel--) bytes[to++] = data[from + channel];
    }
  }
  return bytes;
}
