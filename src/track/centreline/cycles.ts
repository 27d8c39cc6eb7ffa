import { planDirection, planDistance } from '../../geometry/polyline.ts';
import { type Vec2, distanceBetween } from '../../geometry/vector.ts';
import { type Edge, edgesByNode, reversedEdge } from './way-graph.ts';

/** About 135 degrees. */
const U_TURN = 1.85;
const MOST_STEPS = 2_000_000;
const MOST_CYCLES = 5000;

/** An edge, as driven one way. */
export interface Step extends Edge {
  edge: number;
  enters: Vec2;
  leaves: Vec2;
}

function stepAlong(edge: Edge, index: number, sight: number): Step {
  const { points } = edge;
  const [first, last] = [points[0], points[points.length - 1]];
  const ahead = points.find((point) => planDistance(point, first) >= sight) ?? points[points.length >> 1];
  const behind =
    points.findLast((point) => planDistance(point, last) >= sight) ?? points[(points.length - 1) >> 1];
  return { ...edge, edge: index, enters: planDirection(first, ahead), leaves: planDirection(behind, last) };
}

/** The distance between two unit directions: 0 for straight on, and 2 for straight back. */
export const turnAt = (one: Step, next: Step): number => distanceBetween(one.leaves, next.enters);

/** Every closed path that takes no road twice and makes no U-turn at a junction; nothing if there are too many. */
export function cyclesIn(
  edges: readonly Edge[],
  sight: number,
  isAllowed: (step: Step) => boolean,
): Step[][] | undefined {
  const byNode = edgesByNode(edges);
  const steps = edges.map((edge, index) =>
    [edge, reversedEdge(edge)].map((way) => stepAlong(way, index, sight)).filter(isAllowed),
  );
  const leaving = new Map(
    [...byNode].map(([node, here]) => [
      node,
      [...new Set(here)].flatMap((index) => steps[index]).filter(({ from }) => from === node),
    ]),
  );
  const cycles: Step[][] = [];
  const path: Step[] = [];
  const used = new Set<number>();
  let [tried, isTangled] = [0, false];
  function follow(step: Step): void {
    isTangled ||= ++tried > MOST_STEPS || cycles.length > MOST_CYCLES || path.length > 1000;
    if (isTangled) return;
    path.push(step);
    used.add(step.edge);
    const [first] = path;
    if (step.to === first.from && (path.length === 1 || turnAt(step, first) < U_TURN)) cycles.push([...path]);
    for (const next of leaving.get(step.to) ?? [])
      if (next.edge > first.edge && !used.has(next.edge) && turnAt(step, next) < U_TURN) follow(next);
    used.delete(step.edge);
    path.pop();
  }
  // Where every road is open both ways, each cycle would be found twice.
  const isTwoWay = steps.every((both) => both.length === 2);
  for (const both of steps) both.slice(0, isTwoWay ? 1 : 2).forEach(follow);
  return isTangled ? undefined : cycles;
}
