// The ways to make a body within a number of vertices: in its own materials, in a baked skin, or both in parts.
import type { WheelPlace } from '../../engine/car-wheels.ts';
import { memoised } from '../../base/memoised.ts';
import { newMaterial } from '../../media/parts.ts';
import { merged } from '../../mesh/merge.ts';
import { type Mesh, faceCount, vertexCount } from '../../mesh/mesh.ts';
import { reindexed } from '../../mesh/select.ts';
import { type Simplifier, loadSimplifier } from '../../mesh/simplifier.ts';
import { weldedShape } from '../../mesh/weld.ts';
import {
  type CarMesh,
  type Origin,
  hasVertexColours,
  joined,
  meshOfParts,
  selectedByOrigin,
  weldedIgnoringNormals,
} from '../mesh/car-mesh.ts';
import { visibilityOf, withAllBacks, withSeenBacks } from './back-faces.ts';
import { type BakedSkin, bakeSkin, textured } from './baked-skin.ts';
import {
  bestWithin,
  creaseFor,
  creases,
  simplified,
  simplifiedWithin,
  unsimplifiedWithin,
} from './budget.ts';
import { type Chart, chartsOf } from './charts.ts';
import { type Hull, type HullOptions, hullOf, simplifiedHull, wholeHull } from './hull.ts';
import { splitLamps } from './lamps.ts';
import { withCreasedNormals } from '../../mesh/creases.ts';
import type { PageCount } from './skin-layout.ts';
import { uvRepairFrom } from './uv-repair.ts';
import { coveredWheels } from './wheel-wells.ts';

/** As a share of the car's length. */
const INVISIBLE_ERROR = 0.001;
/** From far off, wheel arches are only painted on, and an open car may be better as a solid lump. */
const NEAR_HULLS = [{ cells: 180, closing: 1, wellFill: 0 }];
const FAR_HULLS = [
  { cells: 72, closing: 1, wellFill: 0.5 },
  { cells: 40, closing: 3, wellFill: 0.8 },
];
/** For a body without its glass. It is coarser, as it is often made only to lose. */
const OPEN_HULL = { ...NEAR_HULLS[0], cells: 120 };
const MOST_FAR_VERTICES = 500;
/** Up to here, flat colours on the hull may look better than what is left of the model's own faces. */
const MOST_FLAT_VERTICES = 160;
/** With more, faces keep their place in the textures, and mending them would only spot fine decals. */
const MOST_MENDED_VERTICES = 2000;
/** The most that parts in their own materials may take of a baked body's vertices. */
const MOST_OWN_SHARE = 0.3;

/** Gives candidates of at most so many vertices. */
export type Reducer = (mostVertices: number) => AsyncGenerator<CarMesh>;

/** A dense model with only those faces gone that make no visible difference, so that later work is quick. */
function decimated(model: CarMesh, faces: number, simplifier: Simplifier): CarMesh {
  if (faceCount(model) < 2 * faces || hasVertexColours(model)) return model;
  const plain = weldedIgnoringNormals(model);
  const { indices, positions, uvs } = plain;
  // prettier-ignore
  const [fewer] = simplifier.simplifyWithAttributes(
    indices, positions, 3, uvs, 2, [0.5, 0.5], null, 3 * faces, INVISIBLE_ERROR,
  );
  return fewer.length > 0 ? reindexed(plain, fewer) : model;
}

/** Glass, lamp lenses and cut-out lettering, which a baked skin makes opaque. */
const isSeeThrough = ({ material }: Origin) => material.transparency !== 'opaque';

