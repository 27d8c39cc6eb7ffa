// Barriers and buildings.
import { scramble } from '../../base/random.ts';
import { fillRectangle, filledImage } from '../../media/draw.ts';
import { type Colour, type Image, paintedImage } from '../../media/image.ts';
import { drawText } from '../../media/lettering.ts';
import { tilingNoise } from '../../media/noise.ts';
import { PAINT_WHITE } from './ground-textures.ts';
import { addGrain, shaded } from './shading.ts';
import type { Theme } from './themes.ts';

const STEEL: Colour = [196, 201, 206];
const CONCRETE: Colour = [214, 212, 204];
const NAVY: Colour = [22, 40, 92];
const SHIRTS: Colour[] = [
  [214, 52, 44],
  [240, 240, 236],
  [44, 84, 170],
  [238, 200, 60],
  [40, 42, 50],
  [70, 150, 90],
];

/** Three steel rails on a post. */
export function barrierTexture(): Image {
  const railLight = [1.2, 1.25, 1.1, 0.9, 0.72, 0.62, 0.7, 0.92, 1.12, 1.2, 1.05, 0.88, 0.74, 0.66, 0.3, 0.3];
  const image = paintedImage(64, 64, (x, y) => {
    if (y >= 46) return x < 4 ? shaded(STEEL, 0.6) : [44, 48, 42];
    return shaded(STEEL, railLight[y % 16] * (x === 1 ? 0.7 : 0.95));
  });
  return addGrain(image, tilingNoise(64, 64, [[8, 16, 0.08]], 10));
}

/** Four stacks of tyres, some painted. */
export function tyresTexture({ kerbStripe }: Theme): Image {
  const stacks: Colour[] = [kerbStripe, [52, 52, 56], PAINT_WHITE, [52, 52, 56]];
  return paintedImage(64, 64, (x, y) => {
    const [across, down] = [((x % 16) - 7.5) / 8, ((y % 16) - 7.5) / 8];
    return shaded(stacks[x >> 4], (1.05 - 0.55 * across * across) * (1 - 0.7 * down * down * down * down));
  });
}

/** Posts and cables, with nothing between. */
export const fenceTexture = (): Image =>
  paintedImage(128, 128, (x, y) =>
    x < 3 ? shaded(STEEL, 0.62) : y % 32 === 2 ? shaded(STEEL, 0.8) : [0, 0, 0, 0],
  );

/** The boards along the start straight. */
export function hoardingTexture({ kerbStripe }: Theme): Image {
  const image = filledImage(256, 32, PAINT_WHITE);
  fillRectangle(image, [128, 0], 128, 32, NAVY);
  const style = { size: 17, align: 'centre', weight: 0.22, slant: 0.2, mostWidth: 112 } as const;
  drawText(image, 'PADDOCK', [64, 13], { ...style, colour: kerbStripe });
  drawText(image, 'RACING', [192, 13], style);
  return image;
}

/** The track's name between chequered ends. */
export function bannerTexture(title: string): Image {
  const image = paintedImage(256, 48, (x, y) => {
    if (x >= 24 && x < 232) return NAVY;
    return ((x >> 3) + (y >> 3)) % 2 ? PAINT_WHITE : [24, 24, 28];
  });
  // The font has Latin letters only.
  const isLegible = title.length <= 28 && /^[\p{Script=Latin}\p{M}\d\s\p{P}]+$/u.test(title);
  const text = isLegible ? title.toUpperCase() : 'START - FINISH';
  drawText(image, text, [128, 24], { size: 28, align: 'centre', weight: 0.2, mostWidth: 192 });
  return image;
}

/** Eight rows of sixteen seats, with steps at one side. */
export function crowdTexture(): Image {
  return paintedImage(128, 128, (x, y) => {
    const [seatX, seatY] = [x % 8, y % 16];
    const chance = scramble(1 + (x >> 3) + 16 * (y >> 4));
    if (x < 8) return shaded(CONCRETE, y % 8 < 2 ? 0.6 : 0.85);
    if (chance < 0.85 && seatY >= 1 && seatY < 5 && seatX >= 2 && seatX < 6)
      return shaded([226, 176, 140], 1.05 - 0.6 * ((chance * 37) % 1));
    if (chance < 0.85 && seatY >= 5 && seatY < 13 && seatX >= 1 && seatX < 7)
      return SHIRTS[Math.floor(chance * 997) % SHIRTS.length];
    return seatY > 12 ? shaded(CONCRETE, 0.45) : [58, 70, 104];
  });
}

/** One garage with a window above it. */
export function pitsTexture({ kerbStripe }: Theme): Image {
  const image = filledImage(64, 64, CONCRETE);
  fillRectangle(image, [0, 0], 64, 4, kerbStripe);
  for (const left of [2, 33]) fillRectangle(image, [left, 10], 29, 13, [62, 96, 128]);
  fillRectangle(image, [7, 32], 50, 32, [92, 98, 106]);
  for (let y = 33; y < 64; y += 4) fillRectangle(image, [8, y], 48, 3, [142, 148, 156]);
  return image;
}

/** For parts that take their colour from their vertices. */
export const plainTexture = (): Image => filledImage(16, 16, PAINT_WHITE);
