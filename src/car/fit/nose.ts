// Which end is the nose. Each sign is from -1 (the low-z end) to 1 (the high-z end).
import { greatestBy } from '../../base/collections.ts';
import { clamp } from '../../geometry/scalar.ts';
import { median, total } from '../../geometry/series.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { coveredPixels, fromSide, lookFrom, tintSeen } from '../surface/sight.ts';
import { type Surface, sizeOf, surfaceBounds, vertexCount } from '../surface/surface.ts';
import type { Tint } from '../surface/tint.ts';
import { vocabulary, wordsAbout } from './names.ts';
import type { Stance } from './stance.ts';
import type { AxleFit } from './wheels.ts';

export interface NoseGuess {
  isAtHighZ: boolean;
  /** The strongest sign in its favour. */
  from: 'names' | 'lights' | 'tyres' | 'shape' | 'convention';
  isSure: boolean;
}

const mean = (values: readonly number[]) => total(values) / (values.length || 1);
const held = (value: number) => clamp(value, -1, 1);

function signOfNames(surface: Surface): number {
  const { min, max } = surfaceBounds(surface);
  const places = surface.origins.map(() => ({ least: Infinity, most: -Infinity }));
  for (let vertex = 0; vertex < vertexCount(surface); vertex++) {
    const place = places[surface.originOf[vertex]];
    place.least = Math.min(place.least, surface.positions[3 * vertex + 2]);
    place.most = Math.max(place.most, surface.positions[3 * vertex + 2]);
  }
  const votes = surface.origins.map((origin, index) => {
    const words = wordsAbout(origin);
    const end = Number(vocabulary.front.test(words)) - Number(vocabulary.rear.test(words));
    const { least, most } = places[index];
    return (end * (least + most - min[2] - max[2])) / (max[2] - min[2]) || 0;
  });
  return held(total(votes));
}

export const isLampRed = ([red, green, blue]: Tint): boolean =>
  red > 0.35 && Math.max(green, blue) < 0.45 * red;

const isLampPale = ([red, green, blue]: Tint) => red > 0.8 && green > 0.7 && red >= blue - 0.1;

/** The colours of the lower body, but for the middle of the picture, where number plates and badges are. */
function tintsWhereLampsGo(body: Surface, from: Vec3): Tint[] {
  const sight = lookFrom(body, from, 48);
  const isOutboard = (pixel: number) => Math.abs(((pixel % sight.width) + 0.5) / sight.width - 0.5) > 0.17;
  return coveredPixels(sight)
    .filter((pixel) => pixel > 0.25 * sight.faces.length && isOutboard(pixel))
    .map((pixel) => tintSeen(sight, pixel));
}

/** Red lamps are at the tail and pale ones at the nose. A colour that the flanks also wear says nothing. */
function signOfLights(body: Surface): number {
  const views = [fromSide.front, fromSide.behind, fromSide.right].map((from) =>
    tintsWhereLampsGo(body, from),
  );
  const sign = (isLamp: (tint: Tint) => boolean) => {
    const [atHigh, atLow, onFlank] = views.map((tints) => mean(tints.map((tint) => Number(isLamp(tint)))));
    return onFlank > 0.08 ? 0 : (atHigh - atLow) / (atHigh + atLow + 0.015);
  };
  return held(0.5 * sign(isLampPale) - sign(isLampRed));
}

/** The roof line, from 0 to 1, in slices from the low-z end. */
function roofLine(body: Surface): number[] {
  const [, bodyHeight] = sizeOf(body);
  const [slices, across] = [40, 15];
  const { nearness } = lookFrom(body, fromSide.above, [slices, across]);
  return Array.from({ length: slices }, (_, slice) => {
    // The middle value of several lines, so that an aerial or a roof sign does not count.
    const height = median([4, 5, 7, 9, 10].map((row) => nearness[row * slices + slice]));
    return Math.max(0, 0.5 + height / bodyHeight) || 0;
  });
}

/** A bonnet is lower than a boot, and a windscreen leans where the back of a cab or a van is a wall. */
function signOfShape(body: Surface): number {
  const line = roofLine(body);
  const reversed = line.toReversed();
  const endHeight = (heights: number[]) => mean(heights.slice(1, 12));
  const wall = (heights: number[]) =>
    Math.max(...heights.map((height, at) => (height > 0.8 ? height - (heights[at - 1] ?? 0) : 0)));
  return held(3 * (endHeight(line) - endHeight(reversed)) + 2.5 * (wall(line) - wall(reversed)));
}

/** Where the tyres differ, those at the rear are the taller and wider. */
function signOfTyres(axles: readonly AxleFit[]): number {
  const [low, high] = [axles[0], axles[axles.length - 1]];
  const lead = (size: 'radius' | 'width') => (low[size] - high[size]) / (low[size] + high[size]);
  return held(10 * lead('radius') + 4 * lead('width')) || 0;
}

/** The model stands with the end where exporters put the nose at high z. */
export function guessNose({ whole, body, axles, wheelsFrom }: Stance): NoseGuess {
  const signs = [
    { from: 'names', weight: 4 * signOfNames(whole) },
    { from: 'lights', weight: 1.5 * signOfLights(body) },
    { from: 'tyres', weight: wheelsFrom === 'model' ? 1.2 * signOfTyres(axles) : 0 },
    { from: 'shape', weight: signOfShape(body) },
    { from: 'convention', weight: 0.1 },
  ] as const;
  const verdict = total(signs.map(({ weight }) => weight));
  const { from } = greatestBy(signs, ({ weight }) => weight * verdict);
  return { isAtHighZ: verdict >= 0, from, isSure: Math.abs(verdict) > 0.5 };
}
