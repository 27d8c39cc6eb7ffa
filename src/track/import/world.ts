// Much of the work on ground and walls is done metre by metre. What is here keeps those metres few, however far
// a ground plane or a stray corner reaches.
import { maxBy, sumBy } from '../../base/collections.ts';
import { enforceLimit } from '../../base/limits.ts';
import { gameLimits } from '../../engine/limits.ts';
import { type Triangle, fanOf } from '../../geometry/triangle-soup.ts';
import { type Bounds, type Vec3, distance } from '../../geometry/vector.ts';
import { type Polygon, clipPolygon } from './clipping.ts';

/** The box in which cars can be, made larger on every side by `margin`. */
export function worldBounds(margin = 0): Bounds {
  const { worldMetres, lowestMetres, highestMetres } = gameLimits;
  const reach = worldMetres + margin;
  return { min: [-reach, lowestMetres - margin, -reach], max: [reach, highestMetres + margin, reach] };
}

export const isInside = ({ min, max }: Bounds, [x, y, z]: Vec3): boolean =>
  x >= min[0] && x <= max[0] && y >= min[1] && y <= max[1] && z >= min[2] && z <= max[2];

/** A little more than the world, so that a car is reset before it can run off the ground. */
const COLLISION_BOUNDS = worldBounds(100);

/** As much of a triangle as a car could ever touch. */
export function clipToWorld(corners: Triangle): Triangle[] {
  if (corners.every((corner) => isInside(COLLISION_BOUNDS, corner))) return [corners];
  let part: Polygon = corners;
  for (const axis of [0, 1, 2]) {
    part = clipPolygon(part, (point) => point[axis] - COLLISION_BOUNDS.min[axis]);
    part = clipPolygon(part, (point) => COLLISION_BOUNDS.max[axis] - point[axis]);
  }
  return fanOf(part);
}

/** Refuses more edges of walls or of ground than can be followed in good time. */
export function limitEdgeLength(edges: readonly { from: Vec3; to: Vec3; owner: string }[]): void {
  if (edges.length === 0) return;
  const lengthOf = ({ from, to }: (typeof edges)[number]) => distance(from, to);
  const { owner, from } = maxBy(edges, lengthOf);
  enforceLimit('edgeMetres', sumBy(edges, lengthOf), {
    position: from,
    remedy: `The longest is in "${owner}". Check its scale, or name it "scenery".`,
  });
}
