import { groupBy } from '../base/collections.ts';
import { pointAt } from '../geometry/vector.ts';

/**
 * Loose edges, as pairs of vertex numbers, chained into polylines wherever their ends meet.
 * Each runs the way of its first edge, and a closed one starts there and repeats its first point.
 */
export function chainedEdges(positions: ArrayLike<number>, edges: ArrayLike<number>): Float32Array[] {
  const places = Array.from(edges, (vertex) => pointAt(positions, vertex).join());
  const endsAt = groupBy(places.keys(), (end) => places[end]);
  const isUsed = new Uint8Array(places.length >> 1);

  /** The vertices reached by going on from an edge's end. The two ends of an edge differ in their lowest bit. */
  function onwardFrom(start: number): number[] {
    const vertices: number[] = [];
    const waitingAt = (end: number) => endsAt.get(places[end]) ?? [];
    for (let waiting = waitingAt(start), end = waiting.pop(); end !== undefined; end = waiting.pop()) {
      if (isUsed[end >> 1]) continue;
      isUsed[end >> 1] = 1;
      vertices.push(edges[end ^ 1]);
      waiting = waitingAt(end ^ 1);
    }
    return vertices;
  }

  const lines: Float32Array[] = [];
  for (let edge = 0; edge < isUsed.length; edge++) {
    if (isUsed[edge]) continue;
    isUsed[edge] = 1;
    const ahead = onwardFrom(2 * edge + 1);
    const vertices = [...onwardFrom(2 * edge).reverse(), edges[2 * edge], edges[2 * edge + 1], ...ahead];
    lines.push(Float32Array.from(vertices.flatMap((vertex) => pointAt(positions, vertex))));
  }
  return lines;
}
