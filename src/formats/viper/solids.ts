import { hasMarker } from '../../base/bytes.ts';
import {
  type Infer,
  type Layout,
  array,
  bytes,
  characters,
  choice,
  columns,
  countOf,
  described,
  f32,
  i32,
  magic,
  numbers,
  struct,
  u16,
  u32,
  vector3,
} from '../../binary/index.ts';
import { resourceFormat } from './resource.ts';

const TAGS = { box: ' XOB', sphere: 'RHPS', tube: 'EBUT' } as const;
const TAG_OFFSET = 0x34;

const common = <Tag>(tag: Layout<Tag>) => ({
  axes: described(array(vector3, 3), 'the local x, y and z axes in the world'),
  centre: vector3,
  wobbleId: described(i32, '-1 unless it is a wobble'),
  tag,
  loaderWords: described(bytes(32), 'replaced on load'),
});

const solid = choice(
  {
    box: struct({
      ...common(magic(TAGS.box)),
      halfExtents: vector3,
      largestHalfExtent: f32,
      openEnds: described(i32, 'bit 0: no contact beyond the +z end; bit 1: beyond the -z end'),
      unused: bytes(116),
    }),
    sphere: struct({
      ...common(magic(TAGS.sphere)),
      radius: f32,
      localCentre: described(vector3, 'must be zero'),
      unused: bytes(120),
    }),
    tube: struct({
      ...common(magic(TAGS.tube)),
      radius: f32,
      halfLength: described(f32, 'along local z, without the caps', 'm'),
      beforeCaps: bytes(28),
      firstCapRadius: described(f32, 'must equal `radius`'),
      firstCap: described(bytes(60), 'rebuilt on load'),
      secondCapRadius: described(f32, 'must equal `radius`'),
      secondCap: described(bytes(32), 'rebuilt on load'),
    }),
    unknown: struct({
      ...common(described(characters(4), 'any other tag crashes the game')),
      shape: bytes(136),
    }),
  },
  (reader) =>
    (['box', 'sphere', 'tube'] as const).find((kind) =>
      hasMarker(reader.bytes, TAGS[kind], reader.offset + TAG_OFFSET),
    ) ?? 'unknown',
);
export type Solid = Infer<typeof solid>;

export const quadtreeColumns = columns({
  first: described(u16, "start of this cell's part of `index`"),
  end: u16,
  children: described(u16, 'the first of four child nodes; 0 in a leaf'),
  unused: u16,
});

const layout = struct({
  solidCount: countOf('solids', i32),
  indexCount: countOf('index', i32),
  pointers: described(array(u32, 3), 'replaced on load'),
  solids: array(solid),
  index: described(numbers(u16), 'the solids of each cell'),
  nodes: described(quadtreeColumns, 'the quadtree, to the end of the payload'),
  trailing: bytes(),
});

/** A track's walls and posts, with the quadtree that finds them. */
export type Solids = Infer<typeof layout>;

/** `.sol`: a track's walls and posts. */
export const solidsFormat = resourceFormat({
  id: 'viper/solids',
  name: 'Viper Racing track solids',
  extensions: ['.sol'],
  tag: 'LBOS',
  version: 2,
  layout,
  summarise({ solids, index, nodes }) {
    const count = (kind: Solid['kind']) => solids.filter((each) => each.kind === kind).length;
    return {
      boxes: count('box'),
      spheres: count('sphere'),
      tubes: count('tube'),
      indexEntries: index.length,
      nodes: nodes.first.length,
    };
  },
});
