// A face that is smaller than a pixel is seen or missed by chance, so it is judged together with its neighbours.
import { DisjointSets } from '../../geometry/disjoint-sets.ts';
import { nextEdge } from '../../geometry/plan-mesh.ts';
import { length } from '../../geometry/vector.ts';
import { positionRemap, twinEdges } from '../../mesh/weld.ts';
import { type CarMesh, originOfFace } from './car-mesh.ts';
import { faceCount, normalOfFace } from '../../mesh/mesh.ts';

/** The pairs of faces that share an edge and a material, and show on the same side. */
function neighboursIn(mesh: CarMesh): [number, number][] {
  const twins = positionRemap(mesh);
  const places = mesh.indices.map((vertex) => twins[vertex]);
  const pairs: [number, number][] = [];
  twinEdges(places).forEach((twin, edge) => {
    if (twin < 0 || twin > edge || places[edge] !== places[nextEdge(twin)]) return;
    const [one, other] = [Math.floor(edge / 3), Math.floor(twin / 3)];
    if (originOfFace(mesh, one).material === originOfFace(mesh, other).material) pairs.push([one, other]);
  });
  return pairs;
}

/** For each face, the first of its patch: neighbours that make up `leastArea` between them, if they can. */
export function patchesOf(mesh: CarMesh, leastArea: number): Uint32Array {
  const patches = new DisjointSets(faceCount(mesh));
  const areas = new Float32Array(faceCount(mesh)).map((_, face) => length(normalOfFace(mesh, face)) / 2);
  const neighbours = neighboursIn(mesh);
  // Small ones join each other first, or one large face would swallow them all.
  for (const deciding of [Math.max, Math.min]) {
    for (const [one, other] of neighbours) {
      const [a, b] = [patches.rootOf(one), patches.rootOf(other)];
      if (a === b || deciding(areas[a], areas[b]) >= leastArea) continue;
      patches.join(a, b);
      areas[patches.rootOf(a)] = areas[a] + areas[b];
    }
  }
  return new Uint32Array(areas.length).map((_, face) => patches.rootOf(face));
}
