// Cuts a mesh into charts: connected faces that are all textured from the same one of six sides.
import type { WheelPlace } from '../../engine/car-wheels.ts';
import { groupBy } from '../../base/collections.ts';
import { mean } from '../../geometry/series.ts';
import { type Vec3, dot, length, normalised, pointAt, scale } from '../../geometry/vector.ts';
import { vertexComponents } from '../../mesh/components.ts';
import { type Mesh, cornersOfFace, faceCount, meshBounds, normalOfFace } from '../../mesh/mesh.ts';
import { faceNormalSums } from '../../mesh/normals.ts';
import { withFaces } from '../../mesh/select.ts';
import { unwelded, welded } from '../../mesh/weld.ts';
import { fromSide, orthoView, renderView } from '../raster/id-buffer.ts';
import { isInWell } from './wheel-wells.ts';
import { withCreasedNormals } from '../../mesh/creases.ts';

export type Side = keyof typeof fromSide;
const SIDES = Object.keys(fromSide) as Side[];

/**
 * The ends are pictured from a little above, as other drivers see them. So their pictures also serve the slopes of the
 * bonnet and the boot, whose lamps and louvres open to the front or the rear, and cannot be seen from straight above.
 */
export const bakedFrom: Record<Side, Vec3> = {
  ...fromSide,
  front: normalised([0, 0.28, 1]),
  behind: normalised([0, 0.28, -1]),
};

export interface Chart extends Mesh {
  side: Side;
}

/** The underside gets few texels, and the ends the most. The top is seldom seen from above. */
const PREFERENCE = SIDES.map(
  (side) => ({ right: 1, left: 1, above: 0.7, below: 0.5, front: 1.1, behind: 1.4 })[side],
);
/** The cosine of the most that a face may be turned from its side. */
const LEAST_FACING = 0.28;
/** What a face of average size costs when its texels are stretched to twice their length, in vertices. */
const STRETCH_COST = 1.2;

/** A side for each face. Every border between two sides costs vertices, so neighbouring faces favour the same side. */
function sidesOfFaces(mesh: Mesh, wheels: readonly WheelPlace[]): Uint32Array {
  const { indices } = mesh;
  const normals = Array.from({ length: faceCount(mesh) }, (_, face) => normalOfFace(mesh, face));
  const meanArea = mean(normals.map(length));
  const facing = (normal: Vec3) => SIDES.map((side) => dot(normalised(normal), bakedFrom[side]));
  const stretches = normals.map((normal, face) => {
    const cost = (STRETCH_COST * length(normal)) / meanArea;
    const costs = facing(normal).map((cosine, side) =>
      cosine < LEAST_FACING ? Infinity : cost / (cosine * PREFERENCE[side]),
    );
    // The inside of a wheel well is dark anyway, and joins the underside at no cost.
    return isInWell(cornersOfFace(mesh, face), wheels)
      ? costs.map((_, side) => (SIDES[side] === 'below' ? 0 : Infinity))
      : costs;
  });
  const smooth = faceNormalSums(mesh.positions, indices);
  const uses = new Uint16Array(2 * smooth.length);
  const count = (face: number, side: number, change: number) => {
    for (const vertex of pointAt(indices, face)) uses[6 * vertex + side] += change;
  };
  const cheapest = (costs: number[]) => Math.max(0, costs.indexOf(Math.min(...costs)));

  // The first guess follows the smoothed surface, so that small steps do not start charts of their own.
  const sides = new Uint32Array(normals.length).map((_, face) => {
    const corners = pointAt(indices, face).map((vertex) => facing(pointAt(smooth, vertex)));
    const side = cheapest(
      stretches[face].map((cost, i) =>
        cost < Infinity ? -PREFERENCE[i] * (corners[0][i] + corners[1][i] + corners[2][i]) : cost,
      ),
    );
    count(face, side, 1);
    return side;
  });
  for (let pass = 0; pass < 4; pass++) {
    sides.forEach((old, face) => {
      count(face, old, -1);
      // A vertex that few faces of a side use is nearly free of it.
      const seams = (side: number) =>
        pointAt(indices, face).reduce((sum, vertex) => sum + 0.4 ** uses[6 * vertex + side], 0);
      sides[face] = cheapest(
        stretches[face].map((cost, side) => (cost < Infinity ? cost + seams(side) : cost)),
      );
      count(face, sides[face], 1);
    });
  }
  return sides;
}

const OVERHANG_PIXELS = 128;
/** Faces nearer together along their view look much alike. */
const OVERHANG_METRES = 0.06;
/** A simpler mesh is seen from too far off to spend vertices on overhangs. */
const LEAST_FACES_FOR_OVERHANGS = 700;

/** The faces that stand before others of their own chart, as a mirror does before a door, and would be printed on them. */
function overhangsIn(mesh: Mesh, sides: Uint32Array): Set<number> {
  const overhangs = new Set<number>();
  if (faceCount(mesh) < LEAST_FACES_FOR_OVERHANGS) return overhangs;
  const bounds = meshBounds(mesh);
  for (const [side, faces] of groupBy(sides.keys(), (face) => sides[face])) {
    if (SIDES[side] === 'below') continue;
    const part = withFaces(mesh, faces);
    const view = orthoView(bounds, bakedFrom[SIDES[side]], OVERHANG_PIXELS);
    const {
      axes: [right, down, towards],
      offsets: [x, y, depth],
    } = view;
    const nearest = renderView(part, view);
    const farthest = renderView(part, {
      ...view,
      axes: [right, down, scale(towards, -1)],
      offsets: [x, y, -depth],
    });
    const charts = vertexComponents(part);
    const chartOf = (face: number) => charts[part.indices[3 * face]];
    nearest.faces.forEach((face, pixel) => {
      const gap = nearest.depths[pixel] + farthest.depths[pixel];
      if (gap > OVERHANG_METRES && chartOf(face) === chartOf(farthest.faces[pixel]))
        overhangs.add(faces[face]);
    });
  }
  return overhangs;
}

/** The charts of a welded mesh, with normals that are smooth across their borders. */
export function chartsOf(
  { positions, indices }: Mesh,
  crease: number,
  wheels: readonly WheelPlace[],
): Chart[] {
  const sides = sidesOfFaces({ positions, indices }, wheels);
  for (const face of overhangsIn({ positions, indices }, sides)) sides[face] += SIDES.length;
  const tags = indices.map((_, corner) => sides[Math.floor(corner / 3)]);
  const split = welded({ ...unwelded({ positions, indices }), tags });
  const components = vertexComponents(split);
  const { tags: chartOf, ...mesh } = withCreasedNormals({ ...split, tags: components }, crease);
  const faces = groupBy(Array(faceCount(mesh)).keys(), (face) => chartOf[mesh.indices[3 * face]]);
  return [...faces].map(([first, own]) => ({
    ...withFaces(mesh, own),
    side: SIDES[split.tags[first] % SIDES.length],
  }));
}
