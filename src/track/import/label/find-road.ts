// Finds the road of a model in which no object is named as road. Where the evidence is weak, the user chooses.
import { advice, option } from '../../../base/advice.ts';
import { PaddockError } from '../../../base/error.ts';
import type { Reporter } from '../../../base/reporter.ts';
import { formatCount, formatNumber } from '../../../base/words.ts';
import { Surface } from '../../../engine/surfaces.ts';
import { PlanIndex, planBoxOf } from '../../../geometry/plan-index.ts';
import { indexPoints } from '../../../geometry/point-index.ts';
import { loopLength, planDistance, sizeOf } from '../../../geometry/polyline.ts';
import { fanOf } from '../../../geometry/triangle-soup.ts';
import { newMaterial, newObject } from '../../../media/parts.ts';
import { boundsOfMeshes } from '../../../mesh/mesh.ts';
import { SHORTEST_LAP_METRES } from '../../centreline/dimensions.ts';
import {
  APRON,
  type Face,
  FaceIndex,
  areaOf,
  cornersOfFaces,
  isDrivable,
  isHardSurface,
  isRoad,
  roadFaces,
} from '../../faces.ts';
import { labelOfName, plainLabel } from '../../names.ts';
import type { PartFace } from '../../scenery/pieces.ts';
import { partOfTriangles } from '../../solids/shapes.ts';
import type { Loop } from '../../stations.ts';
import { type Item, facesOfItems, itemsWith, partsOfItems, trianglesOfItem, withFacesAs } from '../items.ts';
import { gapFillers } from '../lap/gaps.ts';
import { twoEndsError } from '../lap/lap-errors.ts';
import { traceRoad } from '../lap/trace-road.ts';
import { pictureOfLoops } from '../loop-picture.ts';
import { DIRECTIONS, type SceneOptions } from '../options.ts';
import { panelsOf } from '../solids/panels.ts';
import { pictureNameOf } from './appearance.ts';
import { WIDEST_ROAD } from './land.ts';
import { type Candidate, rankedLoops } from './rank-loops.ts';
import { type Ribbon, ribbonsAmong } from './ribbons.ts';
import { LEAST_SHARE_BESIDE, isNamedByObject } from './run-off.ts';
import { shareBeside } from './separate-loops.ts';

/** Metres. An edge strip, a lay-by or a narrower lane moves a lap by less. */
const FARTHEST_FROM_MIDDLE = 4;
/** No world is so large, and tracing takes time for every metre. */
const WIDEST_TRACED = 100_000;

function whichLoopError(loops: readonly Candidate[], items: readonly Item[], options: SceneOptions) {
  const labels = loops.map(
    ({ loop, width }, at) =>
      `${at + 1}: ${formatNumber(loopLength(loop))} m long and ${formatNumber(width)} m wide`,
  );
  const way =
    options.direction || itemsWith(items, 'start').length > 0
      ? ''
      : advice`, and say which way round with ${option('direction', DIRECTIONS[0])} or ${DIRECTIONS[1]}`;
  return new PaddockError(
    `Nothing in the model is named as road, and ${formatCount(loops.length, 'loop')} could be it. ${labels.join('; ')}.`,
    {
      code: 'scene/lap-unclear',
      picture: pictureOfLoops(
        items,
        loops.map((loop, at) => ({ ...loop, caption: labels[at] })),
      ),
      choices: labels.map((label, at) => ({ option: 'loop', value: at + 1, label })),
      remedy: advice`Choose, as with ${option('loop', 1)}${way}. If the road is not among them, put "road" in its name.`,
    },
  );
}

function centrelineOf({ rungs }: Ribbon): Item {
  const strip = rungs.flatMap((rung, at) => fanOf([...rung, ...rungs[(at + 1) % rungs.length].toReversed()]));
  const parts = [partOfTriangles(strip, newMaterial(''))];
  return { object: newObject('road'), label: plainLabel('centreline'), parts, isUnnamed: false };
}

function hasPictureOfRoad({ part }: PartFace): boolean {
  const label = labelOfName(pictureNameOf(part));
  return label?.role === 'ground' && label.surface === Surface.road;
}

const isHardGround = ({ label, parts }: Item) =>
  label.role === 'ground' && isHardSurface(label) && parts.length > 0;

/** The lap that named ground makes by itself, between the walls and over any short gap. */
function loopOver(hard: readonly Face[], items: readonly Item[]): Loop | undefined {
  const ground = hard.filter(isDrivable);
  const walls = itemsWith(items, 'wall').flatMap((item) => panelsOf(trianglesOfItem(item), ''));
  const near = walls.filter(({ from, to }) => planDistance(from, to) < WIDEST_TRACED);
  const withGapsPaved = () => [...ground, ...roadFaces(gapFillers(new FaceIndex(ground)))];
  return (traceRoad(ground, near) ?? traceRoad(withGapsPaved(), near))?.points;
}

function facesBeside(loop: Loop, faces: readonly PartFace[]): PartFace[] {
  const stations = new PlanIndex(loop, (point) => planBoxOf([point], WIDEST_ROAD.paved));
  return faces.filter(({ corners }) => stations.indicesIn(planBoxOf(corners)).length > 0);
}

