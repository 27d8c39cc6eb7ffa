// A body's eight levels of detail. Each is whichever candidate looks most like the model.
import type { WheelPlace } from '../../engine/car-wheels.ts';
import { PaddockError } from '../../base/error.ts';
import type { CarMesh } from '../mesh/car-mesh.ts';
import { faceCount, vertexCount } from '../../mesh/mesh.ts';
import { unsimplifiedWithin } from './budget.ts';
import { comparerFor } from './difference.ts';
import { type Reducer, reducersFor } from './reducers.ts';
import { withSeenBacks } from './back-faces.ts';

/**
 * The vertices of levels 1 to 7: a share of the level before, between a floor and a ceiling.
 * The ceilings matter on large engines, as a car's load time grows with level 0 times levels 1 to 4.
 */
const steps = [
  { share: 0.85, least: 300, most: 1600 },
  { share: 0.82, least: 240, most: 900 },
  { share: 0.6, least: 190, most: 500 },
  { share: 0.6, least: 150, most: 300 },
  { share: 0.6, least: 116, most: 200 },
  { share: 0.6, least: 88, most: 120 },
  { share: 0.6, least: 68, most: 72 },
];

/** Even the simplest model loses this share of its vertices at each level, down to a plain box. */
const LEAST_FALL = 0.1;
const BOX_VERTICES = 16;

/** Levels 0 to 2 are seen within 20 m. */
const NEAR_LEVELS = 3;
/** For each level, a difference that cannot be seen at its distance. No more candidates are tried after one. */
const GOOD_ENOUGH = [0.04, 0.13, 0.13, 0.15, 0.2, 0.25, 0.3, 0.35];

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
  /** It has a baked skin, though see-through parts may have kept their own materials. */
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
  const { keepingTextures, bakingSkin } = await reducersFor(body, mostVertices, wheels);
  const keep = keepingTextures(skin === 'keep' || usesPaintSlot === true);
  const levels: Level[] = [];
  let bake: ReturnType<typeof bakingSkin> | undefined;
  let [mayKeep, mayBake] = [skin !== 'bake', skin !== 'keep'];
  // In parts, the cabin shares texels with the outside, which a repaint would show.
  let mayMix = skin === 'auto' && !usesPaintSlot && !isFinished;

  function measured(mesh: CarMesh, isBaked: boolean): Level {
    const comparison = compare(mesh);
    const tidy = isBaked ? mesh : comparison.withoutFloatingPieces();
    return {
      mesh: tidy,
      isBaked,
      difference: (faceCount(tidy) < faceCount(mesh) ? compare(tidy) : comparison).difference,
    };
  }

  async function levelWithin(budget: number): Promise<Level | undefined> {
    const lod = levels.length;
    const candidates: Level[] = [];
    const hasOneUnder = (most: number) => candidates.some(({ difference }) => difference < most);
    async function tryOut(reducer: Reducer, isBaked: boolean) {
      for await (const mesh of reducer(budget)) {
        if (faceCount(mesh) > 0 && vertexCount(mesh) <= budget) candidates.push(measured(mesh, isBaked));
        if (hasOneUnder(GOOD_ENOUGH[lod])) break;
      }
    }
    if (mayKeep) await tryOut(keep, false);
    // Far levels alone do not earn the large skin.
    if (lod === NEAR_LEVELS && !levels.some(({ isBaked }) => isBaked)) bake = undefined;
    if (mayBake && !hasOneUnder(GOOD_ENOUGH[lod])) {
      bake ??= bakingSkin(lod < NEAR_LEVELS && !usesPaintSlot ? 3 : 1);
      await tryOut(bake.whole, true);
      if (mayMix && lod < NEAR_LEVELS) {
        const whole = candidates.at(-1);
        await tryOut(bake.inParts, true);
        // Parts that do not beat the whole skin will not with fewer vertices.
        mayMix = (candidates.at(-1)?.difference ?? Infinity) < (whole?.difference ?? Infinity);
      }
    }
    const best = candidates.sort((a, b) => a.difference - b.difference).at(0);
    // Textures that have lost by far will not win with fewer vertices.
    if (best?.isBaked)
      mayKeep &&= candidates.some(
        ({ isBaked, difference }) => !isBaked && difference < 1.5 * best.difference,
      );
    return best;
  }

  const whole = (everywhere: boolean) =>
    unsimplifiedWithin(body, mostVertices, (mesh) => withSeenBacks(mesh, { everywhere }));
  const mesh = isFinished ? body : skin !== 'bake' && (whole(true) ?? whole(false));
  const nearest = mesh
    ? { mesh, isBaked: false, difference: compare(mesh).difference }
    : await levelWithin(mostVertices);
  if (!nearest)
    throw new PaddockError('Nothing of this model can be seen from outside.', { code: 'car/no-body' });
  levels.push(nearest);
  // A repainted car must not change its colour with distance.
  if (usesPaintSlot) [mayKeep, mayBake] = [!nearest.isBaked, nearest.isBaked];

  let planned = vertexCount(levels[0].mesh);
  for (const { share, least, most } of steps) {
    const previous = levels[levels.length - 1];
    planned = Math.min(most, Math.max(least, share * planned), (1 - LEAST_FALL) * planned);
    const budget = Math.min(Math.floor(planned), vertexCount(previous.mesh) - 1);
    const level = budget < BOX_VERTICES ? previous : await levelWithin(budget);
    levels.push(level ?? previous);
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
