import type { Texture } from '../formats/viper/texture.ts';
import { filledImage } from '../media/draw.ts';
import { type Colour, type Image, type Transparency, dropAlpha, pixelWords } from '../media/image.ts';
import { OPAQUE, RGB, mixedPixel } from '../media/pixel.ts';
import { resizeImage } from '../media/resize.ts';
import { mipChain } from '../assets/mipmaps.ts';
import { textureClamps, textureToImage, textureTransparency } from '../assets/texture.ts';

/** A texture, ready to draw with. */
export interface Paint {
  /** Squares from the largest down, each half the one before, with colours multiplied by alpha. */
  levels: Int32Array[];
  /** The largest level's side is 2 to this power. */
  sideBits: number;
  transparency: Transparency;
  clampU: boolean;
  clampV: boolean;
}

type PaintSettings = Pick<Paint, 'transparency'> & Partial<Pick<Paint, 'clampU' | 'clampV'>>;

const LARGEST_SIDE = 1024;

function multiplyByAlpha(pixels: Int32Array): void {
  for (let at = 0; at < pixels.length; at++) {
    const pixel = pixels[at];
    pixels[at] = (mixedPixel(0, pixel, (pixel >>> 24) + (pixel >>> 31)) & RGB) | (pixel & OPAQUE);
  }
}

/** The levels become the paint's own. */
function paintOf(
  levels: Int32Array[],
  { transparency, clampU = false, clampV = false }: PaintSettings,
): Paint {
  if (transparency !== 'opaque') levels.forEach(multiplyByAlpha);
  return { levels, sideBits: (31 - Math.clz32(levels[0].length)) >> 1, transparency, clampU, clampV };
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

export function paintOfImage(image: Image, rest: PaintSettings): Paint {
  let side = 1;
  while (side < Math.min(LARGEST_SIDE, Math.max(image.width, image.height))) side *= 2;
  const square = resizeImage(rest.transparency === 'opaque' ? dropAlpha(image) : image, side, side);
  return paintOf(mipChain(pixelWords(square).slice()).reverse(), rest);
}

export const plainPaint = (colour: Colour, transparency: Transparency = 'opaque'): Paint =>
  paintOfImage(filledImage(1, 1, colour), { transparency });

/** The level whose texels are about the size of a sample, which spans so much of u and v across and down. */
export function levelFor({ levels, sideBits }: Paint, across: number, down: number): number {
  // Going by the longer way alone would blur a road's markings away.
  const span = Math.max(Math.min(across, down), Math.max(across, down) / 3);
  return Math.min(levels.length - 1, 31 - Math.clz32((span * (1 << sideBits)) | 1));
}

/** A blend of the four nearest texels of a level. The place is in 256ths of a texel of the largest level. */
export function sample(paint: Paint, level: number, across: number, down: number): number {
  const texels = paint.levels[level];
  const bits = paint.sideBits - level;
  const last = (1 << bits) - 1;
  // From the middle of the first texel.
  const freeX = ((across >> level) - 128) | 0;
  const freeY = ((down >> level) - 128) | 0;
  const heldX = Math.max(0, Math.min(last << 8, freeX));
  const heldY = Math.max(0, Math.min(last << 8, freeY));
  const x = paint.clampU ? heldX : freeX;
  const y = paint.clampV ? heldY : freeY;
  const left = (x >> 8) & last;
  const right = (left + 1) & last;
  const top = ((y >> 8) & last) << bits;
  const bottom = (((y >> 8) + 1) & last) << bits;
  const topLeft = texels[top + left];
  const topRight = texels[top + right];
  const bottomLeft = texels[bottom + left];
  const bottomRight = texels[bottom + right];
  // Most of a fence or a clear sky is of one colour.
  if (topLeft === topRight && topLeft === bottomLeft && topLeft === bottomRight) return topLeft;
  return mixedPixel(
    mixedPixel(topLeft, topRight, x & 255),
    mixedPixel(bottomLeft, bottomRight, x & 255),
    y & 255,
  );
}
