// To the AI every surface but road is off the track, so the lap itself must be road, whatever it looks like.
import type { Reporter } from '../../../base/reporter.ts';
import { Surface } from '../../../engine/surfaces.ts';
import { PlanIndex, planBoxOf } from '../../../geometry/plan-index.ts';
import { indexPoints } from '../../../geometry/point-index.ts';
import { resampledLoop } from '../../../geometry/polyline.ts';
import { dilated } from '../../../geometry/series.ts';
import { centroidOf, fanOf } from '../../../geometry/triangle-soup.ts';
import { type Vec3, addScaled } from '../../../geometry/vector.ts';
import {
  type Face,
  FaceIndex,
  areaOf,
  covers,
  heightAt,
  isDrivable,
  isHardSurface,
  isRoad,
  onFace,
  roadFaces,
} from '../../faces.ts';
import { piecesOf } from '../../scenery/pieces.ts';
import { type Loop, STATION_METRES, besideLap, pathOf, resetOffsets } from '../../stations.ts';
import type { CentrePoint } from '../../track-scene.ts';
import type { ChangeReport } from '../change-report.ts';
import { clipToFace, overlapping, resolveOverlaps } from '../clipping.ts';
import { type Item, facesOfItems, isTerrainItem, itemsWith, withFacesAs } from '../items.ts';
import { openEdgesOf } from '../open-edges.ts';
import type { CollisionModel } from '../collision-model.ts';

/** Enough to win over the face that it is laid on, even a kerb. */
const PAVING_METRES = 0.008;
/** A piece whose corners are all this near the road is a flaw in the road. */
const SLIT_METRES = 0.5;

/** A piece of ground with more than this on average beside the lap is an area that the lap only crosses. */
const WIDEST_DIRT_ROAD = 40;

const WIDEST_VERGE = 30;
/** About 37 degrees. */
const LEAST_UPWARD_VERGE = 0.8;

export const DRIVES_AS_ROAD =
  'AI cars race only on road, so where the lap runs over it, this keeps its look but drives as road';

/** The items, with each stretch of dirt road on the lap made road; nothing if there is none. */
export function withDirtRoadsPaved(
  { items, ground }: CollisionModel,
  lap: Loop,
  reporter: Reporter,
): Item[] | undefined {
  const offRoad = lap.filter((point) => !ground.layersAt(point).some(({ face }) => isRoad(face)));
  if (offRoad.length === 0) return undefined;
  const dirt = items.filter((item) => isTerrainItem(item) && isHardSurface(item.label));
  const roads = piecesOf(facesOfItems(dirt)).filter((piece) => {
    const faces = new FaceIndex(piece.filter(isDrivable));
    const metresOfLap = STATION_METRES * offRoad.filter((point) => faces.topAt(point)).length;
    return areaOf(faces.items) < WIDEST_DIRT_ROAD * metresOfLap;
  });
  if (roads.length === 0) return undefined;
  return withFacesAs(items, reporter, { faces: roads.flat(), surface: Surface.road, note: DRIVES_AS_ROAD });
}

/** For each station, two faces that reach to the next one, and so far to each side. */
function stripAlong(centreline: readonly CentrePoint[], reachOf: (width: number) => number): Face[][] {
  const lap = pathOf(centreline);
  const sections = centreline.map(({ width }, station) =>
    [-1, 1].map((side) => besideLap(lap, station, side * reachOf(width))),
  );
  return sections.map(([a, b], station) => {
    const [c, d] = sections[(station + 1) % sections.length];
    return roadFaces(fanOf([a, c, d, b]));
  });
}

/** Road over the part of `face` that lies within `area`. A slit in the road is paved level with the road. */
function pavingOn(face: Face, area: Face, ground: FaceIndex): Face[] {
  const outline = clipToFace(area, face.corners, 0);
  const beside = outline.map((corner) =>
    ground.around([corner], SLIT_METRES).find((near) => isRoad(near) && covers(near, corner, SLIT_METRES)),
  );
  const isSlit = beside.every(Boolean);
  const paved = outline.map((corner, at) =>
    isSlit && beside[at] ? onFace(beside[at], corner) : onFace(face, corner, PAVING_METRES),
  );
  return roadFaces(fanOf(paved), face.owner);
}

