// The games' 16-bit colours, to and from pixel words.
import { clamp } from '../geometry/scalar.ts';
import { OPAQUE } from '../media/pixel.ts';

const nearestOf = (most: number) =>
  Uint8Array.from({ length: 256 }, (_, byte) => Math.round((byte * most) / 255));
const [FOUR_BITS, FIVE_BITS, SIX_BITS] = [15, 31, 63].map(nearestOf);

/** Below this, a step in one channel alone shows as a tint. */
const DARK = 96;
/** The most that green follows. */
const MOST_MOVE = 3;

/** A red or blue in its place in a texel, and above that how far a dark one has moved, plus `MOST_MOVE`. */
const [REDS, BLUES] = [11, 0].map((shift) =>
  Int32Array.from(FIVE_BITS, (bits, byte) => {
    const move = byte < DARK ? clamp((from565(bits << 11) & 255) - byte, -MOST_MOVE, MOST_MOVE) : 0;
    return (bits << shift) | ((move + MOST_MOVE) << 16);
  }),
);
/** By twice the green plus both of those moves. */
const GREENS = Uint16Array.from(
  { length: 512 + 4 * MOST_MOVE },
  (_, sum) => SIX_BITS[clamp((sum >> 1) - MOST_MOVE, 0, 255)] << 5,
);

/** Green follows the rounding of a dark red and blue, or greys would be purple and green by turns. */
export function to565(pixel: number): number {
  const both = REDS[pixel & 255] + BLUES[(pixel >>> 16) & 255];
  return (both & 0xffff) | GREENS[((pixel >>> 7) & 510) + (both >> 16)];
}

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
