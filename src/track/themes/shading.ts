import { type Colour, type Image, blankImage } from '../../media/image.ts';

export const mixedColour = (a: Colour, b: Colour, share: number): Colour => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
  a[2] + (b[2] - a[2]) * share,
];

export const shaded = (colour: Colour, light: number): Colour => [
  colour[0] * light,
  colour[1] * light,
  colour[2] * light,
  colour[3],
];

/** Brightens or darkens each pixel, in place, by its share in `grain`. */
export function addGrain(image: Image, grain: Float32Array): Image {
  const pixels = new Uint8ClampedArray(image.data.buffer);
  for (let i = 0, at = 0; i < grain.length; i++, at += 4) {
    const light = 1 + grain[i];
    pixels[at] *= light;
    pixels[at + 1] *= light;
    pixels[at + 2] *= light;
  }
  return image;
}

/** A picture whose rows are all alike. `paint` is given how far across it is, from 0 to 1. */
export function bandedAcross(width: number, height: number, paint: (share: number) => Colour): Image {
  const image = blankImage(width, height);
  const row = new Uint8ClampedArray(4 * width).fill(255);
  for (let x = 0; x < width; x++) row.set(paint((x + 0.5) / width).slice(0, 3) as number[], 4 * x);
  for (let y = 0; y < height; y++) image.data.set(row, y * row.length);
  return image;
}
