// Tells land from road among the level faces of meshes that are marked `auto`.
import { groupBy, sumBy } from '../../../base/collections.ts';
import type { Reporter } from '../../../base/reporter.ts';
import { Surface } from '../../../engine/surfaces.ts';
import { PlanIndex, planBoxOf } from '../../../geometry/plan-index.ts';
import { distance } from '../../../geometry/vector.ts';
import { keyOfTriangle, weldPoints } from '../../../mesh/weld.ts';
import {
  APRON,
  type Face,
  FaceIndex,
  areaOf,
  cornersOfFaces,
  covers,
  isDrivable,
  roadFaces,
  trianglesOfFaces,
} from '../../faces.ts';
import { type PartFace, piecesOf } from '../../scenery/pieces.ts';
import { LEAST_WIDTH, STATION_METRES } from '../../stations.ts';
import { type Item, facesOfItems, isRoadItem, itemsWith, trianglesOfItem, withFacesAs } from '../items.ts';
import { drawnLoop } from '../lap/drawn-line.ts';
import { lapMetresOver } from '../lap/trace-road.ts';
import { openEdgesOf } from '../open-edges.ts';
import type { SceneOptions } from '../options.ts';
import { clipToWorld } from '../world.ts';
import {
  APPEARANCES,
  type Appearance,
  isGreen,
  appearancesOf,
  pictureNameOf,
  shadeOf,
} from './appearance.ts';
import { LEAST_LAP_SHARE, loopsBesideTheLap } from './separate-loops.ts';

/** Unbroken ground of one shade. */
interface Area {
  faces: PartFace[];
  look: Appearance;
  /** Of its material and its object. */
  names: string[];
  squareMetres: number;
  /** On average. */
  width: number;
}

/** The upward part of the normal at 60 degrees. Anything steeper is neither road nor land. */
export const LEAST_UPWARD_BANK = 0.5;
/** Level areas narrower than this are the tops of things, or paint. */
export const NARROWEST_FLOOR = 3.5;
/** Unbroken ground of one material that is wider than this on average is no road. */
const NARROWEST_LAND = 60;
/** Up to these widths, ground is believed to be road by its look alone. */
export const WIDEST_ROAD: Record<Appearance, number> = { paved: 40, dark: 26, pale: 20, tinted: 20, land: 0 };
/** Less may be a patch in the road. */
const SMALLEST_LAND_SQUARE_METRES = 500;
/** A level area over another is a roof, unless it is larger than this. */
const LARGEST_ROOF_SQUARE_METRES = 2000;
/** A centreline that is on an area for longer than this follows it. */
const LONGEST_CROSSING = 60;
/** Land follows the lap round. A pit lane or a run-off is no longer than this share of it. */
const LONGEST_APRON_SHARE = 0.5;

function sizeOf(piece: readonly PartFace[]): Pick<Area, 'squareMetres' | 'width'> {
  const welded = weldPoints(cornersOfFaces(piece));
  // A face that is there twice would close the border.
  const distinct = new Map(piece.map((face, at) => [keyOfTriangle(welded, at), face]));
  const faces = [...distinct.values()].filter(isDrivable);
  return { squareMetres: areaOf(faces), width: widthOf(faces) };
}

/** On average. */
export function widthOf(faces: readonly Face[]): number {
  return (2 * areaOf(faces)) / sumBy(openEdgesOf(faces, Infinity), ({ from, to }) => distance(from, to));
}

const slopesOf = (items: readonly Item[]) =>
  facesOfItems(itemsWith(items, 'auto')).filter(({ normal }) => normal[1] > LEAST_UPWARD_BANK);

const piecesBy = (faces: readonly PartFace[], kindOf: (face: PartFace) => string) =>
  [...groupBy(faces, kindOf).values()].flatMap(piecesOf);

export function areasOf(items: readonly Item[]): Area[] {
  const owners = new Map(items.flatMap(({ object, parts }) => parts.map((part) => [part, object.name])));
  const namesOf = ({ part }: PartFace) => [part.material.name, pictureNameOf(part), owners.get(part) ?? ''];
  const pieces = piecesBy(slopesOf(items), shadeOf);
  return appearancesOf(pieces, namesOf).map((look, at) => {
    const [material, , object] = namesOf(pieces[at][0]);
    return { faces: pieces[at], look, names: [material, object], ...sizeOf(pieces[at]) };
  });
}

export const collisionFacesOf = ({ faces }: Area): Face[] =>
  roadFaces(trianglesOfFaces(faces).flatMap(clipToWorld));

/** 0 for what is surely road, and more the less an area is like one. */
function unlikeRoadRank({ look, squareMetres, width }: Area): number {
  if (squareMetres < SMALLEST_LAND_SQUARE_METRES || width < NARROWEST_FLOOR) return 0;
  return width > WIDEST_ROAD[look]
    ? APPEARANCES.length
    : Math.max(0, APPEARANCES.indexOf(look) - APPEARANCES.indexOf('dark'));
}

/** The length of the lap that the areas make with the named road. Kerbs and paint may join it up, but not make it. */
function lapMetresOf(areas: readonly Area[], named: readonly Face[]): number {
  const metres = lapMetresOver(named.concat(areas.flatMap(collisionFacesOf)));
  const floors = areas.filter(({ width }) => width >= NARROWEST_FLOOR);
  const floor = areaOf(named) + sumBy(floors, ({ squareMetres }) => squareMetres);
  return floor > NARROWEST_FLOOR * metres ? metres : 0;
}

