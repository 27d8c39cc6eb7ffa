import { nextEdge } from '../../geometry/plan-mesh.ts';
import { type Vec3, lerp, distance } from '../../geometry/vector.ts';
import { twinEdges, weldPoints } from '../../mesh/weld.ts';
import { type Face, cornersOfFaces, outwardOf } from '../faces.ts';
import { limitEdgeLength } from './world.ts';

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
  const borders = Array.from(twinEdges(weldPoints(corners))).flatMap((twin, edge) => {
    if (twin >= 0) return [];
    const face = faces[Math.floor(edge / 3)];
    return {
      face,
      owner: face.owner,
      from: corners[edge],
      to: corners[nextEdge(edge)],
      outward: outwardOf(face, edge % 3),
    };
  });
  if (longest < Infinity) limitEdgeLength(borders);
  return borders.flatMap(({ face, from: start, to: end, outward }) => {
    const count = Math.max(1, Math.ceil(distance(start, end) / longest));
    return Array.from({ length: count }, (_, step) => {
      const [from, to] = [lerp(start, end, step / count), lerp(start, end, (step + 1) / count)];
      return { face, from, to, middle: lerp(from, to, 0.5), outward };
    });
  });
}
