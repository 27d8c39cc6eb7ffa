import { RGB, meanPixel } from '../media/pixel.ts';

/** Halves the two rows that begin at `from`. */
function halveRows(pixels: Int32Array, from: number, side: number, result: Int32Array, to: number): void {
  for (let at = from; at < from + side; at += 2)
    result[to++] = meanPixel(pixels[at], pixels[at + 1], pixels[at + side], pixels[at + side + 1]);
}

function halved(pixels: Int32Array, side: number): Int32Array {
  const result = new Int32Array(pixels.length / 4);
  for (let from = 0; from < pixels.length; from += 2 * side) halveRows(pixels, from, side, result, from >> 2);
  return result;
}

/** A square picture with a power-of-two side, and every halving of it, from 1 x 1 up. */
export function mipChain(top: Int32Array): Int32Array[] {
  const levels = [top];
  for (let side = Math.sqrt(top.length) | 0; side > 1; side >>= 1) levels.unshift(halved(levels[0], side));
  return levels;
}

/** A copy in which invisible pixels have the colour of what is near, so that filtering leaves no dark rim. */
export function withColoursSpread(levels: readonly Int32Array[]): Int32Array[] {
  const spread = levels.map((pixels) => pixels.slice());
  for (let level = 1; level < spread.length; level++) {
    const [smaller, pixels] = [spread[level - 1], spread[level]];
    const lastColumn = (1 << level) - 1;
    for (let at = 0; at < pixels.length; at++) {
      if (pixels[at] >>> 24 !== 0) continue;
      pixels[at] = smaller[((at >> (level + 1)) << (level - 1)) + ((at & lastColumn) >> 1)] & RGB;
    }
  }
  return spread;
}

function alphaCounts(pixels: Int32Array): Uint32Array {
  const counts = new Uint32Array(256);
  for (let at = 0; at < pixels.length; at++) counts[pixels[at] >>> 24]++;
  return counts;
}

/**
 * For each level of a cut-out, the least alpha that is drawn. It drops below a half where that is
 * needed to keep the share of drawn pixels, or a wire fence would vanish in the distance.
 */
export function cutOffs(levels: readonly Int32Array[]): number[] {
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
