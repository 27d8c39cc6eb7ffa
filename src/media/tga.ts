// ImageMagick misreads the alpha of 16-bit files.
import tga from '@lunapaint/tga-codec';
import { viewOf } from '../base/bytes.ts';
import { enforceLimit } from '../base/limits.ts';
import type { Image } from './image.ts';

const HEADER_BYTES = 18;

export async function decodeTga(bytes: Uint8Array): Promise<Image> {
  enforceLimit('imagePixels', viewOf(bytes).getUint16(12, true) * viewOf(bytes).getUint16(14, true));
  // A copy, as the decoder ignores where a view starts in its buffer.
  const { image } = await tga.decodeTga(new Uint8Array(bytes), { detectAmbiguousAlphaChannel: true });
  return { width: image.width, height: image.height, data: image.data };
}

/** Uncompressed with the bottom row first, the one form that the tools of the time all read. */
export function encodeTga({ width, height, data }: Image, hasAlpha: boolean): Uint8Array {
  const order = hasAlpha ? [2, 1, 0, 3] : [2, 1, 0];
  const bytes = new Uint8Array(HEADER_BYTES + order.length * width * height);
  bytes[2] = 2;
  viewOf(bytes).setUint16(12, width, true);
  viewOf(bytes).setUint16(14, height, true);
  bytes.set([8 * order.length, hasAlpha ? 8 : 0], 16);
  for (let y = height - 1, to = HEADER_BYTES; y >= 0; y--) {
    for (let x = 0; x < width; x++)
      for (const channel of order) bytes[to++] = data[4 * (y * width + x) + channel];
  }
  return bytes;
}
