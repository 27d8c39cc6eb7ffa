import { PlanGrid } from '../../geometry/plan-grid.ts';
import { type PlanBox, boxesOverlap, planBoxOf } from '../../geometry/plan-index.ts';
import { type Vec3, distanceToSegment, inPlan } from '../../geometry/vector.ts';
import { type Box, cornerOf } from './visuals.ts';

const CELL_METRES = 32;
const WIDEST_MARGIN_METRES = 10;

export const footprintOf = (box: Box): Vec3[] =>
  [
    [-1, -1, 1],
    [1, -1, 1],
    [1, -1, -1],
    [-1, -1, -1],
  ].map((corner) => cornerOf(box, corner));

export function polygonHolds(corners: readonly Vec3[], x: number, z: number): boolean {
  let isInside = false;
  for (let i = 0; i < corners.length; i++) {
    const from = corners[i];
    const to = corners[(i + 1) % corners.length];
    if (from[2] > z === to[2] > z) continue;
    const side = (to[0] - from[0]) * (z - from[2]) - (to[2] - from[2]) * (x - from[0]);
    if (side > 0 === to[2] > from[2]) isInside = !isInside;
  }
  return isInside;
}

const isNearEdge = (polygon: readonly Vec3[], place: Vec3, metres: number) =>
  polygon.some((from, i) => distanceToSegment(place, from, polygon[(i + 1) % polygon.length]) < metres);

/** The outlines in plan view of what has been built. */
export class Footprints {
  readonly #grid = new PlanGrid<{ polygon: Vec3[]; box: PlanBox }>(CELL_METRES);

  add(corners: readonly Vec3[]): void {
    this.#grid.add(
      { polygon: corners.map(inPlan), box: planBoxOf(corners) },
      planBoxOf(corners, WIDEST_MARGIN_METRES),
    );
  }

  /** Whether a place is on one, or within `margin` of one, which is at most 10 m. */
  covers(place: Vec3, margin = 0): boolean {
    const reach = planBoxOf([place], margin);
    return this.#grid
      .at(place[0], place[2])
      .some(
        ({ polygon, box }) =>
          boxesOverlap(box, reach) &&
          (polygonHolds(polygon, place[0], place[2]) ||
            (margin > 0 && isNearEdge(polygon, inPlan(place), margin))),
      );
  }
}
