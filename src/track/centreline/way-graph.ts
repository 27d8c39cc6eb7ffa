// Lines as a graph: they meet where they share a point, or where a loose end lies near another end.
import { addToGroup } from '../../base/collections.ts';
import { DisjointSets } from '../../geometry/disjoint-sets.ts';
import { indexPoints } from '../../geometry/point-index.ts';
import { pathLength } from '../../geometry/polyline.ts';
import { type OutlinePoint, type Points, withoutRepeats } from './drawing.ts';

/** A stretch of one way, and whether it is followed in the order of that way's points. */
export interface Leg {
  way: number;
  length: number;
  isForward: boolean;
}

/** A road between two nodes, with no junction on it. */
export interface Edge {
  from: number;
  to: number;
  points: OutlinePoint[];
  legs: Leg[];
}

export const reversedEdge = ({ from, to, points, legs }: Edge): Edge => ({
  from: to,
  to: from,
  points: points.toReversed(),
  legs: legs.map((leg) => ({ ...leg, isForward: !leg.isForward })).reverse(),
});

export const joinedEdges = (edges: readonly Edge[]): Edge => ({
  from: edges[0].from,
  to: edges[edges.length - 1].to,
  points: withoutRepeats(edges.flatMap(({ points }) => points)),
  legs: edges.flatMap(({ legs }) => legs),
});

/** The indices of the edges at each node. A loop is there twice. */
export function edgesByNode(edges: readonly Edge[]): Map<number, number[]> {
  const byNode = new Map<number, number[]>();
  edges.forEach(({ from, to }, index) => [from, to].forEach((node) => addToGroup(byNode, node, index)));
  return byNode;
}

const keyOf = (point: OutlinePoint) => `${point[0]} ${point[2]}`;

function cutAtSharedPoints(ways: readonly { points: Points }[]): Edge[] {
  const lines = ways.map(({ points }) => withoutRepeats(points));
  const uses = new Map<string, number>();
  for (const key of lines.flat().map(keyOf)) uses.set(key, (uses.get(key) ?? 0) + 1);
  const nodes = new Map<string, number>();
  const nodeAt = (point: OutlinePoint) =>
    nodes.get(keyOf(point)) ?? nodes.set(keyOf(point), nodes.size).size - 1;

  // Keyed so that a road which is drawn twice counts once.
  const edges = new Map<string, Edge>();
  lines.forEach((line, way) => {
    for (let first = 0, last = 1; last < line.length; last++) {
      if (last < line.length - 1 && uses.get(keyOf(line[last])) === 1) continue;
      const points = line.slice(first, last + 1);
      const [from, to, length] = [nodeAt(line[first]), nodeAt(line[last]), pathLength(points)];
      const key = points.length === 2 ? `${Math.min(from, to)} ${Math.max(from, to)}` : `way ${way} ${first}`;
      if (!edges.has(key)) edges.set(key, { from, to, points, legs: [{ way, length, isForward: true }] });
      first = last;
    }
  });
  return [...edges.values()];
}

function withLooseEndsJoined(edges: readonly Edge[], widestJoint: number): Edge[] {
  const byNode = edgesByNode(edges);
  // Edge n has the ends 2n and 2n + 1.
  const nodes = edges.flatMap(({ from, to }) => [from, to]);
  const ends = edges.flatMap(({ points }) => [points[0], points[points.length - 1]]);
  const index = indexPoints(ends);
  const sets = new DisjointSets(nodes.length);
  const isLoose = (end: number) => byNode.get(nodes[end])?.length === 1;
  nodes.forEach((node, end) => {
    if (!isLoose(end)) return;
    const { length } = edges[end >> 1].legs[0];
    const accepts = (other: number) =>
      other >> 1 === end >> 1 ? other !== end && length > 5 * widestJoint : nodes[other] !== nodes[end ^ 1];
    // Another loose end is the likelier partner, even where a junction is a little nearer.
    const partner = index.nearest(ends[end], widestJoint, (other) => isLoose(other) && accepts(other));
    const nearest = index.nearest(ends[end], widestJoint / 10, accepts) ?? partner;
    if (nearest !== undefined) sets.join(node, nodes[nearest]);
  });
  return edges.map((edge) => ({ ...edge, from: sets.rootOf(edge.from), to: sets.rootOf(edge.to) }));
}

/** Joins edges wherever just two meet. */
function chained(edges: readonly Edge[]): Edge[] {
  const byNode = edgesByNode(edges);
  const used = new Set<number>();
  function onwardFrom(node: number): Edge[] {
    const path: Edge[] = [];
    for (;;) {
      const here = byNode.get(node) ?? [];
      const next = here.length === 2 ? here.find((index) => !used.has(index)) : undefined;
      if (next === undefined) return path;
      used.add(next);
      path.push(edges[next].from === node ? edges[next] : reversedEdge(edges[next]));
      node = path[path.length - 1].to;
    }
  }
  return edges.flatMap((edge, index) => {
    if (used.has(index)) return [];
    used.add(index);
    const ahead = onwardFrom(edge.to);
    return joinedEdges([...onwardFrom(edge.from).map(reversedEdge).reverse(), edge, ...ahead]);
  });
}

export function withoutDeadEnds(edges: readonly Edge[]): Edge[] {
  const byNode = edgesByNode(edges);
  const removed = new Set<number>();
  const queue = [...byNode.keys()];
  for (const node of queue) {
    const left = (byNode.get(node) ?? []).filter((index) => !removed.has(index));
    if (left.length !== 1) continue;
    removed.add(left[0]);
    queue.push(edges[left[0]].from, edges[left[0]].to);
  }
  return chained(edges.filter((_, index) => !removed.has(index)));
}

export function wayGraph(ways: readonly { points: Points }[], widestJoint = 0): Edge[] {
  const edges = cutAtSharedPoints(ways);
  return edges.length > 0 ? chained(withLooseEndsJoined(edges, widestJoint)) : [];
}
