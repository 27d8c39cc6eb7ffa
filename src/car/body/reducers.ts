// The ways to make a body within a number of vertices: in its own materials, in a baked skin, or both in parts.
import type { WheelPlace } from '../../engine/car-wheels.ts';
import { memoise } from '../../base/memoise.ts';
import { newMaterial } from '../../media/parts.ts';
import { hubsOf } from '../../mesh/fans.ts';
import { merged } from '../../mesh/merge.ts';
import { type Mesh, faceCount, vertexCount } from '../../mesh/mesh.ts';
import { reindexed, withFaces, withoutFaces } from '../../mesh/select.ts';
import { type Simplifier, loadSimplifier } from '../../mesh/simplifier.ts';
import { weldedShape } from '../../mesh/weld.ts';
import {
  type CarMesh,
  hasVertexColours,
  joined,
  meshOfParts,
  originOfFace,
  weldedIgnoringNormals,
} from '../mesh/car-mesh.ts';
import { visibilityOf, withSeenBacks } from './back-faces.ts';
import { type BakedSkin, bakeSkin, textured } from './baked-skin.ts';
import {
  bestWithin,
  creaseFor,
  creases,
  partWithin,
  simplified,
  simplifiedWithin,
  unsimplifiedWithin,
} from './budget.ts';
import { type Chart, chartsOf } from './charts.ts';
import { type Hull, type HullOptions, hullOf, simplifiedHull, wholeHull } from './hull.ts';
import { ownFacesOf } from './own-faces.ts';
import { withCreasedNormals } from '../../mesh/creases.ts';
import type { PageCount } from './skin-layout.ts';
import { painterFrom } from './uv-repair.ts';
import { coveredWheels } from './wheel-wells.ts';
import { worstPieces } from './details.ts';
import { sumBy } from '../../base/collections.ts';

/** As a share of the car's length. */
const INVISIBLE_ERROR = 0.001;
/** The most vertices of a level that is seen from 20 m or more. */
const FAR_VERTICES = 500;
/**
 * The hull for more than so many vertices. Simplifying cannot close a tunnel, so the fewer the vertices, the more is
 * filled in beforehand: from far off, wheel arches are only painted on, and an open car is a solid lump.
 */
const HULLS = [
  { over: FAR_VERTICES, cells: 180, closing: 1, wellFill: 0 },
  { over: 320, cells: 72, closing: 1, wellFill: 0.5 },
  { over: 130, cells: 60, closing: 3, wellFill: 0.6 },
  { over: 0, cells: 40, closing: 3, wellFill: 0.8 },
];
/** With more, no face that shows is lost, and the quicker simplifier will do. */
const MOST_COLLAPSED_VERTICES = 2000;
/** The most that parts in their own materials may take of a baked body's vertices. */
const MOST_OWN_SHARE = 0.3;
/** Parts with a smaller share of the excess error would not pay for the vertices that the hull loses. */
const LEAST_EXCESS = 0.09;

/** A dense model with only those faces gone that make no visible difference, so that later work is quick. */
function decimated(model: CarMesh, faces: number, simplifier: Simplifier): CarMesh {
  if (faceCount(model) < 2 * faces || hasVertexColours(model)) return model;
  const plain = weldedIgnoringNormals(model);
  const { indices, positions, uvs } = plain;
  if (hubsOf(indices, simplifier.generatePositionRemap(positions, 3)).size > 0) return model;
  // prettier-ignore
  const [fewer] = simplifier.simplifyWithAttributes(
    indices, positions, 3, uvs, 2, [0.5, 0.5], null, 3 * faces, INVISIBLE_ERROR,
  );
  return fewer.length > 0 ? reindexed(plain, fewer) : model;
}

