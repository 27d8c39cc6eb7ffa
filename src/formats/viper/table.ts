import { PaddockError } from '../../base/error.ts';
import {
  type Infer,
  type Kept,
  type Layout,
  array,
  bytes,
  described,
  fixedString,
  i32,
  struct,
} from '../../binary/index.ts';
import { resourceFormat } from './resource.ts';

const MOST_COLUMNS = 16;

const header = struct({
  rowCount: i32,
  columnCount: i32,
  columnOffsets: described(array(i32, MOST_COLUMNS), 'within a row; unused slots may hold junk', 'bytes'),
  rowSize: described(i32, 'the rows follow; each cell is text ended by a NUL', 'bytes'),
});

/** Rows of text, which the game reads by position. */
export interface Table {
  /** In bytes, the terminator included. */
  columnWidths: number[];
  /** The offset slots past the last column. */
  unusedOffsets: number[];
  rows: string[][];
  trailing: Uint8Array;
  kept?: Kept;
}

function body(columnWidths: readonly number[], rowCount: number) {
  const cells = columnWidths.map(fixedString);
  const size = columnWidths.reduce((sum, width) => sum + width);
  const row: Layout<string[]> = {
    size,
    leastSize: size,
    shape: { type: 'row' },
    read: (reader) => cells.map((cell, column) => reader.readField(column, cell)),
    write(writer, texts) {
      if (!Array.isArray(texts) || texts.length !== cells.length)
        writer.refuse(texts, `${cells.length} cells`);
      cells.forEach((cell, column) => writer.writeField(column, cell, texts[column]));
    },
  };
  return struct({ rows: array(row, rowCount), trailing: bytes() });
}

function widthsIn({ columnCount, columnOffsets, rowSize }: Infer<typeof header>): number[] | undefined {
  if (columnCount < 1 || columnCount > MOST_COLUMNS || columnOffsets[0] !== 0) return undefined;
  const edges = [...columnOffsets.slice(0, columnCount), rowSize];
  const widths = edges.slice(1).map((edge, column) => edge - edges[column]);
  return widths.every((width) => width > 0) ? widths : undefined;
}

const layout: Layout<Table> = {
  leastSize: header.leastSize,
  shape: header.shape,
  read(reader) {
    const start = reader.offset;
    const fields = header.read(reader);
    const { rowCount, columnCount, columnOffsets, rowSize } = fields;
    const problem = `The offsets do not divide a row of ${rowSize} bytes into ${columnCount} columns.`;
    const columnWidths = widthsIn(fields) ?? reader.failIn('columnOffsets', problem, start + 8);
    const unusedOffsets = columnOffsets.slice(columnCount);
    return { columnWidths, unusedOffsets, ...body(columnWidths, rowCount).read(reader) };
  },
  write(writer, table) {
    const { columnWidths, unusedOffsets, rows } = writer.expectObject(table);
    writer.expectLists({ columnWidths, unusedOffsets, rows });
    let rowSize = 0;
    const starts = columnWidths.map((width) => (rowSize += width) - width);
    const padding = new Array<number>(MOST_COLUMNS).fill(0);
    const columnOffsets = [...starts, ...unusedOffsets, ...padding].slice(0, MOST_COLUMNS);
    const fields = { rowCount: rows.length, columnCount: starts.length, columnOffsets, rowSize };
    if (!widthsIn(fields))
      writer.fail(`A table has 1 to ${MOST_COLUMNS} columns, each at least a byte wide.`);
    header.write(writer, fields);
    body(columnWidths, rows.length).write(writer, table);
  },
};

/** A table in which every cell has room for its terminator. */
export function newTable(columnWidths: readonly number[], rows: string[][]): Table {
  for (const row of rows) {
    const column = row.findIndex((text, index) => text.length >= columnWidths[index]);
    if (column < 0) continue;
    throw new PaddockError(
      `"${row[column]}" is longer than the ${columnWidths[column] - 1} characters allowed.`,
      { code: 'field/too-long' },
    );
  }
  return { columnWidths: [...columnWidths], unusedOffsets: [], rows, trailing: new Uint8Array() };
}

/** `.tab` and `.obt`: a table of text. */
export const tableFormat = resourceFormat({
  id: 'viper/table',
  name: 'Viper Racing string table',
  extensions: ['.tab', '.obt'],
  tag: 'BATS',
  version: 0,
  layout,
  summarise: ({ columnWidths, rows }) => ({ columns: columnWidths.length, rows }),
});
