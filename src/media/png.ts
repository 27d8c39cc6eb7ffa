// Not fast-png, which copies byte by byte and takes no other compressor, which would slow every track build.
import { concatBytes } from '@noble/hashes/utils.js';
import CRC32 from 'crc-32';
import { zlibSync } from 'fflate';
import { encodeText } from '../base/text.ts';
import type { Image } from './image.ts';

/** Makes a zlib stream. Node's own `deflateSync` is one, and several times quicker than the default. */
export type Deflate = (bytes: Uint8Array) => Uint8Array;

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
const RGBA = 6;

const bigEndian = (value: number) => Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);

function chunk(type: string, data: Uint8Array): Uint8Array {
  const body = concatBytes(encodeText(type), data);
  return concatBytes(bigEndian(data.length), body, bigEndian(CRC32.buf(body)));
}

/** 8-bit RGBA with no filters, which would save a twentieth on the pictures that Paddock writes. */
export function encodePng(
  { width, height, data }: Image,
  deflate: Deflate = (bytes) => zlibSync(bytes, { level: 3 }),
): Uint8Array {
  const header = concatBytes(bigEndian(width), bigEndian(height), Uint8Array.of(8, RGBA, 0, 0, 0));
  const pitch = 4 * width;
  const rows = new Uint8Array(height * (1 + pitch));
  for (let y = 0; y < height; y++) rows.set(data.subarray(y * pitch, (y + 1) * pitch), y * (1 + pitch) + 1);
  return concatBytes(
    SIGNATURE,
    chunk('IHDR', header),
    chunk('IDAT', deflate(rows)),
    chunk('IEND', new Uint8Array()),
  );
}
