// How a JPEG is laid out (ITU T.81, annexes A and B).
import { viewOf } from '../../base/bytes.ts';

export const Marker = {
  baselineFrame: 0xc0,
  extendedFrame: 0xc1,
  progressiveFrame: 0xc2,
  huffmanTables: 0xc4,
  arithmeticFrame: 0xc9,
  firstRestart: 0xd0,
  start: 0xd8,
  end: 0xd9,
  scan: 0xda,
  quantisationTables: 0xdb,
  restartInterval: 0xdd,
} as const;

export interface Segment {
  marker: number;
  /** What follows its length. */
  body: Uint8Array;
  /** Where it ends in the file, which is where a scan's data begins. */
  end: number;
}

/** The segments up to the end marker, or as far as the file goes. The data of scans is passed over. */
export function* segmentsOf(bytes: Uint8Array): Generator<Segment> {
  for (let at = 2; (at = bytes.indexOf(0xff, at) + 1) > 0;) {
    const marker = bytes[at];
    if (marker === Marker.end) {
      yield { marker, body: new Uint8Array(), end: at + 1 };
      return;
    }
    const hasLength = marker >= 0xc0 && marker < 0xff && (marker & 0xf8) !== Marker.firstRestart;
    if (!hasLength) continue;
    const end = at + 1 + Math.max(2, 256 * bytes[at + 1] + bytes[at + 2]);
    if (!(end <= bytes.length)) return;
    yield { marker, body: bytes.subarray(at + 3, end), end };
    at = end;
  }
}

export interface Component {
  id: number;
  /** Its blocks in one minimum coded unit. */
  across: number;
  down: number;
}

export interface Frame {
  /** It says how the scans are coded. */
  marker: number;
  bitsPerSample: number;
  width: number;
  height: number;
  components: Component[];
}

export const frameOf = ({ marker, body }: Segment): Frame => ({
  marker,
  bitsPerSample: body[0],
  height: viewOf(body).getUint16(1),
  width: viewOf(body).getUint16(3),
  components: Array.from({ length: body[5] }, (_, index) => ({
    id: body[6 + 3 * index],
    across: body[7 + 3 * index] >> 4,
    down: body[7 + 3 * index] & 15,
  })),
});

/** The columns and rows of minimum coded units, or of the blocks of a component that is scanned `alone`. */
export function gridOf({ width, height, components }: Frame, alone?: Component): [number, number] {
  const count = (pixels: number, way: 'across' | 'down') =>
    Math.ceil((pixels * (alone?.[way] ?? 1)) / (8 * Math.max(...components.map((each) => each[way]))));
  return [count(width, 'across'), count(height, 'down')];
}

/** Visits the blocks in the order of a scan, each by its component's place in `scanned` and its own in that component. */
export function forEachBlock(
  frame: Frame,
  scanned: readonly Component[],
  visit: (component: number, block: number) => void,
  beforeUnit?: (unit: number) => void,
): void {
  const alone = scanned.length === 1 ? scanned[0] : undefined;
  const [columns, rows] = gridOf(frame, alone);
  const [unitsInRow] = gridOf(frame);
  for (let unit = 0; unit < columns * rows; unit++) {
    beforeUnit?.(unit);
    const row = Math.floor(unit / columns);
    const column = unit % columns;
    for (let index = 0; index < scanned.length; index++) {
      const { across, down } = scanned[index];
      const stride = unitsInRow * across;
      if (alone) visit(index, row * stride + column);
      else
        for (let y = 0; y < down; y++)
          for (let x = 0; x < across; x++) visit(index, (row * down + y) * stride + column * across + x);
    }
  }
}
