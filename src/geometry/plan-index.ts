import Flatbush from 'flatbush';
import type { PathPoint } from './polyline.ts';

/** Least x, least z, greatest x and greatest z. */
export type PlanBox = [number, number, number, number];

export function planBoxOf(points: readonly PathPoint[], margin = 0): PlanBox {
  const box: PlanBox = [Infinity, Infinity, -Infinity, -Infinity];
  for (let i = 0; i < points.length; i++) {
    const point = points[i];
    box[0] = Math.min(box[0], point[0] - margin);
    box[1] = Math.min(box[1], point[2] - margin);
    box[2] = Math.max(box[2], point[0] + margin);
    box[3] = Math.max(box[3], point[2] + margin);
  }
  return box;
}

export const boxesOverlap = (a: PlanBox, b: PlanBox): boolean =>
  a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];

/** Finds things by where they lie in plan view. */
export class PlanIndex<Item> {
  readonly items: readonly Item[];
  private readonly tree: Flatbush | undefined;

  constructor(items: readonly Item[], boxOf: (item: Item) => PlanBox) {
    this.items = items;
    if (items.length === 0) return;
    const tree = new Flatbush(items.length, 8);
    items.forEach((item) => {
      const box = boxOf(item);
      tree.add(box[0], box[1], box[2], box[3]);
    });
    tree.finish();
    this.tree = tree;
  }

  indicesIn(box: PlanBox): number[] {
    return this.tree?.search(box[0], box[1], box[2], box[3]) ?? [];
  }

  near(x: number, z: number, reach: number): Item[] {
    return this.indicesIn([x - reach, z - reach, x + reach, z + reach]).map((index) => this.items[index]);
  }
}
