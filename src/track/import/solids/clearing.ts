// Which of a model's solids stay, once the lap and the grid have been given room.
import { addToGroup } from '../../../base/collections.ts';
import type { Reporter } from '../../../base/reporter.ts';
import { counted } from '../../../base/words.ts';
import { GRID_ZONE } from '../../../engine/grid.ts';
import { resampledLoop } from '../../../geometry/polyline.ts';
import { stretchesOf } from '../../../geometry/series.ts';
import { type Vec3, between, distance } from '../../../geometry/vector.ts';
import type { SolidShape } from '../../track-scene.ts';
import { type Item, itemsWith, namesOf } from '../items.ts';
import { settingBack } from '../lap/grid-room.ts';
import { type Loop, PASSAGE_METRES } from '../lap/loop.ts';
import { bent } from '../placement.ts';
import { Tally } from '../tally.ts';
import { type OwnedSolid, type Panel, solidOfPanel } from './panels.ts';
import { SolidIndex } from './solid-index.ts';

/** Ground that cars need. */
export interface Clearing {
  points: readonly Vec3[];
  /** What comes this near a point is in the way. */
  reach: number;
  /** A wall that is in the way is opened this far round the points. */
  opening: number;
}

/** A wall is opened a piece at a time. */
const PIECE_METRES = 2;
/** A wall across the lap is opened this far to each side. */
const OPENING_METRES = 6;

/** What is left of a wall without the pieces that lie within `opening` of the points. */
function opened(panel: Panel, points: readonly Vec3[], opening: number): Panel[] {
  const count = Math.ceil(distance(panel.from, panel.to) / PIECE_METRES);
  const at = (step: number) => between(panel.from, panel.to, step / count);
  const part = (first: number, end: number): Panel => ({ ...panel, from: at(first), to: at(end) });
  const pieces = Array.from({ length: count }, (_, step) => solidOfPanel(part(step, step + 1)).solid);
  const index = new SolidIndex(pieces);
  const gone = new Set(points.flatMap((point) => index.touching(point, opening)));
  // The end that is added keeps the last stretch from being joined to the first, as on a lap.
  return stretchesOf([...pieces.map((piece) => !gone.has(piece)), false]).map(({ first, count }) =>
    part(first, first + count),
  );
}

export const indexOfSolids = (solids: readonly OwnedSolid[]): SolidIndex =>
  new SolidIndex(solids.map(({ solid }) => solid));

/** The solids, less those in the way, which go into `blocking`. */
function clearedOf(
  solids: readonly OwnedSolid[],
  { points, reach, opening }: Clearing,
  blocking?: Tally,
): OwnedSolid[] {
  const index = indexOfSolids(solids);
  const blockedAt = new Map(
    points.flatMap((point) => index.touching(point, reach).map((solid) => [solid, point] as const)),
  );
  if (blockedAt.size === 0) return [...solids];
  const passing = new Map<SolidShape, Vec3[]>();
  for (const point of points)
    for (const solid of index.touching(point, opening)) addToGroup(passing, solid, point);
  return solids.flatMap((owned) => {
    const { solid, owner, panel } = owned;
    const point = blockedAt.get(solid);
    if (!point) return owned;
    blocking?.add(owner, point);
    return panel ? opened(panel, passing.get(solid) ?? [], opening).map(solidOfPanel) : [];
  });
}

export const clearOfLap = (solids: readonly OwnedSolid[], lap: Loop, blocking?: Tally): OwnedSolid[] =>
  clearedOf(
    solids,
    { points: resampledLoop(lap, 1), reach: PASSAGE_METRES, opening: OPENING_METRES },
    blocking,
  );

/** The items with their walls moved off the grid; nothing if none stands on it. */
export function withWallsSetBack(
  items: readonly Item[],
  solids: readonly OwnedSolid[],
  lap: Loop,
  grid: Clearing,
  reporter: Reporter,
): Item[] | undefined {
  const names = namesOf(itemsWith(items, 'wall'));
  const walls = solids.filter(({ owner }) => names.has(owner));
  const movable = clearOfLap(walls, lap);
  const blocking = new Tally();
  clearedOf(movable, grid, blocking);
  if (blocking.count === 0) return undefined;
  blocking.warn(
    reporter,
    'scene/walls-moved',
    `Moved walls back to make ${GRID_ZONE.widthMetres} m of room for the grid`,
  );
  const move = settingBack(lap, indexOfSolids(movable));
  return items.map((item) => (item.label.role === 'wall' ? bent(item, move) : item));
}

/** The solids, but for any in the way of the race. */
export function clearOfRace(
  solids: readonly OwnedSolid[],
  lap: Loop,
  grid: Clearing,
  reporter: Reporter,
): OwnedSolid[] {
  const [across, onGrid] = [new Tally(), new Tally()];
  const kept = clearedOf(clearOfLap(solids, lap, across), grid, onGrid);
  const boxes = solids.filter(({ panel }) => panel).length;
  if (boxes > 0)
    reporter.note(`Turned the walls into ${counted(boxes, 'solid box', 'solid boxes')}.`, {
      code: 'scene/walls-fitted',
    });
  across.warn(
    reporter,
    'scene/across-lap-not-solid',
    'Where it stands across the lap, this is drawn but not solid',
  );
  onGrid.warn(
    reporter,
    'scene/on-grid-not-solid',
    'Where it stands on the starting grid, this is drawn but not solid',
    'An empty named "start" moves the grid.',
  );
  return kept;
}
