import { bytesOf } from '../base/bytes.ts';
import type { Reader, Writer } from './cursor.ts';
import type { Layout } from './layout.ts';
import { type NumberArray, type NumberLayout, f32 } from './numbers.ts';

// Every list here has a fixed `length`, or else the one that a `countOf` field gives, or else as many
// items as fit in the rest of the data.

function listOf(item: Layout<unknown>, length: number | undefined) {
  return {
    size: length === undefined || item.size === undefined ? undefined : length * item.size,
    leastSize: (length ?? 0) * item.leastSize,
    shape: { type: `${item.shape.type} x ${length ?? 'n'}`, item },
    count: (items: { length: number }) => items.length,
  };
}

/** The number of items to read, checked against the bytes left before anything is allocated. */
export function countToRead(reader: Reader, itemSize: number, stated: number | undefined): number {
  const count = stated ?? Math.floor(reader.remaining / itemSize);
  reader.expectRoom(count, itemSize);
  return count;
}

function expectLength(writer: Writer, found: number, length: number | undefined): void {
  if (length !== undefined && found !== length) writer.fail(`This must have ${length} items, not ${found}.`);
}

/** A list of values. For thousands of numeric records, `columns` is much faster. */
export function array<T>(item: Layout<T>, length?: number): Layout<T[]> {
  return {
    ...listOf(item, length),
    read(reader, counted) {
      const stated = length ?? counted;
      const toTheEnd = stated === undefined && item.size === undefined;
      const count = countToRead(reader, item.leastSize, stated);
      const items: T[] = [];
      while (toTheEnd ? reader.remaining > 0 : items.length < count) {
        reader.path.push(items.length);
        items.push(item.read(reader));
        reader.path.pop();
      }
      return items;
    },
    write(writer, items) {
      if (!Array.isArray(items)) writer.refuse(items, 'a list');
      expectLength(writer, items.length, length);
      for (let index = 0; index < items.length; index++) {
        writer.path.push(index);
        item.write(writer, items[index]);
        writer.path.pop();
      }
    },
  };
}

/** Three floats: x, y, z. */
export const vector3 = array(f32, 3) as Layout<[number, number, number]>;

/** Checks that `value` is the typed array that `item` is stored in. */
export function expectTypedArray(writer: Writer, item: NumberLayout, value: unknown): void {
  if (!(value instanceof item.Array)) writer.refuse(value, `a list of ${item.shape.type} values`);
}

/** Numbers as one typed array, copied bit for bit. Every platform that runs Paddock is little-endian. */
export function numbers<A extends NumberArray>(item: NumberLayout<A>, length?: number): Layout<A> {
  return {
    ...listOf(item, length),
    read(reader, counted) {
      const values = new item.Array(countToRead(reader, item.size, length ?? counted));
      bytesOf(values).set(reader.take(values.byteLength));
      return values;
    },
    write(writer, values) {
      expectTypedArray(writer, item, values);
      expectLength(writer, values.length, length);
      writer.put(bytesOf(values));
    },
  };
}

/** Raw bytes, as a view of the input: copy them before changing them. */
export function bytes(length?: number): Layout<Uint8Array> {
  return {
    size: length,
    leastSize: length ?? 0,
    shape: { type: `byte x ${length ?? 'n'}` },
    count: (value) => value.length,
    read: (reader, counted) => reader.take(length ?? counted ?? reader.remaining),
    write(writer, value) {
      if (!(value instanceof Uint8Array)) writer.refuse(value, 'bytes');
      expectLength(writer, value.length, length);
      writer.put(value);
    },
  };
}
