// Two meshes that met along an edge part when one of them is simplified, and the background shows through the slit.
import { nextEdge } from '../geometry/plan-mesh.ts';
import { withoutSlivers } from './creases.ts';
import { type Mesh, reversedFaces } from './mesh.ts';
import { countCorners } from './select.ts';
import { sharedVertices, twinEdges, weldedShape } from './weld.ts';

/**
 * For a mesh that holds `inset` as it was and `surround` simplified, whose edges now cut across the inset's rim.
 * Fills the slits between them. The faces use the rim's own vertices, so they cost none, and never mix tags.
 */
export function stitched<M extends Mesh>(mesh: M, inset: Mesh, surround: Mesh): M {
  const [isInset, wasShared] = [inset, surround].map(({ positions }) => sharedVertices(mesh, positions));
  const isOfInset = (corner: number) =>
    countCorners(mesh, Math.floor(corner / 3), (at) => isInset[at] === 1) === 3;
  const places = weldedShape(mesh).indices;
  const stillShared = new Set(places.filter((_, corner) => !isOfInset(corner)));
  const rim = [...twinEdges(places)].flatMap((twin, edge) => (twin < 0 && isOfInset(edge) ? edge : []));
  const edgeFrom = new Map(rim.map((edge) => [places[edge], edge]));

  const fill: number[] = [];
  for (const first of rim.filter((edge) => stillShared.has(places[edge]))) {
    for (let last = first; ;) {
      const place = places[nextEdge(last)];
      const edge = edgeFrom.get(place);
      if (edge === undefined || stillShared.has(place) || !wasShared[place]) break;
      edgeFrom.delete(place);
      const face = [first, nextEdge(edge), edge].map((corner) => mesh.indices[corner]);
      if (face.every((vertex) => mesh.tags?.[vertex] === mesh.tags?.[face[0]])) fill.push(...face);
      last = edge;
    }
  }
  // A fan over a crooked rim folds, so either side may show.
  const backs = reversedFaces(Uint32Array.from(fill));
  return withoutSlivers({ ...mesh, indices: Uint32Array.from([...mesh.indices, ...fill, ...backs]) });
}
