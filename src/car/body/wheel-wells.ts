// The wheels hide most of their wells, so no vertices should go on springs and liners.
import type { WheelPlace } from '../../engine/car-wheels.ts';
import { type Triangle, centroidOf } from '../../geometry/triangle-soup.ts';
import { UP, type Vec3, addScaled } from '../../geometry/vector.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { depthTest, fromSide, renderIds } from '../raster/id-buffer.ts';

/** In tyre radii, from the hub. */
const WELL_RADIUS = 1.25;

/** The wheels that have bodywork over them. */
export function coveredWheels(body: Mesh, wheels: readonly WheelPlace[]): WheelPlace[] {
  const above = renderIds(body, fromSide.above, 96);
  return wheels.filter(({ hub, radius }) => depthTest(above, addScaled(hub, UP, 0.9 * radius)).behind > 0);
}

/** The wheel whose well a point lies in, as seen from the point's own side. */
export const wellAt = (wheels: readonly WheelPlace[], [x, y, z]: Vec3): WheelPlace | undefined =>
  wheels.find(
    ({ hub, radius }) =>
      hub[0] * x > 0 && Math.max(0, y - hub[1]) ** 2 + (z - hub[2]) ** 2 < (WELL_RADIUS * radius) ** 2,
  );

/** Whether a face reaches the back of a well. */
export const isInWell = (corners: Triangle, wheels: readonly WheelPlace[]): boolean =>
  corners.some((corner) => {
    const wheel = wellAt(wheels, corner);
    return (
      wheel &&
      Math.abs(corner[0]) < Math.abs(wheel.hub[0]) - 0.25 * wheel.width &&
      wellAt([wheel], centroidOf(corners))
    );
  });
