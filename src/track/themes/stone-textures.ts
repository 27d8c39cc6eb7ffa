import { hashToUnit } from '../../base/random.ts';
import { fillRectangle, filledImage } from '../../media/draw.ts';
import type { Colour, Image } from '../../media/image.ts';
import { addGrain, addTintedGrain, mixedColour, shaded } from './shading.ts';
import type { Theme } from './themes.ts';

const STONE: Colour = [172, 166, 154];
const SIDE = 128;

/** Courses of rough blocks in dark mortar. */
export function stoneTexture(height = SIDE): Image {
  const image = filledImage(SIDE, height, shaded(STONE, 0.55));
  for (let y = 0, block = 0; y < height; y += 8) {
    const start = Math.floor(20 * hashToUnit(1000 + y));
    for (let x = 0; x < SIDE; block++) {
      const width = Math.min(SIDE - x, 10 + Math.floor(14 * hashToUnit(2 * block)));
      const colour = shaded(STONE, 0.8 + 0.36 * hashToUnit(2 * block + 1));
      for (const wrap of [0, SIDE]) fillRectangle(image, [start + x - wrap, y], width - 1, 7, colour);
      x += width;
    }
  }
  return addGrain(image, 41, [64, height / 2, 0.14], [5, 2, 0.12]);
}

/** Scree, with some of the land's colour in it. */
export function rockTexture({ land }: Theme): Image {
  const image = filledImage(SIDE, SIDE, mixedColour([138, 134, 126], land[1], 0.4));
  return addTintedGrain(
    image,
    [1.1, 0.85, 1.4],
    42,
    [128, 128, 0.2],
    [40, 40, 0.25],
    [13, 13, 0.2],
    [4, 4, 0.14],
  );
}
