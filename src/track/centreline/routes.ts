// The ways round a network of roads, and which of them are real layouts rather than a lap by way of the pits.
import { maxBy, sumBy } from '../../base/collections.ts';
import { enforceLimit } from '../../base/limits.ts';
import { DisjointSets } from '../../geometry/disjoint-sets.ts';
import { nearestIndex, pathLength, planDistance, resampledPath } from '../../geometry/polyline.ts';
import { largest, rotated, total } from '../../geometry/series.ts';
import { type Step, cyclesIn, turnAt } from './cycles.ts';
import type { OutlinePoint, Points } from './drawing.ts';
import { lapOf } from './one-lap.ts';
import {
  type Edge,
  type Leg,
  edgesByNode,
  joinedEdges,
  reversedEdge,
  wayGraph,
  withoutDeadEnds,
} from './way-graph.ts';

/** How far along each road its direction at a junction is measured. */
export const SIGHT_METRES = 15;
/** At a junction; about 65 degrees. */
const SHARP_TURN = 1.07;
/** Routes that never part by more than this share of a lap are one layout. */
const VARIANT_SHARE = 0.02;
/** A route with a sharp turn or a wrong way in it counts only when it is this much longer than those without. */
const FAULTY_GAIN = 1.5;

export interface Way {
  points: Points;
  /** How much its being followed in the order of its points counts toward the direction of the lap. */
  oneWay?: number;
  isPitLane?: boolean;
  /** An escape road, or a variant for motorcycles. */
  isSideRoad?: boolean;
  /** The user named it. */
  isWanted?: boolean;
}

export interface OpenRoad {
  points: OutlinePoint[];
  /** The indices of the ways that it runs along. */
  ways: number[];
}

/** A lap, whose last point is its first. */
export interface Route extends OpenRoad {
  length: number;
  /** One-way roads gave its direction. Otherwise it follows its longest way. */
  isDirected: boolean;
  /** Roads that leave the lap, run near it and join it again. */
  bypasses: OutlinePoint[][];
}

const PIT_NAME =
  /\bpits?\b|pit[-_ ]?(lane|road)|\bbox(es|en\w*)?\b|\bstands\b|pitstraat|boksz|depå|varikko|ピット|피트|维修|пит-?лейн/i;
const PIT_STRAIGHT_NAME =
  /straight|gerade|rect[ao]|reta|rettifilo|rettilineo|ligne droite|corner|bend|curve|kurve/i;
const SIDE_NAME =
  /\bmoto\b|motorcycle|motorrad|bike|joker|long lap|penalty|escape|run-?off|service|access|二輪/i;

export const kindByName = (name = ''): Pick<Way, 'isPitLane' | 'isSideRoad'> => ({
  isPitLane: PIT_NAME.test(name) && !PIT_STRAIGHT_NAME.test(name),
  isSideRoad: SIDE_NAME.test(name),
});

const lengthOf = (legs: readonly Leg[]) => sumBy(legs, ({ length }) => length);
const waysOf = (legs: readonly Leg[]) => [...new Set(legs.map(({ way }) => way))];

interface Candidate {
  steps: Step[];
  edges: Set<number>;
  length: number;
  /** Lower for the road that a racing car would keep to. */
  cost: number;
  isFaulty: boolean;
  isWanted: boolean;
}

/** Positive when the legs run with their one-way roads on the whole. */
const agreementOf = (legs: readonly Leg[], ways: readonly Way[]) =>
  sumBy(legs, ({ way, length, isForward }) => (ways[way].oneWay ?? 0) * (isForward ? length : -length));

function scoreCycle(steps: Step[], ways: readonly Way[]): Candidate {
  const legs = steps.flatMap((step) => step.legs);
  const used = waysOf(legs).map((way) => ways[way]);
  const junctions = steps.length > 1 ? steps.map((step, i) => [step, steps[(i + 1) % steps.length]]) : [];
  const turns = junctions.map(([one, next]) => turnAt(one, next));
  // A pit lane is drawn as a way of its own, whereas the lap often runs through a junction in one piece.
  const changes = junctions.filter(
    ([one, next]) => one.legs[one.legs.length - 1].way !== next.legs[0].way,
  ).length;
  const directions = new Set(legs.map((leg) => Math.sign(agreementOf([leg], ways))));
  const isAgainst = directions.has(1) && directions.has(-1);
  const sideRoadCount = used.filter(
    ({ isPitLane, isSideRoad, isWanted }) => (isPitLane || isSideRoad) && !isWanted,
  ).length;
  const wanted = used.filter(({ isWanted }) => isWanted).length;
  return {
    steps,
    edges: new Set(steps.map(({ edge }) => edge)),
    length: lengthOf(legs),
    cost: total(turns) + 0.45 * changes + 10 * (sideRoadCount + Number(isAgainst)) - 100 * wanted,
    isFaulty: isAgainst || turns.some((turn) => turn > SHARP_TURN) || used.some(({ isPitLane }) => isPitLane),
    isWanted: wanted > 0,
  };
}

