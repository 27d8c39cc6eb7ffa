import { smoothStep } from '../../geometry/scalar.ts';
import { fillRectangle, filledImage } from '../../media/draw.ts';
import { type Colour, type Image, paintedImage } from '../../media/image.ts';
import { tilingNoise } from '../../media/noise.ts';
import {
  addGrain,
  addTintedGrain,
  bandedAcross,
  bandedDown,
  mixedColour,
  shaded,
  shadow,
} from './shading.ts';
import type { Theme } from './themes.ts';

export const PAINT_WHITE: Colour = [236, 236, 230];

const PAINT_YELLOW: Colour = [232, 190, 48];
const PAVING: Colour = [176, 172, 164];

/** Two pairs of wheel tracks, with loose stones between and beside them. */
function dirtRoadTexture({ dirt }: Theme): Image {
  const packed = (across: number) =>
    Math.max(...[0.3, 0.68].map((rut) => smoothStep(0.14, 0.03, Math.abs(across - rut))));
  const image = bandedAcross(256, 256, (x) => shaded(dirt, 0.98 + 0.17 * packed(x / 256)));
  return addGrain(image, 1, [256, 256, 0.26], [96, 128, 0.16], [56, 3, 0.2], [7, 9, 0.13]);
}

/** The whole width of the road with its lines, darker down the middle where the cars run. */
export function roadTexture(theme: Theme): Image {
  const { asphalt, road } = theme;
  if (road === 'dirt') return dirtRoadTexture(theme);
  const image = bandedAcross(256, 256, (x) => {
    const fromEdge = Math.min(x + 0.5, 255.5 - x) / 256;
    const isLine = fromEdge > 0.008 && fromEdge < (road === 'oval' ? 0.02 : 0.027);
    return isLine ? PAINT_WHITE : shaded(asphalt, 1.04 - 0.12 * smoothStep(0.08, 0.36, fromEdge));
  });
  if (road === 'street') for (const y of [0, 128]) fillRectangle(image, [126, y], 4, 52, PAINT_WHITE);
  if (road === 'oval') {
    for (const x of [85, 170]) {
      fillRectangle(image, [x, 0], 1, 256, shadow(0.75));
      fillRectangle(image, [x - 1, 0], 3, 48, PAINT_WHITE);
    }
  }
  return addGrain(image, 1, [256, 256, 0.17], [48, 2, 0.07], [6, 5, 0.04]);
}

const speckled = (image: Image) => addGrain(image, 2, [image.width, image.height, 0.17]);

export const dirtTexture = ({ dirt }: Theme): Image =>
  addGrain(filledImage(64, 64, dirt), 12, [64, 64, 0.28], [10, 10, 0.15]);

export const asphaltTexture = (theme: Theme): Image =>
  theme.road === 'dirt' ? dirtTexture(theme) : speckled(filledImage(64, 64, shaded(theme.asphalt, 0.95)));

/** Paler than the road, behind a double yellow line. */
export function apronTexture({ asphalt }: Theme): Image {
  const image = filledImage(128, 64, shaded(asphalt, 1.42));
  for (const x of [1, 7]) fillRectangle(image, [x, 0], 4, 64, PAINT_YELLOW);
  return speckled(image);
}

/** The fast lane, and a box in front of a garage. */
export function pitLaneTexture({ asphalt }: Theme): Image {
  const image = filledImage(128, 64, shaded(asphalt, 1.15));
  fillRectangle(image, [72, 0], 56, 64, shaded(PAVING, 0.88));
  for (const x of [1, 70]) fillRectangle(image, [x, 0], 3, 64, PAINT_WHITE);
  fillRectangle(image, [82, 0], 38, 2, PAINT_YELLOW);
  return speckled(image);
}

/** Four slabs by four. */
export function pavementTexture(): Image {
  const image = addGrain(filledImage(64, 64, PAVING), 13, [64, 64, 0.08], [4, 4, 0.08]);
  for (let at = 0; at < 64; at += 16) {
    fillRectangle(image, [at, 0], 1, 64, shadow(0.8));
    fillRectangle(image, [0, at], 64, 1, shadow(0.8));
  }
  return image;
}

const roughColour = ({ land }: Theme) => shaded(mixedColour(land[0], land[1], 0.4), 0.94);

/** Long grass with bare earth showing through. */
export function roughTexture(theme: Theme): Image {
  // prettier-ignore
  const bare = tilingNoise(128, 128, [[6, 6, 0.7], [20, 20, 0.6], [64, 64, 0.5]], 14);
  const [grass, earth] = [roughColour(theme), shaded(theme.dirt, 0.8)];
  const image = paintedImage(128, 128, (x, y) =>
    mixedColour(grass, earth, 0.7 * smoothStep(0.1, 0.45, bare[128 * y + x])),
  );
  return addGrain(image, 15, [128, 128, 36 / grass[1]], [32, 32, 22 / grass[1]]);
}

/** The ragged edge between a dirt road, on the left, and the grass. */
export function shoulderTexture(theme: Theme): Image {
  // prettier-ignore
  const ragged = tilingNoise(32, 128, [[2, 7, 0.6], [8, 32, 0.5], [32, 128, 0.4]], 16);
  const grass = roughColour(theme);
  return speckled(
    paintedImage(32, 128, (x, y) =>
      mixedColour(shaded(theme.dirt, 0.96), grass, smoothStep(0.35, 0.65, x / 32 + 0.8 * ragged[32 * y + x])),
    ),
  );
}

export function kerbTexture({ kerbStripe }: Theme): Image {
  const image = bandedDown(32, 32, (y) => (y < 16 ? kerbStripe : PAINT_WHITE));
  fillRectangle(image, [0, 0], 2, 32, shadow(0.75));
  return addGrain(image, 3, [32, 32, 0.08]);
}

/** Two squares by two. */
export const chequerTexture = (): Image =>
  paintedImage(32, 32, (x, y) => (x < 16 === y < 16 ? PAINT_WHITE : [28, 28, 32]));

export function landTexture({ land, mowing, isTown }: Theme, isMown: boolean): Image {
  if (isTown && !isMown) return speckled(filledImage(128, 128, shaded(PAVING, 0.82)));

  const mean = mixedColour(land[0], land[1], 0.5);
  const image = bandedDown(128, 128, (y) =>
    isMown ? shaded(mean, 1.02 + (y < 64 ? mowing : -mowing)) : mean,
  );
  const towardSecondShade = ([0, 1, 2] as const).map(
    (channel) => (land[1][channel] - land[0][channel]) / mean[channel],
  );
  const gains = towardSecondShade.map((gain) => (isMown ? gain / 2 : gain));
  addTintedGrain(image, gains, 4, [5, 5, 0.45], [13, 13, 0.5], [32, 32, 0.45]);
  // Grain is a share of the brightness, so pale ground needs less of it.
  return addGrain(image, 5, [128, 128, 24 / land[0][1]]);
}

export function gravelTexture({ gravel }: Theme): Image {
  return addGrain(filledImage(64, 64, gravel), 6, [64, 64, 0.24], [8, 8, 0.06]);
}

/** Dark and clumped, so that a far hillside reads as treetops. */
export function forestTexture({ foliage }: Theme): Image {
  return addGrain(filledImage(64, 64, shaded(foliage[0], 0.8)), 17, [64, 64, 0.2], [12, 12, 0.6]);
}

export function waterTexture(): Image {
  return addGrain(filledImage(64, 64, [44, 112, 164]), 18, [16, 32, 0.14], [4, 8, 0.1]);
}
