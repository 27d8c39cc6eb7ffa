// meshoptimizer takes quadratic time over the faces round one vertex: minutes, for 50,000.
import { addToGroup } from '../base/collections.ts';
import { boundsOf, distance, pointAt } from '../geometry/vector.ts';
import { distinctFaces, gathered } from './select.ts';
import { firstAtSamePosition } from './weld.ts';

const MOST_FACES_AT_VERTEX = 1000;

/** For each of `rim`, one near it, so that few enough are left. */
function clustered(positions: Float32Array, rim: readonly number[]): Uint32Array {
  const points = gathered(positions, 3, rim);
  const { min, max } = boundsOf(rim.map((vertex) => pointAt(positions, vertex)));
  for (let cells = MOST_FACES_AT_VERTEX; ; cells /= 1.5) {
    const firsts = firstAtSamePosition(points, cells / (distance(min, max) || 1), min);
    if (new Set(firsts).size <= MOST_FACES_AT_VERTEX / 2) return firsts.map((first) => rim[first]);
  }
}

/** The faces, with the neighbours of any vertex that has very many of them joined where they lie closest. */
export function withFansThinned(indices: Uint32Array, positions: Float32Array): Uint32Array {
  const uses = new Uint32Array(positions.length / 3);
  let isCrowded = false;
  for (let at = 0; at < indices.length; at++)
    if (++uses[indices[at]] > MOST_FACES_AT_VERTEX) isCrowded = true;
  if (!isCrowded) return indices;

  const isHub = (vertex: number) => uses[vertex] > MOST_FACES_AT_VERTEX;
  const faces = Array.from({ length: indices.length / 3 }, (_, face) => pointAt(indices, face));
  const rims = new Map<number, number[]>();
  for (const corners of faces)
    for (const hub of corners.filter(isHub))
      for (const vertex of corners) if (!isHub(vertex)) addToGroup(rims, hub, vertex);
  const heirs = uses.map((_, vertex) => vertex);
  for (const rim of rims.values()) {
    const near = clustered(
      positions,
      rim.map((vertex) => heirs[vertex]),
    );
    rim.forEach((vertex, at) => (heirs[vertex] = near[at]));
  }
  const thinned = faces.flatMap((corners) => {
    const [a, b, c] = corners.map((vertex) => heirs[vertex]);
    return a === b || b === c || c === a ? [] : [a, b, c];
  });
  return distinctFaces(Uint32Array.from(thinned), uses.length);
}
