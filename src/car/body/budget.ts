// Meshes that keep the model's own textures, within a number of vertices.
import { simplifyParts } from '../../mesh/simplify.ts';
import { type CarMesh, joined, meshOfParts, partsOfMesh, weldedIgnoringNormals } from '../mesh/car-mesh.ts';
import { type Mesh, faceCount, vertexCount } from '../../mesh/mesh.ts';
import { withAgreeingNormals, withCreasedNormals } from '../../mesh/creases.ts';
import { withAllBacks } from './back-faces.ts';

/** A mesh counts its faces in 16 signed bits. */
export const MOST_FACES = 0x7fff;

/** The cosine of the angle between two faces beyond which their edge is a crease. Each crease costs vertices. */
export const creases = { crisp: 0.7, soft: 0.35, foldsOnly: -0.3 };

/** The fewer the vertices, the more of them go on the shape and not on its shading. */
export const creaseFor = (mostVertices: number): number =>
  mostVertices > 1600 ? creases.crisp : mostVertices > 900 ? creases.soft : creases.foldsOnly;

/** 1 when the mesh just fits. */
const fullness = (mesh: Mesh, mostVertices: number): number =>
  Math.max(vertexCount(mesh) / mostVertices, faceCount(mesh) / MOST_FACES);

/**
 * Calls `make` with ever better sizes, from `firstSize`, until its mesh fits and wastes little.
 * Seams, creases and backs add vertices in a way that only trying can tell.
 */
export async function bestWithin<M extends Mesh>(
  mostVertices: number,
  firstSize: number,
  make: (size: number) => M | Promise<M>,
): Promise<M> {
  let best: M | undefined;
  let size = firstSize;
  for (let attempt = 0; ; attempt++) {
    const mesh = await make(Math.max(4, Math.floor(size)));
    const share = fullness(mesh, mostVertices);
    if (share <= 1 && (!best || faceCount(mesh) > faceCount(best))) best = mesh;
    if (best && (fullness(best, mostVertices) > (mostVertices > 900 ? 0.96 : 0.92) || attempt >= 3))
      return best;
    if (size < 4) return mesh;
    size *= (attempt < 3 ? 0.985 : 0.93) / Math.max(share, 0.5);
  }
}

/** Gives faces the backs that they need, and whatever else adds vertices. */
type AddBackFaces = (mesh: CarMesh) => CarMesh;

/** Every face of the model, if that fits: with its own normals, or else with creased ones. */
export function unsimplifiedWithin(
  model: CarMesh,
  mostVertices: number,
  addBackFaces: AddBackFaces,
  allowedCreases = [creases.crisp],
): CarMesh | undefined {
  const fits = (mesh: Mesh) => fullness(mesh, mostVertices) <= 1;
  // Even a smooth, closed mesh has a vertex for every two faces.
  if (faceCount(model) > 2 * mostVertices || !fits(weldedIgnoringNormals(model))) return undefined;
  const sided = addBackFaces(joined(model));
  const asModelled = withAgreeingNormals(sided, creases.crisp);
  if (fits(asModelled)) return asModelled;
  return allowedCreases.map((crease) => withCreasedNormals(weldedIgnoringNormals(sided), crease)).find(fits);
}

/** In at most so many vertices, before creases and backs. */
export async function simplified(mesh: CarMesh, mostVertices: number): Promise<CarMesh> {
  const parts = partsOfMesh(weldedIgnoringNormals(mesh)).map((part) => ({ ...part, normals: undefined }));
  return meshOfParts(await simplifyParts(parts, mostVertices));
}

export function simplifiedWithin(
  mesh: CarMesh,
  mostVertices: number,
  addBackFaces: AddBackFaces,
): Promise<CarMesh> {
  const make = async (size: number) =>
    withCreasedNormals(addBackFaces(await simplified(mesh, size)), creaseFor(mostVertices));
  return bestWithin(mostVertices, 0.93 * mostVertices, make);
}

/** A part other than the body, such as a wheel or a cockpit. */
export async function partWithin(
  part: CarMesh,
  mostVertices: number,
  addBackFaces: AddBackFaces = withAllBacks,
): Promise<CarMesh> {
  return (
    unsimplifiedWithin(part, mostVertices, addBackFaces) ?? simplifiedWithin(part, mostVertices, addBackFaces)
  );
}
