// Not fast-png, which copies byte by byte and takes no other compressor, which would slow every track build.
import CRC32 from 'crc-32';
import { zlibSync } from 'fflate';
import { viewOf } from '../base/bytes.ts';
import { sumOver } from '../base/collections.ts';
import type { Image } from './image.ts';

/** Makes a zlib stream. Node's own `deflateSync` is one, and several times quicker than the default. */
export type Deflate = (bytes: Uint8Array) => Uint8Array;

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const RGBA = 6;
/** A chunk's length, type and checksum. */
const FRAME_BYTES = 12;

function fileOf(chunks: Record<string, Uint8Array>): Uint8Array {
  const file = new Uint8Array(
    SIGNATURE.length + sumOver(Object.values(chunks), ({ length }) => FRAME_BYTES + length),
  );
  file.set(SIGNATURE);
  let at = SIGNATURE.length;
  for (const [type, data] of Object.entries(chunks)) {
    const end = at + 8 + data.length;
    viewOf(file).setUint32(at, data.length);
    file.set(
      Array.from(type, (letter) => letter.charCodeAt(0)),
      at + 4,
    );
    file.set(data, at + 8);
    viewOf(file).setInt32(end, CRC32.buf(file.subarray(at + 4, end)));
    at = end + 4;
  }
  return file;
}

/** 8-bit RGBA with no filters, which would save a twentieth on the pictures that Paddock writes. */
export function encodePng(
  { width, height, data }: Image,
  deflate: Deflate = (bytes) => zlibSync(bytes, { level: 3 }),
): Uint8Array {
  const header = new Uint8Array(13);
  viewOf(header).setUint32(0, width);
  viewOf(header).setUint32(4, height);
  header.set([8, RGBA], 8);
  const pitch = 4 * width;
  const rows = new Uint8Array(height * (1 + pitch));
  for (let y = 0; y < height; y++) rows.set(data.subarray(y * pitch, (y + 1) * pitch), y * (1 + pitch) + 1);
  return fileOf({ IHDR: header, IDAT: deflate(rows), IEND: new Uint8Array() });
}
