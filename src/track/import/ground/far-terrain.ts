// Rough terrain cannot fit the budgets unless it loses its shape. Far from the road it may, so long as what is
// drawn and what is felt lose it together.
import type { Reporter } from '../../../base/reporter.ts';
import { figure } from '../../../base/words.ts';
import { gameLimits } from '../../../engine/limits.ts';
import { planBoxOf } from '../../../geometry/plan-index.ts';
import { triangleCountOf, welded } from '../../../media/parts.ts';
import type { MeshPart } from '../../../media/scene.ts';
import { loadSimplifier } from '../../../scene/simplify.ts';
import { simplifiedPart } from '../drawing/simplify-drawing.ts';
import { type Item, isRoadItem, isTerrainItem, middleOf, trianglesOfItem } from '../items.ts';
import { Tally } from '../tally.ts';

/** Terrain that fits when it moves by no more than this is left to the finer passes that follow. */
const HARMLESS_METRES = 0.12;
const STAGES_METRES = [0.4, 1, 2.5];
/** Terrain keeps its shape for between one and two cells from the road. */
const CELL_METRES = 8;
/** The rest of the budget is for the road, and for cutting it in. */
const TERRAIN_SHARE = 0.6;

const cellOf = (x: number, z: number) => Math.floor(x / CELL_METRES) * 2 ** 20 + Math.floor(z / CELL_METRES);

function cellsNear(roads: readonly Item[]): Set<number> {
  const cells = new Set<number>();
  for (const corners of roads.flatMap(trianglesOfItem)) {
    const [west, south, east, north] = planBoxOf(corners, CELL_METRES);
    for (let x = west; x < east + CELL_METRES; x += CELL_METRES) {
      for (let z = south; z < north + CELL_METRES; z += CELL_METRES)
        cells.add(cellOf(Math.min(x, east), Math.min(z, north)));
    }
  }
  return cells;
}

const locksOf = ({ positions }: MeshPart, cells: ReadonlySet<number>) =>
  new Uint8Array(positions.length / 3).map((_, vertex) =>
    Number(cells.has(cellOf(positions[3 * vertex], positions[3 * vertex + 2]))),
  );

/** The items, with terrain that is too rough for the game made coarser away from the road. */
export async function withFarTerrainCoarser(
  items: readonly Item[],
  reporter: Reporter,
): Promise<readonly Item[]> {
  const terrain = items.filter(isTerrainItem);
  const given = terrain.flatMap(({ parts }) => parts);
  if (triangleCountOf(given) <= gameLimits.advisedGroundTriangles) return items;
  const simplifier = await loadSimplifier();
  const fits = (parts: MeshPart[]) =>
    triangleCountOf(parts) <= TERRAIN_SHARE * gameLimits.advisedGroundTriangles;
  // Flat shading splits every vertex, which would leave nothing to join.
  const whole = given.map((part) => welded({ ...part, normals: undefined }));
  let parts = whole.map((part) =>
    simplifiedPart(part, simplifier, { metres: HARMLESS_METRES, isGround: true }),
  );
  if (fits(parts)) return items;

  const cells = cellsNear(items.filter(isRoadItem));
  let reached = 0;
  for (const metres of STAGES_METRES) {
    if (fits(parts)) break;
    parts = parts.map((part) =>
      simplifiedPart(part, simplifier, { metres, isGround: true, locks: locksOf(part, cells) }),
    );
    reached = metres;
  }
  if (triangleCountOf(parts) === triangleCountOf(given)) return items;
  const places = new Tally();
  for (const item of terrain) places.add(item.object.name, middleOf(item));
  places.note(
    reporter,
    `Simplified the terrain from ${figure(triangleCountOf(given))} triangles to ${figure(triangleCountOf(parts))}, by about ${reached} m at most away from the road`,
  );
  const coarser = new Map(given.map((part, index) => [part, parts[index]]));
  return items.map((item) => ({ ...item, parts: item.parts.map((part) => coarser.get(part) ?? part) }));
}
