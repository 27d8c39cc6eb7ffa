// A form for any format's value. The value gives the structure, and its layout's shape the units and meanings.
import { toHex } from '@exodus/bytes/hex.js';
import { fieldPath } from '../../base/error.ts';
import { isRecord } from '../../base/is-record.ts';
import { formatCount, searchKey } from '../../base/words.ts';
import type { Shape } from '../../binary/layout.ts';
import type { Format } from '../../formats/format.ts';
import { shortest } from '../../formats/json/numbers.ts';
import { type Path, onOneLine } from './form-edit.ts';

export const ROWS_PER_PAGE = 40;

/** A list of numbers up to this long, such as a position or a matrix, is shown in place. */
const LONGEST_VECTOR = 9;
const MOST_COLUMNS = 40;
const BYTES_SHOWN = 16;

export interface Leaf {
  path: Path;
  /** From its record or row, as in `flags.mirror`. */
  label: string;
  value: number | string | boolean;
  unit?: string;
  meaning?: string;
  /** Text that the game reads as a number. */
  isNumeric?: boolean;
  /** Raw bytes, which are shown and not edited. */
  isRaw?: boolean;
}

export interface Row {
  index: number;
  cells: Leaf[];
}

export interface Branch {
  /** Names it in a `FormView`. */
  key: string;
  path: Path;
  label: string;
  summary: string;
  meaning?: string;
  isOpen: boolean;
  /** These three are empty while it is closed. A list has `rows` if its items are flat, and else `branches`. */
  leaves: Leaf[];
  branches: Branch[];
  rows: Row[];
  list?: { count: number; page: number; canResize: boolean };
}

/** What the user has opened, turned to and searched for, by the key of each branch. */
export type FormView = Record<string, { isOpen?: boolean; page?: number; filter?: string } | undefined>;

interface Node {
  path: Path;
  value: unknown;
  shape?: Shape;
}

const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof Uint8Array));

function fieldsOf({ path, value, shape }: Node): Node[] {
  if (!isRecord(value)) return [];
  const { fields } = shape?.options?.[String(value.kind)]?.shape ?? shape ?? {};
  return Object.entries(value)
    .filter(([name, field]) => name !== 'kept' && field !== undefined && field !== null)
    .filter(([, field]) => !(field instanceof Uint8Array && field.length === 0))
    .map(([name, field]) => ({ path: [...path, name], value: field, shape: fields?.[name]?.shape }));
}

/** A plain item is in the unit of its list, and means what that means. */
function itemOf({ path, value, shape }: Node, index: number): Node {
  const item = (value as ArrayLike<unknown>)[index];
  const own = shape?.item?.shape;
  const inherited = isRecord(item)
    ? {}
    : { unit: own?.unit ?? shape?.unit, meaning: own?.meaning ?? shape?.meaning };
  return { path: [...path, index], value: item, shape: own && { ...own, ...inherited } };
}

const indicesTo = (count: number) => Array.from({ length: count }, (_, index) => index);

function leafOf({ path, value, shape }: Node, depth: number): Leaf | undefined {
  const about = { path, label: fieldPath(path.slice(depth)), unit: shape?.unit, meaning: shape?.meaning };
  if (typeof value === 'number') return { ...about, value: shortest(value) };
  if (typeof value === 'string') {
    // Where the layout stores an offset in place of the text, what it says is about that offset.
    const isPointedTo = /^[iu]\d+$/.test(shape?.type ?? '');
    return { ...about, meaning: isPointedTo ? undefined : about.meaning, value: onOneLine(value) };
  }
  if (typeof value === 'boolean') return { ...about, value };
  if (!(value instanceof Uint8Array)) return undefined;
  const shown = value.length > BYTES_SHOWN ? formatCount(value.length, 'byte') : toHex(value);
  return { ...about, value: shown, isRaw: true };
}

/** Everything under a node as one row of leaves, if that is few enough. */
function flattened(node: Node, depth: number): Leaf[] | undefined {
  const leaf = leafOf(node, depth);
  if (leaf) return [leaf];
  const { value } = node;
  if (isList(value) && (value.length > MOST_COLUMNS || Array.from(value).some(isRecord))) return undefined;
  const children = isList(value)
    ? indicesTo(value.length).map((index) => itemOf(node, index))
    : fieldsOf(node);
  const parts = children.map((child) => flattened(child, depth));
  const leaves = parts.flatMap((part) => part ?? []);
  return parts.every(Boolean) && leaves.length <= MOST_COLUMNS ? leaves : undefined;
}

const holdsNumbers = ({ value }: Node) => isList(value) && typeof value[0] === 'number';

