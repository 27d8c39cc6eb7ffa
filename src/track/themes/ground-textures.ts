import { smoothStep } from '../../geometry/scalar.ts';
import { fillRectangle, filledImage } from '../../media/draw.ts';
import { type Colour, type Image, paintedImage } from '../../media/image.ts';
import { tilingNoise } from '../../media/noise.ts';
import { addGrain, bandedAcross, bandedDown, mixedColour, shaded, shadow } from './shading.ts';
import type { Theme } from './themes.ts';

export const PAINT_WHITE: Colour = [236, 236, 230];

/** The whole width of the road, with its edge lines, darker down the middle where the cars run. */
export function roadTexture({ asphalt }: Theme): Image {
  const image = bandedAcross(256, 256, (x) => {
    const fromEdge = Math.min(x + 0.5, 255.5 - x) / 256;
    const isLine = fromEdge > 0.008 && fromEdge < 0.027;
    return isLine ? PAINT_WHITE : shaded(asphalt, 1.04 - 0.12 * smoothStep(0.08, 0.36, fromEdge));
  });
  // prettier-ignore
  return addGrain(image, tilingNoise(256, 256, [[256, 256, 0.17], [48, 2, 0.07], [6, 5, 0.04]], 1));
}

export function asphaltTexture({ asphalt }: Theme): Image {
  return addGrain(filledImage(64, 64, shaded(asphalt, 0.95)), tilingNoise(64, 64, [[64, 64, 0.17]], 2));
}

export function kerbTexture({ kerbStripe }: Theme): Image {
  const image = bandedDown(32, 32, (y) => (y < 16 ? kerbStripe : PAINT_WHITE));
  fillRectangle(image, [0, 0], 2, 32, shadow(0.75));
  return addGrain(image, tilingNoise(32, 32, [[32, 32, 0.08]], 3));
}

/** Two squares by two. */
export const chequerTexture = (): Image =>
  paintedImage(32, 32, (x, y) => (x < 16 === y < 16 ? PAINT_WHITE : [28, 28, 32]));

export function landTexture({ land, mowing }: Theme, isMown: boolean): Image {
  // prettier-ignore
  const patches = tilingNoise(128, 128, [[5, 5, 0.45], [13, 13, 0.5], [32, 32, 0.45]], 4);
  const mean = mixedColour(land[0], land[1], 0.5);
  const image = bandedDown(128, 128, (y) =>
    isMown ? shaded(mean, 1.02 + (y < 64 ? mowing : -mowing)) : mean,
  );
  const towardSecondShade = ([0, 1, 2] as const).map(
    (channel) => (land[1][channel] - land[0][channel]) / mean[channel],
  );
  addGrain(
    image,
    patches,
    towardSecondShade.map((gain) => (isMown ? gain / 2 : gain)),
  );
  // Grain is a share of the brightness, so pale ground needs less of it.
  return addGrain(image, tilingNoise(128, 128, [[128, 128, 24 / land[0][1]]], 5));
}

export function gravelTexture({ gravel }: Theme): Image {
  // prettier-ignore
  return addGrain(filledImage(64, 64, gravel), tilingNoise(64, 64, [[64, 64, 0.24], [8, 8, 0.06]], 6));
}
