import { from565, to565 } from './texels.ts';

interface Shade {
  texel: number;
  count: number;
  channels: [number, number, number];
}

/** Colours that will share a palette entry. */
interface Group {
  shades: Shade[];
  mean: number[];
  /** The channel in which they differ most, and the squared error there. */
  widest: number;
  error: number;
}

/** Roughly how much the eye minds an error in red, green and blue. */
const EMPHASIS = [3, 4, 2];

function groupOf(shades: Shade[]): Group {
  const sums = [0, 0, 0];
  const squares = [0, 0, 0];
  let total = 0;
  for (const { count, channels } of shades) {
    total += count;
    for (let channel = 0; channel < 3; channel++) {
      sums[channel] += count * channels[channel];
      squares[channel] += count * channels[channel] * channels[channel];
    }
  }
  const mean = sums.map((sum) => sum / total);
  const errors = squares.map(
    (square, channel) => EMPHASIS[channel] * (square - sums[channel] * mean[channel]),
  );
  const error = Math.max(...errors);
  return { shades, mean, widest: errors.indexOf(error), error: shades.length > 1 ? error : 0 };
}

function halves({ shades, mean, widest }: Group): Group[] {
  const isLow = ({ channels }: Shade) => channels[widest] <= mean[widest];
  return [groupOf(shades.filter(isLow)), groupOf(shades.filter((shade) => !isLow(shade)))];
}

/**
 * At most 256 RGB565 colours for a picture, given how often it uses each; they are exact when it has no more.
 * The group with the largest error is split until the palette is full.
 */
export function choosePalette(counts: Uint32Array): {
  palette: Uint16Array<ArrayBuffer>;
  indexOf: Uint8Array;
} {
  const shades: Shade[] = [];
  for (let texel = 0; texel < counts.length; texel++) {
    if (counts[texel] === 0) continue;
    const pixel = from565(texel);
    shades.push({
      texel,
      count: counts[texel],
      channels: [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255],
    });
  }
  const groups = shades.length > 0 ? [groupOf(shades)] : [];
  while (groups.length < Math.min(256, shades.length)) {
    const worst = groups.reduce((a, b) => (b.error > a.error ? b : a));
    groups.splice(groups.indexOf(worst), 1, ...halves(worst));
  }
  const palette = new Uint16Array(256);
  const indexOf = new Uint8Array(counts.length);
  groups.forEach((group, index) => {
    const [red, green, blue] = group.mean.map(Math.round);
    palette[index] = to565(red | (green << 8) | (blue << 16));
    for (const { texel } of group.shades) indexOf[texel] = index;
  });
  return { palette, indexOf };
}
