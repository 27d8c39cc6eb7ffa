import type { Texture } from '../../formats/viper/texture.ts';
import { filledImage } from '../../media/draw.ts';
import { type Colour, type Image, type Transparency, dropAlpha, pixelWords } from '../../media/image.ts';
import { resizeImage } from '../../media/resize.ts';
import { mipChain } from '../mipmaps.ts';
import { RED_AND_BLUE } from '../texels.ts';
import { textureClamps, textureToImage, textureTransparency } from '../texture.ts';

/** A texture, ready to draw with. */
export interface Paint {
  /** Squares from the largest down, each half the one before, with colours multiplied by alpha. */
  levels: Int32Array[];
  /** The largest level's side is 2 to this power. */
  sideBits: number;
  transparency: Transparency;
  clampU?: boolean;
  clampV?: boolean;
}

const LARGEST_SIDE = 1024;

/** The pixel a share `weight` / 256 of the way from `a` to `b`, worked out two channels at a time. */
export function mixedPixel(a: number, b: number, weight: number): number {
  const rest = 256 - weight;
  const low = Math.imul(a & RED_AND_BLUE, rest) + Math.imul(b & RED_AND_BLUE, weight);
  const high = Math.imul((a >> 8) & RED_AND_BLUE, rest) + Math.imul((b >> 8) & RED_AND_BLUE, weight);
  return ((low >> 8) & RED_AND_BLUE) | (high & ~RED_AND_BLUE);
}

function paintOf(levels: Uint32Array[], rest: Omit<Paint, 'levels' | 'sideBits'>): Paint {
  const multiplied = (pixel: number) =>
    (mixedPixel(0, pixel, (pixel >>> 24) + (pixel >>> 31)) & 0xffffff) | (pixel & 0xff000000);
  return {
    levels: levels.map(
      (pixels) => new Int32Array(rest.transparency === 'opaque' ? pixels : pixels.map(multiplied)),
    ),
    sideBits: (31 - Math.clz32(levels[0].length)) / 2,
    transparency: rest.transparency,
    clampU: rest.clampU ?? false,
    clampV: rest.clampV ?? false,
  };
}

/** With the levels that the file holds, or only the largest if it asks for no mipmaps. */
export function paintOfTexture(texture: Texture): Paint {
  const shown = texture.alphaHalf ?? texture;
  const length = shown.useMipmaps ? shown.levelCount : 1;
  const levels = Array.from({ length }, (_, step) =>
    pixelWords(textureToImage(shown, shown.levelCount - 1 - step)),
  );
  return paintOf(levels, { transparency: textureTransparency(texture), ...textureClamps(shown) });
}

export function paintOfImage(image: Image, rest: Omit<Paint, 'levels' | 'sideBits'>): Paint {
  let side = 1;
  while (side < Math.min(LARGEST_SIDE, Math.max(image.width, image.height))) side *= 2;
  const square = resizeImage(rest.transparency === 'opaque' ? dropAlpha(image) : image, side, side);
  return paintOf(mipChain(pixelWords(square)).reverse(), rest);
}

export const plainPaint = (colour: Colour, transparency: Transparency = 'opaque'): Paint =>
  paintOfImage(filledImage(1, 1, colour), { transparency });

/** The paint at (u, v), blended from the four nearest texels of the level that is `step` halvings down. */
export function sample(paint: Paint, step: number, u: number, v: number): number {
  const texels = paint.levels[step];
  const bits = paint.sideBits - step;
  const last = (1 << bits) - 1;
  // In 256ths of a texel, from the middle of the first.
  let x = (u * (256 << bits) - 128) | 0;
  let y = (v * (256 << bits) - 128) | 0;
  if (paint.clampU) x = Math.max(0, Math.min(last << 8, x));
  if (paint.clampV) y = Math.max(0, Math.min(last << 8, y));
  const left = (x >> 8) & last;
  const right = (left + 1) & last;
  const top = ((y >> 8) & last) << bits;
  const bottom = (((y >> 8) + 1) & last) << bits;
  const upper = mixedPixel(texels[top + left], texels[top + right], x & 255);
  const lower = mixedPixel(texels[bottom + left], texels[bottom + right], x & 255);
  return mixedPixel(upper, lower, y & 255);
}
