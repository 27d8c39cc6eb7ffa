import { planDirection, planDistance, turnBetween } from '../../geometry/polyline.ts';
import {
  UP,
  type Vec3,
  lerp,
  cross,
  distance,
  addScaled,
  normalised,
  subtract,
} from '../../geometry/vector.ts';
import type { Box } from './visuals.ts';

/** The line along a wall's foot. A ring repeats its first point at the end. */
export type WallRun = readonly Vec3[];

const WALL_THICKNESS_METRES = 0.3;
/** Below the foot, so that uneven ground leaves no gap. */
const FOOTING_METRES = 1;
/** At an open joint, so that a bend leaves no wedge uncovered. */
const OVERLAP_METRES = 0.6;
/** Past about 40 degrees a joint is a corner, and a car must feel the end of the piece. */
const SHARPEST_OPEN_TURN = 0.7;

/** One box for each piece of the run, open where the next piece carries on. */
export function wallBoxes(run: WallRun, height: number): Box[] {
  const last = run.length - 1;
  const isRing = last > 2 && planDistance(run[0], run[last]) === 0;
  const isOpen = run.map((joint, i) => {
    if (!isRing && (i === 0 || i === last)) return false;
    const [before, after] = [run[(i || last) - 1], run[i === last ? 1 : i + 1]];
    return (
      Math.abs(turnBetween(planDirection(before, joint), planDirection(joint, after))) < SHARPEST_OPEN_TURN
    );
  });

  return run.slice(1).map((end, i) => {
    const forward = normalised(subtract(end, run[i]));
    const right = normalised(cross(UP, forward));
    const from = addScaled(run[i], forward, isOpen[i] ? -OVERLAP_METRES : 0);
    const to = addScaled(end, forward, isOpen[i + 1] ? OVERLAP_METRES : 0);
    const up = cross(forward, right);
    return {
      kind: 'box',
      centre: addScaled(lerp(from, to, 0.5), up, (height - FOOTING_METRES) / 2),
      axes: [right, up, forward],
      halfExtents: [WALL_THICKNESS_METRES / 2, (height + FOOTING_METRES) / 2, distance(from, to) / 2],
      openBack: isOpen[i],
      openFront: isOpen[i + 1],
    };
  });
}
