import {
  type Infer,
  array,
  bytes,
  columns,
  countOf,
  described,
  f32,
  i16,
  i32,
  struct,
  u16,
  u32,
} from '../../binary/index.ts';
import { resourceFormat } from './resource.ts';

export const groundTriangleColumns = columns({
  normals: [f32, 3],
  offsets: described(f32, 'd of the plane: normal . point + d = 0'),
  vertices: [f32, 9],
  surfaces: described(i16, 'surface code'),
  unused: u16,
});

/** Each node splits the plan along the line a x + b z + c = 0. Points on the line go to the `less` side. */
export const groundNodeColumns = columns({
  a: f32,
  b: f32,
  c: f32,
  lessTriangle: described(i32, 'the answer when `less` is -1; -1 for no ground'),
  greaterTriangle: described(i32, 'the answer when `greater` is -1'),
  less: described(i32, 'child node, or -1'),
  greater: described(i32, 'child node, or -1'),
});

const layout = struct({
  triangleCount: countOf('triangles', i32),
  nodeCount: countOf('nodes', i32),
  pointers: described(array(u32, 2), 'replaced on load'),
  root: described(i32, 'index of the first node to ask'),
  triangles: groundTriangleColumns,
  nodes: groundNodeColumns,
  trailing: bytes(),
});

/** What wheels stand on: triangles, and a tree that names one of them for each point of the plan. */
export type Ground = Infer<typeof layout>;

/** `.bpp`: the ground that cars drive on. */
export const groundFormat = resourceFormat({
  id: 'viper/ground',
  name: 'Viper Racing track ground',
  extensions: ['.bpp'],
  tag: 'TPPB',
  version: 2,
  layout,
  summarise({ triangles, nodes }) {
    const trianglesBySurface: Record<number, number> = {};
    for (const code of triangles.surfaces) trianglesBySurface[code] = (trianglesBySurface[code] ?? 0) + 1;
    return { triangles: triangles.surfaces.length, nodes: nodes.a.length, trianglesBySurface };
  },
});