export async function reducersFor(model: CarMesh, mostVertices: number, places: readonly WheelPlace[]) {
  const wheels = coveredWheels(model, places);
  const simplifier = await loadSimplifier();
  const { visible, showsBacks } = visibilityOf(decimated(model, 8 * mostVertices, simplifier));
  const withBacks = showsBacks ? withSeenBacks : (mesh: CarMesh) => mesh;

  // Finding the exact size takes several tries, which a rough first cut makes quick.
  const roughHull = (mesh: Mesh, options: Omit<HullOptions, 'wheels'>) =>
    simplifiedHull(
      hullOf(mesh, { ...options, wheels }),
      Math.max(2 * mostVertices, 40 * options.cells),
      simplifier,
    );
  const hullFor = memoised((options: Omit<HullOptions, 'wheels'>) => roughHull(model, options));
  const hullWithin = <M extends Mesh>(hull: Hull, budget: number, finish: (hull: Mesh) => M) =>
    bestWithin(budget, 1.2 * budget, (faces) => finish(wholeHull(simplifiedHull(hull, faces, simplifier))));
  /** Each hull that suits the budget, with as many faces as still fit once it is finished. */
  async function* hullsWithin<M extends Mesh>(budget: number, finish: (hull: Mesh) => M) {
    for (const options of budget > MOST_FAR_VERTICES ? NEAR_HULLS : FAR_HULLS)
      yield await hullWithin(hullFor(options), budget, finish);
  }

  function keepingTextures(triesHull: boolean): Reducer {
    const { mended, painted } = uvRepairFrom(visible);
    return async function* (budget) {
      // Softer edges show less than lost faces do.
      const whole = unsimplifiedWithin(visible, budget, withBacks, Object.values(creases));
      if (whole) {
        yield whole;
        return;
      }
      const [lamps, rest] = splitLamps(
        weldedIgnoringNormals(visible),
        budget > MOST_FAR_VERTICES ? 0.2 * budget : 0,
      );
      const finish = (mesh: CarMesh) => {
        const sided = withBacks(joined(mesh, lamps));
        return budget > MOST_MENDED_VERTICES ? sided : mended(sided);
      };
      yield await simplifiedWithin(await simplified(rest, 3 * budget), budget, finish);
      if (!triesHull || budget > MOST_FLAT_VERTICES) return;
      const flat = (hull: Mesh) =>
        withCreasedNormals(painted(meshOfParts([{ ...hull, material: newMaterial('') }])), creaseFor(budget));
      yield* hullsWithin(budget, flat);
    };
  }

  /** The skin goes on the model's own faces if they fit, and else on its hull. */
  function bakingSkin(pages: PageCount): Record<'whole' | 'inParts', Reducer> {
    let skin: BakedSkin | undefined;
    const charted = (mesh: Mesh, crease: number) => {
      const charts = chartsOf(mesh, crease, wheels);
      return { ...merged<Mesh>(charts), charts };
    };
    async function* shapesWithin(budget: number): AsyncGenerator<{ charts: Chart[] }> {
      if (faceCount(visible) < 2 * budget) {
        const own = charted(weldedShape(withBacks(visible)), creases.crisp);
        if (vertexCount(own) <= budget) {
          yield own;
          return;
        }
      }
      const crease = budget > MOST_FAR_VERTICES ? creases.soft : creases.foldsOnly;
      yield* hullsWithin(budget, (hull) => charted(hull, crease));
    }
    const inSkin = (charts: Chart[]) => textured(charts, (skin ??= bakeSkin(model, charts, pages)));
    let openHull: Hull | undefined;
    return {
      async *whole(budget) {
        for await (const { charts } of shapesWithin(budget)) if (charts.length > 0) yield inSkin(charts);
      },
      /** See-through parts stay as they are, on a hull of the rest that shares the whole body's skin. */
      async *inParts(budget) {
        const glass = selectedByOrigin(visible, isSeeThrough);
        if (faceCount(glass) === 0 || faceCount(glass) === faceCount(visible)) return;
        const own = unsimplifiedWithin(glass, MOST_OWN_SHARE * budget, withAllBacks, [creases.soft]);
        if (!own) return;
        openHull ??= roughHull(
          selectedByOrigin(model, (origin) => !isSeeThrough(origin)),
          OPEN_HULL,
        );
        const { charts } = await hullWithin(openHull, budget - vertexCount(own), (hull) =>
          charted(hull, creases.soft),
        );
        if (charts.length > 0) yield joined(inSkin(charts), own);
      },
    };
  }

  return { keepingTextures, bakingSkin };
}
