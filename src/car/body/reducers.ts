// The two ways to make a body within a number of vertices: in its own materials, or in a baked skin.
import { type Simplifier, loadSimplifier } from '../../mesh/simplifier.ts';
import { type CarMesh, hasVertexColours } from '../mesh/car-mesh.ts';
import { faceCount, vertexCount } from '../../mesh/mesh.ts';
import { reindexed } from '../../mesh/select.ts';
import { weldedIgnoringNormals } from '../mesh/welding.ts';
import { bakeSkin, wearing } from './baked-skin.ts';
import { type AddBackFaces, bestWithin, simplified, simplifiedWithin, unsimplifiedWithin } from './budget.ts';
import { type Unlikeness, unlikenessTo } from './difference.ts';
import { loftsOf } from './loft.ts';
import { creaseFor, creases, withCreasedNormals } from './normals.ts';
import { uvRepairFrom } from './uv-repair.ts';
import { reducedShell, shellOf } from './shell.ts';
import { survey, withSeenBacks } from './back-faces.ts';

/** As a share of the car's length: a quarter of a texel of the baked skin. */
const INVISIBLE_ERROR = 0.001;
const MOST_LOFT_VERTICES = 160;
const VERTICES_PER_SECTION = 10;

/** Makes the body in at most so many vertices. Each call asks for no more than the one before. */
export type Maker = (mostVertices: number) => Promise<CarMesh>;

/** What both ways need. */
interface Means {
  /** What can be seen of the model. */
  body: CarMesh;
  backed: AddBackFaces;
  simplifier: Simplifier;
  unlikeness: Unlikeness;
  /** The body's loft, dressed, if the budget is small and it looks better than `rival`. Otherwise `rival`. */
  loftOr: (rival: CarMesh, mostVertices: number, dress: (mesh: CarMesh) => CarMesh) => Promise<CarMesh>;
}

/** A dense model with only those faces gone that make no visible difference, so that all later work is quick. */
function thinned(model: CarMesh, faces: number, simplifier: Simplifier): CarMesh {
  if (faceCount(model) < 2 * faces || hasVertexColours(model)) return model;
  const plain = weldedIgnoringNormals(model);
  const { indices, positions, uvs } = plain;
  // prettier-ignore
  const [fewer] = simplifier.simplifyWithAttributes(
    indices, positions, 3, uvs, 2, [0.5, 0.5], null, 3 * faces, INVISIBLE_ERROR,
  );
  return fewer.length > 0 ? reindexed(plain, fewer) : model;
}

export async function meansFor(model: CarMesh, mostVertices: number): Promise<Means> {
  const simplifier = await loadSimplifier();
  const { visible: body, showsBacks } = survey(thinned(model, 8 * mostVertices, simplifier));
  const backed: AddBackFaces = showsBacks ? withSeenBacks : (mesh) => mesh;
  const unlikeness = unlikenessTo(body);
  const loft = loftsOf(body);
  const loftOr: Means['loftOr'] = async (rival, mostVertices, dress) => {
    if (!loft || mostVertices > MOST_LOFT_VERTICES) return rival;
    const make = (size: number) =>
      withCreasedNormals(dress(loft(Math.floor(size / VERTICES_PER_SECTION))), creaseFor(mostVertices));
    const lofted = await bestWithin(mostVertices, mostVertices, make);
    // So far away, the outline counts for more than the score shows.
    return vertexCount(lofted) <= mostVertices && unlikeness(lofted) < 1.25 * unlikeness(rival)
      ? lofted
      : rival;
  };
  return { body, backed, simplifier, unlikeness, loftOr };
}

export function keepingTextures({ body, backed, loftOr }: Means): Maker {
  const { mended, painted } = uvRepairFrom(body);
  let source = body;
  return async (mostVertices) => {
    // Softer edges show less than lost faces do.
    const whole = unsimplifiedWithin(body, mostVertices, backed, Object.values(creases));
    if (whole) return whole;
    // Finding the exact size takes several tries, which a rough first cut makes quick.
    source = await simplified(source, 3 * mostVertices);
    const collapsed = await simplifiedWithin(source, mostVertices, (mesh) => mended(backed(mesh)));
    return loftOr(collapsed, mostVertices, painted);
  };
}

/** The skin goes on the model itself if that fits, and else on its shell. */
export function bakingSkin({ body, backed, loftOr, simplifier }: Means, firstBudget: number): Maker {
  const isSeenClose = firstBudget > 500;
  const skin = bakeSkin(body, isSeenClose ? 2 : 1);
  const dress = (mesh: CarMesh) => wearing(mesh, skin);
  // Faces of one panel share vertices, so the model's hard edges cannot stay as they are.
  const unshaded = { ...body, normals: new Float32Array(body.normals.length) };
  let shell: CarMesh | undefined;
  return async (mostVertices) => {
    const whole = unsimplifiedWithin(unshaded, mostVertices, (mesh) => dress(backed(mesh)));
    if (whole) return whole;
    shell ??= shellOf(body, isSeenClose ? 128 : 80, simplifier);
    const rough = (shell = reducedShell(shell, 4 * mostVertices, simplifier));
    const make = (faces: number) =>
      withCreasedNormals(dress(reducedShell(rough, faces, simplifier)), creaseFor(mostVertices));
    return loftOr(await bestWithin(mostVertices, 0.75 * mostVertices, make), mostVertices, dress);
  };
}
