// libjpeg holds every coefficient of a JPEG in several scans, 128 bytes for each block, however small a picture is asked for.
// At one eighth size only each block's mean counts. So those are copied into a baseline JPEG, which it reads a row at a
// time, and the colour space, subsampling and orientation remain its business.
import { sumBy } from '../../base/collections.ts';
import { PaddockError } from '../../base/error.ts';
import { enforceLimit } from '../../base/limits.ts';
import { formatNumber } from '../../base/words.ts';
import { DcReader, assertIntact } from './dc-scans.ts';
import { type Frame, Marker, type Segment, forEachBlock, frameOf, gridOf, segmentsOf } from './frame.ts';

/** 50 MB of coefficients, and large enough that an eighth of it is twice the game's largest texture. */
const LARGE = { blocks: 1.5 * 512 ** 2, side: 4096 };
/** The standard's limit for a scan of several components. */
const MOST_BLOCKS_IN_UNIT = 10;
const MOST_SEGMENTS = 10_000;
const SEQUENTIAL_FRAMES: number[] = [Marker.baselineFrame, Marker.extendedFrame, Marker.arithmeticFrame];

/** A difference's size in bits is its own code of four bits. The one AC code, a single 0, ends the block. */
// prettier-ignore
const TABLES = [
  0x00, 0, 0, 0, 15, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, ...Array(15).keys(),
  0x10, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
];
/** 4 + 14 + 1 bits, if every byte were stuffed. */
const MOST_BYTES_IN_BLOCK = 5;

const isFrame = ({ marker }: Segment) => marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);
/** Application data holds the orientation and names the colour space. */
const isKept = ({ marker }: Segment) => marker >> 4 === 0xe || marker === Marker.quantisationTables;

function baselineOf(frame: Frame, headers: readonly Segment[], coefficients: readonly Int16Array[]) {
  const { components } = frame;
  const scan = [components.length, ...components.flatMap(({ id }) => [id, 0]), 0, 63, 0];
  const segments = [
    ...headers.map((each) => (isFrame(each) ? { ...each, marker: Marker.extendedFrame } : each)),
    { marker: Marker.huffmanTables, body: TABLES },
    { marker: Marker.scan, body: scan },
  ];
  const bytes = new Uint8Array(
    sumBy(segments, ({ body }) => body.length + 4) +
      sumBy(coefficients, ({ length }) => MOST_BYTES_IN_BLOCK * length) +
      6,
  );
  let at = 0;
  function put(more: ArrayLike<number>): void {
    bytes.set(more, at);
    at += more.length;
  }
  let [pending, count] = [0, 0];
  function putBits(value: number, length: number): void {
    pending = (pending << length) | (value & ((1 << length) - 1));
    for (count += length; count >= 8; count -= 8) {
      bytes[at] = pending >> (count - 8);
      // A zero is stuffed after 0xff.
      at += bytes[at] === 0xff ? 2 : 1;
    }
  }

  put([0xff, Marker.start]);
  for (const { marker, body } of segments) {
    put([0xff, marker, (body.length + 2) >> 8, body.length + 2]);
    put(body);
  }
  const last = components.map(() => 0);
  forEachBlock(frame, components, (component, block) => {
    const difference = coefficients[component][block] - last[component];
    last[component] += difference;
    const size = 32 - Math.clz32(Math.abs(difference));
    putBits(size, 4);
    putBits(2 * (difference < 0 ? difference - 1 : difference), size + 1);
  });
  putBits(-1, 7);
  put([0xff, Marker.end]);
  return bytes.subarray(0, at);
}

function wholeSegmentsOf(bytes: Uint8Array): Segment[] {
  const segments: Segment[] = [];
  for (const segment of segmentsOf(bytes)) assertIntact(segments.push(segment) <= MOST_SEGMENTS);
  assertIntact(segments.pop()?.marker === Marker.end);
  return segments;
}

const rareKindError = (kind: string) =>
  new PaddockError(
    `A JPEG that ${kind} takes too much memory past ${formatNumber(LARGE.side)} x ${formatNumber(LARGE.side)} pixels.`,
    { code: 'image/rare-jpeg', remedy: 'Save it smaller, or as an ordinary JPEG.' },
  );

/** The numbers of the quantisation tables that a segment defines. */
function* tablesIn({ marker, body }: Segment): Generator<number> {
  if (marker !== Marker.quantisationTables) return;
  for (let at = 0; at < body.length; at += body[at] >> 4 ? 129 : 65) yield body[at] & 15;
}

function flattened(bytes: Uint8Array, frame: Frame): Uint8Array {
  const reader = new DcReader(bytes, frame);
  const headers: Segment[] = [];
  const tables = new Set<number>();
  let hasScans = false;
  for (const segment of wholeSegmentsOf(bytes)) {
    hasScans ||= segment.marker === Marker.scan;
    assertIntact(!(hasScans && isFrame(segment)));
    for (const table of tablesIn(segment)) {
      if (hasScans && tables.has(table)) throw rareKindError('changes its tables between scans');
      tables.add(table);
    }
    if (isFrame(segment) || isKept(segment)) headers.push(segment);
    reader.read(segment);
  }
  const { coefficients } = reader;
  assertIntact(coefficients.every((values) => values !== undefined));
  return baselineOf(frame, headers, coefficients);
}

/** Nothing for a file that is one sequential scan, which libjpeg reads a row at a time. */
function frameHeldWhole(bytes: Uint8Array): Frame | undefined {
  let frame: Frame | undefined;
  for (const segment of segmentsOf(bytes)) {
    if (isFrame(segment)) frame ??= frameOf(segment);
    if (segment.marker !== Marker.scan) continue;
    const hasAll = segment.body[0] === frame?.components.length;
    if (frame && hasAll && SEQUENTIAL_FRAMES.includes(frame.marker)) return undefined;
    break;
  }
  return frame;
}

/**
 * For a JPEG in several scans, with more blocks than `large` and more pixels than a square of its side, a baseline one in
 * which each block of 8 by 8 pixels has its mean colour. Nothing for any other.
 */
export function withFlatBlocks(bytes: Uint8Array, large = LARGE): Uint8Array | undefined {
  const frame = frameHeldWhole(bytes);
  if (!frame) return undefined;
  const pixels = frame.width * frame.height;
  enforceLimit('imagePixels', pixels);
  const [columns, rows] = gridOf(frame);
  const inUnit = sumBy(frame.components, ({ across, down }) => across * down);
  if (!(columns * rows * inUnit > large.blocks && pixels > large.side ** 2)) return undefined;
  if (frame.marker >= Marker.arithmeticFrame) throw rareKindError('has arithmetic coding and several scans');
  if (frame.marker > Marker.progressiveFrame || frame.bitsPerSample !== 8 || inUnit > MOST_BLOCKS_IN_UNIT)
    throw rareKindError('is lossless, or has unusual samples,');
  return flattened(bytes, frame);
}
