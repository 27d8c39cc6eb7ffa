// A body's eight levels of detail. Each is whichever candidate looks most like the model.
import type { WheelPlace } from '../../engine/car-wheels.ts';
import { PaddockError } from '../../base/error.ts';
import type { CarMesh } from '../mesh/car-mesh.ts';
import { faceCount, vertexCount } from '../../mesh/mesh.ts';
import { unsimplifiedWithin } from './budget.ts';
import { type Comparison, comparerFor } from './difference.ts';
import { reducersFor } from './reducers.ts';
import { BACKINGS, withSeenBacks } from './back-faces.ts';

/**
 * A level has a `share` of the vertices of the one before, or at `least` so many. No more candidates are tried once one
 * is `good`, as that difference cannot be seen at its distance. A `poor` one gets the `most` vertices that it may have,
 * which is limited because a car's load time grows with level 0 times levels 1 to 4.
 */
// prettier-ignore
export const LEVELS = [
  { share: 1,    least: 0,   most: Infinity, good: 0.08, poor: 0.2 },
  { share: 0.85, least: 300, most: 1600,     good: 0.13, poor: 0.2 },
  { share: 0.82, least: 240, most: 900,      good: 0.13, poor: 0.2 },
  { share: 0.6,  least: 190, most: 500,      good: 0.15, poor: 0.25 },
  { share: 0.6,  least: 150, most: 300,      good: 0.2,  poor: 0.3 },
  { share: 0.6,  least: 116, most: 200,      good: 0.2,  poor: 0.4 },
  { share: 0.6,  least: 88,  most: 120,      good: 0.2,  poor: 0.5 },
  { share: 0.6,  least: 68,  most: 72,       good: 0.2,  poor: 0.6 },
];

/** Those of a plain box. */
const FEWEST_VERTICES = 16;
/** Up to here, flat colours on the hull may look better than what is left of the model's own faces. */
const MOST_FLAT_VERTICES = 160;
/** Levels 0 to 2 are seen within 20 m, and only they are drawn with see-through glass. */
const NEAR_LEVELS = 3;
/** With fewer, a body has none to spare for details. */
const LEAST_VERTICES_IN_PARTS = 280;
/** A way whose difference is so many times the best has lost by too much to be worth more work. */
const HOPELESS = 1.5;

export interface LevelOptions {
  mostVertices: number;
  /** In body coordinates. */
  wheels: readonly WheelPlace[];
  skin: 'keep' | 'bake' | 'auto';
  /** The body is a game mesh that fits, and is the nearest level as it stands. */
  isFinished?: boolean;
  /** The paint slot holds a single texture. */
  usesPaintSlot?: boolean;
}

export interface Level {
  mesh: CarMesh;
  /** It has a baked skin, though some parts may have kept their own materials. */
  isBaked: boolean;
  /** From the model, as seen from all round: 0 for none, up to 1. */
  difference: number;
}

