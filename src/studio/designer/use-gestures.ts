import { useEffect, useState } from 'preact/hooks';
import { type Vec2, planLength } from '../../geometry/vector.ts';
import { CLICK_PIXELS } from '../ui/pointer.ts';
import { type Selection, type Tool, isSelected, project, selection, shape, tool } from './design.ts';
import {
  addPoint,
  addPointAfter,
  addProp,
  addStretch,
  moveTo,
  placeStart,
  removeSelected,
  replaceLoop,
  selectNeighbour,
} from './edits.ts';
import { pointsAlong } from './plan-shape.ts';
import { isPropKind } from './props.ts';
import { scaleUnderlay } from './underlay.tsx';
import type { PlanView } from './use-plan-view.ts';

export interface Handle extends Selection {
  place: Vec2;
  /** While it is dragged: its neighbours follow it. */
  pulls?: boolean;
}

/** What the pointer is doing between down and up. */
type Gesture =
  | { does: 'pan'; from: Vec2 }
  | { does: 'move'; from: Vec2; handle: Handle; to?: Handle }
  | { does: 'draw'; stroke: Vec2[] }
  | { does: 'span'; from: Vec2 };

const CLOSING_PIXELS = 14;
const SHORTEST_STROKE = 12;
const NUDGES: Record<string, Vec2 | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

const takesTwoPlaces = (chosen: Tool) => chosen === 'sections' || chosen === 'pitLane' || chosen === 'scale';

