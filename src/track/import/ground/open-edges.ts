import { nextEdge } from '../../../geometry/plan-mesh.ts';
import { cornersOf, twinEdges, weld } from '../../../geometry/triangle-soup.ts';
import { type Vec3, between, distance } from '../../../geometry/vector.ts';
import { type Face, outwardOf } from '../faces.ts';

/** A stretch of the border of a surface. */
export interface OpenEdge {
  face: Face;
  from: Vec3;
  to: Vec3;
  /** Level, of unit length, and away from the face. */
  outward: Vec3;
}

/** The edges that no other face shares, cut into stretches of at most `longest` metres. */
export function openEdgesOf(faces: readonly Face[], longest: number): OpenEdge[] {
  const corners = cornersOf(faces.map((face) => face.corners));
  const edges: OpenEdge[] = [];
  twinEdges(weld(corners)).forEach((twin, edge) => {
    const face = faces[Math.floor(edge / 3)];
    const [start, end] = [corners[edge], corners[nextEdge(edge)]];
    if (twin >= 0) return;
    const outward = outwardOf(face, edge % 3);
    const count = Math.max(1, Math.ceil(distance(start, end) / longest));
    for (let i = 0; i < count; i++) {
      edges.push({
        face,
        from: between(start, end, i / count),
        to: between(start, end, (i + 1) / count),
        outward,
      });
    }
  });
  return edges;
}