function isVariant(one: Candidate, other: Candidate): boolean {
  if (Math.abs(one.length - other.length) > 0.15 * one.length) return false;
  const reach = VARIANT_SHARE * one.length;
  const probesOf = (a: Candidate, b: Candidate) =>
    a.steps.flatMap(({ edge, points }) => (b.edges.has(edge) ? [] : resampledPath(points, reach / 2)));
  const [mine, theirs] = [probesOf(one, other), probesOf(other, one)];
  const follows = (a: Points, b: Points) =>
    a.every((probe) => b.some((point) => planDistance(probe, point) < reach));
  return follows(mine, theirs) && follows(theirs, mine);
}

function routeAlong(path: Edge, ways: readonly Way[], bypasses: OutlinePoint[][]): Route {
  const agreement = agreementOf(path.legs, ways);
  const longest = maxBy(path.legs, ({ length }) => length);
  const { points } = (agreement === 0 ? longest.isForward : agreement > 0) ? path : reversedEdge(path);
  const loop = planDistance(points[0], points[points.length - 1]) > 0 ? points : points.slice(0, -1);
  const lap = rotated(loop, nearestIndex(loop, ways[longest.way].points[0]));
  lap.push(lap[0]);
  return {
    points: lap,
    ways: waysOf(path.legs).sort((a, b) => a - b),
    length: pathLength(lap),
    isDirected: agreement !== 0,
    bypasses,
  };
}

/** The connected roads with the greatest length between them. */
function largestNetwork(edges: readonly Edge[]): Edge[] {
  const sets = new DisjointSets(edges.length);
  for (const [first, ...others] of edgesByNode(edges).values())
    for (const other of others) sets.join(first, other);
  const networks = sets.groups().map((group) => group.map((index) => edges[index]));
  return maxBy(networks, (network) => lengthOf(network.flatMap(({ legs }) => legs)));
}

/**
 * The best route round each layout, longest first. `openRoad` is the longest road of the largest network,
 * when that has no lap in it. `isTangled` means that there are too many routes to compare.
 */
export function findRoutes(
  ways: readonly Way[],
  { widestJoint, sightDistance }: { widestJoint: number; sightDistance: number },
): { routes: Route[]; openRoad?: OpenRoad; isTangled?: boolean } {
  enforceLimit('outlinePieces', ways.length);
  const graph = wayGraph(ways, widestJoint);
  if (graph.length === 0) return { routes: [] };
  const roads = withoutDeadEnds(graph);
  const isRaced = ({ legs }: Step) =>
    agreementOf(legs, ways) >= 0 &&
    legs.every(({ way }) => ways[way].isWanted ?? !(ways[way].isPitLane || ways[way].isSideRoad));
  // A map's tags may be wrong, so they rule roads out only where there are too many routes without.
  const cycles = cyclesIn(roads, sightDistance, () => true) ?? cyclesIn(roads, sightDistance, isRaced);
  if (!cycles) return { routes: [], isTangled: true };
  const candidates = cycles.map((steps) => scoreCycle(steps, ways));
  const longestSound = largest([0, ...candidates.map(({ length, isFaulty }) => (isFaulty ? 0 : length))]);

  const layouts: { best: Candidate; bypasses: Map<number, OutlinePoint[]> }[] = [];
  for (const candidate of candidates.sort((a, b) => a.cost - b.cost)) {
    const layout = layouts.find(({ best }) => isVariant(best, candidate));
    if (
      !layout &&
      (!candidate.isFaulty || candidate.isWanted || candidate.length > FAULTY_GAIN * longestSound)
    )
      layouts.push({ best: candidate, bypasses: new Map() });
    for (const { edge, points } of candidate.steps)
      if (layout && !layout.best.edges.has(edge)) layout.bypasses.set(edge, points);
  }
  const routes = layouts.map(({ best, bypasses }) =>
    routeAlong(joinedEdges(best.steps), ways, [...bypasses.values()]),
  );

  const network = largestNetwork(graph);
  const road = maxBy(network, ({ legs }) => lengthOf(legs));
  const reach = lengthOf(network.flatMap(({ legs }) => legs));
  const inNetwork = new Set(network.flatMap(({ legs }) => waysOf(legs)));
  const isBroken = routes.every((route) => route.length < (inNetwork.has(route.ways[0]) ? 0.2 : 0.7) * reach);
  const bridged = isBroken ? lapOf(road, false) : undefined;
  if (bridged) routes.push(routeAlong({ ...road, points: bridged.points }, ways, []));
  routes.sort((a, b) => b.length - a.length);
  return {
    routes,
    ...(isBroken && !bridged && { openRoad: { points: road.points, ways: waysOf(road.legs) } }),
  };
}
