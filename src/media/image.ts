import { enforceLimit } from '../base/limits.ts';

/** Red, green, blue and alpha, a byte each and not premultiplied, with rows from top to bottom. */
export interface Image {
  width: number;
  height: number;
  data: Uint8Array;
}

/** Red, green, blue and alpha, each from 0 to 255. Alpha is 255 when left out. */
export type Colour = readonly [number, number, number, number?];

/** A transparent picture. */
export function blankImage(width: number, height: number): Image {
  enforceLimit('imagePixels', width * height);
  return { width, height, data: new Uint8Array(4 * width * height) };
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
