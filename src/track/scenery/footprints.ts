import { type Vec3, boundsOf, distanceToSegment, inPlan } from '../../geometry/vector.ts';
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
    const side = (to[0] - from[0]) * (z - from[2]) - (to[2] - from[2]) * (x - from[0]);
    if (from[2] > z !== to[2] > z && side > 0 === to[2] > from[2]) isInside = !isInside;
  }
  return isInside;
}

const cellOf = (metres: number) => Math.floor(metres / CELL_METRES);

/** The outlines in plan view of what has been built. */
export class Footprints {
  readonly #cells = new Map<number, Vec3[][]>();

  add(corners: readonly Vec3[]): void {
    const polygon = corners.map(inPlan);
    const { min, max } = boundsOf(polygon);
    for (let x = cellOf(min[0] - WIDEST_MARGIN_METRES); x <= cellOf(max[0] + WIDEST_MARGIN_METRES); x++) {
      for (let z = cellOf(min[2] - WIDEST_MARGIN_METRES); z <= cellOf(max[2] + WIDEST_MARGIN_METRES); z++)
        this.#cells.set(4096 * x + z, [...(this.#cells.get(4096 * x + z) ?? []), polygon]);
    }
  }

  /** Whether a place is on one, or within `margin` of one, which is at most 10 m. */
  covers([x, , z]: Vec3, margin = 0): boolean {
    return (this.#cells.get(4096 * cellOf(x) + cellOf(z)) ?? []).some(
      (polygon) =>
        polygonHolds(polygon, x, z) ||
        (margin > 0 &&
          polygon.some(
            (from, i) => distanceToSegment([x, 0, z], from, polygon[(i + 1) % polygon.length]) < margin,
          )),
    );
  }
}
