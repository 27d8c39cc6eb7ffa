import { sumOver } from '../base/collections.ts';
import type { Kept } from './cursor.ts';
import type { Infer, Layout } from './layout.ts';

type Fields = Record<string, Layout<unknown>>;

/** The value of a struct. Counts, constants and magic are derived, so they have no property. */
export type StructValue<F extends Fields> = {
  [Name in keyof F as [Infer<F[Name]>] extends [void] ? never : Name]: Infer<F[Name]>;
} & { kept?: Kept };

interface Counter extends Layout<void> {
  readonly counts: string;
  readonly stored: Layout<number>;
}

const isCounter = (layout: Layout<unknown>): layout is Counter => 'counts' in layout;

/** A stored count of the later field `target`. It follows that field's length, so the two cannot disagree. */
export function countOf(target: string, stored: Layout<number>): Layout<void> {
  const counter: Counter = {
    size: stored.size,
    leastSize: stored.leastSize,
    shape: { type: stored.shape.type, meaning: `length of \`${target}\``, derived: true },
    counts: target,
    stored,
    // The enclosing struct does both, since only it sees the target.
    read() {},
    write() {},
  };
  return counter;
}

/** A number that must be `value`. It is checked and written, but is no part of the struct's value. */
export function constant(stored: Layout<number>, value: number): Layout<void> {
  return {
    size: stored.size,
    leastSize: stored.leastSize,
    shape: { type: stored.shape.type, meaning: `always ${value}`, derived: true },
    read(reader) {
      const start = reader.offset;
      const found = stored.read(reader);
      if (found !== value) reader.fail(`This should be ${value}, not ${found}.`, start);
    },
    write: (writer) => stored.write(writer, value),
  };
}

/** Named fields, one after another with no padding. */
export function struct<F extends Fields>(fields: F): Layout<StructValue<F>> {
  const entries = Object.entries(fields).map(([name, layout]) => ({
    name,
    layout,
    counter: isCounter(layout) ? layout : undefined,
  }));
  const leastSize = sumOver(entries, ({ layout }) => layout.leastSize);

  return {
    size: entries.every(({ layout }) => layout.size !== undefined) ? leastSize : undefined,
    leastSize,
    shape: { type: 'record', fields },

    read(reader) {
      const { kept: outerKept, structDepth: outerDepth, path } = reader;
      reader.kept = undefined;
      reader.structDepth = path.length;

      const value: Record<string, unknown> = {};
      let counts: Record<string, number> | undefined;
      for (const { name, layout, counter } of entries) {
        path.push(name);
        if (counter) (counts ??= {})[counter.counts] = counter.stored.read(reader);
        else {
          const field = layout.read(reader, counts?.[name]);
          if (field !== undefined) value[name] = field;
        }
        path.pop();
      }
      if (reader.kept) value.kept = reader.kept;

      reader.kept = outerKept;
      reader.structDepth = outerDepth;
      return value as StructValue<F>;
    },

    write(writer, value) {
      writer.expectObject(value);
      const { kept: outerKept, structDepth: outerDepth, path } = writer;
      writer.kept = value.kept;
      writer.structDepth = path.length;

      const values = value as Record<string, unknown>;
      for (const { name, layout, counter } of entries) {
        path.push(counter?.counts ?? name);
        if (counter) {
          const target = values[counter.counts] ?? writer.refuse(undefined, 'a list');
          counter.stored.write(writer, fields[counter.counts].count?.(target) ?? 0);
        } else layout.write(writer, values[name]);
        path.pop();
      }

      writer.kept = outerKept;
      writer.structDepth = outerDepth;
    },
  };
}

/** The same bytes as `stored`, seen as another type. `from` and `to` must undo each other. */
export function mapped<Stored, Value>(
  stored: Layout<Stored>,
  from: (stored: Stored) => Value,
  to: (value: Value) => Stored,
): Layout<Value> {
  return {
    size: stored.size,
    leastSize: stored.leastSize,
    shape: stored.shape,
    read: (reader, count) => from(stored.read(reader, count)),
    write: (writer, value) => stored.write(writer, to(value)),
    count: (value) => stored.count?.(to(value)) ?? 0,
  };
}
