import type { Reporter } from '../../../base/reporter.ts';
import { counted } from '../../../base/words.ts';
import { gameLimits } from '../../../engine/limits.ts';
import { Surface } from '../../../engine/surfaces.ts';
import type { MeshPart } from '../../../media/scene.ts';
import { FaceIndex, isPaved, roadFaces } from '../faces.ts';
import { type Item, isTerrainItem, itemsWith, trianglesOfItem, withParts } from '../items.ts';
import { Tally } from '../tally.ts';
import { withVisibleSides } from './sides.ts';
import { sizeOfDrawing, withinDrawingBudget } from './simplify-drawing.ts';
import { clearOfRoad } from './uncover-road.ts';

/** Red, green and blue for ground that the author never painted. */
const PLAIN_COLOURS: Partial<Record<number, [number, number, number]>> = {
  [Surface.road]: [0.33, 0.33, 0.35],
  [Surface.grass]: [0.33, 0.5, 0.22],
  [Surface.water]: [0.2, 0.4, 0.62],
  [Surface.kerb]: [0.78, 0.22, 0.18],
  [Surface.dirt]: [0.62, 0.52, 0.36],
};

/** White road on white grass would be no track, so ground with no look of its own gets one. */
function painted(item: Item): Item {
  const colour = item.label.role === 'ground' ? PLAIN_COLOURS[item.label.surface] : undefined;
  const paint = (part: MeshPart): MeshPart => {
    const { material, colours } = part;
    const [red, green, blue, alpha] = material.colour;
    const isBlank = !material.texture?.image && !colours && red > 0.75 && red === green && red === blue;
    return colour && isBlank && !/line|mark|paint/i.test(item.object.name + material.name)
      ? { ...part, material: { ...material, colour: [...colour, alpha] } }
      : part;
  };
  return withParts(item, paint);
}

function withRoadUncovered(items: readonly Item[], reporter: Reporter): Item[] {
  const paved = itemsWith(items, 'ground').filter(({ label }) => isPaved(label.surface));
  const road = new FaceIndex(roadFaces(paved.flatMap(trianglesOfItem)));
  const cuts = new Tally();
  const result = items.map((item) =>
    isTerrainItem(item)
      ? withParts(item, (part) => clearOfRoad(part, road, (at) => cuts.add(item.object.name, at)))
      : item,
  );
  cuts.note(reporter, 'Cut away terrain that would hide the road');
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
  flips.note(reporter, `Turned ${counted(flips.count, 'flipped face')} the right way out`);
  return parts;
}

/** Everything that is drawn and stays put, made fit for the game. */
export async function fixedDrawing(
  items: readonly Item[],
  ground: FaceIndex,
  reporter: Reporter,
): Promise<MeshPart[]> {
  const simple = await withinDrawingBudget(items.map(painted), reporter);
  return withSidesRight(withRoadUncovered(simple, reporter), ground, reporter);
}
