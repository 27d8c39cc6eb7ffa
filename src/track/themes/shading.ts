import { fillRectangle } from '../../media/draw.ts';
import { type Colour, type Image, blankImage, paintedImage } from '../../media/image.ts';
import { type NoiseLayer, tilingNoise } from '../../media/noise.ts';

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

function multiply(pixels: Uint8ClampedArray, grain: Float32Array, gains: Float32Array): void {
  for (let i = 0, at = 0; i < grain.length; i++, at += 4) {
    pixels[at] *= 1 + grain[i] * gains[0];
    pixels[at + 1] *= 1 + grain[i] * gains[1];
    pixels[at + 2] *= 1 + grain[i] * gains[2];
  }
}

/** Brightens or darkens each pixel, in place, by noise that tiles. Red, green and blue each have their own gain. */
export function addTintedGrain(image: Image, gains: number[], seed: number, ...layers: NoiseLayer[]): Image {
  const grain = tilingNoise(image.width, image.height, layers, seed);
  multiply(new Uint8ClampedArray(image.data.buffer), grain, Float32Array.from(gains));
  return image;
}

export const addGrain = (image: Image, seed: number, ...layers: NoiseLayer[]): Image =>
  addTintedGrain(image, [1, 1, 1], seed, ...layers);

/** A picture whose rows are all alike. */
export function bandedAcross(width: number, height: number, paint: (x: number) => Colour): Image {
  const image = blankImage(width, height);
  const row = paintedImage(width, 1, paint).data;
  for (let y = 0; y < height; y++) image.data.set(row, y * row.length);
  return image;
}

/** A picture with one colour for each row. */
export function bandedDown(width: number, height: number, paint: (y: number) => Colour): Image {
  const image = blankImage(width, height);
  for (let y = 0; y < height; y++) fillRectangle(image, [0, y], width, 1, paint(y));
  return image;
}

/** Black that leaves this share of the light. */
export const shadow = (light: number): Colour => [0, 0, 0, 255 * (1 - light)];
