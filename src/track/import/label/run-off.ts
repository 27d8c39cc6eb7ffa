// Run-off and pit lanes often have a material called asphalt, and would draw the lap off the road that the author named.
import type { Reporter } from '../../../base/reporter.ts';
import { Surface } from '../../../engine/surfaces.ts';
import { APRON, roadFaces } from '../../faces.ts';
import { labelOfName } from '../../names.ts';
import { LEAST_WIDTH } from '../../stations.ts';
import { type Item, facesOfItems, itemsWith, trianglesOfItem, withFacesAs } from '../items.ts';
import { traceRoad } from '../lap/trace-road.ts';
import { clipToWorld } from '../world.ts';
import { widthOf } from './land.ts';
import { shareBeside } from './separate-loops.ts';

/** With less, the rest of the paving makes a lap of its own, or a longer layout. */
export const LEAST_SHARE_BESIDE = 0.9;

export const isNamedByObject = ({ label, object }: Item) =>
  label.isExplicit || [object.name, ...object.parents].some(labelOfName);

function loopOver(items: readonly Item[]) {
  const faces = roadFaces(items.flatMap(trianglesOfItem).flatMap(clipToWorld));
  const loop = traceRoad(faces, [])?.points;
  return loop && { loop, width: widthOf(faces) };
}

/** The items, with what is road only by its material made an apron, if the objects named as road make the same lap alone. */
export function separateRunOff(items: readonly Item[], reporter: Reporter): readonly Item[] {
  const roads = itemsWith(items, 'ground').filter(({ label }) => label.surface === Surface.road);
  const paving = roads.filter((item) => !isNamedByObject(item));
  if (paving.length === 0 || itemsWith(items, 'centreline').length > 0) return items;
  const named = loopOver(roads.filter(isNamedByObject));
  if (!named || named.width < LEAST_WIDTH) return items;
  if (shareBeside(loopOver(roads) ?? named, named) < LEAST_SHARE_BESIDE) return items;
  return withFacesAs(items, reporter, {
    faces: facesOfItems(paving),
    surface: APRON,
    note: 'What only its material calls road drives as road, but is no part of the lap',
  });
}
