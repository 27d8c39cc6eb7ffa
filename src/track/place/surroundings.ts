// A real place as the outline builder wants it. Whatever the map lacks is left to the style.
import { pathLength, resampledPath } from '../../geometry/polyline.ts';
import { total } from '../../geometry/series.ts';
import { add } from '../../geometry/vector.ts';
import { type Points, outlinePoint } from '../centreline/drawing.ts';
import { type Roadway, type Side, sideOf } from '../outline/roadway.ts';
import type { Site, Surroundings } from '../outline/site.ts';
import { buildStands } from '../outline/stands.ts';
import { buildTown } from '../outline/town.ts';
import { plantTrees } from '../outline/trees.ts';
import { moorBoats } from './boats.ts';
import { creditTexture, putUpCreditBoard } from './credit-boards.ts';
import { CREDITS, type CreditName } from './credits.ts';
import type { Features } from './features.ts';
import { roadsUnder, tunnelSections } from './lap-roads.ts';
import { pitLaneBeside } from './map-start.ts';
import { buildMappedBuildings } from './real-buildings.ts';
import { realLand } from './real-land.ts';
import type { RealPlace } from './real-place.ts';
import { buildMappedStands } from './real-stands.ts';
import { plantMappedTrees } from './real-woods.ts';

/** With fewer buildings than this, the map has left the town out. */
const FEWEST_IN_A_TOWN = 30;

function pitSideOf(road: Roadway, { pitLanes }: Features): Side | undefined {
  const lap = road.points.map(({ position }) => outlinePoint(position[0], position[2]));
  const lanes = pitLanes.map(({ tags, points }) => ({
    name: tags.name,
    points: points.map((point) => add(point, road.shift)).map(([x, , z]) => outlinePoint(x, z)),
  }));
  const lane = pitLaneBeside(lap, [lanes]);
  if (!lane) return undefined;
  const sides = resampledPath(lane, pathLength(lane) / 20).flatMap(([x, , z]) => {
    // Against the road by the grid, since a lane may lie between two parts of the lap.
    const nearGrid = [-200, -100, 0, 100].map((metres) => road.points[road.indexAt(metres)]);
    const point = nearGrid.find(
      ({ position }) => Math.abs(position[0] - x) + Math.abs(position[2] - z) < 100,
    );
    return point ? sideOf(point, [x, 0, z]) : [];
  });
  return total(sides) === 0 ? undefined : total(sides) > 0 ? 1 : -1;
}

function buildMapped(site: Site, features: Features | undefined, credits: readonly CreditName[]): void {
  const isBuilt = features !== undefined && site.settings.buildings;
  const hasStands = isBuilt && buildMappedStands(site, features.stands);
  if (isBuilt) buildMappedBuildings(site, features.buildings);
  credits.forEach((name, order) => putUpCreditBoard(site, name, order));
  if (!hasStands) buildStands(site);
  buildTown(site, (features?.buildings.length ?? 0) >= FEWEST_IN_A_TOWN);
  if (features) {
    moorBoats(site, features);
    plantMappedTrees(site, features);
  }
  plantTrees(site, Boolean(features?.woods.length));
}

export function surroundingsOf(place: RealPlace, loop: Points): Surroundings {
  const { features, elevation } = place;
  const credits: CreditName[] = [...(features ? ['map' as const] : []), ...(elevation?.credits ?? [])];
  return {
    tunnels: features ? tunnelSections(loop, roadsUnder(loop, features)) : [],
    pitSide: (road) => features && pitSideOf(road, features),
    land: (road, verges, usual, theme) => realLand(place, road, verges, usual, theme.isTown),
    build: (site) => buildMapped(site, features, credits),
    textures: new Map(credits.map((name) => [CREDITS[name].member, creditTexture(name)])),
  };
}
