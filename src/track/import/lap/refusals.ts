// Models whose lap cannot be known, with the way on for each.
import { advice, option } from '../../../base/advice.ts';
import { groupedBy } from '../../../base/collections.ts';
import { PaddockError } from '../../../base/error.ts';
import { enforceLimit } from '../../../base/limits.ts';
import { counted, figure, someOf } from '../../../base/words.ts';
import { planBoxOf } from '../../../geometry/plan-index.ts';
import { loopLength } from '../../../geometry/polyline.ts';
import { triangleCountOf } from '../../../mesh/mesh.ts';
import { SHORTEST_LAP_METRES } from '../../centreline/dimensions.ts';
import { type Face, type FaceIndex, areaOf, cornersOfFaces, isFirm, isRoad } from '../faces.ts';
import { roadEndIn } from '../ground/gaps.ts';
import { type Item, partsOfItems } from '../items.ts';
import { surfaceName } from '../names.ts';
import type { RoughLap } from './find-lap.ts';
import { NARROWEST_ROAD } from './loop.ts';

const MOST_LISTED = 40;
/** Smoothing shortens a lap a little. */
const SHORTEST_LAP = 0.98 * SHORTEST_LAP_METRES;
const USUAL_WIDTH = 12;
const USUAL_SHORT_LAP = 600;

function rowOf(copies: readonly Item[]): string {
  const [{ object, label, isUnnamed }] = copies;
  const parts = partsOfItems(copies);
  const materials = new Set(parts.flatMap(({ material }) => (material.name ? `"${material.name}"` : [])));
  const name = `"${object.name}"${copies.length > 1 ? ` and ${figure(copies.length - 1)} like it` : ''}`;
  const facts = [
    counted(triangleCountOf(parts), 'triangle'),
    materials.size > 0 && `material ${someOf([...materials], 4)}`,
    !isUnnamed &&
      `read as ${label.role === 'ground' ? surfaceName(label.surface).split(' ')[0] : label.role}`,
  ];
  return `${name}: ${facts.filter(Boolean).join('; ')}`;
}

/** The largest objects first. Blender's numbered copies of a thing that has a meaning share a row. */
function listOfObjects(meshes: readonly Item[]): string {
  const groups = groupedBy(meshes, (item) =>
    item.isUnnamed
      ? item
      : [item.object.name.replace(/\.\d+$/, ''), item.label.role, item.label.surface].join(),
  );
  const sizeOf = (copies: Item[]) => triangleCountOf(partsOfItems(copies));
  const rows = [...groups.values()]
    .sort((a, b) => sizeOf(b) - sizeOf(a))
    .slice(0, MOST_LISTED)
    .map(rowOf);
  if (groups.size > MOST_LISTED) rows.push(`and ${figure(groups.size - MOST_LISTED)} more`);
  return ['The model holds:', ...rows].join('\n  ');
}

export const HOW_TO_LABEL = advice`Put "road" in the name of the road's object or material, or label it with ${option('names', 'Plane*=road')} or the project's "names".`;

/** Why `roughLapOf` found nothing, and the way out. */
export function noLapError(items: readonly Item[], ground: FaceIndex): PaddockError {
  const meshes = items.filter(({ parts }) => parts.length > 0);
  if (meshes.length === 0)
    return new PaddockError('The model has no triangles.', {
      code: 'model/empty',
      remedy: 'Export it again with the track selected.',
    });
  const triedAuto = meshes.some(({ label }) => label.words.includes('auto'));
  const offer = triedAuto
    ? ''
    : advice` Use ${option('names', '*=auto')} for meshes that hold road, walls and scenery together.`;
  const remedy = advice`${HOW_TO_LABEL}${offer} ${listOfObjects(meshes)}`;
  const road = ground.items.filter(isRoad);
  if (road.length === 0) {
    const problem = triedAuto
      ? 'No road can be told from the land round it.'
      : 'Nothing in the model is named as road.';
    return new PaddockError(problem, { code: 'scene/no-road', remedy });
  }
  const [west, south, east, north] = planBoxOf(cornersOfFaces(road));
  return new PaddockError(
    `The road, ${figure(east - west)} by ${figure(north - south)} m, does not make a loop round an infield.`,
    {
      code: 'scene/not-a-loop',
      position: roadEndIn(ground),
      remedy: advice`Close any gap in it, or draw the lap and name it "centreline". ${remedy}`,
    },
  );
}

/** Refuses a lap that is too long, or so small that the model must be at the wrong scale. */
export function expectFullSize({ loop, drawn }: RoughLap, faces: readonly Face[], scale: number): void {
  const length = loopLength(loop);
  enforceLimit('lapMetres', length);
  const width = drawn ? USUAL_WIDTH : areaOf(faces.filter(isFirm)) / length;
  if (length >= SHORTEST_LAP && width >= NARROWEST_ROAD) return;
  const better = Number((scale * Math.max(USUAL_WIDTH / width, USUAL_SHORT_LAP / length)).toPrecision(1));
  const size = drawn ? '' : ` and the road about ${figure(width, 1)} m wide`;
  throw new PaddockError(`The lap is about ${figure(length)} m long${size}, which is too small to race on.`, {
    code: 'scene/lap-too-short',
    remedy: advice`One unit of the model is one metre; try ${option('scale', better)}.`,
  });
}
