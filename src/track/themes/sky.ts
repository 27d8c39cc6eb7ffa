import { smoothStep } from '../../geometry/scalar.ts';
import { type Colour, type Image, pixelWords } from '../../media/image.ts';
import { tilingNoise } from '../../media/noise.ts';
import { OPAQUE, mixedPixel, pixelOf } from '../../media/pixel.ts';
import { bandedDown, mixedColour } from './shading.ts';
import { type Theme, themes } from './themes.ts';

const WIDTH = 512;
const HEIGHT = 128;
/** How far down the strip the game puts eye level, on most slots. */
const EYE_LEVEL = 0.889;
const GREY_STEP = 0x010101;

/** Lays cloud on one row, wherever `clouds` is over `threshold`. */
function cloudRow(pixels: Int32Array, clouds: Float32Array, y: number, threshold: number): void {
  const down = y / HEIGHT;
  const cloudiness = smoothStep(0.05, 0.3, down) * (1 - 0.7 * smoothStep(0.6, 0.9, down));
  const rowsUp = Math.min(y, 3);
  for (let at = y * WIDTH; at < (y + 1) * WIDTH; at++) {
    if (clouds[at] <= threshold) continue;
    const cover = cloudiness * smoothStep(0, 0.24, clouds[at] - threshold);
    // Cloud with more cloud above it is in shadow.
    const light = 250 - 90 * Math.max(0, clouds[at - rowsUp * WIDTH] - 0.08);
    pixels[at] = mixedPixel(pixels[at], OPAQUE | ((light | 0) * GREY_STEP), (256 * cover) | 0);
  }
}

/** Hills that stand so many pixels over eye level in each column. */
function addHills(pixels: Int32Array, heights: Float32Array, colour: Colour): void {
  const pixel = pixelOf(...colour);
  heights.forEach((height, x) => {
    const top = EYE_LEVEL * HEIGHT - height;
    for (let y = Math.max(0, Math.ceil(top)), at = y * WIDTH + x; y < HEIGHT; y++, at += WIDTH)
      pixels[at] =
        y - top < 1.5 ? mixedPixel(pixels[at], pixel, (256 * smoothStep(0, 1.5, y - top)) | 0) : pixel;
  });
}

/** A strip that joins itself. Its top is one plain colour, since the game stretches that over the zenith. */
export function skyStrip(theme: Theme = themes.parkland): Image {
  // prettier-ignore
  const clouds = tilingNoise(WIDTH, HEIGHT, [[5, 6, 0.6], [12, 13, 0.34], [30, 28, 0.17], [72, 56, 0.08]], 21);
  // prettier-ignore
  const [farRidge, nearRidge] = [22, 23].map((seed) => tilingNoise(WIDTH, 1, [[4, 1, 0.7], [11, 1, 0.4], [37, 1, 0.14], [128, 1, 0.05]], seed));
  const hillPixels = theme.farHillHeight * HEIGHT;
  const hazy = (share: number) => mixedColour(theme.farHills, theme.horizon, share);

  const image = bandedDown(WIDTH, HEIGHT, (y) =>
    mixedColour(theme.zenith, theme.horizon, smoothStep(0.04, 1.05, y / HEIGHT)),
  );
  const pixels = pixelWords(image);
  for (let y = 0; y < HEIGHT; y++) cloudRow(pixels, clouds, y, 0.6 * (0.5 - theme.cloud));
  addHills(
    pixels,
    farRidge.map((ridge) => hillPixels * (0.8 + ridge)),
    hazy(0.5),
  );
  addHills(
    pixels,
    nearRidge.map((ridge) => hillPixels * (0.35 + 0.6 * ridge)),
    hazy(0.15),
  );
  return image;
}
