import { smoothStep } from '../../geometry/scalar.ts';
import { filledImage } from '../../media/draw.ts';
import { type Colour, type Image, paintedImage } from '../../media/image.ts';
import { tilingNoise } from '../../media/noise.ts';
import { addGrain, bandedAcross, mixedColour, shaded } from './shading.ts';
import type { Theme } from './themes.ts';

export const PAINT_WHITE: Colour = [236, 236, 230];

/** The whole width of the road, with its edge lines, darker down the middle where the cars run. */
export function roadTexture({ asphalt }: Theme): Image {
  const image = bandedAcross(256, 256, (across) => {
    const fromEdge = Math.min(across, 1 - across);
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
  const image = paintedImage(32, 32, (x, y) => shaded(y < 16 ? kerbStripe : PAINT_WHITE, x < 2 ? 0.75 : 1));
  return addGrain(image, tilingNoise(32, 32, [[32, 32, 0.08]], 3));
}

/** Two squares by two. */
export const chequerTexture = (): Image =>
  paintedImage(32, 32, (x, y) => (x < 16 === y < 16 ? PAINT_WHITE : [28, 28, 32]));

export function landTexture({ land, mowing }: Theme, isMown: boolean): Image {
  // prettier-ignore
  const patches = tilingNoise(128, 128, [[5, 5, 0.45], [13, 13, 0.5], [32, 32, 0.45]], 4);
  const image = paintedImage(128, 128, (x, y) => {
    const colour = mixedColour(land[0], land[1], 0.5 + patches[128 * y + x] * (isMown ? 0.5 : 1));
    return isMown ? shaded(colour, 1.02 + (y < 64 ? mowing : -mowing)) : colour;
  });
  // Grain is a share of the brightness, so pale ground needs less of it.
  return addGrain(image, tilingNoise(128, 128, [[128, 128, 24 / land[0][1]]], 5));
}

export function gravelTexture({ gravel }: Theme): Image {
  // prettier-ignore
  return addGrain(filledImage(64, 64, gravel), tilingNoise(64, 64, [[64, 64, 0.24], [8, 8, 0.06]], 6));
}
