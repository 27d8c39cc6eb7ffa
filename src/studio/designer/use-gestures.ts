import { useState } from 'preact/hooks';
import { type Vec2, planLength } from '../../geometry/vector.ts';
import { CLICK_PIXELS } from '../ui/pointer.ts';
import { type Selection, type Tool, selection, shape, tool } from './design.ts';
import {
  addPoint,
  addPointAfter,
  addProp,
  moveTo,
  placeStart,
  removeSelected,
  replaceLoop,
  selectNeighbour,
} from './edits.ts';
import { pointsAlong } from './plan-shape.ts';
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
  | { does: 'draw'; stroke: Vec2[] };

const CLOSING_PIXELS = 14;
const SHORTEST_STROKE = 12;
const NUDGES: Record<string, Vec2 | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export const isSame = (a: Selection | undefined, b: Selection) => a?.kind === b.kind && a.index === b.index;

/** What the pointer and the keys do on the plan. An element of it says what it is by `data-handle` or `data-road`. */
export function useGestures(view: PlanView, handles: readonly Handle[]) {
  const { factor } = shape.value;
  const [gesture, setGesture] = useState<Gesture>();
  const [corners, setCorners] = useState<Vec2[]>([]);
  const pixelsApart = (a: Vec2, b: Vec2) => planLength(a[0] - b[0], a[1] - b[1]) / view.metresPerPixel;

  function choose(chosen: Tool): void {
    tool.value = chosen;
    setCorners([]);
  }

  /** A new loop is as large as it was drawn on the resized plan. */
  const resized = (places: readonly Vec2[]) => places.map(([x, z]): Vec2 => [x * factor, z * factor]);

  function closeLoop(): void {
    if (corners.length < 3) return;
    replaceLoop(resized(corners).map(([x, z]) => ({ x: Math.round(x), z: Math.round(z) })));
    setCorners([]);
  }

  /** A short stroke is a click on a corner. */
  function endStroke(stroke: readonly Vec2[]): void {
    const [from] = stroke;
    const staysNear = stroke.every((place) => pixelsApart(from, place) < 2 * CLOSING_PIXELS);
    if (stroke.length < SHORTEST_STROKE || staysNear) return use('draw', from);
    replaceLoop(pointsAlong(resized(stroke), view.metresPerPixel * factor));
    setCorners([]);
  }

  function use(chosen: Exclude<Tool, 'move'>, place: Vec2): void {
    if (chosen === 'start') placeStart(place);
    else if (chosen !== 'draw') addProp(chosen, place);
    else if (corners.length > 0 && pixelsApart(corners[0], place) < CLOSING_PIXELS) closeLoop();
    else setCorners([...corners, place]);
  }

  function onPointerDown(event: PointerEvent): void {
    const from = view.placeUnder(event);
    const { dataset } = event.target as SVGElement;
    view.element.current?.setPointerCapture(event.pointerId);
    if (event.button !== 0) return setGesture({ does: 'pan', from });
    if (tool.value === 'draw') return setGesture({ does: 'draw', stroke: [from] });
    if (tool.value !== 'move') return use(tool.value, from);
    if (dataset.road) addPoint(from);
    else selection.value = dataset.handle ? handles[Number(dataset.handle)] : undefined;
    const item = selection.value;
    const place = dataset.handle ? handles[Number(dataset.handle)].place : from;
    setGesture(item ? { does: 'move', from, handle: { ...item, place } } : { does: 'pan', from });
  }

  function onPointerMove(event: PointerEvent): void {
    const at = view.placeUnder(event);
    if (gesture?.does === 'pan') view.drag(gesture.from, event);
    if (gesture?.does === 'draw') setGesture({ ...gesture, stroke: [...gesture.stroke, at] });
    if (gesture?.does === 'move' && (gesture.to || pixelsApart(gesture.from, at) > CLICK_PIXELS)) {
      const { from, handle } = gesture;
      const place: Vec2 = [handle.place[0] + at[0] - from[0], handle.place[1] + at[1] - from[1]];
      setGesture({ ...gesture, to: { ...handle, place, pulls: event.shiftKey } });
    }
  }

  function onPointerUp(): void {
    setGesture(undefined);
    if (gesture?.does === 'move' && gesture.to) moveTo(gesture.to, gesture.to.place, gesture.to.pulls);
    if (gesture?.does === 'draw') endStroke(gesture.stroke);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const chosen = handles.find((handle) => isSame(selection.value, handle));
    const [nudge, metres] = [NUDGES[event.key], event.shiftKey ? 10 : 1];
    const actions: Record<string, (() => unknown) | undefined> = {
      ']': () => selectNeighbour(1),
      '[': () => selectNeighbour(-1),
      '+': () => view.zoom(0.8, chosen?.place ?? view.middle),
      '-': () => view.zoom(1.25, chosen?.place ?? view.middle),
      Insert: () => chosen?.kind === 'points' && addPointAfter(chosen.index),
      Delete: removeSelected,
      Backspace: removeSelected,
      Escape: () => choose('move'),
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
    choose,
    /** The clicked corners of a loop that is not yet closed. */
    corners,
    stroke: gesture?.does === 'draw' ? gesture.stroke : [],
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
