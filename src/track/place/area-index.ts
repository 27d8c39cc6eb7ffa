import { PlanIndex } from '../../geometry/plan-index.ts';
import { polygonHolds } from '../scenery/footprints.ts';
import type { MapArea } from './features.ts';

/** A function that finds the area which a place is in. */
export function areaFinder(areas: readonly MapArea[]): (x: number, z: number) => MapArea | undefined {
  const index = new PlanIndex(areas, ({ box }) => box);
  return (x, z) =>
    index
      .near(x, z, 0)
      .find(({ rings }) => rings.filter((ring) => polygonHolds(ring, x, z)).length % 2 === 1);
}
