// Not image-q, which is fifty times slower and picks colours that fall together in RGB565, or gifenc, which takes
// twice as long. Every track build makes two palettes.
import { maxBy } from '../base/collections.ts';
import { from565, to565 } from './texels.ts';

/** RGB565 colours that will share a palette entry. */
interface Group {
  texels: Uint16Array;
  mean: number[];
  /** The channel in which they differ most, and the squared error there. */
  widest: number;
  error: number;
}

/** Roughly how much the eye minds an error in red, green and blue. */
const EMPHASIS = [3, 4, 2];

const channelOf = (texel: number, channel: number) => (from565(texel) >> (8 * channel)) & 255;

function groupOf(texels: Uint16Array, counts: Uint32Array): Group {
  const group = { texels, mean: [0, 0, 0], widest: 0, error: 0 };
  for (let channel = 0; channel < 3; channel++) {
    let total = 0;
    let sum = 0;
    let squares = 0;
    for (let at = 0; at < texels.length; at++) {
      const value = channelOf(texels[at], channel);
      const count = counts[texels[at]];
      total += count;
      sum += count * value;
      squares += count * value * value;
    }
    group.mean[channel] = sum / total;
    const error = EMPHASIS[channel] * (squares - sum * group.mean[channel]);
    if (error <= group.error) continue;
    group.error = error;
    group.widest = channel;
  }
  return group;
}

/** The colours on each side of the mean, sorted apart in place. */
function halves({ texels, mean, widest }: Group): Uint16Array[] {
  let lowCount = 0;
  for (let at = 0; at < texels.length; at++) {
    const texel = texels[at];
    if (channelOf(texel, widest) > mean[widest]) continue;
    texels[at] = texels[lowCount];
    texels[lowCount++] = texel;
  }
  return [texels.subarray(0, lowCount), texels.subarray(lowCount)];
}

function usedTexels(counts: Uint32Array): number[] {
  const used: number[] = [];
  for (let texel = 0; texel < counts.length; texel++) if (counts[texel] > 0) used.push(texel);
  return used;
}

/**
 * At most 256 RGB565 colours for a picture, given how often it uses each; they are exact when it has no more.
 * The group with the largest error is split until the palette is full.
 */
export function choosePalette(counts: Uint32Array): {
  palette: Uint16Array<ArrayBuffer>;
  indexOf: Uint8Array;
} {
  const used = usedTexels(counts);
  const groups = used.length > 0 ? [groupOf(Uint16Array.from(used), counts)] : [];
  while (groups.length < Math.min(256, used.length)) {
    const worst = maxBy(groups, ({ error }) => error);
    groups.splice(groups.indexOf(worst), 1, ...halves(worst).map((half) => groupOf(half, counts)));
  }
  const palette = new Uint16Array(256);
  const indexOf = new Uint8Array(counts.length);
  groups.forEach(({ texels, mean }, index) => {
    const [red, green, blue] = mean.map(Math.round);
    palette[index] = to565(red | (green << 8) | (blue << 16));
    for (const texel of texels) indexOf[texel] = index;
  });
  return { palette, indexOf };
}
