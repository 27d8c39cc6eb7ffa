// Not pica, which is asynchronous and can neither filter round a tiling edge nor take a window.
import { clamp, wrap } from '../geometry/scalar.ts';
import { type Image, blankImage } from './image.ts';

export interface ResizeOptions {
  /** The picture repeats sideways, so each side is filtered with the other. */
  wrapX?: boolean;
  wrapY?: boolean;
  /** The part to take, in pixels, which may be fractional or reach outside. All of it when absent. */
  window?: { x: number; y: number; width: number; height: number };
}

function catmullRom(distance: number): number {
  const t = Math.abs(distance);
  if (t < 1) return (1.5 * t - 2.5) * t * t + 1;
  return t < 2 ? ((2.5 - 0.5 * t) * t - 4) * t + 2 : 0;
}

/** For each of `count` new pixels along one axis: `taps` source pixels, and their weights. */
function filterFor(count: number, start: number, span: number, sourceCount: number, wraps = false) {
  const step = span / count;
  const spread = Math.max(1, step);
  const taps = Math.ceil(4 * spread);
  const sources = new Int32Array(count * taps);
  const weights = new Float32Array(count * taps);
  for (let pixel = 0; pixel < count; pixel++) {
    const centre = start + (pixel + 0.5) * step - 0.5;
    const first = Math.floor(centre - 2 * spread) + 1;
    let total = 0;
    for (let tap = 0; tap < taps; tap++) total += catmullRom((first + tap - centre) / spread);
    for (let tap = 0; tap < taps; tap++) {
      const source = first + tap;
      sources[pixel * taps + tap] = wraps ? wrap(source, sourceCount) : clamp(source, 0, sourceCount - 1);
      weights[pixel * taps + tap] = catmullRom((source - centre) / spread) / total;
    }
  }
  return { count, taps, sources, weights };
}
type Filter = ReturnType<typeof filterFor>;

/** One row at its new width, with colours multiplied by alpha so that hidden ones do not bleed in. */
function filteredRow(
  { width, data }: Image,
  y: number,
  { count, taps, sources, weights }: Filter,
): Float32Array {
  const row = new Float32Array(4 * count);
  for (let x = 0; x < count; x++) {
    let red = 0;
    let green = 0;
    let blue = 0;
    let alpha = 0;
    for (let tap = x * taps, end = tap + taps; tap < end; tap++) {
      const from = 4 * (y * width + sources[tap]);
      const weight = weights[tap] * data[from + 3];
      red += weight * data[from];
      green += weight * data[from + 1];
      blue += weight * data[from + 2];
      alpha += weight;
    }
    row[4 * x] = red;
    row[4 * x + 1] = green;
    row[4 * x + 2] = blue;
    row[4 * x + 3] = alpha;
  }
  return row;
}

/** A filtered copy at another size, or the picture itself when nothing would change. */
export function resizeImage(image: Image, width: number, height: number, options: ResizeOptions = {}): Image {
  if (width === image.width && height === image.height && !options.window) return image;
  const window = options.window ?? { x: 0, y: 0, width: image.width, height: image.height };
  const result = blankImage(width, height);
  const pixels = new Uint8ClampedArray(result.data.buffer);
  const across = filterFor(width, window.x, window.width, image.width, options.wrapX);
  const down = filterFor(height, window.y, window.height, image.height, options.wrapY);
  const sums = new Float32Array(4 * width);
  let rowsAbove = new Map<number, Float32Array>();
  for (let y = 0; y < height; y++) {
    const rows = new Map<number, Float32Array>();
    sums.fill(0);
    for (let tap = y * down.taps; tap < (y + 1) * down.taps; tap++) {
      const source = down.sources[tap];
      const weight = down.weights[tap];
      const row = rowsAbove.get(source) ?? rows.get(source) ?? filteredRow(image, source, across);
      rows.set(source, row);
      for (let i = 0; i < sums.length; i++) sums[i] += weight * row[i];
    }
    for (let from = 0, to = 4 * width * y; from < sums.length; from += 4, to += 4) {
      const alpha = sums[from + 3];
      if (alpha < 0.5) continue;
      for (let channel = 0; channel < 3; channel++) pixels[to + channel] = sums[from + channel] / alpha;
      pixels[to + 3] = alpha;
    }
    rowsAbove = rows;
  }
  return result;
}

/** Fills the new size without distortion, by cutting off what does not fit at the sides or at top and bottom. */
export function resizeToCover(image: Image, width: number, height: number): Image {
  const step = Math.min(image.width / width, image.height / height);
  const size = { width: width * step, height: height * step };
  const window = { x: (image.width - size.width) / 2, y: (image.height - size.height) / 2, ...size };
  return resizeImage(image, width, height, { window });
}
