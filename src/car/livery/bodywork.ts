// Tells a skin's paint from its glass, lamps and trim, which a livery leaves alone.
import { commonest, groupBy } from '../../base/collections.ts';
import { clamp, smoothStep } from '../../geometry/scalar.ts';
import { type Bounds, type Vec3, lerp, distance, dot, pointAt, subtract } from '../../geometry/vector.ts';
import type { Image } from '../../media/image.ts';
import type { SkinMap } from './skin-map.ts';
import { memoise } from '../../base/memoise.ts';

const MOST_OLD_COLOURS = 8;

export interface Bodywork {
  /** The body's main colour. */
  colour: Vec3;
  /** For each sample: how much of it is paint, from 0 to 1, and how light it is beside the main colour. */
  shares: Float32Array;
  shades: Float32Array;
}

/** From 0 to 1: out from the centre line, up from the underside, and back from the nose. */
export const placeIn = ({ min, max }: Bounds, [x, y, z]: Vec3): Vec3 => [
  Math.abs((2 * x - min[0] - max[0]) / (max[0] - min[0])),
  (y - min[1]) / (max[1] - min[1]),
  (max[2] - z) / (max[2] - min[2]),
];

const colourOfSample = ({ data }: Image, at: number): Vec3 => [
  data[4 * at],
  data[4 * at + 1],
  data[4 * at + 2],
];
const brightness = ([red, green, blue]: Vec3) => red + green + blue + 30;
const roughly = ([red, green, blue]: Vec3) => ((red >> 5) << 6) | ((green >> 5) << 3) | (blue >> 5);

const isDoor = ([out, up, back]: Vec3) => out > 0.7 && up < 0.52 && Math.abs(back - 0.5) < 0.14;
const isBonnet = ([out, up, back]: Vec3) => out < 0.5 && up > 0.3 && back > 0.08 && back < 0.25;
const mayBeLamp = ([out, up, back]: Vec3) => out > 0.4 && up > 0.25 && Math.abs(back - 0.5) > 0.38;

/** How surely `colour` is `paint` in some shade. */
function likeness(colour: Vec3, paint: Vec3): number {
  const shade = brightness(colour) / brightness(paint);
  const off = (i: number) => Math.abs((colour[i] + 10) / shade - paint[i] - 10);
  const tinge = Math.max(off(0), off(1), off(2)) / brightness(paint);
  // Grey glass and trim differ from grey paint only in their shade.
  const vividness = (Math.max(...paint) - Math.min(...paint)) / brightness(paint);
  const [tinges, shades] = [clamp(0.45 * vividness, 0.05, 0.2), vividness > 0.12 ? 0.75 : 0.55];
  // The darker a colour, the closer its hue must be, or tinted glass would pass for paint in shadow.
  const most = tinges * Math.min(1, 0.25 + shade * shade);
  return smoothStep(most, most / 2, tinge) * smoothStep(shades, shades - 0.2, Math.abs(shade - 1));
}

/** Whether `colour` is a blend of the two, as at a stripe's edge. A thin stripe may be stronger elsewhere than `a`. */
function isBlendOf(colour: Vec3, a: Vec3, b: Vec3): boolean {
  const way = subtract(b, a);
  return distance(colour, lerp(a, b, clamp(dot(subtract(colour, a), way) / dot(way, way), -0.5, 1))) < 40;
}

/** `seen` are the samples that show from the side and from above, each as often as its area says. */
export function bodyworkOf(
  skin: Image,
  { positions }: SkinMap,
  bounds: Bounds,
  seen: readonly number[],
): Bodywork {
  const placeOf = (sample: number) => placeIn(bounds, pointAt(positions, sample));
  const coloursIn = (isWithin: (place: Vec3) => boolean) =>
    seen.filter((sample) => isWithin(placeOf(sample))).map((sample) => colourOfSample(skin, sample));
  const [doors, bonnet] = [coloursIn(isDoor), coloursIn(isBonnet)];
  // The lower part of many a body is all trim.
  const colour = commonest([...coloursIn(([, up]) => up > 0.3), ...doors, ...bonnet], roughly) ?? [
    128, 128, 128,
  ];

  // A light colour that is on both the doors and the bonnet is the model's own livery, and is painted over.
  const [onDoors, onBonnet] = [doors, bonnet].map((colours) =>
    [...groupBy(colours, roughly).values()]
      .filter(({ length }) => length > 0.01 * colours.length)
      .sort((a, b) => b.length - a.length)
      .map((alike) => alike[alike.length >> 1]),
  );
  const isStripe = (each: Vec3) => Math.max(...each) > 170 && likeness(each, colour) < 0.5;
  const hasLivery = onDoors.some(
    (each) => isStripe(each) && onBonnet.some((other) => distance(each, other) < 50),
  );
  const stripes = hasLivery ? [...onDoors, ...onBonnet].filter(isStripe).slice(0, MOST_OLD_COLOURS) : [];
  const pairs = stripes.flatMap((a, at) => [colour, ...stripes.slice(0, at)].map((b) => [a, b]));

  // A skin has far fewer colours than samples.
  const verdictOn = memoise((packed: number) => {
    const own: Vec3 = [packed >> 16, (packed >> 8) & 255, packed & 255];
    return {
      isOldLivery: pairs.some(([a, b]) => isBlendOf(own, a, b)),
      share: likeness(own, colour),
      shade: Math.min(1.1, brightness(own) / brightness(colour)),
    };
  });
  const [shares, shades] = [0, 1].map(() => new Float32Array(positions.length / 3).fill(1));
  for (let sample = 0; sample < shares.length; sample++) {
    const [red, green, blue] = colourOfSample(skin, sample);
    const { isOldLivery, share, shade } = verdictOn((red << 16) | (green << 8) | blue);
    if (pairs.length > 0) {
      const place = placeOf(sample);
      if ((isDoor(place) && place[1] > 0.15) || (isOldLivery && !mayBeLamp(place))) continue;
    }
    shares[sample] = share;
    shades[sample] = shade;
  }
  return { colour, shares, shades };
}
