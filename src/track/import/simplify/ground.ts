import { type Triangle, cornersOf, weld } from '../../../geometry/triangle-soup.ts';
import type { Vec3 } from '../../../geometry/vector.ts';
import { loadSimplifier } from '../../../mesh/simplifier.ts';
import { type Face, isPaved, withCorners } from '../faces.ts';

/** How far a surface may move, tried in turn. A car feels the road far more finely than the terrain. */
const STAGES = [
  { metres: 0.005, movesRoad: true },
  { metres: 0.015, movesRoad: true },
  { metres: 0.05, movesRoad: false },
  { metres: 0.12, movesRoad: false },
  { metres: 0.03, movesRoad: true },
  { metres: 0.2, movesRoad: false },
  { metres: 0.05, movesRoad: true },
];

/** One mesh, with a vertex for each place and surface, so that borders between surfaces stay closed. */
function meshOf(faces: readonly Face[]) {
  const corners = cornersOf(
    faces.map(({ corners: [a, b, c], normal }): Triangle => (normal[1] > 0 ? [a, b, c] : [a, c, b])),
  );
  const vertices: { point: Vec3; face: Face }[] = [];
  const vertexByKey = new Map<number, number>();
  const indices = Uint32Array.from(weld(corners), (first, corner) => {
    const face = faces[Math.floor(corner / 3)];
    const key = (2 * face.surface + Number(face.isOverhead)) * corners.length + first;
    const vertex = vertexByKey.get(key) ?? vertices.push({ point: corners[first], face }) - 1;
    vertexByKey.set(key, vertex);
    return vertex;
  });
  return { vertices, indices };
}

/** About `target` faces, or more where fewer would change the ground too much; and how far it moved. */
export async function simplifyGround(
  faces: readonly Face[],
  target: number,
): Promise<{ faces: Face[]; errorMetres: number }> {
  const simplifier = await loadSimplifier();
  const mesh = meshOf(faces);
  const positions = Float32Array.from(mesh.vertices.flatMap(({ point }) => point));
  const isRoad = Uint8Array.from(mesh.vertices, ({ face }) => Number(isPaved(face.surface)));
  let indices: Uint32Array = mesh.indices;
  let errorMetres = 0;
  for (const [stage, { metres, movesRoad }] of STAGES.entries()) {
    if (indices.length <= 3 * target) break;
    const locks = movesRoad ? null : isRoad;
    // Nothing is lost in the first stage, so it goes as far as it can.
    const goal = stage === 0 ? 0 : 3 * target;
    // prettier-ignore
    const [fewer, error] = simplifier.simplifyWithAttributes(
      indices, positions, 3, new Float32Array(), 0, [], locks, goal, metres, ['ErrorAbsolute'],
    );
    indices = fewer;
    errorMetres = Math.max(errorMetres, error);
  }
  const simplified = Array.from({ length: indices.length / 3 }, (_, triangle) => {
    const [a, b, c] = [0, 1, 2].map((corner) => mesh.vertices[indices[3 * triangle + corner]]);
    return withCorners(a.face, [a.point, b.point, c.point]);
  });
  return { faces: simplified, errorMetres };
}