/** The ground with road laid wherever the lap still runs over anything else. */
export function withLapPaved(
  ground: FaceIndex,
  centreline: readonly CentrePoint[],
  log: ChangeReport,
): FaceIndex {
  const offRoad = new FaceIndex(ground.items.filter((face) => !isRoad(face)));
  const lane = stripAlong(centreline, (width) => Math.max(...resetOffsets(width)) + 0.1);
  const isOffRoad = lane.map((faces) => Number(faces.some((face) => overlapping(offRoad, face).length > 0)));
  const needs = dilated(isOffRoad, 1);
  const areas = stripAlong(centreline, (width) => width / 2 - 0.3).filter((_, station) => needs[station]);
  const paving = areas
    .flat()
    .flatMap((area) => overlapping(offRoad, area).flatMap((face) => pavingOn(face, area, ground)));
  if (paving.length === 0) return ground;
  for (const face of paving) log.add(face.owner, centroidOf(face.corners));
  return new FaceIndex(resolveOverlaps([...ground.items, ...paving]));
}

/** The items, with scenery made road where it is all that lies under the lap, as a start line may be. */
export function withSceneryUnderLapPaved(
  { items, ground }: CollisionModel,
  lap: Loop,
  reporter: Reporter,
): Item[] | undefined {
  const bare = resampledLoop(lap, 0.5).filter((point) => !ground.topAt(point, SLIT_METRES / 2));
  if (bare.length === 0) return undefined;
  const index = indexPoints(bare);
  const faces = facesOfItems(itemsWith(items, 'scenery')).filter((face) => {
    const middle = centroidOf(face.corners);
    const nearest = index.nearest(middle, WIDEST_DIRT_ROAD / 4);
    if (nearest === undefined) return false;
    const heights = [heightAt(face, bare[nearest]), middle[1]];
    return isDrivable(face) && heights.every((height) => Math.abs(height - bare[nearest][1]) < SLIT_METRES);
  });
  const note = 'The lap has no other ground here, so this drives as road';
  return faces.length > 0 ? withFacesAs(items, reporter, { faces, surface: Surface.road, note }) : undefined;
}

/**
 * The items, with unnamed land that joins the edge of the ground near the lap made ground too. An invisible wall would
 * otherwise stand between the road and its verge.
 */
export function withVergesSolid(
  { items, ground }: CollisionModel,
  lap: Loop,
  reporter: Reporter,
): Item[] | undefined {
  const stations = indexPoints(lap);
  const isNear = (point: Vec3) => stations.around(point, WIDEST_VERGE).length > 0;
  const land = facesOfItems(items.filter(({ isUnnamed }) => isUnnamed)).filter(
    ({ corners, normal }) => normal[1] > LEAST_UPWARD_VERGE && [centroidOf(corners), ...corners].some(isNear),
  );
  if (land.length === 0) return undefined;
  const beyondEdges = openEdgesOf(ground.items, STATION_METRES)
    .map(({ face, middle, outward }) => onFace(face, addScaled(middle, outward, SLIT_METRES)))
    .filter((point) => isNear(point) && !ground.topAt(point));
  const edges = new PlanIndex(beyondEdges, (point) => planBoxOf([point]));
  const joins = (face: Face) =>
    edges
      .indicesIn(planBoxOf(face.corners))
      .map((at) => beyondEdges[at])
      .some((point) => covers(face, point) && Math.abs(heightAt(face, point) - point[1]) < SLIT_METRES);
  const faces = piecesOf(land)
    .filter((piece) => piece.some(joins))
    .flat();
  const note = 'Unnamed land that joins the ground beside the lap drives as grass';
  return faces.length > 0 ? withFacesAs(items, reporter, { faces, surface: Surface.grass, note }) : undefined;
}