function isApron({ look, squareMetres, width }: Area, lapMetres: number): boolean {
  const isShort = squareMetres / width < LONGEST_APRON_SHARE * lapMetres;
  return look === 'paved' || (look !== 'tinted' && width <= WIDEST_ROAD.paved && isShort);
}

/** The areas that the lap has no need of, since what is more like road makes it without them. */
function areasOffLap(areas: readonly Area[], named: readonly Face[]): { aprons: Area[]; land: Area[] } {
  const ranks = [...new Set([0, ...areas.map(unlikeRoadRank)])].sort((a, b) => a - b);
  if (ranks.length === 1) return { aprons: [], land: [] };
  // What is too wide for a road is never the measure of the lap, though it may be all that there is.
  const tried = ranks.filter((rank) => rank < APPEARANCES.length);
  const laps = tried.map((rank) =>
    lapMetresOf(
      areas.filter((area) => unlikeRoadRank(area) <= rank),
      named,
    ),
  );
  const enough = laps.findIndex((metres) => metres > LEAST_LAP_SHARE * Math.max(...laps));
  const needless = enough < 0 ? [] : areas.filter((area) => unlikeRoadRank(area) > tried[enough]);
  const aprons = needless.filter((area) => isApron(area, laps[enough]));
  return { aprons, land: needless.filter((area) => !aprons.includes(area)) };
}

export function isRoof(area: readonly Face[], ground: FaceIndex): boolean {
  const isAloft = (face: Face) => ground.farBelow(face).some(({ normal }) => normal[1] > 0);
  return areaOf(area) < LARGEST_ROOF_SQUARE_METRES && areaOf(area.filter(isAloft)) > areaOf(area) / 3;
}

/** The faces of the areas, less roofs, and less whatever the author's own centreline runs along. */
function offLapFaces(areas: readonly Area[], items: readonly Item[]): PartFace[] {
  if (areas.length === 0) return [];
  const ground = new FaceIndex(roadFaces(itemsWith(items, 'auto', 'ground').flatMap(trianglesOfItem)));
  const line = drawnLoop(itemsWith(items, 'centreline'))?.points ?? [];
  const stations = new PlanIndex(line, (point) => planBoxOf([point]));
  const stationsOn = (face: Face) =>
    stations.indicesIn(planBoxOf(face.corners)).filter((station) => covers(face, line[station]));
  return areas.flatMap((area) => {
    const faces = collisionFacesOf(area);
    const isDriven = faces.flatMap(stationsOn).length * STATION_METRES > LONGEST_CROSSING;
    return isDriven || isRoof(faces, ground) ? [] : area.faces;
  });
}

/** The areas that make another loop than the road. */
function otherLoops(areas: readonly Area[], named: Face[], items: readonly Item[], loop?: number): Area[] {
  if (itemsWith(items, 'centreline').length > 0) return [];
  const floors = areas.filter(({ look, width }) => width >= NARROWEST_FLOOR && look !== 'land');
  // A way as narrow as a service road is no surer than one that is broad for its look.
  const hasNarrowWay = floors.some(({ width }) => width < LEAST_WIDTH);
  const candidates = floors
    .filter(({ look, width }) => width <= WIDEST_ROAD[hasNarrowWay ? 'paved' : look])
    .map((area) => ({ ...area, area, faces: collisionFacesOf(area), isNamed: area.look === 'paved' }));
  const road = { area: undefined, faces: named, width: widthOf(named), names: [], isNamed: true };
  return loopsBesideTheLap([road, ...candidates], items, loop).flatMap(({ area }) => area ?? []);
}

const asGrass = (faces: PartFace[], why: string) => ({
  faces,
  surface: Surface.grass,
  note: `${why} is no road, and drives as grass`,
});

/** The items, with the land in those marked `auto` made terrain. What is green is known for grass already. */
export function separateLand(
  given: readonly Item[],
  { loop }: SceneOptions,
  reporter: Reporter,
): readonly Item[] {
  if (itemsWith(given, 'auto').length === 0) return given;
  const open = piecesBy(slopesOf(given), (face) => `${isGreen(face)} ${face.part.material.name}`).filter(
    (piece) => sizeOf(piece).width > NARROWEST_LAND,
  );
  const items = withFacesAs(
    given,
    reporter,
    asGrass(open.flat(), `Level ground over ${NARROWEST_LAND} m wide`),
  );

  const areas = areasOf(items).filter(({ faces }) => !isGreen(faces[0]));
  const named = roadFaces(itemsWith(items, 'ground').filter(isRoadItem).flatMap(trianglesOfItem));
  const others = otherLoops(areas, named, items, loop);
  const { aprons, land } = areasOffLap(
    areas.filter((area) => area.look !== 'land' && !others.includes(area)),
    named,
  );
  for (const area of others) (area.look === 'tinted' ? land : aprons).push(area);
  const grass = offLapFaces(areas.filter(({ look }) => look === 'land').concat(land), items);
  return withFacesAs(items, reporter, asGrass(grass, 'Ground that is named or looks like land'), {
    faces: offLapFaces(aprons, items),
    surface: APRON,
    note: 'Paving beside the lap drives as road, but is no part of the lap',
  });
}
