import { enforceLimit } from '../../base/limits.ts';
import { type Ground, groundTriangleColumns } from '../../formats/viper/ground.ts';
import { type Vec3, faceNormal, normalised, pointAt, scale } from '../../geometry/vector.ts';
import type { GroundMesh } from '../track-scene.ts';
import { type Polygon2, type SplitLine, edgeLine, thicknessOf } from '../../geometry/half-plane.ts';

/** A triangle that wheels can stand on, in plan view. */
export interface PlanTriangle {
  /** Its place in the file. */
  index: number;
  /** The y of its normal: 1 when it is level. */
  upward: number;
  /** Clockwise seen from above, so that it faces up. */
  polygon: Polygon2;
  edges: SplitLine[];
}

/** The game's descent moves a point by up to this much, so it cannot tell what is thinner. */
export const SNAP_METRES = 0.002;

function cornerAt(positions: Float32Array, index: number): Vec3 {
  const corner = pointAt(positions, index);
  const metres = Math.max(Math.abs(corner[0]), Math.abs(corner[1]), Math.abs(corner[2]));
  enforceLimit('groundMetres', metres, {
    position: corner,
    remedy: 'Move the model to the origin, and check that it is in metres.',
  });
  return corner;
}

function store(stored: Ground['triangles'], index: number, a: Vec3, b: Vec3, c: Vec3, normal: Vec3): void {
  let offset = 0;
  for (let axis = 0; axis < 3; axis++) {
    stored.normals[3 * index + axis] = normal[axis];
    stored.vertices[9 * index + axis] = a[axis];
    stored.vertices[9 * index + 3 + axis] = b[axis];
    stored.vertices[9 * index + 6 + axis] = c[axis];
    // From the rounded normal, so that the plane still passes through the triangle.
    offset -= Math.fround(normal[axis]) * a[axis];
  }
  stored.offsets[index] = offset;
}

/** The triangles of a mesh, less those that have no area in plan view or are steep slivers. */
export function planTriangles({ corners, surfaces }: GroundMesh): {
  triangles: PlanTriangle[];
  stored: Ground['triangles'];
} {
  const triangles: PlanTriangle[] = [];
  const stored = groundTriangleColumns.create(surfaces.length);
  for (let triangle = 0; triangle < surfaces.length; triangle++) {
    const a = cornerAt(corners, 3 * triangle);
    const second = cornerAt(corners, 3 * triangle + 1);
    const third = cornerAt(corners, 3 * triangle + 2);
    const facing = normalised(faceNormal(a, second, third));
    const isDown = facing[1] < 0;
    const b = isDown ? third : second;
    const c = isDown ? second : third;
    const upward = Math.abs(facing[1]);
    const polygon = [a[0], a[2], b[0], b[2], c[0], c[2]];
    // A steep sliver would throw a wheel that the snap moved onto it.
    if (upward < 1e-4 || (upward < 0.5 && thicknessOf(polygon) < SNAP_METRES)) continue;

    const index = triangles.length;
    store(stored, index, a, b, c, isDown ? scale(facing, -1) : facing);
    stored.surfaces[index] = surfaces[triangle];
    const edges = [edgeLine(polygon, 0), edgeLine(polygon, 1), edgeLine(polygon, 2)];
    triangles.push({ index, upward, polygon, edges });
  }
  return { triangles, stored: groundTriangleColumns.resized(stored, triangles.length) };
}
