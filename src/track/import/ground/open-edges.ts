import { nextEdge } from '../../../geometry/plan-mesh.ts';
import { twinEdges, weld } from '../../../geometry/triangle-soup.ts';
import { type Vec3, between, distance } from '../../../geometry/vector.ts';
import { type Face, cornersOfFaces, outwardOf } from '../faces.ts';

/** A stretch of the border of a surface. */
export interface OpenEdge {
  face: Face;
  from: Vec3;
  to: Vec3;
  middle: Vec3;
  /** Level, of unit length, and away from the face. */
  outward: Vec3;
}

/** The edges that no other face shares, cut into stretches of at most `longest` metres. */
export function openEdgesOf(faces: readonly Face[], longest: number): OpenEdge[] {
  const corners = cornersOfFaces(faces);
  const edges: OpenEdge[] = [];
  twinEdges(weld(corners)).forEach((twin, edge) => {
    if (twin >= 0) return;
    const face = faces[Math.floor(edge / 3)];
    const [start, end] = [corners[edge], corners[nextEdge(edge)]];

    const outward = outwardOf(face, edge % 3);
    const count = Math.max(1, Math.ceil(distance(start, end) / longest));
    for (let i = 0; i < count; i++) {
      const [from, to] = [i, i + 1].map((step) => between(start, end, step / count));
      edges.push({ face, from, to, middle: between(from, to, 0.5), outward });
    }
  });
  return edges;
}
