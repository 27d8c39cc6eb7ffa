// Reads the DC coefficients of a Huffman-coded JPEG, which are the means of its blocks (ITU T.81, F.2.2 and G.1.2.1).
import { type Frame, Marker, type Segment, forEachBlock, frameOf, gridOf, segmentsOf } from './frame.ts';

export function assertIntact(condition: unknown): asserts condition {
  if (!condition) throw new Error('it is cut short or damaged');
}

/** A real coefficient has 11 bits. */
const MOST_BITS = 13;
const SIXTEEN_ZEROS = 0xf0;
const FIRST_AC_TABLE = 16;

class ScanBits {
  readonly #bytes: Uint8Array;
  #at: number;
  #byte = 0;
  #left = 0;

  constructor(bytes: Uint8Array, at: number) {
    this.#bytes = bytes;
    this.#at = at;
  }

  bit(): number {
    if (this.#left === 0) {
      this.#byte = this.#bytes[this.#at++];
      assertIntact(this.#byte < 0xff || this.#bytes[this.#at++] === 0);
      this.#left = 8;
    }
    return (this.#byte >> --this.#left) & 1;
  }

  /** `table` is the number of codes of each of 16 lengths, and then their symbols. */
  #symbol(table: Uint8Array): number {
    for (let length = 0, code = 0, first = 16; ; length++) {
      assertIntact(length < 16);
      code = 2 * code + this.bit();
      if (code < table[length]) return table[first + code];
      code -= table[length];
      first += table[length];
    }
  }

  difference(table: Uint8Array): number {
    const size = this.#symbol(table);
    assertIntact(size <= MOST_BITS);
    let value = 0;
    for (let left = size; left > 0; left--) value = 2 * value + this.bit();
    return 2 * value >= 1 << size ? value : value + 1 - (1 << size);
  }

  /** Passes over the other 63 coefficients of a sequential block. */
  skipDetail(table: Uint8Array): void {
    for (let count = 0; count < 63;) {
      const symbol = this.#symbol(table);
      if ((symbol & 15) === 0 && symbol !== SIXTEEN_ZEROS) return;
      for (let left = symbol & 15; left > 0; left--) this.bit();
      count += 1 + (symbol >> 4);
      assertIntact(count <= 63);
    }
  }

  /** Drops the rest of the byte and any padding, and gives the marker that must follow it. */
  marker(): number {
    this.#left = 0;
    while (this.#bytes[this.#at] === 0) this.#at++;
    assertIntact(this.#bytes[this.#at] === 0xff);
    while (this.#bytes[this.#at] === 0xff) this.#at++;
    return this.#bytes[this.#at++];
  }
}

/** Is given a file's segments in order. */
export class DcReader {
  /** For each component, in rows that are padded to whole units. One that no scan has begun has none. */
  readonly coefficients: (Int16Array | undefined)[];
  readonly #bytes: Uint8Array;
  readonly #frame: Frame;
  readonly #tables: (Uint8Array | undefined)[] = [];
  #restartInterval = 0;

  constructor(bytes: Uint8Array, frame: Frame) {
    this.#bytes = bytes;
    this.#frame = frame;
    this.coefficients = frame.components.map(() => undefined);
  }

  read({ marker, body, end }: Segment): void {
    if (marker === Marker.restartInterval) this.#restartInterval = 256 * body[0] + body[1];
    else if (marker === Marker.huffmanTables) this.#readTables(body);
    else if (marker === Marker.scan) {
      assertIntact(body[0] >= 1 && body.length === 2 * body[0] + 4);
      const isDc = body.at(-3) === 0;
      if (isDc) this.#readScan(body, new ScanBits(this.#bytes, end));
    }
  }

  #readTables(body: Uint8Array): void {
    for (let at = 0; at < body.length;) {
      const end = body.subarray(at + 1, at + 17).reduce((sum, count) => sum + count, at + 17);
      assertIntact(end <= body.length);
      this.#tables[body[at]] = body.subarray(at + 1, end);
      at = end;
    }
  }

  #readScan(header: Uint8Array, bits: ScanBits): void {
    const frame = this.#frame;
    const isSequential = frame.marker !== Marker.progressiveFrame;
    const [lastCoefficient, approximation] = isSequential ? [0, 0] : header.subarray(-2);
    const [isFirst, shift] = [approximation < 16, approximation & 15];
    assertIntact(lastCoefficient === 0 && shift <= MOST_BITS);
    const [columns, rows] = gridOf(frame);
    const scanned = Array.from({ length: header[0] }, (_, place) => {
      const index = frame.components.findIndex(({ id }) => id === header[1 + 2 * place]);
      const table = isFirst ? this.#tables[header[2 + 2 * place] >> 4] : undefined;
      assertIntact(index >= 0 && (isFirst ? table && !this.coefficients[index] : this.coefficients[index]));
      const detail = isSequential ? this.#tables[FIRST_AC_TABLE + (header[2 + 2 * place] & 15)] : undefined;
      assertIntact(detail ?? !isSequential);
      const { id, across, down } = frame.components[index];
      const values = (this.coefficients[index] ??= new Int16Array(columns * across * rows * down));
      return { id, across, down, table, detail, values, last: 0 };
    });

    function readBlock(place: number, block: number): void {
      const component = scanned[place];
      const { table, detail, values } = component;
      if (table) {
        const value = (component.last += bits.difference(table)) << shift;
        assertIntact(Math.abs(value) < 1 << (MOST_BITS - 1));
        values[block] = value;
      } else values[block] |= bits.bit() << shift;
      if (detail) bits.skipDetail(detail);
    }
    const interval = this.#restartInterval;
    function restartIfDue(unit: number): void {
      if (unit === 0 || unit % interval !== 0) return;
      assertIntact(bits.marker() === Marker.firstRestart + ((unit / interval - 1) % 8));
      for (const component of scanned) component.last = 0;
    }
    forEachBlock(frame, scanned, readBlock, interval > 0 ? restartIfDue : undefined);
    // Some cameras leave junk after a sequential scan, whose detail is a better test.
    assertIntact(isSequential || bits.marker() > 0);
  }
}

/** Sound files often have a few bytes to spare. So many are the rest of the picture, unless they are padding. */
const MOST_JUNK_BYTES = 10_000;

/**
 * For a file in which libjpeg had no use for `count` bytes. Throws if they are part of the picture, or if a baseline file
 * has a block that no picture could give.
 */
export function assertOnlySpare(bytes: Uint8Array, count: number): void {
  const segments = [...segmentsOf(bytes)];
  const end = (segments.at(-1)?.end ?? 0) - 2;
  assertIntact(count < MOST_JUNK_BYTES || bytes.subarray(end - count, end).every((byte) => byte === 0));
  const [frame, tables] = [Marker.baselineFrame, Marker.huffmanTables].map((wanted) =>
    segments.find(({ marker }) => marker === wanted),
  );
  // A webcam's frame leaves out its tables.
  if (!frame || !tables) return;
  const reader = new DcReader(bytes, frameOf(frame));
  for (const segment of segments) reader.read(segment);
}
