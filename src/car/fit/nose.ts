// Which end is the nose, from all the signs together.
import { greatestBy, sumOver } from '../../base/collections.ts';
import { coveredPixels, fromSide, lookFrom, tintSeen } from '../surface/sight.ts';
import { type Surface, sizeOf } from '../surface/surface.ts';
import { tintDifference } from '../surface/tint.ts';
import {
  signOfGlass,
  signOfLights,
  signOfMirrors,
  signOfNames,
  signOfShape,
  signOfTyres,
} from './nose-signs.ts';
import type { Stance } from './stance.ts';

export interface NoseGuess {
  isAtHighZ: boolean;
  /** The strongest sign in its favour, or `symmetry` when either end will do. */
  from: 'names' | 'lights' | 'glass' | 'mirrors' | 'tyres' | 'shape' | 'convention' | 'symmetry';
  /** Otherwise it is a toss-up, and the user must say. */
  isSure: boolean;
}

/** How far the signs must lean one way. */
const LEAST_LEAD = 0.25;

/** Enough to decide when the model itself says nothing, but not against it. */
const CONVENTION_WEIGHT = 0.33;

/** Whether it has the same shape and colours from both ends, and so cannot be the wrong way round. */
function hasLikeEnds(body: Surface): boolean {
  const [, , length] = sizeOf(body);
  const [front, back] = [fromSide.front, fromSide.behind].map((from) => lookFrom(body, from, 48));
  const pixels = coveredPixels(front);
  const unlike = pixels.filter(
    (pixel) =>
      Math.abs(front.nearness[pixel] - back.nearness[pixel]) > 0.01 * length ||
      tintDifference(tintSeen(front, pixel), tintSeen(back, pixel)) > 0.1,
  );
  return unlike.length < 0.01 * pixels.length;
}

/** The model stands with the end where exporters put the nose at high z. */
export function guessNose({ whole, body, axles, wheelsFrom, nose, up }: Stance): NoseGuess {
  // glTF lays down +z as the front, and Blender writes OBJ the same way. No other way of lying has one rule.
  const isConventional = nose === '+z' && up === '+y';
  const signs = [
    { from: 'names', weight: 4 * signOfNames(whole) },
    { from: 'lights', weight: 1.5 * signOfLights(body) },
    { from: 'glass', weight: signOfGlass(body) },
    { from: 'mirrors', weight: signOfMirrors(body) },
    { from: 'tyres', weight: wheelsFrom === 'model' ? 1.2 * signOfTyres(axles) : 0 },
    { from: 'shape', weight: signOfShape(body) },
    { from: 'convention', weight: isConventional ? CONVENTION_WEIGHT : 0 },
  ] as const;
  const verdict = sumOver(signs, ({ weight }) => weight);
  const isSure = Math.abs(verdict) > LEAST_LEAD;
  if (!isSure && hasLikeEnds(body)) return { isAtHighZ: true, from: 'symmetry', isSure: true };
  return { isAtHighZ: verdict >= 0, from: greatestBy(signs, ({ weight }) => weight * verdict).from, isSure };
}
