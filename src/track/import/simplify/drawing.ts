// Fits what is drawn to the game. Far scenery goes first, and what is drawn at a solid or beside the road goes last.
import { maxBy } from '../../../base/collections.ts';
import { PaddockError } from '../../../base/error.ts';
import type { Reporter } from '../../../base/reporter.ts';
import { formatCount, formatNumber } from '../../../base/words.ts';
import { gameLimits } from '../../../engine/limits.ts';
import { indexPoints } from '../../../geometry/point-index.ts';
import { planDistance } from '../../../geometry/polyline.ts';
import { type Vec3, pointsIn } from '../../../geometry/vector.ts';
import type { MeshPart } from '../../../media/scene.ts';
import { mergedByMaterial } from '../../../mesh/merge.ts';
import { faceCount, footOf, triangleCountOf, vertexCountOf } from '../../../mesh/mesh.ts';
import { loadSimplifier } from '../../../mesh/simplifier.ts';
import { drawingCost } from '../../props/budget.ts';
import { clustersOf } from '../../scenery/pieces.ts';
import { SolidIndex, distanceToShape } from '../../solids/solid-index.ts';
import { pathOf } from '../../stations.ts';
import { ChangeReport } from '../change-report.ts';
import {
  type Item,
  isRoadItem,
  isTerrainItem,
  itemsWith,
  middleOf,
  partsOfItems,
  withParts,
  withPartsReplaced,
} from '../items.ts';
import type { RepairedTrack } from '../repair/repair-track.ts';
import { fromTo, locksWhere, simplifiedPart, simplifiedTogether, weldedItem } from './part.ts';

/** Scenery further than this from the middle of the road is far. */
const NEAR_ROAD_METRES = 40;
const NEAR_SOLID_METRES = 2;
/** A far thing may be left out if its size is under this share of its distance. */
const LARGEST_LEFT_OUT = 0.15;
/** Ground must stay where the wheels meet it, and a wall where cars do. */
const MOST_METRES = { paved: 0.03, ground: 0.1, wall: 0.1, other: Infinity };
/** How far a surface may move, tried in turn until the scene fits, and what keeps its shape meanwhile. */
const STAGES = [
  { metres: 0.01, keeps: 'nothing' },
  { metres: 0.15, keeps: 'near' },
  { metres: 0.6, keeps: 'near', thins: true },
  { metres: 0.03, keeps: 'nothing' },
  { metres: 0.1, keeps: 'solid' },
  { metres: 0.25, keeps: 'solid' },
  { metres: 0.6, keeps: 'solid' },
  { metres: 0.1, keeps: 'nothing' },
] as const;
/** More cannot be cut into meshes that the game draws at once. */
const MOST_VERTICES = gameLimits.materialsPerFrame * gameLimits.meshVertices;

function kindOf(item: Item): keyof typeof MOST_METRES {
  if (isRoadItem(item)) return 'paved';
  return isTerrainItem(item) ? 'ground' : item.label.role === 'wall' ? 'wall' : 'other';
}

function surroundingsOf({ centreline, solids }: RepairedTrack) {
  const lap = pathOf(centreline);
  const [stations, index] = [indexPoints(lap), new SolidIndex(solids)];
  const metresToRoad = (point: Vec3) => planDistance(point, lap[stations.nearest(point) ?? 0]);
  const solid = (point: Vec3) =>
    index
      .near(point[0], point[2], NEAR_SOLID_METRES)
      .some((shape) => distanceToShape(shape, point) < NEAR_SOLID_METRES);
  const near = (point: Vec3) => stations.around(point, NEAR_ROAD_METRES).length > 0 || solid(point);
  return { metresToRoad, solid, near, nothing: () => false };
}

type Surroundings = ReturnType<typeof surroundingsOf>;

