// The game draws one side of a face. This works out which sides can be seen, so that no vertex goes on the others.
import { sumBy } from '../../base/collections.ts';
import { largest } from '../../geometry/series.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { patchesOf } from '../../mesh/patches.ts';
import { fromSide, orthoView, renderLayers, signedArea } from '../raster/id-buffer.ts';
import { type CarMesh, objectComponents, originOfFace } from '../mesh/car-mesh.ts';
import { faceCount, meshBounds, sizeOf, vertexCount } from '../../mesh/mesh.ts';
import { reindexed, selected, withVertices } from '../../mesh/select.ts';

export const ring = (x: number, y: number, z: number): Vec3[] => [
  [x, y, z],
  [-x, y, -z],
  [z, y, -x],
  [-z, y, x],
];

/** Where a race's cameras are, and where they are when the car leaps or leans. */
const usualViews: Vec3[] = [fromSide.above, ...ring(1, 0, 0.2), ...ring(1, 0.3, -0.5), ...ring(1, 1, 0.6)];
const lowViews = ring(1, -0.25, 0.6);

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
  const { fronts, backs } = sidesSeen(mesh, [...usualViews, ...lowViews, fromSide.below], 160);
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

const VIEW_PIXELS = 200;

/** A patch of this many pixels is not missed by chance. */
const LEAST_PATCH_PIXELS = 4;

/** Which faces get a back: every double-sided one too, those whose backs are seen, or only those that need one most. */
export const BACKINGS = ['all', 'seen', 'few'] as const;

/** A face that shows only its back, as in a badly mirrored half, is turned over. */
export function withSeenBacks(mesh: CarMesh, backing: (typeof BACKINGS)[number] = 'seen'): CarMesh {
  const pixelSide = largest(sizeOf(mesh)) / VIEW_PIXELS;
  const patchOf = patchesOf(
    mesh,
    LEAST_PATCH_PIXELS * pixelSide * pixelSide,
    (face) => originOfFace(mesh, face).material,
  );
  const views = [usualViews, lowViews, [fromSide.below]].map((from) =>
    sidesSeen(mesh, from, VIEW_PIXELS, patchOf),
  );
  const [usual, low] = views;
  const isInsideOut = sumBy(usual.backs, Number) > 4 * sumBy(usual.fronts, Number);
  const surfaceOf = patchesOf(mesh, Infinity, () => 0);
  const frontLeads = new Float32Array(surfaceOf.length);
  for (const { fronts, backs } of views)
    surfaceOf.forEach((surface, face) => (frontLeads[surface] += fronts[face] - backs[face]));
  return withSides(mesh, (face) => {
    const hasTwoSides = isDoubleSided(mesh, face);
    if (backing === 'all' && hasTwoSides) return 'both';
    const patch = patchOf[face];
    const [front, back] = [
      sumBy(views, ({ fronts }) => fronts[patch]),
      sumBy(views, ({ backs }) => backs[patch]),
    ];
    // Turning over a part of a surface would tear it open.
    if (front === 0 && back > 0 && frontLeads[surfaceOf[face]] > 0) return 'both';
    if (front === 0) return back > 0 || isInsideOut ? 'back' : 'front';
    const backInRace = usual.backs[patch] + low.backs[patch];
    if (hasTwoSides && backInRace > 3) return 'both';
    if (isInsideOut && back > front) return 'back';
    return backInRace > 2 * front || (backing !== 'few' && usual.backs[patch] > 1) ? 'both' : 'front';
  });
}
