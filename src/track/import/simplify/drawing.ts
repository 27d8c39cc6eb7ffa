import { greatestBy } from '../../../base/collections.ts';
import { PaddockError } from '../../../base/error.ts';
import type { Reporter } from '../../../base/reporter.ts';
import { figure } from '../../../base/words.ts';
import { gameLimits } from '../../../engine/limits.ts';
import { triangleCountOf, vertexCountOf } from '../../../mesh/mesh.ts';
import { loadSimplifier } from '../../../mesh/simplifier.ts';
import { ChangeLog } from '../change-log.ts';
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
import { fromTo, simplifiedPart, simplifiedTogether, weldedItem } from './part.ts';

/** How far a surface may move, tried in turn until the scene fits. */
const STAGES_METRES = [0.01, 0.03, 0.1, 0.25, 0.6];
/** Ground must stay where the wheels meet it. */
const MOST_METRES = { paved: 0.03, ground: 0.1, other: Infinity };
/** More cannot be cut into meshes that the game draws at once. */
const MOST_VERTICES = gameLimits.materialsPerFrame * gameLimits.meshVertices;

export const sizeOfDrawing = (items: readonly Item[]): number => {
  const parts = partsOfItems(items);
  return Math.max(triangleCountOf(parts), vertexCountOf(parts));
};

const kindOf = (item: Item) => (isRoadItem(item) ? 'paved' : isTerrainItem(item) ? 'ground' : 'other');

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
  const log = new ChangeLog();
  for (const { item } of changed) log.add(item.object.name, middleOf(item));
  log.note(
    reporter,
    'scene/drawing-simplified',
    `Simplified what is drawn ${fromTo(partsOfItems(given), partsOfItems(simpler))}, by up to ${figure(100 * metres)} cm`,
  );
}

function assertDrawable(items: readonly Item[]): void {
  const vertices = vertexCountOf(partsOfItems(items));
  if (vertices <= MOST_VERTICES) return;
  const largest = greatestBy(items, ({ parts }) => vertexCountOf(parts)).object.name;
  throw new PaddockError(
    `Even simplified, the scenery has ${figure(vertices)} vertices, far more than the game can draw.`,
    {
      code: 'scene/too-many-vertices',
      remedy:
        `Aim for ${figure(gameLimits.advisedDrawnTriangles)}; ` +
        `the largest object is "${largest}". Billboards make cheap trees.`,
    },
  );
}

/** The items with few enough triangles for the game, if that can be had without spoiling them. */
export async function withinDrawingBudget(
  items: readonly Item[],
  reporter: Reporter,
): Promise<readonly Item[]> {
  const fits = (some: readonly Item[]) => sizeOfDrawing(some) <= gameLimits.advisedDrawnTriangles;
  if (fits(items)) return items;
  const simplifier = await loadSimplifier();
  const ready = items.map(weldedItem);
  // A wall is as long as the lap, which is too long to simplify well in one piece.
  const walls = partsOfItems(itemsWith(ready, 'wall'));
  const whole = withPartsReplaced(ready, walls, simplifiedTogether(walls, simplifier));

  let [result, reached] = [whole, 0];
  for (const stage of STAGES_METRES) {
    if (fits(result)) break;
    result = whole.map((item, at) => {
      const kind = kindOf(item);
      if (reached >= MOST_METRES[kind]) return result[at];
      const metres = Math.min(stage, MOST_METRES[kind]);
      return withParts(item, (part) =>
        simplifiedPart(part, simplifier, { metres, flag: kind === 'other' ? 'Permissive' : 'LockBorder' }),
      );
    });
    reached = stage;
  }
  assertDrawable(result);
  reportSavings(items, result, reached, reporter);
  return result;
}
