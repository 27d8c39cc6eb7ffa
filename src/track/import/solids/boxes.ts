import { PlanIndex, planBoxOf } from '../../../geometry/plan-index.ts';
import { UP, between, distance, dot, inPlan, moved, subtract } from '../../../geometry/vector.ts';
import { type Box, standingBox } from '../../scenery/visuals.ts';
import type { SolidShape } from '../../track-scene.ts';
import type { Panel } from './panels.ts';
import { directionOf } from './wall-runs.ts';

/** Thin, because a car whose middle gets inside a box feels nothing. */
const THICKNESS = 0.2;
/** Neighbours overlap by this at each end, so that a bend leaves no wedge open. */
const OVERLAP = 0.15;

export function boxOfPanel(panel: Panel): Box {
  const { from, to, bottom, top } = panel;
  const foot = moved(between(from, to, 0.5), UP, bottom);
  return standingBox(foot, directionOf(panel), [THICKNESS, top - bottom, distance(from, to) + 2 * OVERLAP]);
}

const endOf = ({ centre, axes, halfExtents }: Box, side: number) =>
  moved(centre, axes[2], side * halfExtents[2]);

/** The upright rectangle through the middle of a box. */
export function panelOfBox(box: Box, owner: string): Panel {
  const { centre, axes, halfExtents } = box;
  const reach = axes.reduce((sum, axis, index) => sum + Math.abs(axis[1]) * halfExtents[index], 0);
  return {
    from: inPlan(endOf(box, -1)),
    to: inPlan(endOf(box, 1)),
    bottom: centre[1] - reach,
    top: centre[1] + reach,
    owner,
  };
}

/** Opens each end of a box from which another carries on, so that cars do not snag on the joint. */
export function withOpenJoints(solids: readonly SolidShape[]): SolidShape[] {
  const boxes = solids.filter((solid) => solid.kind === 'box');
  const index = new PlanIndex(boxes, (box) => planBoxOf([endOf(box, -1), endOf(box, 1)]));
  const carriesOn = (box: Box, side: number) => {
    const beyond = moved(endOf(box, side), box.axes[2], side * 0.05);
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
      ? { ...solid, openFront: carriesOn(solid, 1), openBack: carriesOn(solid, -1) }
      : solid,
  );
}
