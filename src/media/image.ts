import { enforceLimit } from '../base/limits.ts';
import { OPAQUE } from './pixel.ts';

/** Red, green, blue and alpha, a byte each and not premultiplied, with rows from top to bottom. */
export interface Image {
  width: number;
  height: number;
  data: Uint8Array;
  /** Where a huge picture was decoded smaller, the size that its owner knows. */
  sizeInFile?: { width: number; height: number };
}

/** Red, green, blue and alpha, each from 0 to 255. Alpha is 255 when left out. */
export type Colour = readonly [number, number, number, number?];

/** A transparent picture. */
export function blankImage(width: number, height: number): Image {
  enforceLimit('imagePixels', width * height);
  // A size that was worked out is often held as a float, which would slow every loop that meets it.
  return { width: width | 0, height: height | 0, data: new Uint8Array(4 * width * height) };
}

/** A picture with each pixel coloured by `paint`. Values are rounded and held to 0..255. */
export function paintedImage(width: number, height: number, paint: (x: number, y: number) => Colour): Image {
  const image = blankImage(width, height);
  const pixels = new Uint8ClampedArray(image.data.buffer);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const colour = paint(x, y);
      pixels[at] = colour[0];
      pixels[at + 1] = colour[1];
      pixels[at + 2] = colour[2];
      pixels[at + 3] = colour[3] ?? 255;
    }
  }
  return image;
}

/** One word for each pixel, with red in the low byte. It shares the picture's memory where it can. */
export function pixelWords({ data }: Image): Int32Array {
  const aligned = data.byteOffset % 4 === 0 ? data : new Uint8Array(data);
  return new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length / 4);
}

function makeOpaque(pixels: Int32Array): void {
  for (let at = 0; at < pixels.length; at++) pixels[at] |= OPAQUE;
}

/** A copy with every pixel opaque, showing whatever colour lay under the transparent ones. */
export function dropAlpha(image: Image): Image {
  const copy = { ...image, data: new Uint8Array(image.data) };
  makeOpaque(pixelWords(copy));
  return copy;
}

/** A copy with new alpha. `alphaAt` is given where a pixel's bytes begin. */
export function withAlpha({ width, height, data }: Image, alphaAt: (at: number) => number): Image {
  const copy = new Uint8Array(data);
  for (let at = 0; at < copy.length; at += 4) copy[at + 3] = alphaAt(at);
  return { width, height, data: copy };
}

export type Transparency = 'opaque' | 'keyed' | 'alpha';

/** How far alpha may be from 0 or 255, and still count as clear or solid. */
const NEARLY = 8;

/**
 * The cheapest kind that shows the picture. A cut-out with a thin smoothed edge counts as keyed,
 * which keeps more colours than alpha does and needs no sorting by depth.
 */
export function transparencyOf({ data }: Image): Transparency {
  let clear = 0;
  let partial = 0;
  for (let at = 3; at < data.length; at += 4) {
    if (data[at] < NEARLY) clear++;
    else if (data[at] <= 255 - NEARLY) partial++;
  }
  if (clear + partial === 0) return 'opaque';
  const solid = data.length / 4 - clear - partial;
  return partial <= 0.1 * Math.min(clear, solid) ? 'keyed' : 'alpha';
}

/** For a model that cannot say what a picture's alpha means: it counts only if it cuts a shape out, as of a tree. */
export function cutOutTransparency(image: Image): Transparency {
  const { data } = image;
  let clear = 0;
  for (let at = 3; at < data.length; at += 4) if (data[at] < NEARLY) clear++;
  const share = (4 * clear) / data.length;
  return share > 0.02 && share < 1 ? transparencyOf(image) : 'opaque';
}

/** Rows `top` up to `top + height`, sharing the picture's memory. */
export function rowsOf({ width, data }: Image, top: number, height: number): Image {
  return { width, height, data: data.subarray(4 * width * top, 4 * width * (top + height)) };
}
