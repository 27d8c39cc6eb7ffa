// What the user can do to the design. Places are those of the plan.
import { batch } from '@preact/signals';
import { tenths, wrap } from '../../geometry/scalar.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import type { ProjectPoint } from '../../track/project/schema.ts';
import { tell } from '../shell/activity.ts';
import { type Selection, begin, design, edit, project, selection, shape, tool } from './design.ts';
import { insertionIndex, measuredPlaces, placeAfter, pointBetween, withPointMoved } from './plan-shape.ts';
import { withFields, withItem, withItemsChanged, withList, withValue } from './project-text.ts';
import { PROP_KINDS, type PropKind } from './props.ts';

const FEWEST_POINTS = 3;

const pathOf = ({ kind, index }: Selection) => (kind === 'points' ? [kind, index] : ['props', kind, index]);
const pointsNow = () => project.value.points ?? [];

function propPlace([x, z]: Vec2): number[] {
  const { factor } = shape.value;
  return measuredPlaces(shape.value, project.value)
    .fromBuilt([x * factor, z * factor])
    .map(tenths);
}

/** Sets fields of the project; those that are undefined go back to their defaults. */
export const setFields = (fields: object, path: string[] = []) =>
  edit((text) => withFields(text, path, fields));

export const setFieldsOf = (item: Selection, fields: object) =>
  edit((text) => withFields(text, pathOf(item), fields));

export function moveTo(item: Selection, place: Vec2, pulls = false): void {
  if (item.kind !== 'points') return setFieldsOf(item, { at: propPlace(place) });
  const before = pointsNow();
  const changes = withPointMoved(before, item.index, place, pulls).map((point, index) =>
    point === before[index] ? {} : { x: point.x, z: point.z },
  );
  edit((text) => withItemsChanged(text, ['points'], changes));
}

function insert(item: Selection, value: object): void {
  batch(() => {
    edit((text) => withItem(text, pathOf(item).slice(0, -1), item.index, value));
    selection.value = item;
    tool.value = 'move';
  });
}

export function addPoint(place: Vec2, index = insertionIndex(shape.value, pointsNow(), place)): void {
  const points = pointsNow();
  insert({ kind: 'points', index }, pointBetween(points[index - 1], points[index % points.length], place));
}

export function addPointAfter(index: number): void {
  if (shape.value.curve.length > 0) addPoint(placeAfter(shape.value, pointsNow(), index), index + 1);
}

export function addProp(kind: PropKind, place: Vec2): void {
  const index = project.value.props?.[kind].length ?? 0;
  insert({ kind, index }, { at: propPlace(place), ...PROP_KINDS[kind].starter });
}

export function placeStart(place: Vec2): void {
  setFields({ start: place.map(tenths) });
  tool.value = 'move';
}

export function removeSelected(): void {
  const item = selection.value;
  if (!item) return;
  if (item.kind === 'points' && pointsNow().length <= FEWEST_POINTS)
    return tell('note', 'A lap needs at least three points.');
  batch(() => {
    selection.value = undefined;
    edit((text) => withValue(text, pathOf(item), undefined));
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

/** Keeps the look of the track, and drops whatever belonged to places of the old loop. */
export function replaceLoop(points: readonly ProjectPoint[]): void {
  const gone = [
    'source',
    'line',
    'join',
    'length',
    'start',
    'props',
    'reverse',
    'sections',
    'pitLane',
    'measuredOn',
  ];
  const bare = gone.reduce((text, field) => withValue(text, [field], undefined), design.value.text);
  begin({ text: withList(withValue(bare, ['ai', 'line'], undefined), 'points', points) });
}
