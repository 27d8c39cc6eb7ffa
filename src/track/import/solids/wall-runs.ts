// Turns the faces of walls into as few panels as follow them closely, with joints that cars slide past.
import { PlanIndex, planBoxOf } from '../../../geometry/plan-index.ts';
import {
  type Vec3,
  lerp,
  distance,
  distanceToSegment,
  dot,
  inPlan,
  addScaled,
  subtract,
} from '../../../geometry/vector.ts';
import { weldPoints } from '../../../mesh/weld.ts';
import type { Box } from '../../scenery/visuals.ts';
import type { SolidShape } from '../../track-scene.ts';
import { limitEdgeLength } from '../world.ts';
import { type Panel, directionOf, endOfBox } from './panels.ts';

const MOST_DEVIATION = 0.1;
const LONGEST_PANEL = 40;
/** A joined panel is level, so on a slope it is taller than its pieces. */
const MOST_EXTRA_HEIGHT = 1;
/** The two sides of a wall this thin need only one row of boxes. */
const SAME_WALL = 0.35;
const MOST_GAP_IN_HEIGHT = 0.5;

const distanceToPanel = ({ from, to }: Panel, point: Vec3) => distanceToSegment(inPlan(point), from, to);

const meetInHeight = (a: Panel, b: Panel) =>
  a.bottom <= b.top + MOST_GAP_IN_HEIGHT && b.bottom <= a.top + MOST_GAP_IN_HEIGHT;

function absorb(panel: Panel, other: Panel): void {
  panel.bottom = Math.min(panel.bottom, other.bottom);
  panel.top = Math.max(panel.top, other.top);
}

const weldedEnds = (panels: readonly Panel[]) => weldPoints(panels.flatMap(({ from, to }) => [from, to]));

/** One panel for the two halves of a quad, and for the rows of a tall wall. */
function stacked(panels: readonly Panel[]): Panel[] {
  const sorted = panels.toSorted((a, b) => a.bottom - b.bottom);
  const ends = weldedEnds(sorted);
  const highest = new Map<number, Panel>();
  return sorted.flatMap((panel, index) => {
    const [from, to] = [ends[2 * index], ends[2 * index + 1]];
    const key = Math.min(from, to) * ends.length + Math.max(from, to);
    const below = highest.get(key);
    if (below && meetInHeight(below, panel)) {
      absorb(below, panel);
      return [];
    }
    const copy = { ...panel };
    highest.set(key, copy);
    return copy;
  });
}

const reversed = (panel: Panel): Panel => ({ ...panel, from: panel.to, to: panel.from });

/** Panels end to end, going as straight as they can at each joint. */
function runsOf(panels: readonly Panel[]): Panel[][] {
  const ends = weldedEnds(panels);
  const endsAt: (number[] | undefined)[] = [];
  ends.forEach((point, end) => (endsAt[point] ??= []).push(end));
  const isTaken = new Uint8Array(panels.length);
  const leaving = (end: number) => (end % 2 === 0 ? panels[end / 2] : reversed(panels[(end - 1) / 2]));

  const runFrom = (first: number) => {
    const run: Panel[] = [];
    for (let end: number | undefined = first; end !== undefined;) {
      const panel = leaving(end);
      run.push(panel);
      isTaken[end >> 1] = 1;
      const straightness = (next: number) => dot(directionOf(panel), directionOf(leaving(next)));
      const onward: number[] = endsAt[ends[end ^ 1]] ?? [];
      end = onward
        .filter((next) => !isTaken[next >> 1] && meetInHeight(panel, leaving(next)) && straightness(next) > 0)
        .sort((a, b) => straightness(b) - straightness(a))
        .at(0);
    }
    return run;
  };
  return panels.flatMap((_, index) => {
    if (isTaken[index]) return [];
    const ahead = runFrom(2 * index);
    const behind = runFrom(2 * index + 1).slice(1);
    return [[...behind.map(reversed).reverse(), ...ahead]];
  });
}

function joined(pieces: readonly Panel[]): Panel | undefined {
  const whole = { ...pieces[0], to: pieces[pieces.length - 1].to };
  for (const piece of pieces) absorb(whole, piece);
  const fits = ({ to, bottom, top }: Panel) =>
    distanceToPanel(whole, to) <= MOST_DEVIATION &&
    whole.top - whole.bottom <= top - bottom + MOST_EXTRA_HEIGHT;
  const metres = distance(whole.from, whole.to);
  // A run round a thin post comes back to where it began.
  const goesOn = metres > distance(whole.from, pieces[pieces.length - 1].from);
  return goesOn && metres <= LONGEST_PANEL && pieces.every(fits) ? whole : undefined;
}

function straightened(run: readonly Panel[]): Panel[] {
  const panels = [run[0]];
  for (let first = 0, last = 1; last < run.length; last++) {
    const longer = joined(run.slice(first, last + 1));
    if (longer) panels[panels.length - 1] = longer;
    else panels.push(run[(first = last)]);
  }
  return panels;
}

/** Drops each panel that longer ones cover along its whole length, and gives them its height. */
function withoutCovered(panels: readonly Panel[]): Panel[] {
  const lengthOf = ({ from, to }: Panel) => distance(from, to);
  const index = new PlanIndex(panels, ({ from, to }) => planBoxOf([from, to]));
  const kept = new Set<Panel>();
  for (const panel of panels.toSorted((a, b) => lengthOf(b) - lengthOf(a))) {
    const steps = Math.ceil(lengthOf(panel) / 0.5);
    const covers: Panel[] = [];
    for (let step = 0; step <= steps && covers.length === step; step++) {
      const point = lerp(panel.from, panel.to, step / steps);
      const cover = index
        .near(point[0], point[2], SAME_WALL)
        .find(
          (other) =>
            kept.has(other) && meetInHeight(panel, other) && distanceToPanel(other, point) <= SAME_WALL,
        );
      if (cover) covers.push(cover);
    }
    if (covers.length > steps) for (const cover of covers) absorb(cover, panel);
    else kept.add(panel);
  }
  return panels.filter((panel) => kept.has(panel));
}

export function simplifiedPanels(panels: readonly Panel[]): Panel[] {
  const walls = stacked(panels);
  limitEdgeLength(walls);
  return withoutCovered(runsOf(walls).flatMap(straightened));
}

/** Opens each end of a box from which another carries on, so that cars do not snag on the joint. */
export function withOpenJoints(solids: readonly SolidShape[]): SolidShape[] {
  const boxes = solids.filter((solid) => solid.kind === 'box');
  const index = new PlanIndex(boxes, (box) => planBoxOf([endOfBox(box, -1), endOfBox(box, 1)]));
  const continues = (box: Box, side: number) => {
    const beyond = addScaled(endOfBox(box, side), box.axes[2], side * 0.05);
    return index.near(beyond[0], beyond[2], 0.5).some((other) => {
      const offset = subtract(beyond, other.centre);
      const slack = [0.2, box.halfExtents[1], 0];
      const holdsIt = other.axes.every(
        (axis, i) => Math.abs(dot(offset, axis)) <= other.halfExtents[i] + slack[i],
      );
      return other !== box && holdsIt && Math.abs(dot(other.axes[2], box.axes[2])) > 0.8;
    });
  };
  return solids.map((solid) =>
    solid.kind === 'box'
      ? { ...solid, openFront: continues(solid, 1), openBack: continues(solid, -1) }
      : solid,
  );
}
