// Meshes that keep the model's own textures, within a number of vertices.
import { dot, pointAt } from '../../geometry/vector.ts';
import { welded as weldedPart } from '../../mesh/weld.ts';
import { simplifyParts } from '../../mesh/simplify.ts';
import {
  type Surface,
  faceCount,
  normalOfFace,
  surfaceOfParts,
  surfaceParts,
  vertexCount,
} from '../surface/surface.ts';
import { paintWelded } from '../surface/welding.ts';
import { creaseFor, creases, shaded, withoutSlivers } from './normals.ts';
import { withAllBacks } from './sides.ts';

/** A mesh counts its faces in 16 signed bits. */
const MOST_FACES = 0x7fff;

/** 1 when the mesh just fits. */
const fullness = (mesh: Surface, mostVertices: number): number =>
  Math.max(vertexCount(mesh) / mostVertices, faceCount(mesh) / MOST_FACES);

/**
 * Calls `make` with ever better sizes, from `firstSize`, until its mesh fits and wastes little.
 * Seams, creases and backs add vertices in a way that only trying can tell.
 */
export async function bestWithin(
  mostVertices: number,
  firstSize: number,
  make: (size: number) => Surface | Promise<Surface>,
): Promise<Surface> {
  let best: Surface | undefined;
  let size = firstSize;
  for (let attempt = 0; ; attempt++) {
    const mesh = await make(Math.max(4, Math.floor(size)));
    const share = fullness(mesh, mostVertices);
    if (share <= 1 && (!best || faceCount(mesh) > faceCount(best))) best = mesh;
    if (best && (fullness(best, mostVertices) > 0.92 || attempt >= 2)) return best;
    if (size < 4) return mesh;
    size *= (attempt < 2 ? 0.97 : 0.93) / Math.max(share, 0.5);
  }
}

/** Whether the model's normals are there, and nearly all on the side that their faces show. */
function hasSoundNormals(surface: Surface): boolean {
  let wrong = 0;
  for (let face = 0; face < faceCount(surface); face++) {
    if (!(dot(normalOfFace(surface, face), pointAt(surface.normals, surface.indices[3 * face])) > 0)) wrong++;
  }
  return wrong < 0.03 * faceCount(surface);
}

/** Gives faces the backs that they need, and whatever else adds vertices. */
export type Backing = (surface: Surface) => Surface;

/** Every face of the model, if that fits: with its own normals, or else with the first crease that does. */
export function wholeWithin(
  model: Surface,
  mostVertices: number,
  backed: Backing,
  allowedCreases = [creases.crisp],
): Surface | undefined {
  // Even a smooth, closed mesh has a vertex for every two faces.
  if (faceCount(model) > 2 * mostVertices) return undefined;
  const fits = (mesh: Surface) => fullness(mesh, mostVertices) <= 1;
  const surface = withoutSlivers(model);
  const plain = paintWelded(surface);
  if (!fits(plain)) return undefined;

  const asModelled =
    hasSoundNormals(surface) && backed(surfaceOfParts(surfaceParts(surface).map(weldedPart)));
  if (asModelled && fits(asModelled)) return asModelled;
  const sided = backed(plain);
  return allowedCreases.map((crease) => shaded(sided, crease)).find(fits);
}

/** In at most so many vertices, before creases and backs. */
export async function simplified(surface: Surface, mostVertices: number): Promise<Surface> {
  const parts = surfaceParts(paintWelded(surface)).map((part) => ({ ...part, normals: undefined }));
  return surfaceOfParts(await simplifyParts(parts, mostVertices));
}

export function simplifiedWithin(surface: Surface, mostVertices: number, backed: Backing): Promise<Surface> {
  const make = async (size: number) =>
    shaded(backed(await simplified(surface, size)), creaseFor(mostVertices));
  return bestWithin(mostVertices, 0.93 * mostVertices, make);
}

/** A part other than the body, such as a wheel or a cockpit. */
export async function partWithin(
  part: Surface,
  mostVertices: number,
  backed: Backing = withAllBacks,
): Promise<Surface> {
  return wholeWithin(part, mostVertices, backed) ?? simplifiedWithin(part, mostVertices, backed);
}
