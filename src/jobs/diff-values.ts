import { bytesOf, sameBytes } from '../base/bytes.ts';
import { formatCount, formatNumber } from '../base/words.ts';
import type { NumberArray } from '../binary/index.ts';
import { isRecord } from '../base/is-record.ts';
import { itemOf, shortest, wordFor } from '../formats/json/numbers.ts';

type Path = (string | number)[];

/** One place where two values differ. `before` and `after` are plain values, or short descriptions. */
export interface ValueChange {
  path: Path;
  change: 'added' | 'removed' | 'changed';
  before?: unknown;
  after?: unknown;
  detail?: string;
}

type Changes = Generator<ValueChange, void, void>;

/** More changed numbers than this in one typed array are told as a count. */
const MOST_LISTED = 4;
const LONGEST_DESCRIPTION = 100;

const isTypedArray = (value: unknown): value is NumberArray => ArrayBuffer.isView(value);

function brief(value: unknown): unknown {
  if (typeof value === 'number') return wordFor(value) ?? shortest(value);
  if (typeof value !== 'object' || value === null) return value;
  if (isTypedArray(value)) return formatCount(value.length, value instanceof Uint8Array ? 'byte' : 'number');
  const items = Object.entries(value).map(([name, item]) =>
    Array.isArray(value) ? String(brief(item)) : `${name}: ${String(brief(item))}`,
  );
  const text = items.join(', ');
  return text.length > LONGEST_DESCRIPTION ? `${text.slice(0, LONGEST_DESCRIPTION)}...` : text;
}

function* typedArrayChanges(a: NumberArray, b: NumberArray, path: Path): Changes {
  if (a.length !== b.length)
    return yield { path, change: 'changed', detail: `${formatNumber(a.length)} -> ${String(brief(b))}` };
  if (sameBytes(bytesOf(a), bytesOf(b))) return;
  const first: number[] = [];
  let count = 0;
  for (let i = 0; i < a.length; i++) {
    const isSame = Number.isNaN(a[i]) ? itemOf(a, i) === itemOf(b, i) : Object.is(a[i], b[i]);
    if (!isSame && count++ < MOST_LISTED) first.push(i);
  }
  if (count > MOST_LISTED) {
    const detail = `${formatNumber(count)} of ${String(brief(a))} differ, the first at [${first[0]}]`;
    return yield { path, change: 'changed', detail };
  }
  for (const i of first) {
    yield { path: [...path, i], change: 'changed', before: itemOf(a, i), after: itemOf(b, i) };
  }
}

const isEqual = (a: unknown, b: unknown) => valueChanges(a, b).next().done === true;

/** A list that grew or shrank is lined up at both ends, so that one new item reads as one change. */
function* listChanges(a: unknown[], b: unknown[], path: Path): Changes {
  const shorter = Math.min(a.length, b.length);
  let sameAtEnd = 0;
  if (a.length !== b.length) {
    while (sameAtEnd < shorter && isEqual(a.at(-1 - sameAtEnd), b.at(-1 - sameAtEnd))) sameAtEnd++;
  }
  const [left, right] = [a, b].map((list) => list.slice(0, list.length - sameAtEnd));
  for (let index = 0; index < Math.max(left.length, right.length); index++) {
    if (!Object.is(left[index], right[index]))
      yield* valueChanges(left[index], right[index], [...path, index]);
  }
}

/** Every difference between two values that formats have read. */
export function* valueChanges(a: unknown, b: unknown, path: Path = []): Changes {
  if (Object.is(a, b)) return;
  if (a === undefined) yield { path, change: 'added', after: brief(b) };
  else if (b === undefined) yield { path, change: 'removed', before: brief(a) };
  else if (isTypedArray(a) && isTypedArray(b)) yield* typedArrayChanges(a, b, path);
  else if (Array.isArray(a) && Array.isArray(b)) yield* listChanges(a, b, path);
  else if (isRecord(a) && isRecord(b) && a.kind === b.kind) {
    for (const name of Object.keys({ ...a, ...b }))
      if (!Object.is(a[name], b[name])) yield* valueChanges(a[name], b[name], [...path, name]);
  } else yield { path, change: 'changed', before: brief(a), after: brief(b) };
}
