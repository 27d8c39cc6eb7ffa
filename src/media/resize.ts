// Not pica or @jsquash/resize, which are asynchronous and cannot filter round a tiling edge.
import { PaddockError } from '../base/error.ts';
import type { Reporter } from '../base/reporter.ts';
import { clamp, wrap } from '../geometry/scalar.ts';
import { type Image, blankImage, pixelWords } from './image.ts';

export interface ResizeOptions {
  /** The picture repeats sideways, so each side is filtered with the other. */
  wrapX?: boolean;
  wrapY?: boolean;
  /** The part to take, in pixels, which may be fractional or reach outside. All of it when absent. */
  window?: { x: number; y: number; width: number; height: number };
}

/** Along one axis, the old pixels from `start` and `span` on become `count` new ones. */
interface AxisScale {
  start: number;
  span: number;
  count: number;
  wraps?: boolean;
}

/** For each new pixel of a row or column: `taps` old ones, as offsets from the line's first, and their weights. */
interface Filter {
  taps: number;
  offsets: Int32Array;
  weights: Float32Array;
}

function catmullRom(distance: number): number {
  const t = Math.abs(distance);
  if (t < 1) return (1.5 * t - 2.5) * t * t + 1;
  return t < 2 ? ((2.5 - 0.5 * t) * t - 4) * t + 2 : 0;
}

/** For lines of `length` pixels that lie `stride` apart. */
function filterFor({ start, span, count, wraps }: AxisScale, length: number, stride: number): Filter {
  const step = span / count;
  const spread = Math.max(1, step);
  const taps = Math.ceil(4 * spread) | 0;
  const offsets = new Int32Array(count * taps);
  const weights = new Float32Array(count * taps);
  for (let pixel = 0, at = 0; pixel < count; pixel++) {
    const centre = start + (pixel + 0.5) * step - 0.5;
    const first = Math.floor(centre - 2 * spread) + 1;
    for (let source = first; source < first + taps; source++, at++) {
      offsets[at] = stride * (wraps ? wrap(source, length) : clamp(source, 0, length - 1));
      weights[at] = catmullRom((source - centre) / spread);
    }
  }
  return { taps, offsets, weights };
}

/**
 * Filters the line that begins at pixel `from` into the pixels `to`, `to + stride` and so on.
 * Colours count by their alpha, so that hidden ones do not bleed in.
 */
function filterLine(
  source: Int32Array,
  from: number,
  filter: Filter,
  target: Uint8ClampedArray,
  to: number,
  stride: number,
): void {
  const { taps, offsets, weights } = filter;
  for (let tap = 0, at = 4 * to; tap < offsets.length; at += 4 * stride) {
    let red = 0;
    let green = 0;
    let blue = 0;
    let alpha = 0;
    let total = 0;
    for (const end = tap + taps; tap < end; tap++) {
      const pixel = source[from + offsets[tap]];
      const weight = weights[tap] * (pixel >>> 24);
      red += weight * (pixel & 255);
      green += weight * ((pixel >> 8) & 255);
      blue += weight * ((pixel >> 16) & 255);
      alpha += weight;
      total += weights[tap];
    }
    const gain = 1 / Math.max(alpha, total / 2);
    target[at] = red * gain;
    target[at + 1] = green * gain;
    target[at + 2] = blue * gain;
    target[at + 3] = alpha / total;
  }
}

/** Filters every row, or every column. */
function stretched(image: Image, stretch: AxisScale, way: 'across' | 'down'): Image {
  const isAcross = way === 'across';
  const [length, lines] = isAcross ? [image.width, image.height] : [image.height, image.width];
  if (stretch.start === 0 && stretch.span === length && stretch.count === length) return image;
  const result = isAcross ? blankImage(stretch.count, lines) : blankImage(lines, stretch.count);
  const [source, target] = [pixelWords(image), new Uint8ClampedArray(result.data.buffer)];
  const filter = filterFor(stretch, length, isAcross ? 1 : lines);
  for (let line = 0; line < lines; line++) {
    if (isAcross) filterLine(source, line * length, filter, target, line * result.width, 1);
    else filterLine(source, line, filter, target, line, lines);
  }
  return result;
}

/** A filtered copy at another size, or the picture itself when nothing would change. */
export function resizeImage(image: Image, width: number, height: number, options: ResizeOptions = {}): Image {
  if (image.data.length === 0) throw new PaddockError('This picture has no pixels.', { code: 'image/empty' });
  const window = options.window ?? { x: 0, y: 0, width: image.width, height: image.height };
  const across = { start: window.x, span: window.width, count: width, wraps: options.wrapX };
  const down = { start: window.y, span: window.height, count: height, wraps: options.wrapY };
  // Rows are the quicker to filter, but a tall thin picture would grow vast if it were widened first.
  return width > image.width && height < image.height
    ? stretched(stretched(image, down, 'down'), across, 'across')
    : stretched(stretched(image, across, 'across'), down, 'down');
}

/** As `resizeImage`, for a user's picture that has to fit, and the user is told. */
export function resizeToFit(
  image: Image,
  width: number,
  height: number,
  reporter: Reporter,
  options?: ResizeOptions,
): Image {
  const from = image.sizeInFile ?? image;
  if (width !== from.width || height !== from.height)
    reporter.note(`Resized from ${from.width} x ${from.height} to ${width} x ${height} pixels.`, {
      code: 'image/resized',
    });
  return resizeImage(image, width, height, options);
}

/** Fills the new size without distortion, by cutting off what does not fit at the sides or at top and bottom. */
export function resizeToCover(image: Image, width: number, height: number): Image {
  const step = Math.min(image.width / width, image.height / height);
  const size = { width: width * step, height: height * step };
  const window = { x: (image.width - size.width) / 2, y: (image.height - size.height) / 2, ...size };
  return resizeImage(image, width, height, { window });
}
