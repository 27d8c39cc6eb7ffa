// The layouts in a map, and the one to build: round a circuit's relation, or round its raceways.
import { advice, option } from '../../base/advice.ts';
import { groupBy } from '../../base/collections.ts';
import { PaddockError } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { indexPoints } from '../../geometry/point-index.ts';
import { loopLength, nearestIndex, planDistance, resampledLoop } from '../../geometry/polyline.ts';
import type { LapChoice } from '../centreline/choose-lap.ts';
import { SHORTEST_LAP_METRES } from '../centreline/dimensions.ts';
import { type OutlinePoint, type Points, outlinePoint } from '../centreline/drawing.ts';
import {
  type Listed,
  askWhich,
  mainLayout,
  matching,
  noSuchLine,
  notALoop,
  sharedName,
  tooManyRoutes,
  withTrueLength,
} from '../centreline/layouts.ts';
import { planeAt, projected } from '../centreline/projection.ts';
import { type Route, SIGHT_METRES, type Way, findRoutes, kindByName } from '../centreline/routes.ts';
import { isForCars, isPitLane, isRaceway } from './map-tags.ts';
import type { MapRelation, MapWay, StreetMap, Tags } from './street-map.ts';

/** Ways in a map share their ends, but for a mapper's slip. */
export const WIDEST_JOINT_METRES = { usual: 20, asked: 300 };
/** Of a lap from the place that the map was fetched for, beyond the nearest lap's. */
const FOCUS_METRES = 1000;

interface Road extends Way {
  tags: Tags;
  name?: string;
}

interface Layout extends Listed {
  route: Route;
  roads: Road[];
  relation?: MapRelation;
}

function roadOf({ tags }: MapWay, points: Points, role = ''): Road {
  const signposted = { yes: 1, true: 1, '1': 1, '-1': -1 }[tags.oneway ?? ''] ?? 0;
  return {
    points,
    tags,
    name: tags.name,
    // A race on public roads may run against the traffic, so a role counts for far more than a sign.
    oneWay: role === 'forward' ? 100 : role === 'backward' ? -100 : signposted,
    isPitLane: isPitLane(tags, role),
    isSideRoad: (kindByName(tags.name).isSideRoad && isRaceway(tags)) || !isForCars(tags),
  };
}

/** Each circuit's relation is a network of its own, and all the raceways are one more. */
export function networksIn(map: StreetMap) {
  const relations = map.relations.filter(({ tags }) => tags.type !== 'multipolygon');
  const raceways = [...map.ways.values()]
    .filter(({ tags }) => isRaceway(tags))
    .map((way) => ({ way, role: '' }));
  const groups = [...relations.map((relation) => map.waysOf(relation)), raceways];
  const ways = [...new Set(groups.flat().map(({ way }) => way))].filter(
    (way) => map.pointsOf(way).length > 1,
  );
  const { strokes, origin = [0, 0] } = projected(ways.map((way) => ({ points: map.pointsOf(way) })));
  const inMetres = new Map(ways.map((way, i) => [way, strokes[i].points]));
  const networks = groups.map((members, i) => ({
    relation: relations.at(i),
    roads: members.flatMap(({ way, role }) =>
      inMetres.has(way) ? roadOf(way, inMetres.get(way) ?? [], role) : [],
    ),
  }));
  return { networks, origin };
}

type Networks = ReturnType<typeof networksIn>;

function layoutsIn({ networks, origin }: Networks, join = false) {
  const widestJoint = WIDEST_JOINT_METRES[join ? 'asked' : 'usual'];
  const layouts: Layout[] = [];
  let openRoad: Points | undefined;
  for (const { relation, roads: all } of networks) {
    const found = findRoutes(all, { widestJoint, sightDistance: SIGHT_METRES });
    if (found.isTangled && layouts.length === 0) throw tooManyRoutes();
    openRoad ??= found.openRoad?.points;
    for (const route of found.routes.filter(({ length }) => length >= SHORTEST_LAP_METRES)) {
      const roads = route.ways.map((way) => all[way]);
      const name = relation?.tags.name ?? sharedName(roads.map((road) => road.name));
      const layout = withTrueLength(
        { number: 0, name, length: 0, points: route.points.slice(0, -1), route, roads, relation },
        origin,
      );
      // A relation says which chicane is the lap's, so the raceways' own guess at that layout is dropped.
      const isKnown =
        !relation &&
        !roads.some(({ isWanted }) => isWanted) &&
        layouts.some((known) => known.relation && isAlike(known, layout));
      if (!isKnown) layouts.push(layout);
    }
  }
  layouts.sort((a, b) => b.length - a.length).forEach((layout, i) => (layout.number = i + 1));
  return { layouts, openRoad };
}

function isAlike(one: Listed, other: Listed): boolean {
  if (Math.abs(one.length - other.length) > 0.05 * one.length) return false;
  const index = indexPoints(resampledLoop(one.points, 20));
  return other.points.every((point) => index.nearest(point, 0.02 * one.length) !== undefined);
}

function nearFocus(layouts: Layout[], focus: OutlinePoint): Layout[] {
  const distances = layouts.map(({ points }) => planDistance(points[nearestIndex(points, focus)], focus));
  return layouts.filter((_, i) => distances[i] < Math.min(...distances) + FOCUS_METRES);
}

export function chosenLayout(
  map: StreetMap,
  found: Networks,
  { line, join }: LapChoice,
  reporter: Reporter,
): Layout {
  const { layouts, openRoad } = layoutsIn(found, join);
  if (layouts.length === 0 && openRoad) throw notALoop(openRoad, 'surveyed');
  if (layouts.length === 0)
    throw new PaddockError(
      'This map has no circuit: no ways tagged highway=raceway, and no relation of type=circuit, that close into a lap.',
      {
        code: 'map/no-circuit',
        remedy: advice`Draw or record the lap, build from that file, and give this one as ${option('map', 'FILE')}.`,
      },
    );
  if (line !== undefined) {
    const named = matching(layouts, line);
    if (named.length > 0) return mainLayout(named, 'surveyed', reporter);
    for (const { roads } of found.networks) for (const road of matching(roads, line)) road.isWanted = true;
    const along = layoutsIn(found, join).layouts.filter(({ roads }) =>
      roads.some(({ isWanted }) => isWanted),
    );
    if (along.length === 0) throw noSuchLine(line, layouts, 'surveyed');
    // Each keeps the number that it is listed by, which a variant shares with its layout.
    const numberOf = (each: Layout) => layouts.find((layout) => isAlike(layout, each))?.number ?? 0;
    const numbered = [...groupBy(along, numberOf)].map(([number, [first]]) => ({ ...first, number }));
    return mainLayout(numbered, 'surveyed', reporter);
  }
  const near = map.focus
    ? nearFocus(layouts, outlinePoint(...planeAt(found.origin).toMetres(...map.focus)))
    : layouts;
  const forCars = near.filter(
    ({ roads, relation }) => isForCars(relation?.tags ?? {}) && roads.some(({ tags }) => isForCars(tags)),
  );
  const likely = forCars.length > 0 ? forCars : near;
  // The main circuit is broken somewhere, so a small one that closes is probably not what is wanted.
  if (openRoad && likely.every(({ length }) => length < loopLength(openRoad)))
    throw new PaddockError(notALoop(openRoad, 'surveyed').problem, {
      ...askWhich(near, 'surveyed').details,
      code: 'outline/not-a-loop',
      remedy: advice`Mend the map, or close wider gaps with ${option('join')}. Shorter laps do close. ${askWhich(near, 'surveyed').advice ?? ''}`,
    });
  return mainLayout(likely, 'surveyed', reporter);
}
