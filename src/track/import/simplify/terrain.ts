// Repairs cost about a kilobyte for each triangle, so dense ground is simplified first.
import type { Reporter } from '../../../base/reporter.ts';
import { gameLimits } from '../../../engine/limits.ts';
import { PlanIndex, planBoxOf } from '../../../geometry/plan-index.ts';
import type { Vec3 } from '../../../geometry/vector.ts';
import type { MeshPart } from '../../../media/scene.ts';
import { triangleCountOf } from '../../../mesh/mesh.ts';
import { loadSimplifier } from '../../../mesh/simplifier.ts';
import { ChangeReport } from '../change-report.ts';
import {
  type Item,
  isRoadItem,
  isTerrainItem,
  itemsWith,
  middleOf,
  partsOfItems,
  trianglesOfItem,
  withParts,
  withPartsReplaced,
} from '../items.ts';
import { FINE_METRES, fromTo, locksWhere, simplifiedPart, simplifiedTogether, weldedItem } from './part.ts';

const FINE_TERRAIN_METRES = 0.03;

/** The items, with ground that is far too dense for the game made less so. */
export async function withoutFineDetail(
  items: readonly Item[],
  reporter: Reporter,
): Promise<readonly Item[]> {
  const ground = itemsWith(items, 'ground', 'auto');
  const given = partsOfItems(ground);
  if (triangleCountOf(given) <= gameLimits.advisedDrawnTriangles) return items;
  const simplifier = await loadSimplifier();
  const smoothed = (part: MeshPart) =>
    simplifiedPart(part, simplifier, { metres: FINE_TERRAIN_METRES, flag: 'LockBorder' });
  const ready = ground
    .map(weldedItem)
    .map((item) => (isTerrainItem(item) ? withParts(item, smoothed) : item));
  const parts = simplifiedTogether(partsOfItems(ready), simplifier);
  reporter.note(
    `Simplified the ground ${fromTo(given, parts)}, ` +
      `moving terrain by ${100 * FINE_TERRAIN_METRES} cm and the rest by ${1000 * FINE_METRES} mm.`,
    { code: 'scene/ground-simplified' },
  );
  return withPartsReplaced(items, given, parts);
}

/** Terrain that fits when it moves by no more than this is left to the finer passes that follow. */
const HARMLESS_METRES = 0.12;
const STAGES_METRES = [0.4, 1, 2.5];
/** Terrain keeps its shape this far from the road. */
const NEAR_METRES = 12;
/** The rest of the budget is for the road, and for cutting it in. */
const TERRAIN_SHARE = 0.6;

/** The items, with terrain that is too rough for the game made coarser away from the road. */
export async function withFarTerrainCoarser(
  items: readonly Item[],
  reporter: Reporter,
): Promise<readonly Item[]> {
  const terrain = items.filter(isTerrainItem);
  const given = partsOfItems(terrain);
  if (triangleCountOf(given) <= gameLimits.advisedGroundTriangles) return items;
  const simplifier = await loadSimplifier();
  const fits = (parts: MeshPart[]) =>
    triangleCountOf(parts) <= TERRAIN_SHARE * gameLimits.advisedGroundTriangles;
  let parts = partsOfItems(terrain.map(weldedItem)).map((part) =>
    simplifiedPart(part, simplifier, { metres: HARMLESS_METRES, flag: 'LockBorder' }),
  );
  if (fits(parts)) return items;

  const road = new PlanIndex(items.filter(isRoadItem).flatMap(trianglesOfItem), (corners) =>
    planBoxOf(corners),
  );
  const isNearRoad = ([x, , z]: Vec3) => road.near(x, z, NEAR_METRES).length > 0;
  let reached = 0;
  for (const metres of STAGES_METRES) {
    if (fits(parts)) break;
    parts = parts.map((part) =>
      simplifiedPart(part, simplifier, { metres, flag: 'LockBorder', locks: locksWhere(part, isNearRoad) }),
    );
    reached = metres;
  }
  if (triangleCountOf(parts) === triangleCountOf(given)) return items;
  const places = new ChangeReport();
  for (const item of terrain) places.add(item.object.name, middleOf(item));
  places.note(
    reporter,
    'scene/terrain-simplified',
    `Simplified the terrain ${fromTo(given, parts)}, by about ${reached} m at most away from the road`,
  );
  return withPartsReplaced(items, given, parts);
}
