// What the user can do to the design. Places are those of the plan.
import { batch } from '@preact/signals';
import type { NamedFile } from '../../base/files.ts';
import { tenths, wrap } from '../../geometry/scalar.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import type { ProjectPoint } from '../../track/project/schema.ts';
import { tell } from '../shell/activity.ts';
import { type Selection, begin, design, edit, project, projectIn, selection, shape, tool } from './design.ts';
import {
  insertionIndex,
  measuredOnAfter,
  metresAlong,
  placeAfter,
  placeAlong,
  pointBetween,
  projectPlace,
  withPointMoved,
} from './plan-shape.ts';
import { withFields, withItem, withItemsChanged, withList, withValue } from './project-text.ts';
import { PROP_KINDS, type PropKind, isPropKind } from './props.ts';
import { type StretchKind, endsFollowingRoad, spanBetween, startFollowingRoad } from './stretches.ts';

const SHORTEST_STRETCH_METRES = 4;

const pathOf = ({ kind, index }: Selection) =>
  kind === 'pitLane' ? [kind] : isPropKind(kind) ? ['props', kind, index] : [kind, index];
const pointsNow = () => project.value.points ?? [];

const propPlace = (place: Vec2) => projectPlace(shape.value, project.value, place);

/** Sets fields of the project; those that are undefined go back to their defaults. */
export const setFields = (fields: object, path: string[] = [], files?: readonly NamedFile[]) =>
  edit((text) => withFields(text, path, fields), files);

export const setFieldsOf = (item: Selection, fields: object, files?: readonly NamedFile[]) =>
  edit((text) => withFields(text, pathOf(item), fields), files);

export function setHeights(heights: readonly number[]): void {
  const changes = heights.map((height) => ({ height }));
  edit((text) => withItemsChanged(text, ['points'], changes));
}

/** The points lose their own heights, which would hide those of these files. */
export function setRealHeights(files: readonly NamedFile[]): void {
  const elevation = files.map(({ name }) => name);
  const levelled = (text: string) =>
    pointsNow().reduce((edited, _, index) => withValue(edited, ['points', index, 'height'], undefined), text);
  edit((text) => withValue(levelled(text), ['elevation'], elevation), files);
}

/** As a place on the road, an end stays put when the lap before it grows or shrinks. */
const stretchEnd = (metres: number) => propPlace(placeAlong(shape.value, metres));

/** The edited text, with its props and sections where they were on the plan. */
export function withPlacesKept(edited: string): string {
  if (!edited.includes('measuredOn')) return edited;
  return withValue(edited, ['measuredOn'], measuredOnAfter(project.value, projectIn(edited)));
}

/** An edit that leaves the start line and every stretch on its part of the road, whatever else it moves. */
function editRoad(changed: (text: string) => string): void {
  edit((text) => {
    const edited = withPlacesKept(changed(text));
    const after = projectIn(edited);
    const [ends, start] = [endsFollowingRoad(project.value, after), startFollowingRoad(project.value, after)];
    if (start) ends.push({ path: ['start'], place: start });
    return ends.reduce((result, { path, place }) => withValue(result, path, place), edited);
  });
}

/** Of what can be selected, only a point changes the road. */
const editOf = ({ kind }: Selection) => (kind === 'points' ? editRoad : edit);

export function moveTo(item: Selection, place: Vec2, pulls = false): void {
  if (item.end) return setFieldsOf(item, { [item.end]: stretchEnd(metresAlong(shape.value, place)) });
  if (item.kind !== 'points') return setFieldsOf(item, { at: propPlace(place) });
  const before = pointsNow();
  const changes = withPointMoved(before, item.index, place, pulls).map((point, index) =>
    point === before[index] ? {} : { x: point.x, z: point.z },
  );
  editRoad((text) => withItemsChanged(text, ['points'], changes));
}

function insert(item: Selection, value: object): void {
  batch(() => {
    if (item.kind === 'pitLane') setFields({ pitLane: value });
    else editOf(item)((text) => withItem(text, pathOf(item).slice(0, -1), item.index, value));
    selection.value = item;
    tool.value = 'move';
  });
}

export function addPoint(place: Vec2, index = insertionIndex(shape.value, place)): void {
  const points = pointsNow();
  insert({ kind: 'points', index }, pointBetween(points[index - 1], points[index % points.length], place));
}

export function addPointAfter(index: number): void {
  if (shape.value.curve.length > 0) addPoint(placeAfter(shape.value, index), index + 1);
}

export function addProp(kind: PropKind, place: Vec2): void {
  const index = project.value.props?.[kind].length ?? 0;
  insert({ kind, index }, { at: propPlace(place), ...PROP_KINDS[kind].starter });
}

export function addStretch(kind: StretchKind, a: Vec2, b: Vec2): void {
  const { from, length } = spanBetween(shape.value, a, b);
  if (length * shape.value.factor < SHORTEST_STRETCH_METRES)
    return tell('note', 'Both ends are at the same place on the road. Choose them further apart.');
  const index = kind === 'sections' ? (project.value.sections?.length ?? 0) : 0;
  insert({ kind, index }, { from: stretchEnd(from), to: stretchEnd(from + length) });
}

/** With no place, Paddock chooses one. */
export function placeStart(place?: Vec2): void {
  editRoad((text) => withValue(text, ['start'], place?.map(tenths) ?? 'auto'));
  tool.value = 'move';
}

export function removeSelected(): void {
  const item = selection.value;
  if (!item || item.kind === 'incidents') return;
  const { isOpen } = shape.value;
  if (item.kind === 'points' && pointsNow().length <= (isOpen ? 2 : 3))
    return tell('note', isOpen ? 'A stage needs at least two points.' : 'A lap needs at least three points.');
  batch(() => {
    selection.value = undefined;
    editOf(item)((text) => withValue(text, pathOf(item), undefined));
  });
}

/** Selects the point so many after the selected one, or the first. */
export function selectNeighbour(by: number): void {
  const item = selection.value;
  if (pointsNow().length === 0) return;
  selection.value = {
    kind: 'points',
    index: item?.kind === 'points' ? wrap(item.index + by, pointsNow().length) : 0,
  };
}

/** Keeps the look of the track and its place on Earth, and drops whatever belonged to places of the old loop. */
export function replaceLoop(points: readonly ProjectPoint[]): void {
  const gone = [
    'source',
    'line',
    'join',
    'part',
    'length',
    'start',
    'props',
    'reverse',
    'sections',
    'pitLane',
    'measuredOn',
    // Without an origin, only the source said where they were.
    ...(project.value.origin ? [] : ['map', 'elevation']),
  ];
  const bare = gone.reduce((text, field) => withValue(text, [field], undefined), design.value.text);
  begin({ text: withList(withValue(bare, ['ai', 'line'], undefined), 'points', points) });
}
