import { advice, option } from '../../../base/advice.ts';
import { maxBy } from '../../../base/collections.ts';
import { PaddockError } from '../../../base/error.ts';
import { enforceLimit, inputLimits } from '../../../base/limits.ts';
import type { Reporter } from '../../../base/reporter.ts';
import { formatNumber } from '../../../base/words.ts';
import { clamp } from '../../../geometry/scalar.ts';
import { median } from '../../../geometry/series.ts';
import {
  type Bounds,
  type Vec3,
  boundsOf,
  centreOfBounds,
  distance,
  inPlan,
  pointsIn,
  subtract,
} from '../../../geometry/vector.ts';
import { scaledObject } from '../../../media/frame.ts';
import { boundsOfMeshes, faceCount, normalOfFace } from '../../../mesh/mesh.ts';
import { isHardSurface } from '../../faces.ts';
import { ChangeReport } from '../change-report.ts';
import { type Item, isRoadItem, isTerrainItem, middleOf, partsOfItems } from '../items.ts';
import type { SceneOptions } from '../options.ts';
import { isInside, worldBounds } from '../world.ts';

/** Room for a car that runs wide, or flies. */
const MARGIN_METRES = 200;

const scaledItems = (items: readonly Item[], factors: Vec3, shift?: Vec3): Item[] =>
  items.map((item) => {
    const object = scaledObject({ ...item.object, parts: item.parts }, factors, shift);
    return { ...item, object, parts: object.parts };
  });

const ROOM = worldBounds(-MARGIN_METRES);

const boundsOfItems = (items: readonly Item[]) => boundsOfMeshes(partsOfItems(items));
const sizeOf = ({ min, max }: Bounds) => subtract(max, min);
const fitsRoom = (bounds: Bounds) => sizeOf(bounds).every((metres, axis) => metres <= sizeOf(ROOM)[axis]);

/** Whatever may hold the lap, less any ground plane or dome that lies all round it and is too large for the world. */
function roadAmong(items: readonly Item[]): Item[] {
  const meshes = items.filter(({ parts }) => parts.length > 0);
  const all = meshes.filter(
    meshes.some(isRoadItem) ? isRoadItem : (item) => isTerrainItem(item) && isHardSurface(item.label),
  );
  const isVast = (item: Item) =>
    (item.label.role === 'auto' || !isRoadItem(item)) && !fitsRoom(boundsOfMeshes(item.parts));
  const rest = all.filter((item) => !isVast(item));
  const inner = boundsOfItems(rest);
  const surrounds = ({ min, max }: Bounds) =>
    [0, 2].every((axis) => min[axis] < inner.min[axis] && max[axis] > inner.max[axis]);
  return rest.length > 0
    ? all.filter((item) => !isVast(item) || !surrounds(boundsOfMeshes(item.parts)))
    : all;
}

/** The flat x, y, z lists that say where an item is. The origin of a mesh says nothing. */
function placesOf({ object: { lines = [], position }, parts }: Item): ArrayLike<number>[] {
  const lists = [...lines, ...parts.map(({ positions }) => positions)];
  return lists.length > 0 ? lists : [position];
}

const pointsOf = (item: Item): Vec3[] => placesOf(item).flatMap(pointsIn);

function tooLargeError(road: readonly Item[], factor: number): PaddockError {
  const points = road.flatMap((item) => pointsOf(item).map((position) => ({ item, position })));
  const middle = [0, 1, 2].map((axis) => median(points.map(({ position }) => position[axis]))) as Vec3;
  const { item, position } = maxBy(points, (point) => distance(point.position, middle));
  const [[east, up, north], [across, high]] = [sizeOf(boundsOfItems(road)), sizeOf(ROOM)];
  const problem =
    Math.max(east, north) <= across
      ? `The road climbs ${formatNumber(up)} m, and the game's world is ${formatNumber(high)} m high.`
      : `The road covers ${formatNumber(east)} by ${formatNumber(north)} m, and the game's world is ${formatNumber(across)} m across.`;
  return new PaddockError(problem, {
    code: 'scene/too-large',
    position,
    remedy: advice`One unit of the model is one metre; for centimetres use ${option('scale', factor / 100)}, and for millimetres ${factor / 1000}. Or look for a stray point here, where "${item.object.name}" reaches furthest.`,
  });
}