/** What the pointer and the keys do on the plan. An element of it says what it is by `data-handle`, `data-road` or `data-kind`. */
export function useGestures(view: PlanView, handles: readonly Handle[]) {
  const { isOpen } = shape.value;
  // A new road is as large as it was drawn on the resized plan, unless it was traced over something.
  const factor = (project.value.underlay ?? project.value.origin) ? 1 : shape.value.factor;
  const [gesture, setGesture] = useState<Gesture>();
  const [corners, setCorners] = useState<Vec2[]>([]);
  const [pointer, setPointer] = useState<Vec2>();
  const firstEnd = takesTwoPlaces(tool.value)
    ? (corners.at(0) ?? (gesture?.does === 'span' ? gesture.from : undefined))
    : undefined;
  const pixelsApart = (a: Vec2, b: Vec2) => planLength(a[0] - b[0], a[1] - b[1]) / view.metresPerPixel;

  useEffect(() => setCorners([]), [tool.value]);

  const resized = (places: readonly Vec2[]) => places.map(([x, z]): Vec2 => [x * factor, z * factor]);

  function closeLoop(): void {
    if (corners.length < (isOpen ? 2 : 3)) return;
    replaceLoop(resized(corners).map(([x, z]) => ({ x: Math.round(x), z: Math.round(z) })));
    setCorners([]);
  }

  /** A short stroke is a click on a corner. */
  function endStroke(stroke: readonly Vec2[]): void {
    const [from] = stroke;
    const staysNear = stroke.every((place) => pixelsApart(from, place) < 2 * CLOSING_PIXELS);
    if (stroke.length < SHORTEST_STROKE || staysNear) return use('draw', from);
    replaceLoop(pointsAlong(resized(stroke), view.metresPerPixel * factor, isOpen));
    setCorners([]);
  }

  function endSpan(from: Vec2, to: Vec2): void {
    setCorners([]);
    setPointer(undefined);
    if (tool.value === 'sections' || tool.value === 'pitLane') addStretch(tool.value, from, to);
    else if (pixelsApart(from, to) > CLICK_PIXELS) void scaleUnderlay(from, to, view);
  }

  function use(chosen: Exclude<Tool, 'move'>, place: Vec2): void {
    const closing = corners.at(isOpen ? -1 : 0);
    if (chosen === 'start') placeStart(place);
    else if (isPropKind(chosen)) addProp(chosen, place);
    else if (firstEnd) endSpan(firstEnd, place);
    else if (closing && pixelsApart(closing, place) < CLOSING_PIXELS) closeLoop();
    else setCorners([...corners, place]);
  }

  function onPointerDown(event: PointerEvent): void {
    const from = view.placeUnder(event);
    const { dataset } = event.target as SVGElement;
    view.element.current?.setPointerCapture(event.pointerId);
    if (event.button !== 0) return setGesture({ does: 'pan', from });
    if (tool.value === 'draw') return setGesture({ does: 'draw', stroke: [from] });
    if (takesTwoPlaces(tool.value) && corners.length === 0) {
      setPointer(from);
      return setGesture({ does: 'span', from });
    }
    if (tool.value !== 'move') return use(tool.value, from);
    const marked = (event.target as Element).closest<SVGElement>('[data-kind]')?.dataset;
    if (marked)
      return void (selection.value = { kind: marked.kind as Selection['kind'], index: Number(marked.index) });
    if (dataset.road) addPoint(from);
    else selection.value = dataset.handle ? handles[Number(dataset.handle)] : undefined;
    const item = selection.value;
    const place = dataset.handle ? handles[Number(dataset.handle)].place : from;
    setGesture(item ? { does: 'move', from, handle: { ...item, place } } : { does: 'pan', from });
  }

  function onPointerMove(event: PointerEvent): void {
    const at = view.placeUnder(event);
    if (firstEnd) setPointer(at);
    if (gesture?.does === 'pan') view.drag(gesture.from, event);
    if (gesture?.does === 'draw') setGesture({ ...gesture, stroke: [...gesture.stroke, at] });
    if (gesture?.does === 'move' && (gesture.to || pixelsApart(gesture.from, at) > CLICK_PIXELS)) {
      const { from, handle } = gesture;
      const place: Vec2 = [handle.place[0] + at[0] - from[0], handle.place[1] + at[1] - from[1]];
      setGesture({ ...gesture, to: { ...handle, place, pulls: event.shiftKey } });
    }
  }

  function onPointerUp(event: PointerEvent): void {
    const at = view.placeUnder(event);
    setGesture(undefined);
    if (gesture?.does === 'span') {
      if (pixelsApart(gesture.from, at) < CLOSING_PIXELS) setCorners([gesture.from]);
      else endSpan(gesture.from, at);
    }
    if (gesture?.does === 'move' && gesture.to) moveTo(gesture.to, gesture.to.place, gesture.to.pulls);
    if (gesture?.does === 'draw') endStroke(gesture.stroke);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const chosen = handles.find((handle) => isSelected(handle) && handle.end === selection.value?.end);
    const [nudge, metres] = [NUDGES[event.key], event.shiftKey ? 10 : 1];
    const actions: Record<string, (() => unknown) | undefined> = {
      ']': () => selectNeighbour(1),
      '[': () => selectNeighbour(-1),
      '+': () => view.zoom(0.8, chosen?.place ?? view.middle),
      '-': () => view.zoom(1.25, chosen?.place ?? view.middle),
      Insert: () => chosen?.kind === 'points' && addPointAfter(chosen.index),
      Delete: removeSelected,
      Backspace: removeSelected,
      Escape: () => (tool.value = 'move'),
      Enter: () =>
        tool.value === 'draw'
          ? closeLoop()
          : tool.value !== 'move' && use(tool.value, chosen?.place ?? view.middle),
    };
    if (event.ctrlKey || event.metaKey || !(nudge ?? actions[event.key])) return;
    event.preventDefault();
    if (nudge && chosen)
      moveTo(chosen, [chosen.place[0] + metres * nudge[0], chosen.place[1] + metres * nudge[1]]);
    actions[event.key]?.();
  }

  function onWheel(event: WheelEvent): void {
    event.preventDefault();
    view.zoom(event.deltaY > 0 ? 1.15 : 1 / 1.15, view.placeUnder(event));
  }

  return {
    /** The clicked corners of a loop that is not yet closed. */
    corners,
    stroke: gesture?.does === 'draw' ? gesture.stroke : [],
    /** Of a stretch or a distance that is being chosen. */
    ends: firstEnd && ([firstEnd, pointer ?? firstEnd] as [Vec2, Vec2]),
    dragged: gesture?.does === 'move' ? gesture.to : undefined,
    listeners: {
      onPointerDown,
      onPointerMove,
      onPointerUp,
      onKeyDown,
      onWheel,
      onPointerCancel: () => setGesture(undefined),
      onContextMenu: (event: Event) => event.preventDefault(),
    },
  };
}
