import type { Reader } from './cursor.ts';
import type { Infer, Layout } from './layout.ts';

type Options = Record<string, Layout<object>>;

export type Choice<O extends Options> = { [Kind in keyof O]: { kind: Kind } & Infer<O[Kind]> }[keyof O];

/** One of several structs, told apart by a `kind` property. `pick` looks ahead without moving the reader. */
export function choice<O extends Options>(options: O, pick: (reader: Reader) => keyof O): Layout<Choice<O>> {
  const layouts = Object.values(options);
  const leastSize = Math.min(...layouts.map((layout) => layout.leastSize));
  const kinds = Object.keys(options);
  return {
    size: layouts.every(({ size }) => size === leastSize) ? leastSize : undefined,
    leastSize,
    shape: { type: 'choice', options },
    read(reader) {
      reader.expectRoom(1, leastSize);
      const kind = pick(reader);
      return { kind, ...options[kind].read(reader) } as Choice<O>;
    },
    write(writer, value) {
      options[writer.expectChoice('kind', value?.kind as string, kinds)].write(writer, value);
    },
  };
}
