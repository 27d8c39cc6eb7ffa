import type { Kept, Reader, Writer } from './cursor.ts';
import type { Infer, Layout } from './layout.ts';

type Fields = Record<string, Layout<unknown>>;

/** The value of a struct. Counts, constants and magic are derived, so they have no property. */
export type StructValue<F extends Fields> = {
  [Name in keyof F as [Infer<F[Name]>] extends [void] ? never : Name]: Infer<F[Name]>;
} & { kept?: Kept };

/** A count names the field that it counts. Its struct passes the number between the two. */
type Field = Layout<unknown> & { counts?: string };

/** A stored count of the later field `target`. It follows that field's length, so the two cannot disagree. */
export function countOf(target: string, stored: Layout<number>): Layout<void> {
  const { size, leastSize, read, write } = stored as Layout<unknown>;
  const shape = { type: stored.shape.type, meaning: `length of \`${target}\``, derived: true };
  const counter: Field = { size, leastSize, shape, read, write, counts: target };
  return counter;
}

/** A number that must be `value`. It is checked and written, but is no part of the struct's value. */
export function constant(stored: Layout<number>, value: number): Layout<void> {
  const expect = (found: number, reader: Reader) => {
    if (found !== value)
      reader.fail(`This should be ${value}, not ${found}.`, reader.offset - stored.leastSize);
  };
  return mapped(stored, expect, () => value, { ...stored.shape, meaning: `always ${value}`, derived: true });
}

/** Named fields, one after another with no padding. */
export function struct<F extends Fields>(fields: F): Layout<StructValue<F>> {
  // Hundreds of structs are declared at start-up, and their loops run long before they are optimised,
  // so these are plain loops over indices.
  const names = Object.keys(fields);
  const layouts = Object.values(fields) as Field[];
  let leastSize = 0;
  let isFixed = true;
  for (let index = 0; index < layouts.length; index++) {
    leastSize += layouts[index].leastSize;
    isFixed &&= layouts[index].size !== undefined;
  }

  return {
    size: isFixed ? leastSize : undefined,
    leastSize,
    shape: { type: 'record', fields },

    read(reader) {
      const { kept: outerKept, structDepth: outerDepth, path } = reader;
      const depth = (reader.structDepth = path.length);
      reader.kept = undefined;

      const value: Record<string, unknown> = {};
      let counts: Record<string, number> | undefined;
      for (let index = 0; index < names.length; index++) {
        const name = (path[depth] = names[index]);
        const layout = layouts[index];
        const field = layout.read(reader, counts?.[name]);
        if (layout.counts) (counts ??= {})[layout.counts] = field as number;
        else if (field !== undefined) value[name] = field;
      }
      if (reader.kept) value.kept = reader.kept;

      if (names.length > 0) path.pop();
      reader.kept = outerKept;
      reader.structDepth = outerDepth;
      return value as StructValue<F>;
    },

    write(writer, value) {
      const values: Record<string, unknown> = writer.expectObject(value);
      const { kept: outerKept, structDepth: outerDepth, path } = writer;
      const depth = (writer.structDepth = path.length);
      writer.kept = value.kept;

      for (let index = 0; index < names.length; index++) {
        const layout = layouts[index];
        const name = (path[depth] = layout.counts ?? names[index]);
        const field = values[name];
        if (!layout.counts) layout.write(writer, field);
        else layout.write(writer, fields[name].count?.(field ?? writer.refuse(undefined, 'a list')) ?? 0);
      }

      if (names.length > 0) path.pop();
      writer.kept = outerKept;
      writer.structDepth = outerDepth;
    },
  };
}

/** The same bytes as `stored`, seen as another type. `from` and `to` must undo each other, and may refuse. */
export function mapped<Stored, Value>(
  stored: Layout<Stored>,
  from: (stored: Stored, reader: Reader) => Value,
  to: (value: Value, writer: Writer) => Stored,
  shape = stored.shape,
): Layout<Value> {
  return {
    size: stored.size,
    leastSize: stored.leastSize,
    shape,
    read: (reader) => from(stored.read(reader), reader),
    write: (writer, value) => stored.write(writer, to(value, writer)),
  };
}
