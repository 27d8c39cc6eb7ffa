// A pixel as one signed 32-bit word with red in the low byte. Engines keep those unboxed, unlike unsigned ones.
//
// A command runs once, so most of a loop's cost is the time until it is compiled. Loops over pixels therefore stand
// in small functions of their own, which take typed arrays and numbers: those compile soon, and only once.

export const RGB = 0xffffff;
export const OPAQUE = ~RGB;

/** Picks out two channels with room between them, so that one sum or product works on both. */
const RED_AND_BLUE = 0x00ff00ff;

/** The pixel a share `weight` / 256 of the way from `a` to `b`. */
export function mixedPixel(a: number, b: number, weight: number): number {
  if (a === b) return a;
  const rest = 256 - weight;
  const low = Math.imul(a & RED_AND_BLUE, rest) + Math.imul(b & RED_AND_BLUE, weight);
  const high = Math.imul((a >> 8) & RED_AND_BLUE, rest) + Math.imul((b >> 8) & RED_AND_BLUE, weight);
  return (((low + 0x800080) >> 8) & RED_AND_BLUE) | ((high + 0x800080) & ~RED_AND_BLUE);
}

/** The colour of `pixel` laid over `under` with an alpha of its own, from 0 to 255. */
export function laidOver(under: number, pixel: number, alpha: number): number {
  if (alpha === 0) return under;
  const total = alpha + ((under >>> 24) * (255 - alpha)) / 255;
  return (mixedPixel(under, pixel, ((256 * alpha) / total + 0.5) | 0) & RGB) | ((total + 0.5) << 24);
}

/** The mean of four pixels, in which each colour counts for as much as it shows. */
export function meanPixel(a: number, b: number, c: number, d: number): number {
  if (((a ^ b) | (a ^ c) | (a ^ d)) & OPAQUE) return weightedMean(a, b, c, d);
  const low = (a & RED_AND_BLUE) + (b & RED_AND_BLUE) + (c & RED_AND_BLUE) + (d & RED_AND_BLUE);
  const high =
    ((a >> 8) & RED_AND_BLUE) +
    ((b >> 8) & RED_AND_BLUE) +
    ((c >> 8) & RED_AND_BLUE) +
    ((d >> 8) & RED_AND_BLUE);
  return (((low + 0x20002) >> 2) & RED_AND_BLUE) | ((((high + 0x20002) >> 2) & RED_AND_BLUE) << 8);
}

const shown = (pixel: number, shift: number) => ((pixel >> shift) & 255) * (pixel >>> 24);

function weightedMean(a: number, b: number, c: number, d: number): number {
  const alpha = (a >>> 24) + (b >>> 24) + (c >>> 24) + (d >>> 24);
  let mean = Math.max(1, (alpha + 2) >> 2) << 24;
  for (let shift = 0; shift < 24; shift += 8) {
    const sum = shown(a, shift) + shown(b, shift) + shown(c, shift) + shown(d, shift);
    mean |= (sum / alpha + 0.5) << shift;
  }
  return mean;
}

const byteOf = (value: number) => Math.min(255, Math.max(0, (value + 0.5) | 0));

/** Each channel is rounded and held to 0..255. */
export const pixelOf = (red: number, green: number, blue: number, alpha = 255): number =>
  byteOf(red) | (byteOf(green) << 8) | (byteOf(blue) << 16) | (byteOf(alpha) << 24);

export const swapRedAndBlue = (pixel: number): number =>
  (pixel & ~RED_AND_BLUE) | ((pixel & 255) << 16) | ((pixel >> 16) & 255);
