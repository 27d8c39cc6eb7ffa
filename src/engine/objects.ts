// The rows of `track.obt` (docs/formats/viper-tracks.md).
import { decodeText } from '../base/text.ts';
import { type Table, newTable } from '../formats/viper/table.ts';
import { type Vec2, type Vec3, pointAt } from '../geometry/vector.ts';

const ROW_SIZE = 257;

/** The game gives masses in pounds. */
export const KILOGRAMS_PER_POUND = 0.45359237;

export const OBSTACLE_SHAPES: readonly string[] = ['ball', 'cube', 'prism'];
export const WOBBLE_SHAPES: readonly string[] = ['pole', 'flap'];
export const STATIC_SHAPES: readonly string[] = ['box'];

/** Cars feel an obstacle as a ball as wide as it is tall. Whether much of one of this size lies outside that. */
export function isWiderThanFelt([width, height, length]: Readonly<Vec3>): boolean {
  return Math.max(width, length) > Math.max(3 * height, height + 1);
}

/** A `shape` is kept as written; one that is not in the lists above stops the game. */
export type TrackObject =
  | { kind: 'car'; position: Vec2 }
  | { kind: 'checkpoint'; name: string; left: Vec2; right: Vec2 }
  | { kind: 'obstacle'; shape: string; model: string; position: Vec2; yawDegrees: number; massPounds: number }
  | { kind: 'wobble'; shape: string; id: number }
  | { kind: 'static'; shape: string; position: Vec3; rotation: Vec3; size: Vec3 };

/** A row that the game acts on, or one that it logs and skips. */
export type ObjectRow = (TrackObject | { kind: 'skipped'; text: string }) & { row: number };

/** The first `count` numbers in some words, if there are so many. Commas and colons part them too. */
function numbersIn(words: readonly string[], count: number): number[] | undefined {
  const values = words
    .join(' ')
    .split(/[\s,:]+/)
    .slice(0, count)
    .map(parseFloat);
  return values.length === count && !values.some(Number.isNaN) ? values : undefined;
}

/** For each kind of row: how many words come first, and how many numbers follow. */
const ROW_SHAPES = new Map([
  ['car', { words: 0, numbers: 2 }],
  ['checkpoint', { words: 1, numbers: 4 }],
  ['obstacle', { words: 2, numbers: 4 }],
  ['wobble', { words: 1, numbers: 1 }],
  ['static', { words: 1, numbers: 9 }],
]);

function parseObject(kind: string, words: string[]): TrackObject | undefined {
  const expected = ROW_SHAPES.get(kind);
  const numbers = expected && numbersIn(words.slice(expected.words), expected.numbers);
  if (!numbers) return undefined;
  const [shape, model] = words;
  const [x, z, ...rest] = numbers;
  if (kind === 'car') return { kind, position: [x, z] };
  if (kind === 'checkpoint') return { kind, name: words[0], left: [x, z], right: [rest[0], rest[1]] };
  if (kind === 'obstacle')
    return { kind, shape, model, position: [x, z], yawDegrees: rest[0], massPounds: rest[1] };
  if (kind === 'wobble') return { kind, shape, id: Math.trunc(numbers[0]) };
  const [position, rotation, size] = [0, 1, 2].map((index) => pointAt(numbers, index));
  return { kind: 'static', shape, position, rotation, size };
}

/** The objects that the game finds. Row 0, comments, `map` and `ai` rows and all after `end` are passed over. */
export function readObjects({ rows }: Table): ObjectRow[] {
  const objects: ObjectRow[] = [];
  for (let row = 1; row < rows.length; row++) {
    const text = rows[row][0].split(';')[0].trim();
    const [first, kind, ...words] = text.split(/\s+/);
    if (first === 'end') break;
    if (first === '' || first === 'map' || first === 'ai') continue;
    const object = first === 'obj' ? parseObject(kind, words) : undefined;
    objects.push({ ...(object ?? { kind: 'skipped', text }), row });
  }
  return objects;
}

const list = (...values: number[]) => values.map((value) => value.toFixed(3)).join(',');

function wordsOf(object: TrackObject): string {
  switch (object.kind) {
    case 'car':
      return list(...object.position);
    case 'checkpoint':
      return `${object.name} ${list(...object.left)} ${list(...object.right)}`;
    case 'obstacle': {
      const { shape, model, position, yawDegrees, massPounds } = object;
      return `${shape} ${model} ${list(...position)}:${list(yawDegrees)} ${list(massPounds)}`;
    }
    case 'wobble':
      return `${object.shape} ${object.id}`;
    case 'static':
      return `${object.shape} ${list(...object.position)} ${list(...object.rotation)} ${list(...object.size)}`;
  }
}

/** A track has no place for its name, so Paddock keeps it in a comment on row 0, which the game skips. */
const TITLE_MARK = ' ; title=';

function firstRow(title: string): string {
  let row = `out\\track.txt${title && TITLE_MARK}`;
  for (const letter of title.replace(/\p{Cs}/gu, '')) {
    const written = /[ -~]/.test(letter) && letter !== '%' ? letter : encodeURIComponent(letter);
    if (row.length + written.length >= ROW_SIZE - 1) break;
    row += written;
  }
  return row;
}

export function readTitle({ rows }: Table): string | undefined {
  const [, ...written] = rows.at(0)?.[0].split(TITLE_MARK) ?? [];
  const unescaped = (escapes: string) =>
    decodeText(Uint8Array.from(escapes.split('%').slice(1), (hex) => parseInt(hex, 16)));
  return (
    written
      .join(TITLE_MARK)
      .replace(/(%[\dA-F]{2})+/g, unescaped)
      .replace(/\p{Cc}/gu, ' ')
      .trim() || undefined
  );
}

/** A table with the opening and closing rows that shipped tracks have. */
export function objectTable(objects: readonly TrackObject[], title = ''): Table {
  const lines = objects.map((object) => `obj ${object.kind} ${wordsOf(object)}`);
  const rows = [firstRow(title), 'map test.map', 'ai test.vf', ...lines, 'end'].map((line) => [line]);
  return newTable([ROW_SIZE], rows);
}
