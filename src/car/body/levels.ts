// A body's eight levels of detail. The near ones keep the model's own textures; far ones may wear a baked skin.
import type { CarMesh } from '../mesh/car-mesh.ts';
import { faceCount, vertexCount } from '../../mesh/mesh.ts';
import { unsimplifiedWithin } from './budget.ts';
import { type Maker, bakingSkin, keepingTextures, meansFor } from './reducers.ts';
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

/**
 * How unlike the model a baked level may be, to take the place of one in the model's textures that has this `error`.
 * Levels 0 to 2 are seen within 20 m, and give up their textures only if simplifying has wrecked them.
 * Farther off, the blur of a baked skin offends less than a misplaced window does.
 */
const errorToBeat = (error: number, lod: number) => (lod <= 2 ? error - 0.25 : 2 * error - 0.04);

export interface LevelOptions {
  mostVertices: number;
  skin: 'keep' | 'bake' | 'auto';
  /** The body is a game mesh that fits, and is the nearest level as it stands. */
  isFinished?: boolean;
}

export interface Level {
  mesh: CarMesh;
  /** Wears the baked skin, and not the model's own textures. */
  isBaked: boolean;
}

/** None has more vertices than the one before it, and those after a baked one are baked. */
export async function bodyLevels(
  body: CarMesh,
  { mostVertices, skin, isFinished }: LevelOptions,
): Promise<Level[]> {
  const means = await meansFor(body, mostVertices);
  const keep = keepingTextures(means);
  let bake: Maker | undefined;
  const baked = async (budget: number) => ({
    mesh: await (bake ??= bakingSkin(means, budget))(budget),
    isBaked: true,
  });

  async function levelWithin(budget: number, lod: number, mustBake: boolean): Promise<Level> {
    if (mustBake) return baked(budget);
    const own = { mesh: await keep(budget), isBaked: false };
    const bar = skin === 'auto' ? errorToBeat(means.unlikeness(own.mesh), lod) : 0;
    const rival = bar > 0 && (await baked(budget));
    return rival && means.unlikeness(rival.mesh) < bar ? rival : own;
  }

  const whole = (everywhere: boolean) =>
    unsimplifiedWithin(body, mostVertices, (mesh) => withSeenBacks(mesh, { everywhere }));
  const mesh = isFinished ? body : skin !== 'bake' && (whole(true) ?? whole(false));
  const levels = [mesh ? { mesh, isBaked: false } : await levelWithin(mostVertices, 0, skin === 'bake')];

  let planned = vertexCount(levels[0].mesh);
  for (const { share, least, most } of steps) {
    const previous = levels[levels.length - 1];
    planned = Math.min(most, Math.max(least, share * planned), (1 - LEAST_FALL) * planned);
    const budget = Math.min(Math.floor(planned), vertexCount(previous.mesh) - 1);
    const level =
      budget < BOX_VERTICES ? previous : await levelWithin(budget, levels.length, previous.isBaked);
    levels.push(faceCount(level.mesh) > 0 && vertexCount(level.mesh) <= budget ? level : previous);
  }
  return levels;
}

export interface LevelSummary {
  vertices: number;
  triangles: number;
  isBaked: boolean;
}

export const summaryOf = ({ mesh, isBaked }: Level): LevelSummary => ({
  vertices: vertexCount(mesh),
  triangles: faceCount(mesh),
  isBaked,
});
