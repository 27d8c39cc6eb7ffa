// A stage along a road of a map, which is chosen by its name or number.
import { advice, option } from '../../base/advice.ts';
import { maxBy, groupBy, sumBy } from '../../base/collections.ts';
import { PaddockError } from '../../base/error.ts';
import { enforceLimit } from '../../base/limits.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatNumber, formatSome } from '../../base/words.ts';
import { pathLength } from '../../geometry/polyline.ts';
import type { LapChoice } from '../centreline/choose-lap.ts';
import type { Drawing, Points } from '../centreline/drawing.ts';
import { matching, quotedName, sharedName } from '../centreline/layouts.ts';
import { projected } from '../centreline/projection.ts';
import { type Edge, edgesByNode, joinedEdges, reversedEdge, wayGraph } from '../centreline/way-graph.ts';
import { WIDEST_JOINT_METRES } from '../place/map-layouts.ts';
import type { StreetMap } from '../place/street-map.ts';

const NOT_A_ROAD = /^(footway|steps|cycleway|platform|corridor|elevator|construction|proposed)$/;
const MOST_LISTED = 20;

const lengthOf = ({ legs }: Edge) => sumBy(legs, ({ length }) => length);

/** The shortest way between the two places that are furthest apart by road. */
function longestWayThrough(edges: readonly Edge[]): Edge {
  const byNode = edgesByNode(edges);
  const seen = new Set<number>();
  function furthestFrom(start: number): Edge[] {
    const reached = new Map<number, { metres: number; by?: Edge }>([[start, { metres: 0 }]]);
    const queue = [{ node: start, metres: 0 }];
    for (const { node, metres } of queue) {
      seen.add(node);
      if (metres !== reached.get(node)?.metres) continue;
      for (const index of byNode.get(node) ?? []) {
        const by = edges[index].from === node ? edges[index] : reversedEdge(edges[index]);
        const further = metres + lengthOf(by);
        if (further >= (reached.get(by.to)?.metres ?? Infinity)) continue;
        reached.set(by.to, { metres: further, by });
        queue.push({ node: by.to, metres: further });
      }
    }
    const path: Edge[] = [];
    const last = maxBy([...reached.values()], ({ metres }) => metres);
    for (let step = last.by; step; step = reached.get(step.from)?.by) path.push(step);
    return path.reverse();
  }
  const ways = edges.map((edge) => {
    const end = seen.has(edge.from) ? undefined : furthestFrom(edge.from).at(-1);
    return end ? joinedEdges(furthestFrom(end.to)) : edge;
  });
  return maxBy(ways, lengthOf);
}

function compassEnd(road: Points): string {
  const [east, north] = [0, 2].map((axis) => road[0][axis] - road[road.length - 1][axis]);
  if (Math.abs(east) > Math.abs(north)) return east > 0 ? 'east' : 'west';
  return north > 0 ? 'north' : 'south';
}

export function roadInMap(map: StreetMap, { line, join }: LapChoice, reporter: Reporter): Drawing {
  const roads = [...map.ways.values()].flatMap((way) => {
    const { highway, area, name, ref } = way.tags;
    if (!highway || NOT_A_ROAD.test(highway) || area === 'yes') return [];
    return [name, ref].flatMap((name) => (name ? { name, way } : []));
  });
  const chosen = line === undefined ? [] : matching(roads, line);
  const drawn = (some: typeof roads) =>
    projected(some.map(({ name, way }) => ({ name, points: map.pointsOf(way) })));
  const { strokes, ...frame } = drawn(chosen);
  enforceLimit('outlinePieces', strokes.length);
  const edges = wayGraph(strokes, WIDEST_JOINT_METRES[join ? 'asked' : 'usual']);
  if (edges.length === 0) {
    const longest = [...groupBy(drawn(roads).strokes, ({ name = '' }) => name)]
      .map(([name, pieces]) => ({ name, metres: sumBy(pieces, ({ points }) => pathLength(points)) }))
      .sort((a, b) => b.metres - a.metres)
      .slice(0, MOST_LISTED)
      .map(({ name, metres }) => `\n  ${quotedName(name)}, ${formatNumber(metres)} m`);
    throw new PaddockError(
      line === undefined ? 'A map does not say which road is the stage.' : `This map has no road "${line}".`,
      {
        code: 'stage/from-map',
        remedy: advice`Build from a line of the road and give this as ${option('map')}, or name a road with ${option('line')}:${longest.join('')}`,
      },
    );
  }
  const way = longestWayThrough(edges);
  const agreement = sumBy(way.legs, ({ length, isForward }) => (isForward ? length : -length));
  const { points, legs } = agreement < 0 ? reversedEdge(way) : way;
  const names = [...new Set(legs.map((leg) => quotedName(chosen[leg.way].name)))];
  reporter.note(
    `The stage follows ${formatSome(names)} from its ${compassEnd(points)} end, for ${formatNumber(lengthOf(way))} of the ${formatNumber(sumBy(edges, lengthOf))} m that the map has.`,
    { code: 'stage/road-found', remedy: advice`${option('reverse')} starts at the other end.` },
  );
  return {
    ...frame,
    strokes: [{ points, name: sharedName(legs.map((leg) => chosen[leg.way].way.tags.name)) }],
  };
}