function isShownInPlace(node: Node): boolean {
  const { value } = node;
  return isList(value) ? holdsNumbers(node) && value.length <= LONGEST_VECTOR : !isRecord(value);
}

/** A list's length and rows. Records that are held as one typed array for each field count as a list too. */
function tableOf(node: Node): { count: number; cellsAt(index: number): Leaf[] | undefined } | undefined {
  const { value, path, shape } = node;
  if (isList(value))
    return { count: value.length, cellsAt: (index) => flattened(itemOf(node, index), path.length + 1) };
  const columns = shape?.item ? fieldsOf({ ...node, shape: shape.item.shape }) : [];
  if (columns.length === 0 || !columns.every((column) => isList(column.value))) return undefined;
  const widthOf = (column: Node) => Number(/ x (\d+)$/.exec(column.shape?.type ?? '')?.[1] ?? 1);
  const cellsOf = (column: Node, row: number, width: number) =>
    indicesTo(width).flatMap((part) => {
      const leaf = leafOf({ ...itemOf(column, row * width + part), shape: column.shape }, path.length);
      return leaf ? [{ ...leaf, label: `${column.path.at(-1)}${width > 1 ? `[${part}]` : ''}` }] : [];
    });
  return {
    count: (columns[0].value as ArrayLike<unknown>).length / widthOf(columns[0]),
    cellsAt: (row) => columns.flatMap((column) => cellsOf(column, row, widthOf(column))),
  };
}

function listContent(node: Node, table: NonNullable<ReturnType<typeof tableOf>>, view: FormView) {
  const { page: wanted = 0, filter = '' } = view[fieldPath(node.path)] ?? {};
  const matches = (index: number) =>
    (table.cellsAt(index) ?? flattened(itemOf(node, index), 0) ?? []).some(({ value }) =>
      searchKey(String(value)).includes(searchKey(filter)),
    );
  const found = filter ? indicesTo(table.count).filter(matches) : indicesTo(table.count);
  const page = Math.max(0, Math.min(wanted, Math.ceil(found.length / ROWS_PER_PAGE) - 1));
  const shown = found.slice(page * ROWS_PER_PAGE, (page + 1) * ROWS_PER_PAGE);
  const rows = shown.flatMap((index) => {
    const cells = table.cellsAt(index);
    return cells ? [{ index, cells }] : [];
  });
  const columnsOf = ({ cells }: Row) => cells.map(({ label }) => label).join();
  const isTable = rows.length === shown.length && rows.every((row) => columnsOf(row) === columnsOf(rows[0]));
  const canResize = Array.isArray(node.value) && !/ x \d+$/.test(node.shape?.type ?? '');
  const list = { count: found.length, page, canResize };
  return isTable
    ? { list, rows }
    : { list, branches: shown.map((index) => branchOf(itemOf(node, index), view)) };
}

function recordContent(node: Node, view: FormView) {
  const fields = fieldsOf(node);
  const nested = fields.filter((field) => !isShownInPlace(field));
  // Long lists of plain numbers are seldom edited.
  const main =
    nested.find(({ path }) => path.at(-1) === 'content') ?? nested.find((field) => !holdsNumbers(field));
  return {
    leaves: fields.filter(isShownInPlace).flatMap((field) => flattened(field, node.path.length) ?? []),
    branches: nested.map((field) => branchOf(field, view, field === main)),
  };
}

function branchOf(node: Node, view: FormView, opensByItself = false): Branch {
  const { path, value, shape } = node;
  const key = fieldPath(path);
  const table = tableOf(node);
  const isOpen = view[key]?.isOpen ?? opensByItself;
  const name = isRecord(value) ? (value.name ?? value.kind) : undefined;
  return {
    key,
    path,
    label: fieldPath(path.slice(-1)),
    summary: table ? formatCount(table.count, 'row') : typeof name === 'string' ? name : '',
    meaning: shape?.meaning,
    isOpen,
    leaves: [],
    branches: [],
    rows: [],
    ...(isOpen && (table ? listContent(node, table, view) : recordContent(node, view))),
  };
}

/** The part of the form that `view` has open. Its size does not depend on the file's. */
export function formOf(format: Format, value: unknown, view: FormView = {}): Branch {
  const shape = format.shapeOf?.(value) ?? format.layout?.shape;
  // A resource's envelope, or the blocks and offsets round POD's sections, are nothing to edit.
  const inner = 'tag' in format ? shape : format.shapeOf && shape?.fields?.content?.shape;
  const isWrapped = isRecord(value) && ('tag' in format || inner);
  const root = isWrapped
    ? { path: ['content'], value: value.content, shape: inner }
    : { path: [], value, shape };
  return branchOf(root, view, true);
}
