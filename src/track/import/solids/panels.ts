import type { Triangle } from '../../../geometry/triangle-soup.ts';
import { type Vec3, distance, faceNormal, inPlan, normalised } from '../../../geometry/vector.ts';

/** An upright rectangle that a wall covers. Its ends are in plan view, at y = 0. */
export interface Panel {
  from: Vec3;
  to: Vec3;
  bottom: number;
  top: number;
  /** The name of its object, for messages. */
  owner: string;
}

/** The panel of a face that is steeper than about 45 degrees. */
export function panelOf(corners: Triangle, owner: string): Panel | undefined {
  const upward = Math.abs(normalised(faceNormal(...corners))[1]);
  const heights = corners.map(([, y]) => y);
  const [bottom, top] = [Math.min(...heights), Math.max(...heights)];
  if (upward > 0.7 || top - bottom < 0.01) return undefined;

  const edges = corners.map((from, index) => {
    const to = corners[(index + 1) % 3];
    const span = distance(inPlan(from), inPlan(to));
    return { from: inPlan(from), to: inPlan(to), span, levelness: span / (distance(from, to) || 1) };
  });
  // The longest edge of a leaning face is a diagonal, which would make the wall a zigzag.
  const leans = upward * (top - bottom) > 0.01;
  const [{ from, to, span }] = edges.sort((a, b) => (leans ? b.levelness - a.levelness : b.span - a.span));
  return span < 0.005 ? undefined : { from, to, bottom, top, owner };
}

export const panelsOf = (triangles: readonly Triangle[], owner: string): Panel[] =>
  triangles.flatMap((corners) => panelOf(corners, owner) ?? []);
