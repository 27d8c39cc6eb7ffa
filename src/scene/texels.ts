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

const widenFive = (value: number) => (value << 3) | (value >> 2);
const widenSix = (value: number) => (value << 2) | (value >> 4);

export const from565 = (texel: number): number =>
  OPAQUE | widenFive(texel >> 11) | (widenSix((texel >> 5) & 63) << 8) | (widenFive(texel & 31) << 16);

export function from4444(texel: number): number {
  const nibbles =
    ((texel >> 8) & 15) | ((texel & 0xf0) << 4) | ((texel & 15) << 16) | ((texel & 0xf000) << 12);
  return nibbles | (nibbles << 4);
}

/** The same colour without green's lowest bit. */
export const narrowTo555 = (texel: number): number => ((texel >> 6) << 5) | (texel & 31);

export const to555 = (pixel: number): number =>
  (FIVE_BITS[pixel & 255] << 10) | (FIVE_BITS[(pixel >>> 8) & 255] << 5) | FIVE_BITS[(pixel >>> 16) & 255];

export const from555 = (texel: number): number =>
  OPAQUE |
  widenFive((texel >> 10) & 31) |
  (widenFive((texel >> 5) & 31) << 8) |
  (widenFive(texel & 31) << 16);
