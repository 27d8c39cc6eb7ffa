// What a map shows round a lap, in the lap's own metres.
import { type PlanBox, boxesOverlap, planBoxOf } from '../../geometry/plan-index.ts';
import { planDistance } from '../../geometry/polyline.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import type { Points } from '../centreline/drawing.ts';
import type { Plane } from '../centreline/projection.ts';
import { wayGraph } from '../centreline/way-graph.ts';
import { HORIZON_METRES } from './elevation.ts';
import { isPitLane, isRaceway } from './map-tags.ts';
import type { MapWay, StreetMap, Tags } from './street-map.ts';

export interface MapLine {
  tags: Tags;
  points: Vec3[];
}

/** A place is in it when it is inside an odd number of its rings. */
export interface MapArea {
  tags: Tags;
  rings: Vec3[][];
  box: PlanBox;
}

type AreaKind = 'buildings' | 'stands' | 'woods' | 'parks' | 'lakes' | 'marinas';

export interface Features extends Record<AreaKind, MapArea[]> {
  /** `isRaced` for a raceway, or a road in a circuit's relation. */
  roads: (MapLine & { isRaced: boolean })[];
  pitLanes: MapLine[];
  /** Land is on the left. */
  coast: MapLine[];
  piers: MapLine[];
  trees: Vec3[];
}

const ROAD_MARGIN_METRES = 100;
const FOR_CARS =
  /^(raceway|motorway|trunk|primary|secondary|tertiary|unclassified|residential|living_street|service|road)/;

function areaKindOf({
  building,
  leisure = '',
  natural,
  landuse = '',
  waterway,
  location,
  layer = '',
}: Tags): AreaKind | undefined {
  if (building === 'grandstand' || leisure === 'bleachers') return 'stands';
  const isBuried = location === 'underground' || (layer.startsWith('-') && building === 'parking');
  if (building && building !== 'no') return isBuried ? undefined : 'buildings';
  if (natural === 'wood' || landuse === 'forest') return 'woods';
  if (natural === 'water' || waterway === 'riverbank' || landuse === 'reservoir') return 'lakes';
  if (leisure === 'marina') return 'marinas';
  return /^(park|garden)$/.test(leisure) ? 'parks' : undefined;
}

const isRing = (line: Points | Vec3[]) =>
  line.length > 3 && planDistance(line[0], line[line.length - 1]) === 0;

export function featuresAround(lap: Points, map: StreetMap, plane: Plane): Features {
  const features: Features = {
    buildings: [],
    stands: [],
    woods: [],
    parks: [],
    lakes: [],
    marinas: [],
    roads: [],
    pitLanes: [],
    coast: [],
    piers: [],
    trees: [],
  };
  const [isInSight, isByLap] = [HORIZON_METRES, ROAD_MARGIN_METRES].map((metres) => {
    const reach = planBoxOf(lap, metres);
    return (box: PlanBox) => boxesOverlap(box, reach);
  });
  const inMetres = (longitude: number, latitude: number): Vec3 => {
    const [x, z] = plane.toMetres(longitude, latitude);
    return [x, 0, z];
  };
  const lineOf = (points: Points) => points.map((point) => inMetres(point[0], point[2]));
  const addArea = (kind: AreaKind, tags: Tags, lines: Points[]) => {
    const rings = lines.filter(isRing).map((ring) => lineOf(ring.slice(1)));
    const box = planBoxOf(rings.flat());
    if (isInSight(box)) features[kind].push({ tags, rings, box });
  };

  const roles = new Map<MapWay, string>();
  const inAreas = new Set<MapWay>();
  for (const relation of map.relations) {
    const members = map.waysOf(relation);
    if (relation.tags.type !== 'multipolygon') {
      for (const { way, role } of members) roles.set(way, role);
      continue;
    }
    // Older maps tag the outer way, and not the relation.
    const tags = areaKindOf(relation.tags)
      ? relation.tags
      : (members.find(({ role }) => role === 'outer')?.way.tags ?? {});
    const kind = areaKindOf(tags);
    if (!kind) continue;
    for (const { way, role } of members)
      if (role !== 'inner' && areaKindOf(way.tags) === kind) inAreas.add(way);
    const pieces = members.map(({ way }) => ({ points: map.pointsOf(way) }));
    const open = pieces.filter(({ points }) => !isRing(points));
    const lines = [...pieces, ...wayGraph(open)].map(({ points }) => points);
    addArea(kind, tags, lines);
  }

  for (const way of map.ways.values()) {
    const { tags } = way;
    const kind = areaKindOf(tags);
    if (kind && !inAreas.has(way)) addArea(kind, tags, [map.pointsOf(way)]);
    const isRoad = roles.has(way) || (FOR_CARS.test(tags.highway ?? '') && tags.area !== 'yes');
    if (!isRoad && tags.natural !== 'coastline' && tags.man_made !== 'pier') continue;
    const line = { tags, points: lineOf(map.pointsOf(way)) };
    if (line.points.length < 2 || !(isRoad ? isByLap : isInSight)(planBoxOf(line.points))) continue;
    if (!isRoad) features[tags.natural === 'coastline' ? 'coast' : 'piers'].push(line);
    else if (isPitLane(tags, roles.get(way))) features.pitLanes.push(line);
    else features.roads.push({ ...line, isRaced: roles.has(way) || isRaceway(tags) });
  }
  features.trees = map.nodes
    .filter(({ tags }) => tags.natural === 'tree')
    .map(({ at }) => inMetres(...at))
    .filter((tree) => isInSight(planBoxOf([tree])));
  return features;
}
