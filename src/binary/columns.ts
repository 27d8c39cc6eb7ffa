import { viewOf } from '../base/bytes.ts';
import { array, countToRead, expectTypedArray } from './arrays.ts';
import { type Layout, described } from './layout.ts';
import type { NumberArray, NumberLayout } from './numbers.ts';
import { struct } from './struct.ts';

/** One number in each record, or several of one type, as in `[f32, 3]`. */
type Column = NumberLayout | readonly [NumberLayout, number];
type ArrayOf<C> = C extends NumberLayout<infer A> | readonly [NumberLayout<infer A>, number] ? A : never;

export type Columns<C extends Record<string, Column>> = { -readonly [Name in keyof C]: ArrayOf<C[Name]> };

export interface ColumnsLayout<T> extends Layout<T> {
  count(value: T): number;
  /** `count` records of zeros. */
  create(count: number): T;
}

/** Moves one field of `count` records between two buffers, as integers, so that no NaN is altered. */
function copyField(from: Strided, to: Strided, size: number, count: number): void {
  const step = size % 4 === 0 ? 4 : size % 2 === 0 ? 2 : 1;
  for (let part = 0; part < size; part += step) {
    let source = from.start + part;
    let target = to.start + part;
    for (let i = 0; i < count; i++, source += from.stride, target += to.stride) {
      if (step === 4) to.view.setInt32(target, from.view.getInt32(source, true), true);
      else if (step === 2) to.view.setInt16(target, from.view.getInt16(source, true), true);
      else to.view.setUint8(target, from.view.getUint8(source));
    }
  }
}

interface Strided {
  view: DataView;
  start: number;
  stride: number;
}

/**
 * A list of numeric records, held as one typed array for each field: the fast path for vertices,
 * triangles and tree nodes. Its length comes from a `countOf` field, or from the rest of the data.
 */
export function columns<const C extends Record<string, Column>>(declared: C): ColumnsLayout<Columns<C>> {
  let stride = 0;
  const fields = Object.entries(declared).map(([name, column]) => {
    const [item, width] = 'read' in column ? [column, 1] : column;
    const size = item.size * width;
    stride += size;
    return { name, item, width, size, offset: stride - size };
  });
  const record = struct(
    Object.fromEntries(
      fields.map(({ name, item, width }) => [
        name,
        width === 1 ? item : described(array(item, width), item.shape.meaning ?? '', item.shape.unit),
      ]),
    ),
  );

  const arraysOf = (value: Columns<C>) => value as Record<string, NumberArray>;
  const count = (value: Columns<C>) =>
    Math.floor((arraysOf(value)[fields[0].name]?.length ?? 0) / fields[0].width);
  const create = (length: number) =>
    Object.fromEntries(
      fields.map(({ name, item, width }) => [name, new item.Array(length * width)]),
    ) as Columns<C>;
  const packed = (values: NumberArray, size: number) => ({ view: viewOf(values), start: 0, stride: size });

  return {
    leastSize: 0,
    shape: { type: 'record x n', item: record },
    count,
    create,
    read(reader, counted) {
      const length = countToRead(reader, stride, counted);
      const start = reader.advance(length * stride);
      const value = create(length);
      if (length === 0) return value;
      for (const { name, size, offset } of fields) {
        const from = { view: reader.view, start: start + offset, stride };
        copyField(from, packed(arraysOf(value)[name], size), size, length);
      }
      return value;
    },
    write(writer, value) {
      writer.expectObject(value);
      const length = count(value);
      const start = writer.advance(length * stride);
      for (const { name, item, width, size, offset } of fields) {
        const values = arraysOf(value)[name];
        writer.path.push(name);
        expectTypedArray(writer, item, values);
        if (values.length !== length * width) {
          writer.fail(`This has ${values.length} numbers, where ${length} records need ${length * width}.`);
        }
        writer.path.pop();
        copyField(packed(values, size), { view: writer.view, start: start + offset, stride }, size, length);
      }
    },
  };
}
