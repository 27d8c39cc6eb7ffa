// Barriers and buildings.
import { hashToUnit } from '../../base/random.ts';
import { fillRectangle, filledImage } from '../../media/draw.ts';
import { type Colour, type Image, blankImage } from '../../media/image.ts';
import { drawText } from '../../media/lettering.ts';
import { PAINT_WHITE } from './ground-textures.ts';
import { addGrain, bandedAcross, bandedDown, shaded, shadow } from './shading.ts';
import type { Theme } from './themes.ts';

const STEEL: Colour = [196, 201, 206];
const CONCRETE: Colour = [214, 212, 204];
const NAVY: Colour = [22, 40, 92];
const SKIN: Colour = [226, 176, 140];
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
  const image = bandedDown(64, 64, (y) => (y < 46 ? shaded(STEEL, 0.95 * railLight[y % 16]) : [44, 48, 42]));
  fillRectangle(image, [1, 0], 1, 46, shadow(0.74));
  fillRectangle(image, [0, 46], 4, 18, shaded(STEEL, 0.6));
  return addGrain(image, 10, [8, 16, 0.08]);
}

/** Four stacks of tyres, some painted. */
export function tyresTexture({ kerbStripe }: Theme): Image {
  const stacks: Colour[] = [kerbStripe, [52, 52, 56], PAINT_WHITE, [52, 52, 56]];
  const fromMiddle = (pixel: number) => Math.abs((pixel % 16) - 7.5) / 8;
  const image = bandedAcross(64, 64, (x) =>
    shaded(stacks[x >> 4], 1.05 - 0.55 * fromMiddle(x) * fromMiddle(x)),
  );
  const tyreLight = [0.46, 0.7, 0.84, 0.93, 0.97, 1, 1, 1, 1, 1, 1, 0.97, 0.93, 0.84, 0.7, 0.46];
  for (let y = 0; y < 64; y++) fillRectangle(image, [0, y], 64, 1, shadow(tyreLight[y % 16]));
  return image;
}

/** Posts and cables, with nothing between. */
export function fenceTexture(): Image {
  const image = blankImage(128, 128);
  for (let y = 2; y < 128; y += 32) fillRectangle(image, [0, y], 128, 1, shaded(STEEL, 0.8));
  fillRectangle(image, [0, 0], 3, 128, shaded(STEEL, 0.62));
  return image;
}

/** Heavy posts, cables and a coarse mesh. */
export function catchFenceTexture(): Image {
  const image = blankImage(256, 128);
  for (let x = 16; x < 256; x += 16) fillRectangle(image, [x, 0], 1, 128, shaded(STEEL, 0.7));
  for (let y = 1; y < 128; y += 21) fillRectangle(image, [0, y], 256, 2, shaded(STEEL, 0.75));
  fillRectangle(image, [0, 0], 8, 128, shaded(STEEL, 0.5));
  return image;
}

/** Two blocks, white on an oval, with tyre marks low down. */
export function concreteTexture({ road, kerbStripe }: Theme): Image {
  const colour = road === 'oval' ? PAINT_WHITE : CONCRETE;
  const image = bandedDown(128, 32, (y) =>
    shaded(colour, y < 2 ? 1.06 : y < 19 ? 0.98 : y < 26 ? 0.86 : 0.66),
  );
  if (road === 'oval') fillRectangle(image, [0, 2], 128, 4, kerbStripe);
  for (const x of [0, 64]) fillRectangle(image, [x, 0], 1, 32, shadow(0.55));
  return addGrain(image, 17, [64, 32, 0.07], [3, 10, 0.1]);
}

/** Two rails and a post. */
export function timberTexture(): Image {
  const wood: Colour = [142, 112, 80];
  const image = blankImage(64, 64);
  for (const y of [8, 29]) fillRectangle(image, [0, y], 64, 8, wood);
  fillRectangle(image, [0, 1], 4, 63, shaded(wood, 0.72));
  return addGrain(image, 18, [4, 32, 0.3]);
}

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
  const image = filledImage(256, 48, NAVY);
  for (const x of [0, 8, 16, 232, 240, 248]) {
    for (let y = 0; y < 48; y += 8)
      fillRectangle(image, [x, y], 8, 8, (x + y) % 16 ? PAINT_WHITE : [24, 24, 28]);
  }
  // The font has Latin letters only.
  const isLegible = title.length <= 28 && /^[\p{Script=Latin}\p{M}\d\s\p{P}]+$/u.test(title);
  const text = isLegible ? title.toUpperCase() : 'START - FINISH';
  drawText(image, text, [128, 24], { size: 28, align: 'centre', weight: 0.2, mostWidth: 192 });
  return image;
}

/** Eight rows of sixteen seats, with steps at one side. */
export function crowdTexture(): Image {
  const image = bandedDown(128, 128, (y) => (y % 16 > 12 ? shaded(CONCRETE, 0.45) : [58, 70, 104]));
  for (let y = 0; y < 128; y++) fillRectangle(image, [0, y], 8, 1, shaded(CONCRETE, y % 8 < 2 ? 0.6 : 0.85));
  for (let seat = 0; seat < 8 * 16; seat++) {
    const [x, y, chance] = [8 * (seat % 16), 16 * (seat >> 4), hashToUnit(1 + seat)];
    if (x === 0 || chance >= 0.85) continue;
    fillRectangle(image, [x + 2, y + 1], 4, 4, shaded(SKIN, 1.05 - 0.6 * ((chance * 37) % 1)));
    fillRectangle(image, [x + 1, y + 5], 6, 8, SHIRTS[Math.floor(chance * 997) % SHIRTS.length]);
  }
  return image;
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
