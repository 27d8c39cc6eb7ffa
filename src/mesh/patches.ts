// A face that is smaller than a pixel is seen or missed by chance, so it is judged together with its neighbours.
import { DisjointSets } from '../geometry/disjoint-sets.ts';
import { nextEdge } from '../geometry/plan-mesh.ts';
import { length } from '../geometry/vector.ts';
import { twinEdges, weldedShape } from './weld.ts';
import { type Mesh, faceCount, normalOfFace } from './mesh.ts';

/** The pairs of faces that share an edge, and show on the same side. */
function neighboursIn(mesh: Mesh): [number, number][] {
  const places = weldedShape(mesh).indices;
  const pairs: [number, number][] = [];
  twinEdges(places).forEach((twin, edge) => {
    if (twin >= 0 && twin <= edge && places[edge] === places[nextEdge(twin)])
      pairs.push([Math.floor(edge / 3), Math.floor(twin / 3)]);
  });
  return pairs;
}

/** For each face, the first of its patch: neighbours of one kind that make up `leastArea` between them, if they can. */
export function patchesOf(mesh: Mesh, leastArea: number, kindOf: (face: number) => unknown): Uint32Array {
  const patches = new DisjointSets(faceCount(mesh));
  const areas = new Float32Array(faceCount(mesh)).map((_, face) => length(normalOfFace(mesh, face)) / 2);
  const neighbours = neighboursIn(mesh).filter(([one, other]) => kindOf(one) === kindOf(other));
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
