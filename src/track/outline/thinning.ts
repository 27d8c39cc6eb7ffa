// The ground of a very long lap, with fewer vertices beside the road and in the land. The road keeps all of its own.
import { Surface } from '../../engine/surfaces.ts';
import { groundMaterials } from './ground-materials.ts';
import { type Face, type Ground, groundOf } from './ground.ts';
import { vergeNear } from './plots.ts';
import { isPlainReturn } from './return-roadside.ts';
import type { Site } from './site.ts';
import { type Tolerance, VertexRemoval } from './vertex-removal.ts';

export type Layout = Pick<Site, 'road' | 'verges' | 'ground'>;

/** For each vertex, whether a face of some kind touches it. */
function touchedBy({ triangles, faces, vertices }: Ground, isOfKind: (face: Face) => boolean): Uint8Array {
  const flags = new Uint8Array(vertices.length);
  triangles.forEach((vertex, corner) => {
    if (isOfKind(faces[Math.floor(corner / 3)])) flags[vertex] = 1;
  });
  return flags;
}

/** They grow with the distance from the road, so that a change looks about as small wherever it is. */
function tolerancesOf(layout: Layout): (Tolerance | undefined)[] {
  const { ground } = layout;
  const isRoad = touchedBy(ground, ({ material }) => groundMaterials[material].surface === Surface.road);
  const isVerge = touchedBy(ground, ({ isTrack }) => isTrack);
  return ground.vertices.map((place, vertex) => {
    if (isRoad[vertex]) return undefined;
    const { index, clearance, roadside } = vergeNear(layout, place);
    const metres = Math.max(0.1, clearance);
    if (!isVerge[vertex]) return { height: 0.05 + 0.08 * metres, plan: 0.1 + 0.3 * metres };
    // These are built to fit the verge as it was planned.
    if (roadside.tunnel || roadside.isGarage) return undefined;
    if (isPlainReturn(layout.road, index)) return { height: 0.15 * metres, plan: 0.7 * metres };
    return { height: Math.min(0.8, 0.04 + 0.09 * metres), plan: Math.min(3, 0.1 + 0.33 * metres) };
  });
}

/** A texture carries on over the edge between two faces, and the ground has no crease there. */
function areOfOnePiece(one: Face, other: Face): boolean {
  const [a, b] = [one.patches.at(0), other.patches.at(0)];
  return one.material === other.material && (a === b || (!!a && !!b && (a.before === b || b.before === a)));
}

/** What is drawn and what cars feel stay the same triangles. It may not come down to `most` of them. */
export function thinnedGround(layout: Layout, most: number): Ground {
  const { ground } = layout;
  const { faces, vertices } = ground;
  if (faces.length <= most) return ground;
  const removal = new VertexRemoval(
    ground,
    vertices,
    tolerancesOf(layout),
    (one, other) => !areOfOnePiece(faces[one], faces[other]),
  );
  removal.thinTo(most);
  const { origins, ...mesh } = removal.result();
  const thinned = Array.from({ length: removal.triangleCount }, (_, triangle) => {
    const corners = origins.slice(3 * triangle, 3 * triangle + 3).map((origin) => faces[origin]);
    return { ...corners[0], cornerPatches: corners.map(({ patches }) => patches.at(0)) };
  });
  return groundOf(mesh, thinned, vertices);
}
