import { type Image, pixelWords, transparencyOf, withAlpha } from '../media/image.ts';
import { RGB } from '../media/pixel.ts';

/** The share of the holes, and of what was drawn, that may have changed sides. */
const LEEWAY = 0.2;

/** The colour of most of the pixels, if most have one. */
function majorityColour(pixels: Int32Array): number {
  let [colour, lead] = [0, 0];
  for (const pixel of pixels) {
    if (lead === 0) colour = pixel & RGB;
    lead += (pixel & RGB) === colour ? 1 : -1;
  }
  return colour;
}

/**
 * Some paint programs drop transparency on saving, or lay the picture over a plain background. Where an opaque `image`
 * still shows the holes of `old` in one of those ways, this gives it the old transparency, but for holes painted in.
 */
export function withAlphaRestored(image: Image, old: Image): Image {
  if (image.width !== old.width || image.height !== old.height || transparencyOf(image) !== 'opaque')
    return image;
  const [now, before] = [pixelWords(image), pixelWords(old)];
  const wasClear = (at: number) => before[at] >>> 24 === 0;
  const holes = now.filter((_, at) => wasClear(at));
  const background = majorityColour(holes);
  const looksEmpty = (at: number) => (now[at] & RGB) === background || (now[at] & RGB) === (before[at] & RGB);
  const stillHoles = now.filter((_, at) => wasClear(at) && looksEmpty(at)).length;
  // A background that also covers what was drawn is a new picture.
  const covered = now.filter((pixel, at) => !wasClear(at) && (pixel & RGB) === background).length;
  const isSameShape =
    stillHoles > (1 - LEEWAY) * holes.length && covered < LEEWAY * (now.length - holes.length);
  if (!isSameShape) return image;
  return withAlpha(image, (at) => (wasClear(at / 4) && !looksEmpty(at / 4) ? 255 : old.data[at + 3]));
}
