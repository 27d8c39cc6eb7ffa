import { Reader, Writer } from './cursor.ts';

/** One declaration of how a value lies in bytes: its reader, writer, type and description. */
export interface Layout<T> {
  /** In bytes; absent when it depends on the value. */
  readonly size?: number;
  /** The fewest bytes that a value can take. Counts are checked against it before allocating. */
  readonly leastSize: number;
  readonly shape: Shape;
  /** `count` is given when an earlier `countOf` field counts this one. */
  read(this: void, reader: Reader, count?: number): T;
  write(this: void, writer: Writer, value: T): void;
  /** What a `countOf` field stores for this value. */
  count?(value: T): number;
}

/** What the docs and the studio's forms know about a layout. */
export interface Shape {
  /** As the docs print it: `i32`, `char[16]`, `f32 x 3`. */
  type: string;
  meaning?: string;
  unit?: string;
  /** Stored, but no part of the value: a count, a constant or a signature. */
  derived?: boolean;
  fields?: Record<string, Layout<unknown>>;
  item?: Layout<unknown>;
  options?: Record<string, Layout<unknown>>;
}

export type Infer<L> = L extends Layout<infer T> ? T : never;

/** The same layout, with what it means and its unit. */
export function described<L extends Layout<unknown>>(layout: L, meaning: string, unit?: string): L {
  // Much quicker than spreading in code that runs once, and there are hundreds of these at start-up.
  return Object.assign({}, layout, { shape: Object.assign({}, layout.shape, { meaning, unit }) });
}

/** Reads a value that must account for every byte. End a struct with `trailing: bytes()` to allow more. */
export function decode<T>(layout: Layout<T>, bytes: Uint8Array): T {
  const reader = new Reader(bytes);
  const value = layout.read(reader);
  if (reader.remaining > 0) reader.fail(`${reader.remaining} bytes follow where the data should end.`);
  return value;
}

/** The bytes that `write` puts out. */
export function written(write: (writer: Writer) => void, capacity?: number): Uint8Array {
  const writer = new Writer(capacity);
  write(writer);
  return writer.finish();
}

/** A value as the bytes that its layout describes. */
export function encode<T>(layout: Layout<T>, value: T): Uint8Array {
  return written((writer) => layout.write(writer, value), layout.size);
}
