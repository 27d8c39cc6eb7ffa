import type { Reporter } from '../../../base/reporter.ts';
import { figure } from '../../../base/words.ts';
import { gameLimits } from '../../../engine/limits.ts';
import { compacted, triangleCountOf, vertexCountOf, welded } from '../../../media/parts.ts';
import type { MeshPart } from '../../../media/scene.ts';
import { type Simplifier, loadSimplifier } from '../../../scene/simplify.ts';
import { type Item, isRoadItem, isTerrainItem, middleOf } from '../items.ts';
import { Tally } from '../tally.ts';

/** How far a surface may move, tried in turn until the scene fits. */
const STAGES_METRES = [0.01, 0.03, 0.1, 0.25, 0.6];
/** Ground must stay where the wheels feel it. */
const MOST_METRES = { paved: 0.03, ground: 0.1, other: Infinity };
/** How many metres of error it is worth when a texture slips by its whole width, or a colour changes fully. */
const METRES_PER_LOOK = 0.5;

export const sizeOfDrawing = (items: readonly Item[]): number => {
  const parts = items.flatMap((item) => item.parts);
  return Math.max(triangleCountOf(parts), vertexCountOf(parts));
};

const kindOf = (item: Item) => (isRoadItem(item) ? 'paved' : isTerrainItem(item) ? 'ground' : 'other');

/** With as few triangles as stay within `metres` of it. `locks` marks the vertices that must stay. */
export function simplifiedPart(
  part: MeshPart,
  simplifier: Simplifier,
  { metres, isGround, locks }: { metres: number; isGround: boolean; locks?: Uint8Array },
): MeshPart {
  const { positions, indices, uvs, colours } = part;
  const looks = new Float32Array((5 * positions.length) / 3).map((_, at) => {
    const [vertex, column] = [Math.floor(at / 5), at % 5];
    return column < 2 ? (uvs?.[2 * vertex + column] ?? 0) : (colours?.[4 * vertex + column - 2] ?? 0) / 255;
  });
  const weights = new Array<number>(5).fill(METRES_PER_LOOK / (simplifier.getScale(positions, 3) || 1));
  // Ground keeps its borders, where it meets other parts.
  const flags = ['ErrorAbsolute', isGround ? 'LockBorder' : 'Permissive'] as const;
  const [fewer] = simplifier.simplifyWithAttributes(
    indices,
    positions,
    3,
    looks,
    5,
    weights,
    locks ?? null,
    0,
    metres,
    [...flags],
  );
  return fewer.length > 0 ? compacted({ ...part, indices: fewer }) : part;
}

/** The items with few enough triangles for the game, if that can be had without spoiling them. */
export async function withinDrawingBudget(
  items: readonly Item[],
  reporter: Reporter,
): Promise<readonly Item[]> {
  const budget = gameLimits.advisedDrawnTriangles;
  if (sizeOfDrawing(items) <= budget) return items;
  const simplifier = await loadSimplifier();
  const whole = items.map((item) => {
    const isGround = item.label.role === 'ground';
    // Flat shading splits every vertex, which would leave nothing to join.
    return {
      ...item,
      parts: item.parts.map((part) => welded(isGround ? { ...part, normals: undefined } : part)),
    };
  });

  let [result, reached] = [whole, 0];
  for (const metres of STAGES_METRES) {
    if (sizeOfDrawing(result) <= budget) break;
    result = result.map((item, index) => {
      const most = MOST_METRES[kindOf(item)];
      if (reached >= most) return item;
      const parts = whole[index].parts.map((part) =>
        simplifiedPart(part, simplifier, {
          metres: Math.min(metres, most),
          isGround: kindOf(item) !== 'other',
        }),
      );
      return { ...item, parts };
    });
    reached = metres;
  }

  const savings = result.map((item, index) => ({
    item,
    saved: triangleCountOf(items[index].parts) - triangleCountOf(item.parts),
  }));
  const changed = savings.filter(({ saved }) => saved > 0).sort((a, b) => b.saved - a.saved);
  if (changed.length > 0) {
    const [before, after] = [items, result].map((list) =>
      figure(triangleCountOf(list.flatMap(({ parts }) => parts))),
    );
    const places = new Tally();
    for (const { item } of changed) places.add(item.object.name, middleOf(item));
    places.note(
      reporter,
      `Simplified what is drawn from ${before} triangles to ${after}, by up to ${figure(100 * reached)} cm`,
    );
  }
  return result;
}
