// Faces that were meant to share a corner, and miss by a little. Left apart, each would cut its neighbours.
import { nextEdge } from '../../../geometry/plan-mesh.ts';
import { indexPoints } from '../../../geometry/point-index.ts';
import { type Triangle, twinEdges, weld } from '../../../geometry/triangle-soup.ts';
import { type Vec3, distance } from '../../../geometry/vector.ts';
import { type Face, cornersOfFaces, withCorners } from '../faces.ts';
import type { Tally } from '../tally.ts';

const FARTHEST_METRES = 0.1;
/** Of the shortest edge at a corner, so that fine detail keeps its shape. */
const FARTHEST_SHARE = 0.1;

interface LooseCorner {
  /** Its welded number. */
  corner: number;
  point: Vec3;
  surface: number;
  reach: number;
}

/** The corners on the border of a surface. */
function looseCorners(faces: readonly Face[], corners: readonly Vec3[], welded: Uint32Array) {
  const reaches = new Float64Array(corners.length).fill(FARTHEST_METRES);
  const loose = new Set<number>();
  twinEdges(welded).forEach((twin, edge) => {
    const reach = FARTHEST_SHARE * distance(corners[edge], corners[nextEdge(edge)]);
    for (const end of [welded[edge], welded[nextEdge(edge)]]) {
      reaches[end] = Math.min(reaches[end], reach);
      if (twin < 0) loose.add(end);
    }
  });
  return Array.from(loose, (corner): LooseCorner => ({
    corner,
    point: corners[corner],
    surface: faces[Math.floor(corner / 3)].surface,
    reach: reaches[corner],
  }));
}

const meet = (a: LooseCorner, b: LooseCorner) =>
  a.surface === b.surface && distance(a.point, b.point) < Math.min(a.reach, b.reach);

/** The faces, with loose corners of one surface that nearly meet brought together. */
export function withSeamsClosed(faces: readonly Face[], tally: Tally): Face[] {
  const corners = cornersOfFaces(faces);
  const welded = weld(corners);
  const loose = looseCorners(faces, corners, welded);
  if (loose.length === 0) return [...faces];

  const index = indexPoints(loose.map(({ point }) => point));
  const targets = new Map<number, Vec3>();
  loose.forEach((own, at) => {
    if (targets.has(own.corner)) return;
    for (const near of index.around(own.point, own.reach)) {
      if (near > at && meet(own, loose[near])) targets.set(loose[near].corner, own.point);
    }
  });
  return faces.map((face, at) => {
    const joined = face.corners.map((point, corner) => targets.get(welded[3 * at + corner]) ?? point);
    const seam = joined.find((point, corner) => point !== face.corners[corner]);
    if (!seam) return face;
    tally.add(face.owner, seam);
    return withCorners(face, joined as Triangle);
  });
}
