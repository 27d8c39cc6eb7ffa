// Models whose lap cannot be known, with the way on for each.
import { PaddockError } from '../../../base/error.ts';
import { counted, figure } from '../../../base/words.ts';
import { planBoxOf } from '../../../geometry/plan-index.ts';
import { loopLength } from '../../../geometry/polyline.ts';
import { total } from '../../../geometry/series.ts';
import { cornersOf } from '../../../geometry/triangle-soup.ts';
import { triangleCountOf } from '../../../media/parts.ts';
import { type Face, type FaceIndex, isRoad } from '../faces.ts';
import { roadEndIn } from '../ground/gaps.ts';
import type { Item } from '../items.ts';
import { surfaceName } from '../names.ts';
import type { RoughLap } from './find-lap.ts';
import { NARROWEST_ROAD } from './loop.ts';

const MOST_LISTED = 40;
const SHORTEST_LAP = 200;
const USUAL_WIDTH = 12;
const USUAL_SHORT_LAP = 600;

function listOfObjects(items: readonly Item[]): string {
  const meshes = items.filter(({ parts }) => parts.length > 0);
  meshes.sort((a, b) => triangleCountOf(b.parts) - triangleCountOf(a.parts));
  const rows = meshes.slice(0, MOST_LISTED).map(({ object, parts, label, isUnnamed }) => {
    const materials = [...new Set(parts.map(({ material }) => `"${material.name}"`))].slice(0, 4).join(', ');
    const role = isUnnamed
      ? ''
      : `; read as ${label.role === 'ground' ? surfaceName(label.surface).split(' ')[0] : label.role}`;
    return `\n  "${object.name}": ${counted(triangleCountOf(parts), 'triangle')}; material ${materials}${role}`;
  });
  return (
    rows.join('') + (meshes.length > MOST_LISTED ? `\n  and ${figure(meshes.length - MOST_LISTED)} more` : '')
  );
}

const HOW_TO_LABEL =
  'Put "road" in the name of the road\'s object or material, or label it with --name "Plane*=road" or the ' +
  'project\'s "names". Use --name "*=auto" for meshes that hold road, walls and scenery together.';

/** Why `roughLapOf` found nothing, and the way out. */
export function noLapError(items: readonly Item[], ground: FaceIndex): PaddockError {
  if (!items.some(({ parts }) => parts.length > 0)) {
    return new PaddockError('The model has no triangles.', {
      remedy: 'Export it again with the track selected.',
    });
  }
  const road = ground.items.filter(isRoad);
  const objects = `The model holds:${listOfObjects(items)}`;
  if (road.length === 0)
    return new PaddockError('Nothing in the model is named as road.', {
      remedy: `${HOW_TO_LABEL} ${objects}`,
    });
  const [west, south, east, north] = planBoxOf(cornersOf(road.map(({ corners }) => corners)));
  return new PaddockError(
    `The road, ${figure(east - west)} by ${figure(north - south)} m, does not make a loop round an infield.`,
    {
      position: roadEndIn(ground),
      remedy: `Close any gap in it, or draw the lap and name it "centreline". ${HOW_TO_LABEL} ${objects}`,
    },
  );
}

/** Refuses a lap that can only be a model at the wrong scale. */
export function expectFullSize({ loop, drawn }: RoughLap, faces: readonly Face[], scale: number): void {
  const road = faces.filter(isRoad);
  const length = loopLength(loop);
  const width = drawn ? USUAL_WIDTH : total(road.map(({ area }) => area)) / length;
  if (length >= SHORTEST_LAP && width >= NARROWEST_ROAD) return;
  const better = Number((scale * Math.max(USUAL_WIDTH / width, USUAL_SHORT_LAP / length)).toPrecision(1));
  const size = drawn ? '' : ` and the road about ${figure(width, 1)} m wide`;
  throw new PaddockError(`The lap is about ${figure(length)} m long${size}, which is too small to race on.`, {
    remedy: `One unit of the model is one metre; try --scale ${better}.`,
  });
}
