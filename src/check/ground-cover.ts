import type { Ground } from '../formats/viper/ground.ts';
import { planLength } from '../geometry/vector.ts';

/** How far inside a triangle a point is, in plan view; negative outside. */
export function depthInTriangle(
  { triangles: { vertices } }: Ground,
  triangle: number,
  x: number,
  z: number,
): number {
  let least = Infinity;
  let most = -Infinity;
  for (let corner = 0; corner < 3; corner++) {
    const from = 9 * triangle + 3 * corner;
    const to = 9 * triangle + 3 * ((corner + 1) % 3);
    const edgeX = vertices[to] - vertices[from];
    const edgeZ = vertices[to + 2] - vertices[from + 2];
    const side = (edgeX * (z - vertices[from + 2]) - edgeZ * (x - vertices[from])) / planLength(edgeX, edgeZ);
    least = Math.min(least, side);
    most = Math.max(most, side);
  }
  return Math.max(least, -most);
}
