import { PaddockError } from '../../base/error.ts';
import { type Ground, groundTriangleColumns } from '../../formats/viper/ground.ts';
import type { Triangle } from '../../geometry/triangle-soup.ts';
import { type Vec3, faceNormal, normalised, pointAt } from '../../geometry/vector.ts';
import type { GroundMesh } from '../track-scene.ts';
import { type Divider, type Outline, edgeDivider, thicknessOf } from './half-plane.ts';

/** A triangle that wheels can stand on. */
export interface Facet {
  /** Its place in the file. */
  index: number;
  /** Clockwise seen from above, so that it faces up. */
  corners: Triangle;
  normal: Vec3;
  surface: number;
  outline: Outline;
  edges: Divider[];
}

/** The game's descent moves a point by up to this much, so it cannot tell what is thinner. */
export const SNAP_METRES = 0.002;

/** Millimetres no longer fit a float32 much further out. */
const FARTHEST_METRES = 16_000;

/** The triangles of a mesh, less those that have no area in plan view or are steep slivers. */
export function facetsOf({ corners: positions, surfaces }: GroundMesh): Facet[] {
  const stray = positions.findIndex((metres) => !(Math.abs(metres) <= FARTHEST_METRES));
  if (stray >= 0) {
    throw new PaddockError(`A corner of the ground is not within ${FARTHEST_METRES} m of the origin.`, {
      position: pointAt(positions, Math.floor(stray / 3)),
      remedy: 'Move the model to the origin, and check that it is in metres.',
    });
  }

  const facets: Facet[] = [];
  for (let triangle = 0; triangle < surfaces.length; triangle++) {
    const a = pointAt(positions, 3 * triangle);
    let b = pointAt(positions, 3 * triangle + 1);
    let c = pointAt(positions, 3 * triangle + 2);
    if (faceNormal(a, b, c)[1] < 0) [b, c] = [c, b];
    const normal = normalised(faceNormal(a, b, c));
    const outline = [a[0], a[2], b[0], b[2], c[0], c[2]];
    // A steep sliver would throw a wheel that the snap moved onto it.
    const isSteepSliver = normal[1] < 0.5 && thicknessOf(outline) < SNAP_METRES;
    if (isSteepSliver || normal[1] < 1e-4) continue;
    const edges = [edgeDivider(outline, 0), edgeDivider(outline, 1), edgeDivider(outline, 2)];
    facets.push({
      index: facets.length,
      corners: [a, b, c],
      normal,
      surface: surfaces[triangle],
      outline,
      edges,
    });
  }
  return facets;
}

export function storedTriangles(facets: readonly Facet[]): Ground['triangles'] {
  const stored = groundTriangleColumns.create(facets.length);
  for (const { index, corners, normal, surface } of facets) {
    let offset = 0;
    for (let axis = 0; axis < 3; axis++) {
      stored.normals[3 * index + axis] = normal[axis];
      for (let corner = 0; corner < 3; corner++)
        stored.vertices[9 * index + 3 * corner + axis] = corners[corner][axis];
      // From the rounded normal, so that the plane still passes through the triangle.
      offset -= Math.fround(normal[axis]) * corners[0][axis];
    }
    stored.offsets[index] = offset;
    stored.surfaces[index] = surface;
  }
  return stored;
}
