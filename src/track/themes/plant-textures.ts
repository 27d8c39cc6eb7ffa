import { seededRandom } from '../../base/random.ts';
import { drawLine, fillCircle, fillPolygon } from '../../media/draw.ts';
import { type Colour, type Image, blankImage, pixelWords } from '../../media/image.ts';
import { type NoiseLayer, tilingNoise } from '../../media/noise.ts';
import { addGrain, bandedDown, mixedColour, shaded } from './shading.ts';
import type { Theme, TreeKind } from './themes.ts';

const SIDE = 128;
const MIDDLE = SIDE / 2;
const BARK: Colour = [78, 58, 42];

type Painter = (image: Image, leaf: Colour, random: () => number) => void;

/** Clumps of leaves in an oval, the upper ones lighter and drawn last. */
function paintCrown(image: Image, leaf: Colour, random: () => number, middleY: number, halfHeight: number) {
  const clumps = Array.from({ length: 110 }, () => [2 * random() - 1, 2 * random() - 1, random()])
    .filter(([x, y]) => x * x + y * y < 1)
    .sort((a, b) => b[1] - a[1]);
  fillCircle(image, [MIDDLE, middleY], 0.9 * halfHeight, shaded(leaf, 0.6));
  for (const [x, y, chance] of clumps) {
    const light = 0.78 - 0.26 * y + 0.32 * chance;
    fillCircle(image, [MIDDLE + 49 * x, middleY + halfHeight * y], 7 + 5 * random(), shaded(leaf, light));
  }
}

// prettier-ignore
const painters: Record<TreeKind, Painter> = {
  broadleaf(image, leaf, random) {
    fillPolygon(image, [[61, 70], [67, 70], [69, SIDE], [59, SIDE]], BARK);
    paintCrown(image, leaf, random, 54, 40);
  },
  bush: (image, leaf, random) => paintCrown(image, leaf, random, 78, 48),
  conifer(image, leaf, random) {
    fillPolygon(image, [[61, 90], [67, 90], [68, SIDE], [60, SIDE]], BARK);
    for (let tier = 9; tier >= 0; tier--) {
      const [foot, reach] = [18 + 10.5 * tier, 9 + 5.6 * tier];
      const fringe = [1, 0.7, 0.45, 0.15, -0.15, -0.45, -0.7, -1].map(
        (share, i) => [MIDDLE + share * reach, foot - (i % 2) * 4 + 3 * random()] as const,
      );
      fillPolygon(image, [[MIDDLE, Math.max(2, foot - 30)], ...fringe], shaded(leaf, 1.25 - 0.05 * tier - 0.12 * (tier % 2)));
    }
  },
  cactus(image, leaf) {
    for (const [width, light] of [[19, 0.75], [9, 1.1]]) {
      drawLine(image, [[60, 84], [36, 80], [28, 70], [28, 42]], 0.8 * width, shaded(leaf, light));
      drawLine(image, [[68, 68], [92, 64], [100, 55], [100, 28]], 0.8 * width, shaded(leaf, light));
      drawLine(image, [[MIDDLE, SIDE], [MIDDLE, 13]], width, shaded(leaf, light));
    }
  },
};

/** A typical tree's width and height in metres. */
export const treeSizes: Record<TreeKind, [number, number]> = {
  broadleaf: [12, 13],
  conifer: [8, 16],
  cactus: [3.2, 5.5],
  bush: [3, 1.9],
};

export function treeTexture({ trees, foliage }: Theme, which: 0 | 1): Image {
  const image = blankImage(SIDE, SIDE);
  painters[trees[which]](image, foliage[which], seededRandom(11 + which));
  return addGrain(image, 7, [64, 64, 0.4], [24, 24, 0.2]);
}

/** A crown seen from above, in grey to be tinted. */
export function treeTopTexture(): Image {
  const image = blankImage(64, 64);
  const random = seededRandom(13);
  for (let clump = 0; clump < 90; clump++) {
    const [x, y] = [2 * random() - 1, 2 * random() - 1];
    if (x * x + y * y < 1)
      fillCircle(image, [32 + 22 * x, 32 + 22 * y], 7, shaded([255, 255, 255], 0.68 + 0.3 * random()));
  }
  return image;
}

/** Clears about `rows` from the top of each column, give or take the noise. */
function cutSkyline(image: Image, rows: number, seed: number, ...layers: NoiseLayer[]): void {
  const pixels = pixelWords(image);
  tilingNoise(SIDE, 1, layers, seed).forEach((drop, x) => {
    for (let y = 0; y < rows + drop; y++) pixels[y * SIDE + x] = 0;
  });
}

/** Clipped, with a slightly ragged top. */
export function hedgeTexture({ foliage }: Theme): Image {
  const image = bandedDown(SIDE, 64, (y) => shaded(foliage[0], 1.05 - y / 120));
  cutSkyline(image, 4, 19, [10, 1, 4], [64, 1, 4]);
  return addGrain(image, 20, [64, 32, 0.6], [20, 10, 0.3]);
}

/** The woods, or in a bare land the rocks, that stand round the edge of the world. It repeats sideways. */
export function boundaryTexture({ trees, foliage, farHills }: Theme): Image {
  const isBare = trees[0] === 'cactus';
  const colour = isBare ? farHills : mixedColour(foliage[0], farHills, 0.25);
  const image = bandedDown(SIDE, 64, (y) => shaded(colour, 1.1 - y / 130));
  cutSkyline(image, 18, 8, [4, 1, 16], [16, 1, isBare ? 5 : 14], [48, 1, 4]);
  return addGrain(image, 9, [16, 10, 0.35], [64, 32, 0.25]);
}
