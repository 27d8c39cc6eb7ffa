// POD's texture pages to and from pictures.
import { bytesOf } from '../../base/bytes.ts';
import { memoise } from '../../base/memoise.ts';
import { type Reporter, silent } from '../../base/reporter.ts';
import type { Page } from '../../formats/pod/page.ts';
import { type Image, blankImage, pixelWords } from '../../media/image.ts';
import { OPAQUE, RGB } from '../../media/pixel.ts';
import { resizeToFit } from '../../media/resize.ts';
import { from565, to565 } from '../texels.ts';

/** One step of green: the darkest colour that is not black. */
const NEARLY_BLACK = 0x0020;

const isClear = (pixel: number) => pixel >>> 31 === 0;

const coloursOf = (palette: Uint8Array) =>
  Array.from(
    { length: 256 },
    (_, at) => palette[3 * at] | (palette[3 * at + 1] << 8) | (palette[3 * at + 2] << 16),
  );

export function pageToImage({ side, palette, pixels, blackIsClear }: Page): Image {
  const image = blankImage(side, side);
  const words = pixelWords(image);
  const colours = palette && coloursOf(palette);
  for (let at = 0; at < words.length; at++) {
    const colour = colours ? colours[pixels[at]] : from565(pixels[2 * at] | (pixels[2 * at + 1] << 8)) & RGB;
    words[at] = colour === 0 && blackIsClear ? 0 : colour | OPAQUE;
  }
  return image;
}

function distance(a: number, b: number): number {
  let sum = 0;
  for (let shift = 0; shift < 24; shift += 8) sum += (((a >> shift) & 255) - ((b >> shift) & 255)) ** 2;
  return sum;
}

/** The palette serves every page of its set, so it stays as it is and each pixel takes the nearest colour. */
function toIndices(words: Int32Array, { pixels, blackIsClear }: Page, colours: number[]): Uint8Array {
  const nearest = memoise((pixel: number) => {
    let [best, least] = [0, Infinity];
    for (const [index, colour] of colours.entries()) {
      const wouldVanish = blackIsClear && colour === 0 && !isClear(pixel);
      const error = wouldVanish ? Infinity : distance(colour, pixel);
      if (error < least) [best, least] = [index, error];
    }
    return best;
  });
  return Uint8Array.from(words, (word, at) => {
    const index = nearest(isClear(word) ? 0 : word);
    // A palette may have a colour twice, and the game may tell the two apart.
    return colours[pixels[at]] === colours[index] ? pixels[at] : index;
  });
}

function toTexels(words: Int32Array, { blackIsClear }: Page): Uint8Array {
  const black = blackIsClear ? NEARLY_BLACK : 0;
  return bytesOf(Uint16Array.from(words, (word) => (isClear(word) ? 0 : to565(word) || black)));
}

/** Some paint programs drop transparency on saving. Holes that are still black are then still holes. */
function withOldHoles(words: Int32Array, like: Page): Int32Array {
  if (!like.blackIsClear || words.some(isClear)) return words;
  const old = pixelWords(pageToImage(like));
  return words.map((word, at) => (isClear(old[at]) && (word & RGB) === 0 ? 0 : word));
}

/** The page `like`, showing `image`. */
export function imageToPage(image: Image, like: Page, reporter: Reporter = silent): Page {
  const { side, palette } = like;
  const words = withOldHoles(pixelWords(resizeToFit(image, side, side, reporter)), like);
  if (!like.blackIsClear && words.some(isClear))
    reporter.warn('No face is known to show this page with transparency, so its clear pixels become black.', {
      code: 'pod/page-opaque',
    });
  if (palette)
    reporter.note("Each pixel takes the nearest of the 256 colours that this set's pages share.", {
      code: 'pod/page-palette',
    });
  return { ...like, pixels: palette ? toIndices(words, like, coloursOf(palette)) : toTexels(words, like) };
}
