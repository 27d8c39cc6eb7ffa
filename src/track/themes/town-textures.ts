// The fronts of buildings. Each is one bay of one storey, and the pale ones are tinted by their vertices.
import { hashToUnit } from '../../base/random.ts';
import { fillRectangle, filledImage } from '../../media/draw.ts';
import { type Colour, type Image, blankImage } from '../../media/image.ts';
import { drawText } from '../../media/lettering.ts';
import { addGrain, mixedColour, shaded, shadow } from './shading.ts';
import type { Theme } from './themes.ts';

const PLASTER: Colour = [246, 242, 234];
const FRAME: Colour = [250, 250, 248];
const GLASS: Colour = [58, 78, 102];
const IRON: Colour = [52, 54, 60];

const weathered = (image: Image) => addGrain(image, 31, [32, 32, 0.05], [8, 2, 0.04]);

/** Glass that is lighter toward the top, where it reflects the sky. */
function addPane(image: Image, x: number, y: number, width: number, height: number, glass = GLASS): void {
  for (let row = 0; row < height; row++)
    fillRectangle(image, [x, y + row], width, 1, shaded(glass, 1.35 - (0.6 * row) / height));
}

function addWindow(image: Image, x: number, y: number, width: number, height: number): void {
  fillRectangle(image, [x - 2, y - 2], width + 4, height + 4, FRAME);
  addPane(image, x, y, width, height);
  fillRectangle(image, [x + width / 2 - 1, y], 2, height, FRAME);
  fillRectangle(image, [x - 3, y + height + 2], width + 6, 2, shadow(0.6));
}

export function flatsTexture(): Image {
  const image = filledImage(64, 64, PLASTER);
  fillRectangle(image, [0, 0], 64, 2, shadow(0.78));
  addWindow(image, 23, 14, 18, 32);
  for (const x of [12, 44]) fillRectangle(image, [x, 13], 8, 34, [86, 124, 108]);
  return weathered(image);
}

export function balconiesTexture(): Image {
  const image = filledImage(64, 64, PLASTER);
  addWindow(image, 16, 12, 32, 44);
  fillRectangle(image, [0, 0], 64, 5, shadow(0.62));
  fillRectangle(image, [0, 39], 64, 2, IRON);
  for (let x = 1; x < 64; x += 4) fillRectangle(image, [x, 40], 1, 19, IRON);
  fillRectangle(image, [0, 58], 64, 6, FRAME);
  return weathered(image);
}

export function brickFlatsTexture(): Image {
  const image = addGrain(filledImage(64, 64, [176, 100, 78]), 32, [16, 32, 0.22]);
  for (let y = 0; y < 64; y += 4) fillRectangle(image, [0, y], 64, 1, shadow(0.86));
  addWindow(image, 20, 16, 24, 30);
  return image;
}

export function officesTexture(): Image {
  const image = filledImage(64, 64, [206, 210, 214]);
  for (const x of [1, 33]) addPane(image, x, 6, 30, 40, [84, 128, 160]);
  return weathered(image);
}

/** Three shops, each with a sign, a window and a door. */
export function shopsTexture(): Image {
  const image = filledImage(256, 64, shaded(PLASTER, 0.9));
  const shops: [string, Colour][] = [
    ['CAFE', [170, 40, 40]],
    ['HOTEL', [30, 56, 110]],
    ['BOOKS', [34, 100, 70]],
  ];
  shops.forEach(([name, colour], k) => {
    const left = 5 + 85 * k;
    fillRectangle(image, [left, 7], 76, 57, colour);
    drawText(image, name, [left + 38, 14], { size: 9, align: 'centre', weight: 0.2 });
    addPane(image, left + 3, 23, 50, 33);
    addPane(image, left + 57, 23, 16, 41);
  });
  return weathered(image);
}

/** The town round the edge of the world. It repeats sideways. */
export function skylineTexture({ horizon }: Theme): Image {
  const image = blankImage(256, 64);
  for (let block = 0; block < 8; block++) {
    const [left, top] = [32 * block, Math.round(2 + 30 * hashToUnit(block + 5))];
    const wall = mixedColour(shaded([214, 200, 182], 0.75 + 0.3 * hashToUnit(block + 40)), horizon, 0.3);
    fillRectangle(image, [left, top], 32, 64 - top, wall);
    for (let y = top + 3; y < 60; y += 8)
      for (let x = 3; x < 30; x += 7) fillRectangle(image, [left + x, y], 4, 4, shaded(wall, 0.62));
  }
  return image;
}

/** Tiles under a row of lamps. */
export function tunnelTexture(): Image {
  const image = filledImage(64, 64, [92, 88, 82]);
  fillRectangle(image, [0, 20], 64, 44, [150, 140, 118]);
  for (let x = 0; x < 64; x += 16) fillRectangle(image, [x, 20], 1, 44, shadow(0.7));
  fillRectangle(image, [14, 5], 36, 5, [255, 232, 160]);
  return weathered(image);
}
