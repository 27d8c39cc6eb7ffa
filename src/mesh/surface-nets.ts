// Naive surface nets (Gibson, 1998): one vertex in each cell that the surface crosses, one quad for each crossed edge.
import type { Vec3 } from '../geometry/vector.ts';
import { MeshBuilder } from './builder.ts';
import type { Mesh } from './mesh.ts';

export interface Volume {
  /** How many points lie along x, y and z. */
  size: Vec3;
  /** 1 for each point inside the solid, x running fastest. Points on the grid's faces must be outside. */
  inside: Uint8Array;
  /** How far from `point`, which is inside, the surface lies towards its neighbour, from 0 to 1. */
  crossing(point: Vec3, axis: number, direction: number): number;
}

/** The volume's surface, in the grid's own coordinates. */
export function surfaceNet(volume: Volume): Mesh {
  const { size, inside } = volume;
  const strides = [1, size[0], size[0] * size[1]];
  const cells = new Map<number, { vertex: number; sum: Vec3; count: number }>();
  const builder = new MeshBuilder();

  function addQuad(at: number, axis: number): void {
    const point: Vec3 = [at % size[0], Math.floor(at / strides[1]) % size[1], Math.floor(at / strides[2])];
    const direction = inside[at] ? 1 : -1;
    if (direction < 0) point[axis]++;
    const share = volume.crossing(point, axis, direction);
    point[axis] += direction * share;
    const [u, v] = [strides[(axis + 1) % 3], strides[(axis + 2) % 3]];
    const corners = [at - u - v, at - v, at, at - u].map((key) => {
      let cell = cells.get(key);
      if (!cell) cells.set(key, (cell = { vertex: cells.size, sum: [0, 0, 0], count: 0 }));
      for (let i = 0; i < 3; i++) cell.sum[i] += point[i];
      cell.count++;
      return cell.vertex;
    });
    builder.addFace(...(direction > 0 ? corners : corners.reverse()));
  }

  for (let axis = 0; axis < 3; axis++) {
    const stride = strides[axis];
    for (let at = 0; at + stride < inside.length; at++)
      if (inside[at] !== inside[at + stride]) addQuad(at, axis);
  }
  for (const { sum, count } of cells.values())
    builder.addVertex({ position: [sum[0] / count, sum[1] / count, sum[2] / count] });
  return builder.build();
}