/** None has more vertices or looks better than the one before it. */
export async function bodyLevels(
  body: CarMesh,
  { mostVertices, wheels, skin, isFinished, usesPaintSlot }: LevelOptions,
): Promise<Level[]> {
  const compare = comparerFor(body, wheels);
  const isRepainted = Boolean(usesPaintSlot || isFinished || skin === 'keep');
  const { ownFaces, flatHull, bakingSkin } = await reducersFor(body, mostVertices, wheels, isRepainted);
  const levels: Level[] = [];
  let bake: ReturnType<typeof bakingSkin> | undefined;
  let [mayKeep, mayBake] = [skin !== 'bake', skin !== 'keep'];
  // In parts, the cabin shares texels with the outside, which a repaint would show.
  const mayMix = skin === 'auto' && !usesPaintSlot && !isFinished;

  async function levelWithin(budget: number): Promise<Level | undefined> {
    const lod = levels.length;
    let best: Level | undefined;
    const leastDifference = () => best?.difference ?? Infinity;
    const isWanting = () => leastDifference() >= LEVELS[lod].good;
    function tryOut(candidate: CarMesh | undefined, isBaked: boolean): Comparison | undefined {
      if (!candidate || faceCount(candidate) === 0 || vertexCount(candidate) > budget) return undefined;
      const untidy = compare(candidate);
      const mesh = untidy.withoutFloatingPieces();
      const comparison = mesh === candidate ? untidy : compare(mesh);
      if (comparison.difference < leastDifference())
        best = { mesh, isBaked, difference: comparison.difference };
      return comparison;
    }
    const isClose = (comparison?: Comparison): comparison is Comparison =>
      comparison !== undefined && comparison.difference <= HOPELESS * leastDifference();

    const kept = mayKeep ? tryOut(await ownFaces(budget), false) : undefined;
    if (mayKeep && !mayBake && budget <= MOST_FLAT_VERTICES && isWanting())
      tryOut(await flatHull(budget), false);
    if (!mayBake || !isWanting()) return best;

    bake ??= bakingSkin(lod < NEAR_LEVELS && !usesPaintSlot ? 3 : 1);
    const baked = tryOut(await bake.whole(budget), true);
    if (mayMix && budget >= LEAST_VERTICES_IN_PARTS && isWanting() && isClose(baked)) {
      const excessErrors = baked.excessErrors();
      if (lod < NEAR_LEVELS) tryOut(await bake.inParts(budget, 'glass', excessErrors), true);
      if (isWanting()) tryOut(await bake.inParts(budget, 'details', excessErrors), true);
    }
    if (best?.isBaked) mayKeep &&= isClose(kept);
    return best;
  }

  let mesh = isFinished ? body : undefined;
  for (const backing of skin === 'bake' ? [] : BACKINGS)
    mesh ??= unsimplifiedWithin(body, mostVertices, (whole) => withSeenBacks(whole, backing), []);
  const nearest = mesh
    ? { mesh, isBaked: false, difference: compare(mesh).difference }
    : await levelWithin(mostVertices);
  if (!nearest)
    throw new PaddockError('Nothing of this model can be seen from outside.', { code: 'car/no-body' });
  levels.push(nearest);
  // A repainted car must not change its colour with distance.
  if (usesPaintSlot) [mayKeep, mayBake] = [!nearest.isBaked, nearest.isBaked];

  let planned = vertexCount(nearest.mesh);
  for (const { share, least, most, poor } of LEVELS.slice(1)) {
    const lod = levels.length;
    const previous = levels[lod - 1];
    const count = vertexCount(previous.mesh);
    // Even the simplest model is smaller at its last level.
    const ceiling = Math.min(most, lod === LEVELS.length - 1 ? vertexCount(nearest.mesh) - 1 : Infinity);
    // Far levels alone do not earn the large skin.
    if (lod === NEAR_LEVELS && !levels.some(({ isBaked }) => isBaked)) bake = undefined;
    planned = Math.min(ceiling, Math.max(least, Math.floor(share * planned)));
    let level = previous;
    if (count > Math.min(least, ceiling) && ceiling >= FEWEST_VERTICES) {
      level = (await levelWithin(Math.min(planned, count - 1))) ?? previous;
      if (level.difference > poor && ceiling > 1.1 * planned) {
        const larger = count <= ceiling ? previous : await levelWithin(ceiling);
        if (larger && larger.difference < level.difference) level = larger;
      }
    }
    levels.push(level);
  }
  for (let lod = levels.length - 2; lod >= (isFinished ? 1 : 0); lod--) {
    if (levels[lod + 1].difference < levels[lod].difference) levels[lod] = levels[lod + 1];
  }
  return levels;
}

export interface LevelSummary extends Omit<Level, 'mesh'> {
  vertices: number;
  triangles: number;
}

export const summaryOf = ({ mesh, isBaked, difference }: Level): LevelSummary => ({
  vertices: vertexCount(mesh),
  triangles: faceCount(mesh),
  isBaked,
  difference: Number(Math.min(1, difference).toFixed(3)),
});
