// meshoptimizer takes quadratic time over the faces round one point: minutes, for 50,000.
import { addToGroup } from '../base/collections.ts';
import { boundsOf, distance, pointAt } from '../geometry/vector.ts';
import type { Mesh } from './mesh.ts';
import { gathered } from './select.ts';
import { firstAtSamePosition } from './weld.ts';

export const MOST_FACES_AT_PLACE = 1000;

/** For each of `rim`, one near it, so that few enough are left. */
function clustered(positions: Float32Array, rim: readonly number[]): Uint32Array {
  const points = gathered(positions, 3, rim);
  const { min, max } = boundsOf(rim.map((vertex) => pointAt(positions, vertex)));
  for (let cells = MOST_FACES_AT_PLACE; ; cells /= 1.5) {
    const firsts = firstAtSamePosition(points, cells / (distance(min, max) || 1), min);
    if (new Set(firsts).size <= MOST_FACES_AT_PLACE / 2) return firsts.map((first) => rim[first]);
  }
}

/** The places that have very many faces. `placeOf` gives, for each vertex, the first in the same place. */
export function hubsOf(indices: Uint32Array, placeOf: Uint32Array): Set<number> {
  const uses = new Uint32Array(placeOf.length);
  const hubs = new Set<number>();
  for (let at = 0; at < indices.length; at++)
    if (++uses[placeOf[indices[at]]] > MOST_FACES_AT_PLACE) hubs.add(placeOf[indices[at]]);
  return hubs;
}

/** The faces, with the neighbours of each hub joined where they lie closest. The same list, if there is no hub. */
export function withFansThinned({ indices, positions }: Mesh, placeOf: Uint32Array): Uint32Array {
  const hubs = hubsOf(indices, placeOf);
  if (hubs.size === 0) return indices;

  const faces = Array.from({ length: indices.length / 3 }, (_, face) => pointAt(indices, face));
  const rims = new Map<number, number[]>();
  for (const places of faces.map((corners) => corners.map((vertex) => placeOf[vertex])))
    for (const hub of places.filter((place) => hubs.has(place)))
      for (const place of places) if (!hubs.has(place)) addToGroup(rims, hub, place);
  const heirs = placeOf.slice();
  for (const rim of rims.values()) {
    const near = clustered(
      positions,
      rim.map((place) => heirs[place]),
    );
    rim.forEach((place, at) => (heirs[place] = near[at]));
  }
  const heirOf = (vertex: number) => heirs[placeOf[vertex]];
  const byPlaces = new Map<string, number[]>();
  for (const corners of faces) {
    const places = corners.map(heirOf);
    if (new Set(places).size === 3)
      byPlaces.set(
        places.join(),
        corners.map((vertex, at) => (places[at] === placeOf[vertex] ? vertex : places[at])),
      );
  }
  return Uint32Array.from([...byPlaces.values()].flat());
}
