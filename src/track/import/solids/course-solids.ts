// Which solids a course has, once the lap and the grid have been given room.
import type { Reporter } from '../../../base/reporter.ts';
import { counted } from '../../../base/words.ts';
import { GRID_ZONE } from '../../../engine/grid.ts';
import { resampledLoop } from '../../../geometry/polyline.ts';
import type { CentrePoint } from '../../track-scene.ts';
import { Tally } from '../changes.ts';
import type { Collision } from '../collision.ts';
import { type Item, itemsWith } from '../items.ts';
import type { Site } from '../lap/cross-sections.ts';
import { settingBack } from '../lap/grid-room.ts';
import { type Loop, PASSAGE_METRES, pathOf } from '../lap/loop.ts';
import { bentItems } from '../placement.ts';
import { cuttingPanels } from './cuttings.ts';
import type { Panel } from './panels.ts';
import {
  type Clearing,
  type OwnedSolid,
  clearedOf,
  indexOfSolids,
  solidOfPanel,
  solidsOf,
} from './place-solids.ts';
import { simplifiedPanels } from './wall-runs.ts';
import { worldEdgePanels } from './world-edge.ts';

/** A wall across the lap is opened this far to each side. */
const OPENING_METRES = 6;

export const passageAlong = (lap: Loop): Clearing => ({
  points: resampledLoop(lap, 1),
  reach: PASSAGE_METRES,
  opening: OPENING_METRES,
});

/** The items with their walls moved off the grid; nothing if none stands on it. */
export function withWallsSetBack(
  items: readonly Item[],
  centreline: readonly CentrePoint[],
  grid: Clearing,
  walls: readonly OwnedSolid[],
  reporter: Reporter,
): Item[] | undefined {
  const names = new Set(itemsWith(items, 'wall').map(({ object }) => object.name));
  const movable = clearedOf(
    walls.filter(({ owner }) => names.has(owner)),
    passageAlong(pathOf(centreline)),
  );
  const blocking = new Tally();
  clearedOf(movable, grid, (owner, at) => blocking.add(owner, at));
  if (blocking.count === 0) return undefined;
  reporter.warn(
    `Moved walls back to make ${GRID_ZONE.widthMetres} m of room for the grid: ${blocking.places}.`,
  );
  const move = settingBack(centreline, indexOfSolids(movable));
  return items.flatMap((item) => (item.label.role === 'wall' ? bentItems([item], move) : item));
}

/** The model's own solids, but for any in the way of the race. */
export function ownSolids(
  collision: Collision,
  centreline: readonly CentrePoint[],
  grid: Clearing,
  reporter: Reporter,
): OwnedSolid[] {
  const [across, onGrid] = [new Tally(), new Tally()];
  const besideLap = clearedOf(solidsOf(collision), passageAlong(pathOf(centreline)), (owner, at) =>
    across.add(owner, at),
  );
  const solids = clearedOf(besideLap, grid, (owner, at) => onGrid.add(owner, at));
  if (collision.walls.length > 0)
    reporter.note(`Turned the walls into ${counted(collision.walls.length, 'solid box', 'solid boxes')}.`);
  if (across.count > 0)
    reporter.warn(`Where it stands across the lap, this is drawn but not solid: ${across.places}.`);
  if (onGrid.count > 0) {
    reporter.warn(
      `Where it stands on the starting grid, this is drawn but not solid: ${onGrid.places}. ` +
        'An empty named "start" moves the grid.',
    );
  }
  return solids;
}

/** Walls wherever the ground ends, or rises sheer from the road. */
export function groundWalls(site: Site, reporter: Reporter): OwnedSolid[] {
  const walled = (given: readonly Panel[], describe: (count: number) => string) => {
    const panels = simplifiedPanels(given);
    const tally = new Tally();
    for (const { owner, from, bottom } of panels) tally.add(owner, [from[0], bottom + 1, from[2]]);
    if (tally.count > 0) reporter.note(`${describe(tally.count)}: ${tally.places}.`);
    return panels.map(solidOfPanel);
  };
  return [
    ...walled(cuttingPanels(site), () => 'Made the banks solid where the road is sunk in the terrain'),
    ...walled(
      worldEdgePanels(site),
      (count) => `Closed the edge of the world with ${counted(count, 'invisible wall')}`,
    ),
  ];
}
