import type { Texture } from '../formats/viper/texture.ts';
import { drawImage } from '../media/draw.ts';
import { type Image, blankImage, dropAlpha } from '../media/image.ts';
import { resizeImage } from '../media/resize.ts';
import { imageToTexture, textureToImage } from './texture.ts';

/** From left to right. The four cover 90 degrees, and the game repeats them four times. */
export const SKY_MEMBERS: readonly string[] = ['sky1.tex', 'sky2.tex', 'sky3.tex', 'sky4.tex'];

/** The game never shows this share of a tile along each edge. */
export const SKY_INSET = 1 / 128;
const SHOWN = 1 - 2 * SKY_INSET;

/** Of the first tile, when it is 256 wide. The game clears the screen with its colour, and never shows it otherwise. */
const BACKGROUND_TEXEL = [129, 0] as const;

/** The four tiles of a strip that joins itself at the sides. Each overlaps its neighbours by the inset. */
export function stripToSky(strip: Image, side: number = strip.width > 512 ? 256 : 128): Texture[] {
  const source = dropAlpha(strip);
  const panel = strip.width / SKY_MEMBERS.length;
  const [width, height] = [panel / SHOWN, strip.height / SHOWN];
  return SKY_MEMBERS.map((_, index) => {
    const window = { x: index * panel - SKY_INSET * width, y: -SKY_INSET * height, width, height };
    const tile = resizeImage(source, side, side, { window, wrapX: true });
    // From a hill the background shows below the sky, so it carries on from the strip's foot.
    if (index === 0 && side === 256) {
      const foot = { x: 0, y: strip.height - 1, width: strip.width, height: 1 };
      drawImage(tile, resizeImage(source, 1, 1, { window: foot }), BACKGROUND_TEXEL);
    }
    return imageToTexture(tile, { transparency: 'opaque', mipmaps: false, side });
  });
}

/** What the game shows of the four tiles, side by side. */
export function skyToStrip(tiles: readonly Texture[]): Image {
  const images = tiles.map((tile) => dropAlpha(textureToImage(tile)));
  const side = Math.max(...images.map(({ width }) => width));
  const strip = blankImage(side * images.length, side);
  images.forEach((image, index) => {
    const [inset, shown] = [SKY_INSET * image.width, SHOWN * image.width];
    const window = { x: inset, y: inset, width: shown, height: shown };
    drawImage(strip, resizeImage(image, side, side, { window }), [index * side, 0]);
  });
  return strip;
}
