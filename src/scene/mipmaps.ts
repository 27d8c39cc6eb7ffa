import { OPAQUE, RED_AND_BLUE } from './texels.ts';

/** The mean of four pixels, worked out two channels at a time. */
function evenMean(a: number, b: number, c: number, d: number): number {
  const low = (a & RED_AND_BLUE) + (b & RED_AND_BLUE) + (c & RED_AND_BLUE) + (d & RED_AND_BLUE);
  const high =
    ((a >>> 8) & RED_AND_BLUE) +
    ((b >>> 8) & RED_AND_BLUE) +
    ((c >>> 8) & RED_AND_BLUE) +
    ((d >>> 8) & RED_AND_BLUE);
  return (((low + 0x20002) >>> 2) & RED_AND_BLUE) | ((((high + 0x20002) >>> 2) & RED_AND_BLUE) << 8);
}

const shown = (pixel: number, shift: number) => ((pixel >>> shift) & 255) * (pixel >>> 24);

/** The mean of four pixels, in which each colour counts for as much as it shows. */
function weightedMean(a: number, b: number, c: number, d: number): number {
  const alpha = (a >>> 24) + (b >>> 24) + (c >>> 24) + (d >>> 24);
  let mean = Math.max(1, (alpha + 2) >> 2) << 24;
  for (let shift = 0; shift < 24; shift += 8) {
    const sum = shown(a, shift) + shown(b, shift) + shown(c, shift) + shown(d, shift);
    mean |= (sum / alpha + 0.5) << shift;
  }
  return mean;
}

function halved(pixels: Uint32Array, side: number): Uint32Array {
  const result = new Uint32Array(pixels.length / 4);
  for (let y = 0, to = 0; y < side; y += 2) {
    for (let from = y * side, end = from + side; from < end; from += 2) {
      const a = pixels[from] | 0;
      const b = pixels[from + 1] | 0;
      const c = pixels[from + side] | 0;
      const d = pixels[from + side + 1] | 0;
      const isEven = ((a ^ b) | (a ^ c) | (a ^ d)) >>> 24 === 0;
      result[to++] = isEven ? evenMean(a, b, c, d) : weightedMean(a, b, c, d);
    }
  }
  return result;
}

/** A square picture with a power-of-two side, and every halving of it, from 1 x 1 up. */
export function mipChain(top: Uint32Array): Uint32Array[] {
  const levels = [top];
  for (let side = Math.sqrt(top.length); side > 1; side /= 2) levels.unshift(halved(levels[0], side));
  return levels;
}

/** A copy in which invisible pixels have the colour of what is near, so that filtering leaves no dark rim. */
export function withColoursSpread(levels: readonly Uint32Array[]): Uint32Array[] {
  const spread = levels.map((pixels) => pixels.slice());
  for (let level = 1; level < spread.length; level++) {
    const [smaller, pixels] = [spread[level - 1], spread[level]];
    const lastColumn = (1 << level) - 1;
    for (let at = 0; at < pixels.length; at++) {
      if (pixels[at] >>> 24 !== 0) continue;
      pixels[at] = smaller[((at >> (level + 1)) << (level - 1)) + ((at & lastColumn) >> 1)] & ~OPAQUE;
    }
  }
  return spread;
}

function alphaCounts(pixels: Uint32Array): Uint32Array {
  const counts = new Uint32Array(256);
  for (let at = 0; at < pixels.length; at++) counts[pixels[at] >>> 24]++;
  return counts;
}

/**
 * For each level of a cut-out, the least alpha that is drawn. It drops below a half where that is
 * needed to keep the share of drawn pixels, or a wire fence would vanish in the distance.
 */
export function cutOffs(levels: readonly Uint32Array[]): number[] {
  const HALF = 128;
  const MOST_THICKENING = 4;
  const counts = levels.map(alphaCounts);
  const solidCounts = counts.map((level) => level.subarray(HALF).reduce((sum, count) => sum + count));
  const top = levels.length - 1;
  return levels.map((pixels, level) => {
    const wanted = (solidCounts[top] * pixels.length) / levels[top].length;
    let [cutOff, drawn] = [HALF, solidCounts[level]];
    const isBetterWith = (more: number) =>
      drawn + more / 2 < wanted || (drawn < wanted / 2 && drawn + more <= MOST_THICKENING * wanted);
    while (cutOff > 1 && isBetterWith(counts[level][cutOff - 1])) drawn += counts[level][--cutOff];
    return cutOff;
  });
}
