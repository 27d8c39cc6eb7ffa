import { smoothStep, tenths } from '../../geometry/scalar.ts';
import type { PlanShape } from './plan-shape.ts';

/** A hill that is pulled up reaches this many times its height each way, which keeps it under about 8%. */
const REACH = 19;

/** The height of every point, with one put at `height` and those near it following part of the way. */
export function heightsWithHill(shape: PlanShape, index: number, height: number): number[] {
  const { pointHeights, pointMetres, length, isOpen } = shape;
  const rise = height - pointHeights[index];
  const reach = Math.min(REACH * Math.abs(rise), length / 2);
  return pointHeights.map((own, i) => {
    const apart = Math.abs(pointMetres[i] - pointMetres[index]);
    const nearest = isOpen ? apart : Math.min(apart, length - apart);
    return tenths(own + (nearest < reach ? rise * smoothStep(reach, 0, nearest) : 0));
  });
}
