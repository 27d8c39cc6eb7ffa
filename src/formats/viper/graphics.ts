import { sumBy } from '../../base/collections.ts';
import {
  type Infer,
  type Layout,
  type Reader,
  type Writer,
  bytes,
  choice,
  columns,
  constant,
  described,
  f32,
  i32,
  struct,
  u8,
  u32,
  vector3,
} from '../../binary/index.ts';
import { faceColumns, meshArrays, meshCounts } from './mesh.ts';
import { resourceFormat } from './resource.ts';

export const PlacedMode = { billboard: 1, uprightBillboard: 2, wobble: 4 } as const;

/** Track meshes are lit in advance, so they have colours (blue, green, red, alpha) in place of normals. */
export const litVertexColumns = columns({
  positions: [f32, 3],
  unused: u32,
  colours: [u8, 4],
  specular: u32,
  uvs: [f32, 2],
});

const links = {
  sibling: described(i32, 'the next node, as a payload offset; 0 for none'),
  child: described(i32, 'the first child, likewise'),
};
const meshHeader = { ...links, modelHandle: described(i32, 'set on load'), ...meshCounts };

const node = choice(
  {
    group: struct({ type: described(i32, '0, 7, or any other not listed'), ...links }),
    sphere: struct({
      type: constant(i32, 1),
      ...links,
      culls: described(
        u8,
        'non-zero: the children are skipped when the sphere is behind the camera or too far',
      ),
      unread: bytes(3),
      centre: vector3,
      radius: described(f32, 'of a sphere round the children', 'm'),
    }),
    band: struct({
      type: constant(i32, 2),
      ...links,
      centre: vector3,
      far: described(f32, 'the children are drawn from `near` up to this distance', 'm'),
      near: described(f32, '-1 means never', 'm'),
    }),
    mesh: struct({ type: constant(i32, 3), ...meshHeader, ...meshArrays(litVertexColumns) }),
    placed: struct({
      type: constant(i32, 4),
      ...meshHeader,
      mode: described(i32, '1 billboard, 2 upright billboard, 4 the model of a wobble'),
      position: described(vector3, 'vertices are relative to it', 'm'),
      id: described(i32, 'the wobble that a mode 4 node draws'),
      ...meshArrays(litVertexColumns),
    }),
  },
  ({ view, offset }) =>
    (['group', 'sphere', 'band', 'mesh', 'placed'] as const)[view.getInt32(offset, true)] ?? 'group',
);

/**
 * Here `sibling` and `child` are indices into `nodes`, or -1 for none, so that editing a mesh breaks no link.
 * `gap` holds any bytes between this node and the next that no link reaches.
 */
export type GraphicsNode = Infer<typeof node> & { gap?: Uint8Array };
export type MeshNode = Extract<GraphicsNode, { kind: 'mesh' | 'placed' }>;

/** What a track draws. The nodes are in file order, and the first is the root. */
export interface Graphics {
  nodes: GraphicsNode[];
}

export const isMeshNode = (candidate: GraphicsNode): candidate is MeshNode =>
  candidate.kind === 'mesh' || candidate.kind === 'placed';

const LINK_OFFSETS = { sibling: 4, child: 8 } as const;
const LINK_NAMES = ['sibling', 'child'] as const;

/** The offsets of all nodes that links reach, in ascending order. */
function reachableOffsets(reader: Reader): number[] {
  const start = reader.offset;
  reader.expectRoom(1, node.leastSize);
  const found = new Set([0]);
  for (const offset of found) {
    for (const link of LINK_NAMES) {
      const at = start + offset + LINK_OFFSETS[link];
      const target = reader.view.getUint32(at, true);
      if (target + node.leastSize > reader.remaining) {
        reader.failIn(link, 'This link points outside the file.', at);
      }
      found.add(target);
    }
  }
  return [...found].sort((a, b) => a - b);
}

function readNodes(reader: Reader): GraphicsNode[] {
  const start = reader.offset;
  const offsets = reachableOffsets(reader);
  const indexAt = new Map(offsets.map((offset, index) => [offset, index]));
  const indexOf = (link: number) => (link === 0 ? -1 : (indexAt.get(link) ?? -1));
  const ends = [...offsets.slice(1), reader.remaining];
  return ends.map((end, index) =>
    reader.inside(index, () => {
      const value: GraphicsNode = node.read(reader);
      if (reader.offset > start + end)
        reader.fail('This node runs into the next one.', start + offsets[index]);
      if (reader.offset < start + end) value.gap = reader.take(start + end - reader.offset);
      for (const link of LINK_NAMES) value[link] = indexOf(value[link]);
      return value;
    }),
  );
}

function writeNodes(writer: Writer, nodes: GraphicsNode[]): void {
  if (!Array.isArray(nodes) || nodes.length === 0) writer.refuse(nodes, 'a list that starts with the root');
  const starts = nodes.map((value, index) =>
    writer.inside(index, () => {
      const start = writer.offset;
      node.write(writer, value);
      const { gap } = value;
      if (gap !== undefined) writer.writeField('gap', bytes(), gap);
      return start;
    }),
  );
  nodes.forEach((value, index) => {
    for (const link of LINK_NAMES) {
      const target = value[link];
      if (target !== -1 && !(Number.isInteger(target) && target > 0 && target < nodes.length))
        writer.refuseField([index, link], target, 'the index of a node, or -1');
      const offset = target === -1 ? 0 : starts[target] - starts[0];
      writer.view.setUint32(starts[index] + LINK_OFFSETS[link], offset, true);
    }
  });
}

const layout: Layout<Graphics> = struct({
  nodes: {
    leastSize: node.leastSize,
    shape: { type: 'node x n', item: node },
    read: readNodes,
    write: writeNodes,
  },
});

/** `.grf`: what a track draws. */
export const graphicsFormat = resourceFormat({
  id: 'viper/graphics',
  name: 'Viper Racing track graphics',
  extensions: ['.grf'],
  tag: 'FARG',
  version: 3,
  layout,
  summarise({ nodes }) {
    const meshes = nodes.filter(isMeshNode);
    return {
      nodes: nodes.length,
      meshes: meshes.length,
      vertices: sumBy(meshes, ({ vertices }) => litVertexColumns.count(vertices)),
      triangles: sumBy(meshes, ({ faces }) => faceColumns.count(faces)),
      textures: [...new Set(meshes.flatMap(({ materials }) => materials.map(({ texture }) => texture)))],
    };
  },
});
