// The game draws one side of a face. This works out which sides can be seen, so that no vertex goes on the others.
import { sumOver } from '../../base/collections.ts';
import { largest } from '../../geometry/series.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { patchesOf } from '../surface/patches.ts';
import { facing, frameOf, fromSide, lookThrough } from '../surface/sight.ts';
import {
  type Surface,
  compacted,
  faceCount,
  originOfFace,
  selected,
  sizeOf,
  surfaceBounds,
  vertexCount,
  withVertices,
} from '../surface/surface.ts';
import { piecesOf } from '../surface/welding.ts';

const ring = (x: number, y: number, z: number): Vec3[] => [
  [x, y, z],
  [-x, y, -z],
  [z, y, -x],
  [-z, y, x],
];

/** Where a race's cameras can be. */
const viewpoints: Vec3[] = [fromSide.above, ...ring(1, 0.2, 0), ...ring(1, 1, 1), ...ring(1, -0.25, 0.6)];

/** For each face or its patch, how many pixels show its front and how many its back, also through glass. */
function sidesSeen(surface: Surface, from: readonly Vec3[], size: number, patchOf?: Uint32Array) {
  const [fronts, backs] = [new Uint32Array(faceCount(surface)), new Uint32Array(faceCount(surface))];
  const bounds = surfaceBounds(surface);
  const pixels = new Uint32Array(faceCount(surface));
  for (const direction of from) {
    const { solid, all } = lookThrough(surface, frameOf(bounds, direction, size));
    pixels.fill(0);
    for (let pixel = 0; pixel < all.faces.length; pixel++) {
      const nearest = all.faces[pixel];
      const behind = solid.faces[pixel];
      if (nearest >= 0) pixels[nearest]++;
      if (behind >= 0 && behind !== nearest) pixels[behind]++;
    }
    for (let face = 0; face < pixels.length; face++) {
      if (pixels[face] > 0) (facing(all, face) > 0 ? fronts : backs)[patchOf?.[face] ?? face] += pixels[face];
    }
  }
  return { fronts, backs };
}

/** How a model looks from outside. */
interface Survey {
  /** Without the loose pieces that cannot be seen, such as an engine under its bonnet. */
  visible: Surface;
  /** False for a closed body, whose levels then need no search for backs. */
  showsBacks: boolean;
}

export function survey(surface: Surface): Survey {
  const { fronts, backs } = sidesSeen(surface, [...viewpoints, fromSide.below], 160);
  const pieces = piecesOf(surface);
  const pieceOf = (face: number) => pieces[surface.indices[3 * face]];
  const isSeen = new Uint8Array(vertexCount(surface));
  let backLead = 0;
  for (let face = 0; face < fronts.length; face++) {
    if (fronts[face] + backs[face] > 0) isSeen[pieceOf(face)] = 1;
    backLead += backs[face] - fronts[face] / 2000;
  }
  return { visible: selected(surface, (face) => isSeen[pieceOf(face)] === 1), showsBacks: backLead > 0 };
}

type Sides = 'front' | 'back' | 'both';

/** A back gets vertices of its own, because its normals point the other way. */
function withSides(surface: Surface, sidesOf: (face: number) => Sides): Surface {
  const count = vertexCount(surface);
  const indices: number[] = [];
  for (let face = 0; face < faceCount(surface); face++) {
    const [a, b, c] = surface.indices.subarray(3 * face, 3 * face + 3);
    const sides = sidesOf(face);
    if (sides !== 'back') indices.push(a, b, c);
    if (sides !== 'front') indices.push(a + count, c + count, b + count);
  }
  const twice = Array.from({ length: 2 * count }, (_, vertex) => vertex % count);
  const doubled = withVertices(surface, twice, Uint32Array.from(indices));
  for (let at = 3 * count; at < doubled.normals.length; at++) doubled.normals[at] *= -1;
  return compacted(doubled);
}

const isDoubleSided = (surface: Surface, face: number) => originOfFace(surface, face).material.doubleSided;

/** Every double-sided face gets a back. */
export const withAllBacks = (surface: Surface): Surface =>
  withSides(surface, (face) => (isDoubleSided(surface, face) ? 'both' : 'front'));

const VIEW_PIXELS = 120;

/** A patch of this many pixels is not missed by chance. */
const LEAST_PATCH_PIXELS = 4;

/**
 * A double-sided face gets a back where that can be seen, or with `everywhere` in any case.
 * A face that shows its back, as in a badly mirrored half, is turned over.
 */
export function withSeenBacks(surface: Surface, { everywhere = false } = {}): Surface {
  const pixelSide = largest(sizeOf(surface)) / VIEW_PIXELS;
  const patchOf = patchesOf(surface, LEAST_PATCH_PIXELS * pixelSide * pixelSide);
  const { fronts, backs } = sidesSeen(surface, viewpoints, VIEW_PIXELS, patchOf);
  const below = sidesSeen(surface, [fromSide.below], VIEW_PIXELS, patchOf);
  const isInsideOut = sumOver(backs, Number) > 4 * sumOver(fronts, Number);
  return withSides(surface, (face) => {
    if (everywhere && isDoubleSided(surface, face)) return 'both';
    const patch = patchOf[face];
    const [front, back] = [fronts[patch] + below.fronts[patch], backs[patch] + below.backs[patch]];
    if (front === 0) return back > 0 || isInsideOut ? 'back' : 'front';
    if (isDoubleSided(surface, face) && backs[patch] > 3) return 'both';
    if (isInsideOut && back > front) return 'back';
    return backs[patch] > 2 * front ? 'both' : 'front';
  });
}