/** Each way gives a mesh of about `budget` vertices at most. */
export async function reducersFor(
  model: CarMesh,
  mostVertices: number,
  places: readonly WheelPlace[],
  isRepainted: boolean,
) {
  const wheels = coveredWheels(model, places);
  const simplifier = await loadSimplifier();
  const { visible, showsBacks } = visibilityOf(decimated(model, 8 * mostVertices, simplifier));
  const withBacks = (mesh: CarMesh) => (showsBacks ? withSeenBacks(mesh, 'few') : mesh);

  // Finding the exact size takes several tries, which a rough first cut makes quick.
  const roughHull = (mesh: Mesh, options: Omit<HullOptions, 'wheels'>) =>
    simplifiedHull(
      hullOf(mesh, { ...options, wheels }),
      Math.max(2 * mostVertices, 40 * options.cells),
      simplifier,
    );
  const hulls = memoise((index: number) => roughHull(model, HULLS[index]));
  const hullFor = (budget: number) => hulls(HULLS.findIndex(({ over }) => budget > over));
  /** With as many faces as still fit once it is finished. */
  const hullWithin = <M extends Mesh>(hull: Hull, budget: number, finish: (hull: Mesh) => M) =>
    bestWithin(budget, 1.2 * budget, (faces) => finish(wholeHull(simplifiedHull(hull, faces, simplifier))));

  let collapsed: ReturnType<typeof ownFacesOf> | undefined;
  async function ownFaces(budget: number): Promise<CarMesh> {
    if (budget <= MOST_COLLAPSED_VERTICES)
      return (await (collapsed ??= ownFacesOf(visible, places, isRepainted)))(budget);
    // Softer edges show less than lost faces do.
    return (
      unsimplifiedWithin(visible, budget, withBacks, Object.values(creases)) ??
      simplifiedWithin(await simplified(visible, 3 * budget), budget, withBacks)
    );
  }

  let painted: ReturnType<typeof painterFrom> | undefined;
  /** The hull, with each face in one colour of the model's own textures. */
  const flatHull = (budget: number) =>
    hullWithin(hullFor(budget), budget, (hull) =>
      withCreasedNormals(
        (painted ??= painterFrom(visible))(meshOfParts([{ ...hull, material: newMaterial('') }])),
        creaseFor(budget),
      ),
    );

  /** The ways that share one skin, which is baked for the first mesh that needs it. */
  function bakingSkin(pages: PageCount) {
    let skin: BakedSkin | undefined;
    const charted = (mesh: Mesh, crease: number) => {
      const charts = chartsOf(mesh, crease, wheels);
      return { ...merged<Mesh>(charts), charts };
    };
    const inSkin = ({ charts }: { charts: Chart[] }) =>
      charts.length > 0 ? textured(charts, (skin ??= bakeSkin(model, charts, pages))) : undefined;
    const bakedHull = async (hull: Hull, budget: number, crease: number) =>
      inSkin(await hullWithin(hull, budget, (mesh) => charted(mesh, crease)));
    const creaseWithin = (budget: number) => (budget > FAR_VERTICES ? creases.soft : creases.foldsOnly);

    /** The skin goes on the model's own faces if they fit, and else on its hull. */
    async function whole(budget: number): Promise<CarMesh | undefined> {
      const own = faceCount(visible) < 2 * budget && charted(weldedShape(withBacks(visible)), creases.crisp);
      return own && vertexCount(own) <= budget
        ? inSkin(own)
        : bakedHull(hullFor(budget), budget, creaseWithin(budget));
    }

    /** The glass, or the details that a whole skin has done worst, stay in their own materials on a hull of the rest. */
    async function inParts(budget: number, kept: 'glass' | 'details', excessErrors: Float32Array) {
      const isGlass = kept === 'glass';
      const most = MOST_OWN_SHARE * budget;
      const ofKind = [...excessErrors.keys()].filter(
        (face) => (originOfFace(model, face).material.transparency === 'alpha') === isGlass,
      );
      const faces = isGlass ? ofKind : worstPieces(model, ofKind, excessErrors, most);
      if (sumBy(faces, (face) => excessErrors[face]) < LEAST_EXCESS) return undefined;
      const own = await partWithin(withFaces(model, faces), most);
      // Glass shows the cabin behind it, but the gaps that details leave are better filled.
      const shape = {
        cells: budget > FAR_VERTICES ? 120 : 72,
        closing: isGlass ? 1 : 3,
        wellFill: budget > FAR_VERTICES ? 0 : 0.5,
      };
      const hull = roughHull(withoutFaces(model, new Set(faces)), shape);
      const rest = await bakedHull(hull, budget - vertexCount(own), creaseWithin(budget));
      return rest && joined(rest, own);
    }
    return { whole, inParts };
  }

  return { ownFaces, flatHull, bakingSkin };
}
