import type { Reporter } from '../../../base/reporter.ts';
import { counted } from '../../../base/words.ts';
import { gameLimits } from '../../../engine/limits.ts';
import type { MeshPart } from '../../../media/scene.ts';
import { FaceIndex, isPaved, roadFaces } from '../faces.ts';
import { type Item, isTerrainItem, itemsWith, namesOf, trianglesOfItem, withParts } from '../items.ts';
import { sizeOfDrawing, withinDrawingBudget } from '../simplify/drawing.ts';
import { Tally } from '../tally.ts';
import { withVisibleSides } from './sides.ts';
import { clearOfRoad } from './uncover-road.ts';

function withRoadUncovered(items: readonly Item[], ground: FaceIndex, reporter: Reporter): Item[] {
  const paved = itemsWith(items, 'ground').filter(({ label }) => isPaved(label.surface));
  // Only the finished ground says which faces of an `auto` mesh are road.
  const mixed = namesOf(itemsWith(items, 'auto'));
  const sorted = ground.items.filter(({ owner, surface }) => mixed.has(owner) && isPaved(surface));
  const road = new FaceIndex(roadFaces(paved.flatMap(trianglesOfItem)).concat(sorted));
  const cuts = new Tally();
  const result = items.map((item) =>
    isTerrainItem(item)
      ? withParts(item, (part) => clearOfRoad(part, road, (at) => cuts.add(item.object.name, at)))
      : item,
  );
  cuts.note(reporter, 'scene/terrain-cut', 'Cut away terrain that would hide the road');
  return result;
}

function withSidesRight(items: readonly Item[], ground: FaceIndex, reporter: Reporter): MeshPart[] {
  const isSparing = 2 * sizeOfDrawing(items) > gameLimits.advisedDrawnTriangles;
  const flips = new Tally();
  const parts = items.flatMap(({ object, label, parts }) =>
    withVisibleSides(parts, {
      ground: label.role === 'ground' || label.role === 'auto' ? ground : undefined,
      showsBack: ({ material }) => material.doubleSided || label.role === 'wall',
      isSparing,
      onFlip: (at) => flips.add(object.name, at),
    }),
  );
  flips.note(
    reporter,
    'scene/faces-flipped',
    `Turned ${counted(flips.count, 'flipped face')} the right way out`,
  );
  return parts;
}

/** Everything that is drawn and stays put, made fit for the game. */
export async function fixedDrawing(
  items: readonly Item[],
  ground: FaceIndex,
  reporter: Reporter,
): Promise<MeshPart[]> {
  const simple = await withinDrawingBudget(items, reporter);
  return withSidesRight(withRoadUncovered(simple, ground, reporter), ground, reporter);
}
