// The games' 16-bit colours, to and from pixel words.
import { OPAQUE } from '../media/pixel.ts';

const nearestOf = (most: number) =>
  Uint8Array.from({ length: 256 }, (_, byte) => Math.round((byte * most) / 255));
const [FOUR_BITS, FIVE_BITS, SIX_BITS] = [15, 31, 63].map(nearestOf);

export const to565 = (pixel: number): number =>
  (FIVE_BITS[pixel & 255] << 11) | (SIX_BITS[(pixel >>> 8) & 255] << 5) | FIVE_BITS[(pixel >>> 16) & 255];

export const to4444 = (pixel: number): number =>
  (FOUR_BITS[pixel >>> 24] << 12) |
  (FOUR_BITS[pixel & 255] << 8) |
  (FOUR_BITS[(pixel >>> 8) & 255] << 4) |
  FOUR_BITS[(pixel >>> 16) & 255];

export function from565(texel: number): number {
  const high = ((texel >> 11) << 3) | (((texel >> 5) & 63) << 10) | ((texel & 31) << 19);
  // Each channel's low bits repeat its highest, so that white stays white.
  return OPAQUE | high | ((high >> 5) & 0x070007) | ((high >> 6) & 0x000300);
}

export function from4444(texel: number): number {
  const nibbles =
    ((texel >> 8) & 15) | ((texel & 0xf0) << 4) | ((texel & 15) << 16) | ((texel & 0xf000) << 12);
  return nibbles | (nibbles << 4);
}

/** The same colour without green's lowest bit. */
export const narrowTo555 = (texel: number): number => ((texel >> 6) << 5) | (texel & 31);

export const to555 = (pixel: number): number =>
  (FIVE_BITS[pixel & 255] << 10) | (FIVE_BITS[(pixel >>> 8) & 255] << 5) | FIVE_BITS[(pixel >>> 16) & 255];

export function from555(texel: number): number {
  const high = (((texel >> 10) & 31) << 3) | (((texel >> 5) & 31) << 11) | ((texel & 31) << 19);
  return OPAQUE | high | ((high >> 5) & 0x070707);
}
