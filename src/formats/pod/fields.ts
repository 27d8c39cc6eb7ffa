// The small layouts that POD's formats are made of.
import { PaddockError } from '../../base/error.ts';
import {
  type Layout,
  type NumberLayout,
  type Writer,
  array,
  decodeGameText,
  described,
  encodeGameText,
  i32,
  mapped,
  struct,
  u8,
} from '../../binary/index.ts';
import { shortest } from '../json/numbers.ts';

/** A copy with every byte from `start` on XORed with `key`. Doing it twice undoes it. */
export function xored(bytes: Uint8Array, key: number, start = 0): Uint8Array {
  return new Uint8Array(bytes).map((byte, index) => (index < start ? byte : byte ^ key));
}

/** The error for a file that stops fitting its format at `place`. */
export function misfit(problem: string, place: { offset?: number; line?: number; field?: string }) {
  const remedy = 'The file is cut short, damaged or of another kind; get a fresh copy.';
  return new PaddockError(problem, { code: 'pod/bad-field', ...place, remedy });
}

/** A count, then that many items. */
export function list<T>(item: Layout<T>): Layout<T[]> {
  const items = array(item);
  return {
    leastSize: 4,
    shape: { type: `count, ${items.shape.type}`, item },
    read: (reader) => items.read(reader, i32.read(reader)),
    write(writer, value) {
      i32.write(writer, Array.isArray(value) ? value.length : 0);
      items.write(writer, value);
    },
  };
}

/** One record, whose later fields are laid out according to its earlier ones. */
export function dependent<Head extends object, Tail extends object>(
  head: Layout<Head>,
  tailFor: (head: Head) => Layout<Tail>,
): Layout<Head & Tail> {
  return {
    leastSize: head.leastSize,
    shape: head.shape,
    read(reader) {
      const first = head.read(reader);
      return Object.assign(first, tailFor(first).read(reader));
    },
    write(writer, value) {
      head.write(writer, value);
      tailFor(value).write(writer, value);
    },
  };
}

const absent: Layout<undefined> = {
  size: 0,
  leastSize: 0,
  shape: { type: 'absent', derived: true },
  read: () => undefined,
  write() {},
};

/** A field that only some variants have. */
export function onlyIf<T>(isPresent: boolean, layout: Layout<T>): Layout<T | undefined> {
  return isPresent ? layout : absent;
}

/** A length, then that many bytes, which `mask` both hides and shows. */
export function countedText(
  length: NumberLayout,
  most: number,
  mask = (bytes: Uint8Array) => bytes,
): Layout<string> {
  return {
    leastSize: length.size,
    shape: { type: 'text' },
    read: (reader) => decodeGameText(mask(reader.take(length.read(reader)))),
    write(writer, value) {
      const bytes = encodeGameText(writer, value);
      if (bytes.length > most) writer.refuse(value, `at most ${most} characters`);
      length.write(writer, bytes.length);
      writer.put(mask(bytes));
    },
  };
}

/** Text in a circuit or a car, under a mask that counts down. */
export const text = countedText(u8, 255, (bytes) => bytes.map((byte, index) => byte ^ (0xff - index)));

/** The name of the file that `content` was compiled from, or the French for "nothing" and no content. */
export function optional<T extends object>(content: Layout<T>): Layout<{ source: string } & Partial<T>> {
  const nothing = struct({}) as Layout<Partial<T>>;
  return dependent(struct({ source: text }), ({ source }) =>
    /^(neant)?$/i.test(source) ? nothing : (content as Layout<Partial<T>>),
  );
}

/** What 1 is stored as in POD's fixed-point numbers. */
export const ONE = 65536;

/** A fixed-point number as its stored integer, for geometry. */
export const fixed = described(i32, '', '1/65536');
export const vector = array(fixed, 3);
export const matrix = array(fixed, 9);

/** The plainest decimal that is stored as `stored`, also after JSON has printed it as if it were a float. */
function fromFixed(stored: number): number {
  for (let decimals = 0; decimals < 6; decimals++) {
    const value = Number((stored / ONE).toFixed(decimals));
    if (Math.round(shortest(value) * ONE) === stored) return value;
  }
  return stored / ONE + 1e-6;
}

function toFixed(value: number, writer: Writer): number {
  const stored = typeof value === 'number' ? Math.round(value * ONE) : NaN;
  return i32.holds(stored) ? stored : writer.refuse(value, 'a number from -32768 to just under 32768');
}

/** A fixed-point number as a decimal, for fields that people edit. */
export const decimal = mapped(i32, fromFixed, toFixed, { type: 'fixed' });