/** OBJ, 3DS, X and AC3D do not say which way is up, and many programs write z. */
function assertYUp(road: readonly Item[]): void {
  const seenAlong: Vec3 = [0, 0, 0];
  for (const part of partsOfItems(road)) {
    for (let face = 0; face < faceCount(part); face++)
      normalOfFace(part, face).forEach((area, axis) => (seenAlong[axis] += Math.abs(area)));
  }
  if (seenAlong[2] <= 4 * (seenAlong[0] + seenAlong[1])) return;
  throw new PaddockError('The road stands on its edge, so the model must have z as up.', {
    code: 'scene/z-up',
    remedy: 'Export it with +Y up, or as glTF, which always has that.',
  });
}

/** Zero unless the road would leave the game's world, so that places are the author's own wherever they can be. */
function shiftFor({ min, max }: Bounds): Vec3 {
  return centreOfBounds({ min, max }).map((middle, axis) => {
    const [least, most] = [ROOM.min[axis] - min[axis], ROOM.max[axis] - max[axis]];
    return least <= 0 && most >= 0 ? 0 : Math.round(clamp(-middle, least, most));
  }) as Vec3;
}

const reachOf = (point: Vec3) => Math.max(...point.map(Math.abs));

/** Refuses a line that leaves the world, and anything else that reaches absurdly far. */
function assertNoStray(item: Item, { min, max }: Bounds): void {
  const { name } = item.object;
  const isLine = item.label.role === 'centreline' || item.label.role === 'racingline';
  const isFar = (point: Vec3) =>
    isLine ? !isInside(worldBounds(), inPlan(point)) : reachOf(point) > inputLimits.sceneMetres.most;
  if (!isFar(min) && !isFar(max)) return;
  const position = maxBy(pointsOf(item).filter(isFar), reachOf);
  const remedy = `Delete any stray point of "${name}", or check its scale.`;
  if (isLine)
    throw new PaddockError("This line leaves the game's world.", {
      code: 'scene/line-outside-world',
      position,
      remedy,
    });
  enforceLimit('sceneMetres', reachOf(position), {
    position,
    remedy: advice`${remedy} If it is the sky, name it "sky".`,
  });
}

/** A model in map coordinates often has a cube, a camera or a lamp left at its origin. */
function withoutFarItems(items: readonly Item[], reporter: Reporter): Item[] {
  const { most } = inputLimits.sceneMetres;
  const leftOut = new ChangeReport();
  const near = items.filter((item) => {
    if (item.label.role === 'sky') return true;
    const { min, max } = boundsOf(placesOf(item));
    const isFar = Math.max(...min) > most || Math.min(...max) < -most;
    if (!isFar) assertNoStray(item, { min, max });
    else if (item.parts.length > 0 || !item.isUnnamed) leftOut.add(item.object.name, middleOf(item));
    return !isFar;
  });
  leftOut.warn(
    reporter,
    'scene/far-parts-left-out',
    `Left out what lies over ${formatNumber(most / 1000)} km from the road`,
  );
  return near;
}

export const atTrueSize = (items: readonly Item[], { scale = 1, mirror }: SceneOptions): readonly Item[] =>
  scale !== 1 || mirror ? scaledItems(items, [mirror ? -scale : scale, scale, scale]) : items;

/**
 * The items inside the game's world, and what was added to get them there. Every source of a scene comes
 * through here, so later steps meet no place that is absurdly far off.
 */
export function placedInWorld(
  sized: readonly Item[],
  { scale = 1 }: SceneOptions,
  reporter: Reporter,
): { items: readonly Item[]; shift: Vec3 } {
  const road = roadAmong(sized);
  // Such a model is refused for having no lap, with a list of all that it holds.
  if (road.length === 0) return { items: sized, shift: [0, 0, 0] };
  assertYUp(road);
  const bounds = boundsOfItems(road);
  if (!fitsRoom(bounds)) throw tooLargeError(road, scale);
  const shift = shiftFor(bounds);
  const isMoved = shift.some((metres) => metres !== 0);
  if (isMoved) {
    reporter.note(
      `Moved the model by (${shift.join(', ')}) into the game's world. The places given here are after that move.`,
      { code: 'scene/moved' },
    );
  }
  return {
    items: withoutFarItems(isMoved ? scaledItems(sized, [1, 1, 1], shift) : sized, reporter),
    shift,
  };
}
