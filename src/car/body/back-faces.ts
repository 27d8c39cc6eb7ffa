// The game draws one side of a face. This works out which sides can be seen, so that no vertex goes on the others.
import { groupBy, sumBy } from '../../base/collections.ts';
import { largest } from '../../geometry/series.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { patchesOf } from '../../mesh/patches.ts';
import { fromSide, orthoView, renderLayers, signedArea } from '../raster/id-buffer.ts';
import { type CarMesh, objectComponents, originOfFace } from '../mesh/car-mesh.ts';
import { faceCount, meshBounds, reversedFaces, sizeOf, vertexCount } from '../../mesh/mesh.ts';
import { gathered, reindexed, selected, withVertices } from '../../mesh/select.ts';
import { keyOfTriangle, weldedShape } from '../../mesh/weld.ts';

const ring = (x: number, y: number, z: number): Vec3[] => [
  [x, y, z],
  [-x, y, -z],
  [z, y, -x],
  [-z, y, x],
];

/** Where a race's cameras can be. */
const viewpoints: Vec3[] = [fromSide.above, ...ring(1, 0.2, 0), ...ring(1, 1, 1), ...ring(1, -0.25, 0.6)];

/** For each face or its patch, how many pixels show its front and how many its back, also through glass. */
function sidesSeen(mesh: CarMesh, from: readonly Vec3[], size: number, patchOf?: Uint32Array) {
  const [fronts, backs] = [new Uint32Array(faceCount(mesh)), new Uint32Array(faceCount(mesh))];
  const bounds = meshBounds(mesh);
  const pixels = new Uint32Array(faceCount(mesh));
  for (const direction of from) {
    const { solid, all } = renderLayers(mesh, orthoView(bounds, direction, size));
    pixels.fill(0);
    for (let pixel = 0; pixel < all.faces.length; pixel++) {
      const nearest = all.faces[pixel];
      const behind = solid.faces[pixel];
      if (nearest >= 0) pixels[nearest]++;
      if (behind >= 0 && behind !== nearest) pixels[behind]++;
    }
    for (let face = 0; face < pixels.length; face++) {
      if (pixels[face] > 0)
        (signedArea(all, face) > 0 ? fronts : backs)[patchOf?.[face] ?? face] += pixels[face];
    }
  }
  return { fronts, backs };
}

/** How a model looks from outside. */
interface Visibility {
  /** Without the loose pieces that cannot be seen, such as an engine under its bonnet. */
  visible: CarMesh;
  /** False for a closed body, whose levels then need no search for backs. */
  showsBacks: boolean;
}

export function visibilityOf(mesh: CarMesh): Visibility {
  const { fronts, backs } = sidesSeen(mesh, [...viewpoints, fromSide.below], 160);
  const pieces = objectComponents(mesh);
  const pieceOf = (face: number) => pieces[mesh.indices[3 * face]];
  const isSeen = new Uint8Array(vertexCount(mesh));
  let backLead = 0;
  for (let face = 0; face < fronts.length; face++) {
    if (fronts[face] + backs[face] > 0) isSeen[pieceOf(face)] = 1;
    backLead += backs[face] - fronts[face] / 2000;
  }
  return { visible: selected(mesh, (face) => isSeen[pieceOf(face)] === 1), showsBacks: backLead > 0 };
}

type Sides = 'front' | 'back' | 'both';

/** A back gets vertices of its own, because its normals point the other way. */
function withSides(mesh: CarMesh, sidesOf: (face: number) => Sides): CarMesh {
  const count = vertexCount(mesh);
  const indices: number[] = [];
  for (let face = 0; face < faceCount(mesh); face++) {
    const [a, b, c] = mesh.indices.subarray(3 * face, 3 * face + 3);
    const sides = sidesOf(face);
    if (sides !== 'back') indices.push(a, b, c);
    if (sides !== 'front') indices.push(a + count, c + count, b + count);
  }
  const twice = Array.from({ length: 2 * count }, (_, vertex) => vertex % count);
  const doubled = withVertices(mesh, twice, Uint32Array.from(indices));
  for (let at = 3 * count; at < doubled.normals.length; at++) doubled.normals[at] *= -1;
  return reindexed(doubled);
}

const isDoubleSided = (mesh: CarMesh, face: number) => originOfFace(mesh, face).material.doubleSided;

/** Every double-sided face gets a back. */
export const withAllBacks = (mesh: CarMesh): CarMesh =>
  withSides(mesh, (face) => (isDoubleSided(mesh, face) ? 'both' : 'front'));

const VIEW_PIXELS = 120;

/** A patch of this many pixels is not missed by chance. */
const LEAST_PATCH_PIXELS = 4;

/**
 * A double-sided face gets a back where that can be seen, or with `everywhere` in any case.
 * A face that shows its back, as in a badly mirrored half, is turned over.
 */
export function withSeenBacks(mesh: CarMesh, { everywhere = false } = {}): CarMesh {
  const pixelSide = largest(sizeOf(mesh)) / VIEW_PIXELS;
  const patchOf = patchesOf(
    mesh,
    LEAST_PATCH_PIXELS * pixelSide * pixelSide,
    (face) => originOfFace(mesh, face).material,
  );
  const { fronts, backs } = sidesSeen(mesh, viewpoints, VIEW_PIXELS, patchOf);
  const below = sidesSeen(mesh, [fromSide.below], VIEW_PIXELS, patchOf);
  const isInsideOut = sumBy(backs, Number) > 4 * sumBy(fronts, Number);
  return withSides(mesh, (face) => {
    if (everywhere && isDoubleSided(mesh, face)) return 'both';
    const patch = patchOf[face];
    const [front, back] = [fronts[patch] + below.fronts[patch], backs[patch] + below.backs[patch]];
    if (front === 0) return back > 0 || isInsideOut ? 'back' : 'front';
    if (isDoubleSided(mesh, face) && backs[patch] > 3) return 'both';
    if (isInsideOut && back > front) return 'back';
    return backs[patch] > 2 * front ? 'both' : 'front';
  });
}

/**
 * With a back on each solid face that a gap shows from behind, so that the road beyond is not seen instead.
 * So little of these backs is seen that they can share the vertices of their fronts, normals and all.
 */
export function withGapsBacked(mesh: CarMesh): CarMesh {
  const places = weldedShape(mesh).indices;
  const { backs: pixels } = sidesSeen(mesh, viewpoints, 2 * VIEW_PIXELS);
  const bare = [...groupBy(Array(faceCount(mesh)).keys(), (face) => keyOfTriangle(places, face)).values()]
    .filter(
      ([face, back]) => back === undefined && originOfFace(mesh, face).material.transparency === 'opaque',
    )
    .flat()
    .filter((face) => pixels[face] > 0);
  const backs = reversedFaces(gathered(mesh.indices, 3, bare));
  return { ...mesh, indices: Uint32Array.from([...mesh.indices, ...backs]) };
}
