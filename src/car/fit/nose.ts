// Which end is the nose, from all the cues together.
import { maxBy, sumBy } from '../../base/collections.ts';
import { colourSeen, coveredPixels, fromSide, renderIds } from '../raster/id-buffer.ts';
import type { CarMesh } from '../mesh/car-mesh.ts';
import { sizeOf } from '../../mesh/mesh.ts';
import { colourDifference } from '../mesh/colour.ts';
import {
  cueFromGlass,
  cueFromLights,
  cueFromMirrors,
  cueFromNames,
  cueFromShape,
  cueFromTyres,
} from './nose-cues.ts';
import type { Alignment } from './alignment.ts';

export interface NoseGuess {
  isAtHighZ: boolean;
  /** The strongest cue in its favour, or `symmetry` when either end will do. */
  from: 'names' | 'lights' | 'glass' | 'mirrors' | 'tyres' | 'shape' | 'symmetry';
  /** Otherwise it is a toss-up, and the user must say. */
  isSure: boolean;
}

/** How far the cues must lean one way. */
const LEAST_LEAD = 0.5;

/** Neither decides alone: a pickup's shape misleads, and many files ignore the convention. */
const SHAPE_WEIGHT = 0.45;
const CONVENTION_WEIGHT = 0.3;

/** Whether it has the same shape and colours from both ends, and so cannot be the wrong way round. */
function hasLikeEnds(body: CarMesh): boolean {
  const [, , length] = sizeOf(body);
  const [front, back] = [fromSide.front, fromSide.behind].map((from) => renderIds(body, from, 48));
  const pixels = coveredPixels(front);
  const unlike = pixels.filter(
    (pixel) =>
      Math.abs(front.depths[pixel] - back.depths[pixel]) > 0.01 * length ||
      colourDifference(colourSeen(front, pixel), colourSeen(back, pixel)) > 0.1,
  );
  return unlike.length < 0.01 * pixels.length;
}

/** The model stands with the end where exporters put the nose at high z. */
export function guessNose({ whole, body, axles, wheelsFrom, nose, up }: Alignment): NoseGuess {
  // glTF lays down +z as the front, and Blender writes OBJ the same way. No other way of lying has one rule.
  const isConventional = nose === '+z' && up === '+y';
  const cues = [
    { from: 'names', weight: 4 * cueFromNames(whole) },
    { from: 'lights', weight: 1.5 * cueFromLights(body) },
    { from: 'glass', weight: cueFromGlass(body) },
    { from: 'mirrors', weight: cueFromMirrors(body) },
    { from: 'tyres', weight: wheelsFrom === 'model' ? 1.2 * cueFromTyres(axles) : 0 },
    { from: 'shape', weight: SHAPE_WEIGHT * cueFromShape(body) },
  ] as const;
  const verdict = sumBy(cues, ({ weight }) => weight) + (isConventional ? CONVENTION_WEIGHT : 0);
  const isSure = Math.abs(verdict) > LEAST_LEAD;
  if (!isSure && hasLikeEnds(body)) return { isAtHighZ: true, from: 'symmetry', isSure: true };
  return { isAtHighZ: verdict >= 0, from: maxBy(cues, ({ weight }) => weight * verdict).from, isSure };
}
