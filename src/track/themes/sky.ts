import { smoothStep } from '../../geometry/scalar.ts';
import { type Image, blankImage } from '../../media/image.ts';
import { tilingNoise } from '../../media/noise.ts';
import { mixedColour } from './shading.ts';
import { type Theme, themes } from './themes.ts';

const WIDTH = 512;
const HEIGHT = 128;
/** How far down the strip the game puts eye level, on most slots. */
const EYE_LEVEL = 0.889;

/** A strip that joins itself. Its top is one plain colour, since the game stretches that over the zenith. */
export function skyStrip(theme: Theme = themes.parkland): Image {
  // prettier-ignore
  const clouds = tilingNoise(WIDTH, HEIGHT, [[5, 6, 0.6], [12, 13, 0.34], [30, 28, 0.17], [72, 56, 0.08]], 21);
  // prettier-ignore
  const [farRidge, nearRidge] = [22, 23].map((seed) => tilingNoise(WIDTH, 1, [[4, 1, 0.7], [11, 1, 0.4], [37, 1, 0.14], [128, 1, 0.05]], seed));
  const farColour = mixedColour(theme.farHills, theme.horizon, 0.5);
  const nearColour = mixedColour(theme.farHills, theme.horizon, 0.15);
  const hillPixels = theme.farHillHeight * HEIGHT;

  const image = blankImage(WIDTH, HEIGHT);
  for (let y = 0; y < HEIGHT; y++) {
    const down = y / HEIGHT;
    const clear = mixedColour(theme.zenith, theme.horizon, smoothStep(0.04, 1.05, down));
    const cloudiness = smoothStep(0.05, 0.3, down) * (1 - 0.7 * smoothStep(0.6, 0.9, down));
    const altitude = EYE_LEVEL * HEIGHT - y;
    for (let x = 0, i = y * WIDTH; x < WIDTH; x++, i++) {
      const cover = cloudiness * smoothStep(0, 0.24, clouds[i] + 0.6 * (theme.cloud - 0.5));
      // Cloud with more cloud above it is in shadow.
      const cloudLight = 250 - 90 * Math.max(0, clouds[Math.max(x, i - 3 * WIDTH)] - 0.08);
      const far = smoothStep(0, 1.5, hillPixels * (0.8 + farRidge[x]) - altitude);
      const near = smoothStep(0, 1.5, hillPixels * (0.35 + 0.6 * nearRidge[x]) - altitude);
      for (let channel = 0; channel < 3; channel++) {
        let value = (clear[channel] ?? 0) * (1 - cover) + cloudLight * cover;
        value += ((farColour[channel] ?? 0) - value) * far;
        image.data[4 * i + channel] = value + ((nearColour[channel] ?? 0) - value) * near;
      }
      image.data[4 * i + 3] = 255;
    }
  }
  return image;
}
