// Which of a model's solids stay, once the lap and the grid have been given room.
import { addToGroup } from '../../../base/collections.ts';
import type { Reporter } from '../../../base/reporter.ts';
import { formatCount } from '../../../base/words.ts';
import { GRID_ZONE, gridSlots } from '../../../engine/grid.ts';
import { reversedLine } from '../../../engine/line-query.ts';
import { indexPoints } from '../../../geometry/point-index.ts';
import { nearestIndex, resampledLoop } from '../../../geometry/polyline.ts';
import { smoothStep } from '../../../geometry/scalar.ts';
import { stretchesOf } from '../../../geometry/series.ts';
import { type Vec3, lerp, distance, dot, addScaled, subtract } from '../../../geometry/vector.ts';
import type { FaceIndex } from '../../faces.ts';
import { centreLineOf } from '../../lines/centre-line.ts';
import { SolidIndex } from '../../solids/solid-index.ts';
import {
  type Loop,
  PASSAGE_METRES,
  besideLap,
  isInGridZone,
  pathOf,
  rightAt,
  smoothOffsets,
} from '../../stations.ts';
import type { CentrePoint, SolidShape } from '../../track-scene.ts';
import { ChangeReport } from '../change-report.ts';
import { type Item, displaceVertices, itemsWith, namesOf } from '../items.ts';
import { type OwnedSolid, type Panel, indexOfSolids, solidOfPanel } from '../solids/panels.ts';
import type { CollisionModel } from '../collision-model.ts';

/** Ground that cars need. */
interface KeepOutZone {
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
function cutOpening(panel: Panel, points: readonly Vec3[], opening: number): Panel[] {
  const count = Math.ceil(distance(panel.from, panel.to) / PIECE_METRES);
  const at = (step: number) => lerp(panel.from, panel.to, step / count);
  const part = (first: number, end: number): Panel => ({ ...panel, from: at(first), to: at(end) });
  const pieces = Array.from({ length: count }, (_, step) => solidOfPanel(part(step, step + 1)).solid);
  const index = new SolidIndex(pieces);
  const gone = new Set(points.flatMap((point) => index.touching(point, opening)));
  // The end that is added keeps the last stretch from being joined to the first, as on a lap.
  return stretchesOf([...pieces.map((piece) => !gone.has(piece)), false]).map(({ first, count }) =>
    part(first, first + count),
  );
}

/** The solids, less those in the way, which go into `blocking`. */
function removeBlocking(
  solids: readonly OwnedSolid[],
  { points, reach, opening }: KeepOutZone,
  blocking?: ChangeReport,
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
    return panel ? cutOpening(panel, passing.get(solid) ?? [], opening).map(solidOfPanel) : [];
  });
}

export const clearOfLap = (solids: readonly OwnedSolid[], lap: Loop, blocking?: ChangeReport): OwnedSolid[] =>
  removeBlocking(
    solids,
    { points: resampledLoop(lap, 1), reach: PASSAGE_METRES, opening: OPENING_METRES },
    blocking,
  );

/** The items with their walls moved off the grid; nothing if none stands on it. */
export function withWallsSetBack(
  { items, solids }: CollisionModel,
  lap: Loop,
  grid: KeepOutZone,
  reporter: Reporter,
): Item[] | undefined {
  const names = namesOf(itemsWith(items, 'wall'));
  const walls = solids.filter(({ owner }) => names.has(owner));
  const movable = clearOfLap(walls, lap);
  const blocking = new ChangeReport();
  removeBlocking(movable, grid, blocking);
  if (blocking.count === 0) return undefined;
  blocking.warn(
    reporter,
    'scene/walls-moved',
    `Moved walls back to make ${GRID_ZONE.widthMetres} m of room for the grid`,
  );
  const move = wallSetback(lap, indexOfSolids(movable));
  return items.map((item) => (item.label.role === 'wall' ? displaceVertices(item, move) : item));
}

/** The solids, but for any in the way of the race. */
export function clearOfRace(
  solids: readonly OwnedSolid[],
  lap: Loop,
  grid: KeepOutZone,
  reporter: Reporter,
): OwnedSolid[] {
  const [across, onGrid] = [new ChangeReport(), new ChangeReport()];
  const kept = removeBlocking(clearOfLap(solids, lap, across), grid, onGrid);
  const boxes = solids.filter(({ panel }) => panel).length;
  if (boxes > 0)
    reporter.note(`Turned the walls into ${formatCount(boxes, 'solid box', 'solid boxes')}.`, {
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

/** A car is about three circles of this radius, so far apart. */
const CAR_RADIUS = 1.05;
const CAR_CIRCLES = [-1.3, 0, 1.3];
/** Walls move together up to this far from the middle, so that they keep their thickness. */
const SET_BACK_REACH = { full: 8, none: 14 };

/** The ground that the cars of both grids cover. */
export function gridZone(centreline: readonly CentrePoint[], ground: FaceIndex): KeepOutZone {
  const lap = pathOf(centreline);
  const line = centreLineOf(centreline);
  const slots = [line, reversedLine(line)].flatMap((way) => gridSlots(way));
  const points = slots.flatMap(({ position: [x, z], heading }) => {
    const height = ground.topAt([x, 0, z])?.height ?? lap[nearestIndex(lap, [x, 0, z])][1];
    return CAR_CIRCLES.map((metres) => addScaled([x, height, z], [heading[0], 0, heading[1]], metres));
  });
  return { points, reach: CAR_RADIUS, opening: CAR_RADIUS };
}

/** Moves a point of a wall outward, by as much as the walls on its side stand within the grid. */
function wallSetback(lap: Loop, walls: SolidIndex): (point: Vec3) => Vec3 {
  const [left, right] = [-1, 1].map((side) => {
    const wanted = lap.map((_, station) => {
      const room = isInGridZone(lap, station) ? GRID_ZONE.widthMetres / 2 : 0;
      for (let metres = PASSAGE_METRES; metres < room; metres += 0.2) {
        if (walls.touches(besideLap(lap, station, side * metres), 0.15)) return room - metres;
      }
      return 0;
    });
    return smoothOffsets(wanted, 4);
  });
  const index = indexPoints(lap);
  return (point) => {
    const station = index.nearest(point, SET_BACK_REACH.none);
    if (station === undefined) return point;
    const offset = dot(subtract(point, lap[station]), rightAt(lap, station));
    const share = 1 - smoothStep(SET_BACK_REACH.full, SET_BACK_REACH.none, Math.abs(offset));
    return addScaled(point, rightAt(lap, station), share * (offset < 0 ? -left[station] : right[station]));
  };
}
