// Run-off and pit lanes often have a material called asphalt, and would draw the lap off the road that the author named.
import type { Reporter } from '../../../base/reporter.ts';
import { Surface } from '../../../engine/surfaces.ts';
import { APRON, FaceIndex, roadFaces } from '../../faces.ts';
import { labelOfName } from '../../names.ts';
import { LEAST_WIDTH } from '../../stations.ts';
import { type Item, facesOfItems, itemsWith, trianglesOfItem, withFacesAs } from '../items.ts';
import { facesInGaps } from '../lap/gaps.ts';
import { traceRoad } from '../lap/trace-road.ts';
import { clipToWorld } from '../world.ts';
import { widthOf } from './land.ts';
import { shareBeside } from './separate-loops.ts';

/** With less, the rest of the paving makes a lap of its own, or a longer layout. */
export const LEAST_SHARE_BESIDE = 0.9;

export const isNamedByObject = ({ label, object }: Item) =>
  label.isExplicit || [object.name, ...object.parents].some(labelOfName);

const roadItems = (items: readonly Item[]) =>
  itemsWith(items, 'ground').filter(({ label }) => label.surface === Surface.road);

const facesInWorld = (items: readonly Item[]) =>
  roadFaces(items.flatMap(trianglesOfItem).flatMap(clipToWorld));

/** The items, with scenery made road where it joins two ends of the road. Otherwise a start line sends the lap through the pits. */
export function withRoadJoined(items: readonly Item[], reporter: Reporter): readonly Item[] {
  const [roads, scenery] = [roadItems(items), itemsWith(items, 'scenery')];
  if (scenery.length === 0 || itemsWith(items, 'centreline').length > 0) return items;
  const named = roads.filter(isNamedByObject);
  const faces = facesInGaps(new FaceIndex(facesInWorld(named.length > 0 ? named : roads)), scenery);
  const note = 'This joins two ends of the road, so it drives as road';
  if (faces.length === 0) return items;
  const joined = withFacesAs(items, reporter, { faces, surface: Surface.road, note });
  // It counts as named, or it would be taken for run-off.
  const patches = new Set(named.length > 0 ? roadItems(joined) : []);
  for (const road of roads) patches.delete(road);
  return joined.map((item) =>
    patches.has(item) ? { ...item, label: { ...item.label, isExplicit: true } } : item,
  );
}

function loopOver(items: readonly Item[]) {
  const faces = facesInWorld(items);
  const loop = traceRoad(faces, [])?.points;
  return loop && { loop, width: widthOf(faces) };
}

/** The items, with what is road only by its material made an apron, if the objects named as road make the same lap alone. */
export function separateRunOff(items: readonly Item[], reporter: Reporter): readonly Item[] {
  const roads = roadItems(items);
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
