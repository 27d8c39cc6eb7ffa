import { PaddockError } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { figure } from '../../base/words.ts';
import { gameLimits } from '../../engine/limits.ts';
import { type Vec3, centreOfBounds, pointAt, subtract } from '../../geometry/vector.ts';
import { type Placement, placedPart, placedPoints } from '../../media/transform.ts';
import { type Item, boundsOfParts, isRoadItem, partsOfItems, withParts } from './items.ts';
import type { SceneOptions } from './options.ts';

/** Room for a car that runs wide, or flies. */
const MARGIN_METRES = 200;

function placedItems(items: readonly Item[], placement: Placement): Item[] {
  const isMirrored = placement.axes[0][0] < 0;
  return items.map((item) => {
    const { object, parts } = item;
    const [right, up, forward] = object.axes;
    const axes: typeof object.axes = isMirrored
      ? [
          [right[0], -right[1], -right[2]],
          [-up[0], up[1], up[2]],
          [-forward[0], forward[1], forward[2]],
        ]
      : object.axes;
    const position = pointAt(placedPoints(object.position, placement), 0);
    const lines = object.lines?.map((line) => placedPoints(line, placement));
    return {
      ...item,
      object: { ...object, position, axes, lines },
      parts: parts.map((part) => placedPart(part, placement)),
    };
  });
}

const placementOf = (position: Vec3, scale: number, mirror = false): Placement => ({
  position,
  axes: [
    [mirror ? -scale : scale, 0, 0],
    [0, scale, 0],
    [0, 0, scale],
  ],
});

/**
 * Zero unless the road would leave the game's world, so that places are the author's own wherever they can
 * be.
 */
function shiftFor(items: readonly Item[], scale: number): Vec3 {
  const { min, max } = boundsOfParts(partsOfItems(items.filter(isRoadItem)));
  const { worldMetres, lowestMetres, highestMetres } = gameLimits;
  const [east, , north] = subtract(max, min);
  const room = 2 * (worldMetres - MARGIN_METRES);
  if (Math.max(east, north) > room) {
    throw new PaddockError(
      `The road covers ${figure(east)} by ${figure(north)} m, and the game's world is ${figure(room)} m across.`,
      { remedy: `One unit of the model is one metre; for centimetres use --scale ${scale / 100}.` },
    );
  }
  const least = [-worldMetres, lowestMetres, -worldMetres];
  const most = [worldMetres, highestMetres, worldMetres];
  return centreOfBounds({ min, max }).map((middle, axis) =>
    min[axis] < least[axis] + MARGIN_METRES || max[axis] > most[axis] - MARGIN_METRES
      ? -Math.round(middle)
      : 0,
  ) as Vec3;
}

/** The items at their true size and inside the game's world, and what was added to get them there. */
export function placedInWorld(
  items: readonly Item[],
  { scale = 1, mirror }: SceneOptions,
  reporter: Reporter,
): { items: readonly Item[]; shift: Vec3 } {
  const sized = scale !== 1 || mirror ? placedItems(items, placementOf([0, 0, 0], scale, mirror)) : items;
  const shift = shiftFor(sized, scale);
  if (shift.every((metres) => metres === 0)) return { items: sized, shift };
  reporter.note(
    `Moved the model by (${shift.join(', ')}) into the game's world. The places given here are after that move.`,
  );
  return { items: placedItems(sized, placementOf(shift, 1)), shift };
}

/** The item with every vertex moved. */
export function bent(item: Item, move: (point: Vec3) => Vec3): Item {
  return withParts(item, (part) => {
    const positions = new Float32Array(part.positions.length);
    for (let at = 0; at < positions.length; at += 3) positions.set(move(pointAt(part.positions, at / 3)), at);
    return { ...part, positions };
  });
}
