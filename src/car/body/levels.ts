// A body's eight levels of detail. They keep the model's own textures until a baked skin looks better.
import { once } from '../../base/once.ts';
import { type Surface, faceCount, vertexCount } from '../surface/surface.ts';
import { wholeWithin } from './budget.ts';
import { type Maker, bakingSkin, keepingTextures, meansFor } from './makers.ts';
import { withSeenBacks } from './sides.ts';

/**
 * The vertices of levels 1 to 7: a share of the level before, between a floor and a ceiling.
 * The ceilings matter on large engines, as a car's load time grows with level 0 times levels 1 to 4.
 */
const steps = [
  { share: 0.8, least: 300, most: 1600 },
  { share: 0.72, least: 240, most: 900 },
  { share: 0.68, least: 190, most: 500 },
  { share: 0.65, least: 150, most: 300 },
  { share: 0.62, least: 116, most: 200 },
  { share: 0.62, least: 88, most: 120 },
  { share: 0.62, least: 68, most: 72 },
];

/** Even the simplest model loses this share of its vertices at each level, down to a plain box. */
const LEAST_FALL = 0.1;
const BOX_VERTICES = 16;

/** The levels after `nearest`. None has more vertices than the one before it. */
async function fartherLevels(nearest: Surface, make: Maker): Promise<Surface[]> {
  const levels = [nearest];
  let planned = vertexCount(nearest);
  for (const { share, least, most } of steps) {
    const previous = levels[levels.length - 1];
    planned = Math.min(most, Math.max(least, share * planned), (1 - LEAST_FALL) * planned);
    const budget = Math.min(Math.floor(planned), vertexCount(previous) - 1);
    const level = budget >= BOX_VERTICES ? await make(budget) : previous;
    levels.push(faceCount(level) > 0 && vertexCount(level) <= budget ? level : previous);
  }
  return levels.slice(1);
}

export interface LevelOptions {
  mostVertices: number;
  /** `auto` decides for each level; `uniform` decides at the nearest, for all. */
  skin: 'keep' | 'bake' | 'auto' | 'uniform';
  /** The body is a game mesh that fits, and is the nearest level as it stands. */
  isFinished?: boolean;
}

export interface BodyLevels {
  levels: Surface[];
  /** The first level that wears the baked skin, if any does. */
  firstBaked?: number;
}

/** A baked level has to be clearly better to win, as it gives up the model's textures for all that follow. */
const isClearlyBetter = (error: number, than: number) => error + 0.01 < than;

export async function bodyLevels(
  body: Surface,
  { mostVertices, skin, isFinished }: LevelOptions,
): Promise<BodyLevels> {
  const means = await meansFor(body, mostVertices);
  const { unlikeness } = means;
  const makerFor = once((method: 'keep' | 'bake') =>
    method === 'keep' ? keepingTextures(means) : bakingSkin(means),
  );
  const bakedLevels = new Set<Surface>();
  const baked: Maker = async (budget) => {
    const level = await makerFor('bake')(budget);
    bakedLevels.add(level);
    return level;
  };

  let method = skin;
  const make: Maker = async (budget) => {
    if (method === 'bake') return baked(budget);
    const own = await makerFor('keep')(budget);
    const error = method === 'keep' ? 0 : unlikeness(own);
    const rival = isClearlyBetter(0, error) ? await baked(budget) : undefined;
    if (!rival || !isClearlyBetter(unlikeness(rival), error)) return own;
    method = 'bake';
    return rival;
  };

  const whole = (everywhere: boolean) =>
    skin === 'bake'
      ? undefined
      : wholeWithin(body, mostVertices, (mesh) => withSeenBacks(mesh, { everywhere }));
  const nearest = isFinished ? body : (whole(true) ?? whole(false) ?? (await make(mostVertices)));
  if (method === 'uniform') method = 'keep';
  const levels = [nearest, ...(await fartherLevels(nearest, make))];
  const firstBaked = levels.findIndex((level) => bakedLevels.has(level));
  return { levels, firstBaked: firstBaked < 0 ? undefined : firstBaked };
}
