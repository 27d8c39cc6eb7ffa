import { type PlanBox, PlanIndex, planBoxOf } from '../../geometry/plan-index.ts';
import {
  type Vec3,
  add,
  lerp,
  distance,
  distanceToSegment,
  dot,
  length,
  addScaled,
  subtract,
} from '../../geometry/vector.ts';
import type { SolidShape } from '../track-scene.ts';

/** Where a car's body meets things, above the ground. */
const BODY_HEIGHTS = [0.4, 0.8];

/** From a point to the surface of a solid; 0 or less inside it. */
export function distanceToShape(solid: SolidShape, point: Vec3): number {
  if (solid.kind === 'sphere') return distance(point, solid.centre) - solid.radius;
  if (solid.kind === 'tube') return distanceToSegment(point, solid.from, solid.to) - solid.radius;
  const offset = subtract(point, solid.centre);
  return length(
    solid.axes.map((axis, i) => Math.max(0, Math.abs(dot(offset, axis)) - solid.halfExtents[i])) as Vec3,
  );
}

export const centreOfSolid = (solid: SolidShape): Vec3 =>
  solid.kind === 'tube' ? lerp(solid.from, solid.to, 0.5) : solid.centre;

function planBoxOfSolid(solid: SolidShape): PlanBox {
  if (solid.kind === 'sphere') return planBoxOf([solid.centre], solid.radius);
  if (solid.kind === 'tube') return planBoxOf([solid.from, solid.to], solid.radius);
  const reach = solid.axes.reduce<Vec3>(
    (sum, axis, i) => addScaled(sum, axis.map(Math.abs) as Vec3, solid.halfExtents[i]),
    [0, 0, 0],
  );
  return planBoxOf([subtract(solid.centre, reach), add(solid.centre, reach)]);
}

export class SolidIndex extends PlanIndex<SolidShape> {
  constructor(solids: readonly SolidShape[]) {
    super(solids, planBoxOfSolid);
  }

  /** The solids within `reach` of a car that stands at a point of the ground. */
  touching([x, y, z]: Vec3, reach: number): SolidShape[] {
    return this.near(x, z, reach).filter((solid) =>
      BODY_HEIGHTS.some((height) => distanceToShape(solid, [x, y + height, z]) < reach),
    );
  }

  touches(ground: Vec3, reach: number): boolean {
    return this.touching(ground, reach).length > 0;
  }
}
