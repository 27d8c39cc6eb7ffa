// A body's eight levels of detail. Each keeps the model's own textures for as long as that looks better than a baked skin.
import { loadSimplifier } from '../../scene/simplify.ts';
import { type Surface, faceCount, vertexCount } from '../surface/surface.ts';
import { bakeSkin, wearing } from './baked-skin.ts';
import { bestWithin, simplified, simplifiedWithin, wholeWithin } from './budget.ts';
import { unlikenessTo } from './likeness.ts';
import { creaseFor, shaded } from './normals.ts';
import { reducedShell, shellOf } from './shell.ts';
import { withSeenBacks, withoutHiddenPieces } from './sides.ts';

/**
 * The vertices of levels 1 to 7: a share of the level before, between a floor and a ceiling.
 * The ceilings matter on large engines, as a car's load time grows with level 0 times levels 1 to 4.
 */
const steps = [
  { share: 0.8, least: 96, most: 3000 },
  { share: 0.72, least: 84, most: 1500 },
  { share: 0.68, least: 72, most: 800 },
  { share: 0.65, least: 64, most: 400 },
  { share: 0.62, least: 56, most: 200 },
  { share: 0.62, least: 48, most: 110 },
  { share: 0.62, least: 40, most: 60 },
];

/** Makes the body in at most so many vertices. Each call asks for no more than the one before. */
type Maker = (mostVertices: number) => Promise<Surface>;

/** The levels after `nearest`. None has more vertices than the one before it. */
export async function fartherLevels(nearest: Surface, make: Maker): Promise<Surface[]> {
  const levels = [nearest];
  let budget = vertexCount(nearest);
  for (const { share, least, most } of steps) {
    const previous = levels[levels.length - 1];
    budget = Math.max(least, Math.min(most, Math.floor(share * budget)));
    const level = budget < vertexCount(previous) ? await make(budget) : previous;
    levels.push(faceCount(level) > 0 && vertexCount(level) < vertexCount(previous) ? level : previous);
  }
  return levels.slice(1);
}

export function keepingTextures(body: Surface): Maker {
  let source = body;
  return async (mostVertices) => {
    // Finding the exact size takes several tries, which a rough first cut makes quick.
    source = await simplified(source, 2 * mostVertices);
    return simplifiedWithin(source, mostVertices, withSeenBacks);
  };
}

function bakingSkin(body: Surface): Maker {
  let prepared: Promise<Maker> | undefined;
  const prepare = async (firstBudget: number): Promise<Maker> => {
    const simplifier = await loadSimplifier();
    const skin = bakeSkin(body);
    let shell = shellOf(body, firstBudget > 500 ? 128 : 80, simplifier);
    return async (mostVertices) => {
      const dressed = (mesh: Surface) => wearing(withSeenBacks(mesh), skin);
      const whole = wholeWithin({ ...body, normals: body.normals.map(() => 0) }, mostVertices, dressed);
      if (whole) return whole;
      shell = reducedShell(shell, 4 * mostVertices, simplifier);
      return bestWithin(mostVertices, 0.9 * mostVertices, (faces) =>
        shaded(wearing(reducedShell(shell, faces, simplifier), skin), Math.min(0.5, creaseFor(mostVertices))),
      );
    };
  };
  return async (mostVertices) => (await (prepared ??= prepare(mostVertices)))(mostVertices);
}

export interface LevelOptions {
  mostVertices: number;
  /** `auto` decides for each level; `uniform` decides at the nearest, for all. */
  skin: 'keep' | 'bake' | 'auto' | 'uniform';
}

export interface BodyLevels {
  levels: Surface[];
  /** The first level that wears the baked skin, if any does. */
  firstBaked?: number;
}

/** The model's own textures are sharper close up, so a baked skin has to be clearly better to win. */
const isClearlyBetter = (error: number, than: number) => 1.25 * error + 0.01 < than;

export async function bodyLevels(body: Surface, { mostVertices, skin }: LevelOptions): Promise<BodyLevels> {
  const backs = [(mesh: Surface) => withSeenBacks(mesh, { everywhere: true }), withSeenBacks];
  const whole =
    skin === 'bake'
      ? undefined
      : (wholeWithin(body, mostVertices, backs[0]) ?? wholeWithin(body, mostVertices, backs[1]));
  const visible = withoutHiddenPieces(body);
  const [kept, baked] = [keepingTextures(visible), bakingSkin(visible)];
  const unlikeness = unlikenessTo(visible);

  let method = whole && skin === 'uniform' ? 'keep' : skin;
  const bakedLevels = new Set<Surface>();
  const make: Maker = async (budget) => {
    if (method === 'keep') return kept(budget);
    const own = method === 'bake' ? undefined : await kept(budget);
    const error = own ? unlikeness(own) : Infinity;
    const standIn = isClearlyBetter(0, error) ? await baked(budget) : undefined;
    if (own && !(standIn && isClearlyBetter(unlikeness(standIn), error))) {
      if (method === 'uniform') method = 'keep';
      return own;
    }
    method = 'bake';
    bakedLevels.add(standIn!);
    return standIn!;
  };
  const nearest = whole ?? (await make(mostVertices));
  const levels = [nearest, ...(await fartherLevels(nearest, make))];
  const firstBaked = levels.findIndex((level) => bakedLevels.has(level));
  return { levels, firstBaked: firstBaked < 0 ? undefined : firstBaked };
}
