import { mix, smoothStep } from '../../geometry/scalar.ts';
import type { Image } from '../../media/image.ts';
import { mixedColour } from '../themes/shading.ts';
import type { Daylight } from './times.ts';

/** The sum of red, green and blue in a clear sky by day, at the top of the strip and at the horizon. */
const CLEAR_SKY = { zenith: 435, horizon: 650 };

/** A daytime strip in the colours of another time. Clouds stay lighter than the sky, and hills darker. */
export function skyAt(strip: Image, { glow }: Daylight): Image {
  if (!glow) return strip;
  const { width, height } = strip;
  const data = strip.data.slice();
  for (let y = 0; y < height; y++) {
    const colour = mixedColour(glow.zenith, glow.horizon, smoothStep(0.08, 0.75, y / height));
    const clear = mix(CLEAR_SKY.zenith, CLEAR_SKY.horizon, smoothStep(0.04, 1.05, y / height));
    for (let at = 4 * y * width; at < 4 * (y + 1) * width; at += 4) {
      const brightness = (data[at] + data[at + 1] + data[at + 2]) / clear;
      const light = brightness < 1 ? brightness * brightness : brightness;
      for (let k = 0; k < 3; k++)
        data[at + k] = mix(data[at + k], Math.min(255, light * (colour[k] ?? 0)), glow.share);
    }
  }
  return { width, height, data };
}
