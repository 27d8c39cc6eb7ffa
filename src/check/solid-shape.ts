import { halfExtentsOf } from '../engine/solid-query.ts';
import type { Solid } from '../formats/viper/solids.ts';
import { clamp } from '../geometry/scalar.ts';
import { type Bounds, type Vec3, boundsOf, distance, dot, addScaled, subtract } from '../geometry/vector.ts';

const roundingOf = (solid: Solid) => (solid.kind === 'sphere' || solid.kind === 'tube' ? solid.radius : 0);

/** A point given along the solid's own axes. */
function pointOfSolid({ centre, axes }: Solid, x: number, y: number, z: number): Vec3 {
  return addScaled(addScaled(addScaled(centre, axes[0], x), axes[1], y), axes[2], z);
}

function* pointsAt(solid: Solid, across: number[], up: number[], along: number[]): Generator<Vec3> {
  for (const x of across) for (const y of up) for (const z of along) yield pointOfSolid(solid, x, y, z);
}

/** Of the box round a solid. */
export function cornersOfSolid(solid: Solid): Vec3[] {
  const [across, up, along] = halfExtentsOf(solid).map((extent) => [-extent, extent]);
  return [...pointsAt(solid, across, up, along)];
}

export const boundsOfSolid = (solid: Solid): Bounds => boundsOf(cornersOfSolid(solid));

/** From a point to a solid's surface; 0 inside it. */
export function distanceToSolid(solid: Solid, point: Vec3): number {
  const rounding = roundingOf(solid);
  const offset = subtract(point, solid.centre);
  const [x, y, z] = halfExtentsOf(solid).map((extent, i) =>
    clamp(dot(offset, solid.axes[i]), rounding - extent, extent - rounding),
  );
  return Math.max(0, distance(point, pointOfSolid(solid, x, y, z)) - rounding);
}

export const isInsideSolid = (solid: Solid, point: Vec3): boolean => distanceToSolid(solid, point) < 0.06;

/** Points spread through a solid, no further apart than `spacing` unless it is huge. Thin sides get their middle. */
export function pointsThrough(solid: Solid, spacing: number): Iterable<Vec3> {
  const [across, up, along] = halfExtentsOf(solid).map((extent) => {
    const count = clamp(Math.ceil((2 * extent) / spacing), 1, 16);
    return Array.from({ length: count }, (_, i) => extent * ((2 * i + 1) / count - 1));
  });
  return pointsAt(solid, across, up, along);
}
