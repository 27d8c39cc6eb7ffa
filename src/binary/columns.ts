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
  /** A copy that is cut short, or filled up with zeros. */
  resized(value: T, count: number): T;
}

/** Fields move as integers, so that no NaN is altered, and as the widest that their offsets allow. */
type Unit = Int32ArrayConstructor | Int16ArrayConstructor | Int8ArrayConstructor;
type Units = InstanceType<Unit>;

const unitDividing = (bits: number): Unit => (bits & 1 ? Int8Array : bits & 2 ? Int16Array : Int32Array);

function unitsOf({ buffer, byteOffset, byteLength }: ArrayBufferView, Unit: Unit): Units {
  return new Unit(buffer as ArrayBuffer, byteOffset, byteLength / Unit.BYTES_PER_ELEMENT);
}

/** Fills a column with `width` units from each record, from `start` on. */
function gather(column: Units, records: Units, start: number, width: number, stride: number): void {
  for (let to = 0, end = column.length; to < end; start += stride)
    for (let part = 0; part < width; part++) column[to++] = records[start + part];
}

/** Undoes `gather`. */
function scatter(column: Units, records: Units, start: number, width: number, stride: number): void {
  for (let from = 0, end = column.length; from < end; start += stride)
    for (let part = 0; part < width; part++) records[start + part] = column[from++];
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
  function create(length: number): Columns<C> {
    const value: Record<string, NumberArray> = {};
    for (const { name, item, width } of fields) value[name] = new item.Array(length * width);
    return value as Columns<C>;
  }

  /** Moves every column to or from `records`, which must start at a multiple of 4 in its buffer. */
  function move(copy: typeof gather, value: Columns<C>, records: Uint8Array): void {
    for (const { name, size, offset } of fields) {
      const column = arraysOf(value)[name];
      const Unit = unitDividing(size | offset | stride | column.byteOffset);
      const step = Unit.BYTES_PER_ELEMENT;
      copy(unitsOf(column, Unit), unitsOf(records, Unit), offset / step, size / step, stride / step);
    }
  }

  return {
    leastSize: 0,
    shape: { type: 'record x n', item: record },
    count,
    create,
    resized(value, length) {
      const copy = create(length);
      for (const { name, width } of fields)
        arraysOf(copy)[name].set(arraysOf(value)[name].subarray(0, length * width));
      return copy;
    },
    read(reader, counted) {
      const length = countToRead(reader, stride, counted);
      const value = create(length);
      const records = reader.take(length * stride);
      move(gather, value, records.byteOffset % 4 === 0 ? records : records.slice());
      return value;
    },
    write(writer, value) {
      const length = count(writer.expectObject(value));
      for (const { name, item, width } of fields) {
        const values = arraysOf(value)[name];
        writer.path.push(name);
        expectTypedArray(writer, item, values);
        if (values.length !== length * width) {
          writer.fail(`This has ${values.length} numbers, where ${length} records need ${length * width}.`);
        }
        writer.path.pop();
      }
      const records = new Uint8Array(length * stride);
      move(scatter, value, records);
      writer.put(records);
    },
  };
}