/** How much of a lap is plainly not in the middle of a road. */
function shareAstray(lap: Loop, road: Candidate): number {
  const middle = indexPoints(road.loop);
  return lap.filter((point) => middle.nearest(point, FARTHEST_FROM_MIDDLE) === undefined).length / lap.length;
}

/** Whether paving beside a road draws a lap aside. A lap that takes another way for a while is another layout. */
const isDrawnAside = (lap: Loop, road: Candidate, width = road.width) =>
  shareAstray(lap, road) > 0 && shareBeside({ loop: lap, width }, road) >= LEAST_SHARE_BESIDE;

/** Whether a lap is drawn aside from a road, or is mostly somewhere else. */
export const missesRoad = (lap: Loop, road: Candidate): boolean =>
  isDrawnAside(lap, road) || shareAstray(lap, road) > 0.5;

/** The items with a ribbon as their road and their lap. Other paving becomes an apron. */
function withRoad(
  items: readonly Item[],
  road: Candidate,
  beside: readonly PartFace[],
  reporter: Reporter,
): Item[] {
  const named = withFacesAs(
    items,
    reporter,
    {
      faces: road.faces,
      surface: Surface.road,
      note: `A loop ${formatNumber(road.width)} m wide is the road`,
    },
    { faces: beside.filter(isRoad), surface: APRON, note: 'Paving beside that loop is no part of the lap' },
  );
  return itemsWith(items, 'centreline').length > 0 ? named : [...named, centrelineOf(road)];
}

/** The rows of quads that may be the road, and the ground that has a name, with its lap. Nothing where names settle it. */
export function roadsAmong(items: readonly Item[]) {
  const { min, max } = boundsOfMeshes(partsOfItems(items));
  if (!(planDistance(min, max) > SHORTEST_LAP_METRES / Math.PI)) return undefined;
  const hardItems = items.filter(isHardGround);
  const hasCentreline = itemsWith(items, 'centreline').length > 0;
  const settlesIt = (item: Item) =>
    hasCentreline || (item.label.surface === Surface.road && isNamedByObject(item));
  if (itemsWith(items, 'auto').length > 0 || hardItems.some(settlesIt)) return undefined;

  const hard = hardItems.flatMap((item) =>
    facesOfItems([item]).map((face) => ({ ...face, surface: item.label.surface, item })),
  );
  if (hard.length > 0 && !(sizeOf(cornersOfFaces(hard)) < WIDEST_TRACED)) return undefined;
  const unnamed = facesOfItems(items.filter(({ isUnnamed }) => isUnnamed));
  // A stretch of road may have any material, but most of it has no other name.
  const others = itemsWith(items, 'ground', 'wall', 'scenery').filter(
    (item) => !item.isUnnamed && !isHardGround(item) && !isNamedByObject(item),
  );
  // Where named ground makes a lap, such a stretch lies beside that, and the land further off need not be searched.
  const loop = hard.length > 0 ? loopOver(hard, items) : undefined;
  const misnamed = new Set(loop ? facesBeside(loop, facesOfItems(others)) : facesOfItems(others));
  const ribbons = ribbonsAmong([...misnamed, ...unnamed, ...hard]).filter(
    ({ faces }) => areaOf(faces.filter((face) => misnamed.has(face))) < areaOf(faces) / 2,
  );
  return { ...rankedLoops(ribbons, unnamed), hard, unnamed, loop };
}

/** `isUnnamed`: not even the names of its materials make a lap, so nothing else in it is likely to have a name. */
export function withRoadFound(
  items: readonly Item[],
  options: SceneOptions,
  reporter: Reporter,
): { items: readonly Item[]; isUnnamed: boolean } {
  const asGiven = { items, isUnnamed: false };
  const found = roadsAmong(items);
  if (!found) return asGiven;
  const { loops, isSure, openRoad, hard, unnamed, loop } = found;
  const road = loops.at((options.loop ?? (isSure ? 1 : Infinity)) - 1);
  const taken = new Set(road?.faces);
  const beside = hard.filter((face) => !taken.has(face));

  if (loop) {
    // Materials give the verges, the pit lane and the road one name. The ribbon tells them apart.
    const surfaces = new Set(hard.flatMap((face) => (taken.has(face) ? face.surface : []))).add(Surface.road);
    const isNeeded =
      road &&
      beside.some(({ surface, item }) => surfaces.has(surface) && !isNamedByObject(item)) &&
      isDrawnAside(loop, road, areaOf(hard) / loopLength(loop));
    return isNeeded ? { ...asGiven, items: withRoad(items, road, beside, reporter) } : asGiven;
  }
  if (road) return { items: withRoad(items, road, beside, reporter), isUnnamed: true };
  if (loops.length > 0) throw whichLoopError(loops, items, options);
  const faces = unnamed.filter(hasPictureOfRoad);
  const note = 'The name of its picture makes this road';
  if (faces.length > 0)
    return { items: withFacesAs(items, reporter, { faces, surface: Surface.road, note }), isUnnamed: true };
  if (openRoad && !hard.some(isRoad)) throw twoEndsError([openRoad[0], openRoad[openRoad.length - 1]], items);
  return asGiven;
}
