// The box, sphere or tube that a mesh stands for.
import { largest, smallest } from '../../../geometry/series.ts';
import { type Triangle, cornersOf } from '../../../geometry/triangle-soup.ts';
import {
  UP,
  type Vec3,
  cross,
  distance,
  dot,
  faceNormal,
  length,
  addScaled,
  normalised,
  scale,
  subtract,
} from '../../../geometry/vector.ts';
import { weldPoints } from '../../../mesh/weld.ts';
import type { Box } from '../../scenery/visuals.ts';
import type { SolidShape } from '../../track-scene.ts';

type Axes = Box['axes'];

/** The edges of the largest faces are tried as directions for the box. */
const FACES_TRIED = 12;
/** The least half-extent or radius, which a flat mesh gets. */
const THINNEST = 0.02;

function boxAlong(axes: Axes, points: readonly Vec3[]): Box {
  let centre: Vec3 = [0, 0, 0];
  const halfExtents = axes.map((axis) => {
    const along = points.map((point) => dot(point, axis));
    const [least, most] = [smallest(along), largest(along)];
    centre = addScaled(centre, axis, (least + most) / 2);
    return Math.max(THINNEST, (most - least) / 2);
  }) as Vec3;
  return { kind: 'box', centre, axes, halfExtents };
}

/** The same box, with its most upright axis as up and the longer of the others as forward. */
function uprightBox({ axes, halfExtents, centre }: Box): Box {
  const [up, ...level] = [0, 1, 2].sort((a, b) => Math.abs(axes[b][1]) - Math.abs(axes[a][1]));
  const [side, forward] = level.sort((a, b) => halfExtents[a] - halfExtents[b]);
  const upAxis = scale(axes[up], Math.sign(axes[up][1]));
  return {
    kind: 'box',
    centre,
    axes: [cross(upAxis, axes[forward]), upAxis, axes[forward]],
    halfExtents: [halfExtents[side], halfExtents[up], halfExtents[forward]],
  };
}

function distinctCorners(triangles: readonly Triangle[]): Vec3[] {
  const corners = cornersOf(triangles);
  const firsts = weldPoints(corners);
  return corners.filter((_, index) => firsts[index] === index);
}

/** A tight box round a mesh; the exact one if the mesh is a box. */
export function fittedBox(triangles: readonly Triangle[]): Box {
  const tried = triangles
    .map((corners) => ({ corners, normal: faceNormal(...corners) }))
    .filter(({ normal }) => length(normal) > 0)
    .sort((a, b) => length(b.normal) - length(a.normal))
    .slice(0, FACES_TRIED);
  const frames = tried.flatMap(({ corners, normal }) =>
    corners.map((from, index): Axes => {
      const [edge, out] = [normalised(subtract(corners[(index + 1) % 3], from)), normalised(normal)];
      return [cross(out, edge), out, edge];
    }),
  );
  const points = distinctCorners(triangles);
  const volumeOf = ({ halfExtents: [x, y, z] }: Box) => x * y * z;
  const upright = boxAlong([[1, 0, 0], UP, [0, 0, 1]], points);
  const boxes = frames.map((axes) => boxAlong(axes, points));
  return uprightBox(
    boxes.reduce((best, box) => (volumeOf(box) < 0.999 * volumeOf(best) ? box : best), upright),
  );
}

/** Whether the mesh has eight corners, all at those of `box`. */
export function isExactly(box: Box, triangles: readonly Triangle[]): boolean {
  const points = distinctCorners(triangles);
  const reach = length(box.halfExtents);
  return points.length === 8 && points.every((point) => Math.abs(distance(point, box.centre) - reach) < 0.02);
}

export function fittedSphere(triangles: readonly Triangle[]): SolidShape {
  const { centre } = fittedBox(triangles);
  const radius = largest(cornersOf(triangles).map((point) => distance(point, centre)));
  return { kind: 'sphere', centre, radius };
}

/** The mesh is taken as the straight part of the tube, along the side of its box that differs most. */
export function fittedTube(triangles: readonly Triangle[]): SolidShape {
  const { centre, axes, halfExtents } = fittedBox(triangles);
  const unroundness = (axis: number) => Math.abs(halfExtents[(axis + 1) % 3] - halfExtents[(axis + 2) % 3]);
  const along = [1, 2, 0].reduce((best, axis) =>
    unroundness(axis) < unroundness(best) - 0.01 ? axis : best,
  );
  const offAxis = (point: Vec3) => length(cross(subtract(point, centre), axes[along]));
  const radius = Math.max(THINNEST, largest(cornersOf(triangles).map(offAxis)));
  const [from, to] = [-1, 1].map((side) => addScaled(centre, axes[along], side * halfExtents[along]));
  return { kind: 'tube', from, to, radius };
}
