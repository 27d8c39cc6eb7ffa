import {
  type Infer,
  array,
  bytes,
  countOf,
  described,
  f32,
  i16,
  i32,
  struct,
  u8,
  u32,
} from '../../binary/index.ts';
import { resourceFormat } from './resource.ts';

/** The game treats a line whose header words differ from these as absent. */
export const LINE_HEADER = { marker: -2, nodeSize: 68 } as const;

const node = struct({
  nextPointer: described(u32, 'replaced on load'),
  x: f32,
  z: f32,
  tangentX: described(f32, 'of a cubic Hermite curve, as long as a segment'),
  tangentZ: f32,
  width: described(f32, 'the full width of the corridor; -20000 in AI lines', 'm'),
  speed: described(f32, "the AI's target", 'm/s'),
  curvature: described(f32, 'unsigned', '1/m'),
  segmentLength: described(f32, 'to the next node', 'm'),
  distance: described(f32, 'from node 0', 'm'),
  index: described(i16, 'set on load'),
  sector: described(u8, 'from 1; a lap is counted when it changes to 1'),
  padding: u8,
  resetSide: described(u32, 'where a reset car is put: 0 left, anything else right'),
  toApex: described(f32, 'to the next apex, where a timid driver lifts; 1000 for never', 'm'),
  toBrakingPoint: described(f32, 'negative once past it', 'm'),
  schedule: described(f32, 'from node 0; the AI is held back to it', 's'),
  offset: described(f32, 'of a racing line from the centre line, to the right', 'm'),
  guard: described(u32, '0xFEEDBEEF as shipped'),
});
export type LineNode = Infer<typeof node>;

const layout = struct({
  marker: described(i32, '-2'),
  nodeSize: described(i32, '68'),
  nodeCount: countOf('nodes', i32),
  nodes: array(node),
  trailing: bytes(),
});

/** A closed loop in plan view: the centre line (`.ild`) or a racing line (`.ili`, `.ilg`). */
export type Line = Infer<typeof layout>;

/** In metres, as the game works it out. */
export function lapLength({ nodes }: Pick<Line, 'nodes'>): number {
  const last = nodes.at(-1);
  return last ? Math.fround(last.distance + last.segmentLength) : 0;
}

/** `.ild`, `.ili` and `.ilg`: a centre line or a racing line. */
export const lineFormat = resourceFormat({
  id: 'viper/line',
  name: 'Viper Racing driving line',
  extensions: ['.ili', '.ild', '.ilg'],
  tag: 'NILI',
  version: 3,
  layout,
  summarise: (line) => ({
    nodes: line.nodes.length,
    lengthMetres: Math.round(lapLength(line)),
    sectors: new Set(line.nodes.map(({ sector }) => sector)).size,
  }),
});
