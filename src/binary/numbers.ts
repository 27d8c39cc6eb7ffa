import { viewOf } from '../base/bytes.ts';
import type { Writer } from './cursor.ts';
import type { Layout } from './layout.ts';

export type NumberArray =
  Uint8Array | Int8Array | Uint16Array | Int16Array | Uint32Array | Int32Array | Float32Array;

/** A little-endian number that also knows its typed array, for the fast paths. */
export interface NumberLayout<A extends NumberArray = NumberArray> extends Layout<number> {
  readonly size: number;
  readonly Array: new (length: number) => A;
  /** Whether `value` can be stored without changing more than its rounding. */
  holds(value: unknown): value is number;
  /** What `holds` accepts, in words. */
  readonly range: string;
}

function integer<A extends NumberArray>(
  name: `${'Int' | 'Uint'}${8 | 16 | 32}`,
  Array: (new (length: number) => A) & { BYTES_PER_ELEMENT: number },
): NumberLayout<A> {
  const [get, set] = [`get${name}`, `set${name}`] as const;
  const size = Array.BYTES_PER_ELEMENT;
  const isSigned = name.startsWith('Int');
  const least = isSigned ? -(2 ** (8 * size - 1)) : 0;
  const most = least + 2 ** (8 * size) - 1;
  const range = `a whole number from ${least} to ${most}`;
  const holds = (value: unknown): value is number =>
    typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most;
  return {
    size,
    leastSize: size,
    shape: { type: `${isSigned ? 'i' : 'u'}${8 * size}` },
    Array,
    holds,
    range,
    read: (reader) => reader.view[get](reader.advance(size), true),
    write(writer, value) {
      if (!holds(value)) writer.refuse(value, range);
      const offset = writer.advance(size);
      writer.view[set](offset, value, true);
    },
  };
}

/** An unsigned byte. */
export const u8: NumberLayout<Uint8Array> = integer('Uint8', Uint8Array);
/** A signed byte. */
export const i8: NumberLayout<Int8Array> = integer('Int8', Int8Array);
/** An unsigned 16-bit integer, little-endian. */
export const u16: NumberLayout<Uint16Array> = integer('Uint16', Uint16Array);
/** A signed 16-bit integer, little-endian. */
export const i16: NumberLayout<Int16Array> = integer('Int16', Int16Array);
/** An unsigned 32-bit integer, little-endian. */
export const u32: NumberLayout<Uint32Array> = integer('Uint32', Uint32Array);
/** A signed 32-bit integer, little-endian. */
export const i32: NumberLayout<Int32Array> = integer('Int32', Int32Array);

export const PLAIN_NAN = 0x7fc00000;

/** The least number that rounds to infinity as a 32-bit float. */
const FLOAT_OVERFLOW = 2 ** 128 - 2 ** 103;

const isOrdinary = (value: number) => value < FLOAT_OVERFLOW && value > -FLOAT_OVERFLOW;
const fitsFloat = (value: unknown): value is number =>
  typeof value === 'number' && (isOrdinary(value) || !Number.isFinite(value));

function writeNan(writer: Writer, offset: number): void {
  const kept = writer.keptBytes(4);
  if (kept && Number.isNaN(viewOf(kept).getFloat32(0, true))) writer.bytes.set(kept, offset);
  else writer.view.setUint32(offset, PLAIN_NAN, true);
}

/** A 32-bit float, little-endian. An unusual NaN is kept with the struct, as a number cannot carry its payload. */
export const f32: NumberLayout<Float32Array> = {
  size: 4,
  leastSize: 4,
  shape: { type: 'f32' },
  Array: Float32Array,
  range: 'a number that fits a 32-bit float',
  holds: fitsFloat,
  read(reader) {
    const offset = reader.advance(4);
    const value = reader.view.getFloat32(offset, true);
    if (Number.isNaN(value) && reader.view.getUint32(offset, true) !== PLAIN_NAN) reader.keep(4);
    return value;
  },
  write(writer, value) {
    if (!fitsFloat(value)) writer.refuse(value, f32.range);
    const offset = writer.advance(4);
    if (Number.isNaN(value)) writeNan(writer, offset);
    else writer.view.setFloat32(offset, value, true);
  },
};