/** The items without as many far things as it takes to fit, beginning with those that look smallest from the road. */
function withoutFarThings(
  items: readonly Item[],
  { metresToRoad, near }: Surroundings,
  log: ChangeReport,
): Item[] {
  const things = items.map((item) => (item.label.role === 'scenery' ? clustersOf(item.parts) : []));
  const far = things.flatMap((own, at) =>
    own.flatMap((parts) => {
      const { foot, size } = footOf(parts);
      const angle = Math.max(...size) / metresToRoad(foot);
      return angle < LARGEST_LEFT_OUT && !parts.some(({ positions }) => pointsIn(positions).some(near))
        ? { at, parts, foot, angle }
        : [];
    }),
  );
  const all = partsOfItems(items);
  let [triangles, vertices] = [triangleCountOf(all), vertexCountOf(all)];
  const gone = new Set<MeshPart[]>();
  for (const { at, parts, foot } of far.sort((a, b) => a.angle - b.angle)) {
    if (Math.max(triangles, vertices) <= gameLimits.advisedDrawnTriangles) break;
    triangles -= triangleCountOf(parts);
    vertices -= vertexCountOf(parts);
    gone.add(parts);
    log.add(items[at].object.name, foot);
  }
  return items.map((item, at) =>
    things[at].some((parts) => gone.has(parts))
      ? { ...item, parts: mergedByMaterial(things[at].filter((parts) => !gone.has(parts)).flat()) }
      : item,
  );
}

function reportSavings(
  given: readonly Item[],
  simpler: readonly Item[],
  metres: number,
  reporter: Reporter,
): void {
  const savings = given.map((item, at) => ({
    item,
    saved: triangleCountOf(item.parts) - triangleCountOf(simpler[at].parts),
  }));
  const changed = savings.filter(({ saved }) => saved > 0).sort((a, b) => b.saved - a.saved);
  const log = new ChangeReport();
  for (const { item } of changed) log.add(item.object.name, middleOf(item));
  log.note(
    reporter,
    'scene/drawing-simplified',
    `Simplified what is drawn ${fromTo(partsOfItems(given), partsOfItems(simpler))}, by up to ${formatNumber(100 * metres)} cm`,
  );
}

function assertDrawable(items: readonly Item[]): void {
  const vertices = vertexCountOf(partsOfItems(items));
  if (vertices <= MOST_VERTICES) return;
  const largest = maxBy(items, ({ parts }) => vertexCountOf(parts)).object.name;
  throw new PaddockError(
    `Even simplified, the scenery has ${formatNumber(vertices)} vertices, far more than the game can draw.`,
    {
      code: 'scene/too-many-vertices',
      remedy:
        `Aim for ${formatNumber(gameLimits.advisedDrawnTriangles)}; ` +
        `the largest object is "${largest}". Billboards make cheap trees.`,
    },
  );
}

/** The items with few enough triangles for the game, if that can be had without spoiling them. */
export async function withinDrawingBudget(
  items: readonly Item[],
  track: RepairedTrack,
  reporter: Reporter,
): Promise<readonly Item[]> {
  const fits = (some: readonly Item[]) => drawingCost(partsOfItems(some)) <= gameLimits.advisedDrawnTriangles;
  if (fits(items)) return items;
  // Modelling programs split vertices, and joining them again loses nothing.
  const ready = items.map(weldedItem);
  if (fits(ready)) return ready;
  const simplifier = await loadSimplifier();
  // A wall is as long as the lap, which is too long to simplify well in one piece.
  const walls = partsOfItems(itemsWith(ready, 'wall'));
  let result = withPartsReplaced(ready, walls, simplifiedTogether(walls, simplifier));

  const [surroundings, leftOut] = [surroundingsOf(track), new ChangeReport()];
  let reached = 0;
  for (const stage of STAGES) {
    if (fits(result)) break;
    result = result.map((item) => {
      const kind = kindOf(item);
      if (stage.metres > MOST_METRES[kind]) return item;
      const flag = kind === 'other' || kind === 'wall' ? 'Permissive' : 'LockBorder';
      return withParts(item, (part) => {
        if (faceCount(part) <= 2) return part;
        const locks = locksWhere(part, surroundings[stage.keeps]);
        return locks.includes(0)
          ? simplifiedPart(part, simplifier, { metres: stage.metres, flag, locks })
          : part;
      });
    });
    if ('thins' in stage && !fits(result)) result = withoutFarThings(result, surroundings, leftOut);
    reached = Math.max(reached, stage.metres);
  }
  assertDrawable(result);
  reportSavings(items, result, reached, reporter);
  leftOut.warn(
    reporter,
    'scene/far-scenery-left-out',
    `Left out ${formatCount(leftOut.count, 'far piece')} of scenery, to fit the game`,
  );
  return result;
}
