// A table of numbers as a spreadsheet, a logger or a person writes it.
import Papa from 'papaparse';
import { enforceLimit } from '../../base/limits.ts';

export interface TableRow {
  /** Counted from 1. */
  line: number;
  text: string;
}

export interface NumberTable {
  /** The rows above the first one with numbers, where the header is if there is one. */
  preamble: string[][];
  rows: TableRow[];
  /** Rows are split only when read, since a logger's cells would take far more memory than its text. */
  cellsIn: (row: TableRow) => string[];
  /** A cell's value, or NaN. */
  valueOf: (cell: string | undefined) => number;
}

const NUMBER = /^[-+−]?(?=[.,]?\d)[\d.,'’\s]+(e[-+]?\d+)?\s?(m|°)?$/i;
/** A spreadsheet's error, such as #VALUE!, is not one. */
const COMMENT = /^(?!#[A-Z/0]+[!?]|#N\/A)\s*(#|\/\/|%)+/;
const SAMPLED_LINES = 200;
const VOTING_ROWS = 10_000;

const hasNumbers = (cells: readonly string[]) => cells.filter((cell) => NUMBER.test(cell)).length >= 2;

function cellsOf(line: string, delimiter: string): string[] {
  if (delimiter === ' ') return line.trim().split(/ +/);
  const cells = line.includes('"')
    ? Papa.parse<string[]>(line, { delimiter }).data[0]
    : line.split(delimiter);
  return cells.map((cell) => cell.trim().replace(/^["'](.*)["']$/, '$1'));
}

/** The comma comes last, because with any other separator it may be the decimal mark. */
function delimiterOf(lines: readonly string[]): string {
  const sample = lines.filter((line) => /\d/.test(line)).slice(-SAMPLED_LINES);
  const splitsMost = (delimiter: string) => {
    const rows = sample.map((line) => cellsOf(line, delimiter));
    const isSplit = (cells: string[]) => hasNumbers(cells) && !cells.some((cell) => cell.endsWith(','));
    return rows.filter(isSplit).length > sample.length / 2;
  };
  return [';', '\t', '|', ' '].find(splitsMost) ?? ',';
}

/** One mark serves the whole file. A mark before exactly three digits may group thousands, so counts for less. */
function usesDecimalCommas(cells: readonly string[]): boolean {
  let votes = 0;
  for (const cell of cells) {
    const [, mark, digits] = (NUMBER.test(cell) && /([.,])(\d*)[^.,]*$/.exec(cell)) || [];
    if (mark) votes += (mark === ',' ? 1 : -1) * (digits?.length === 3 ? 1 : 1000);
  }
  return votes > 0;
}

export function readNumberTable(text: string): NumberTable {
  const lines = text.split(/\r\n?|\n/);
  enforceLimit('outlinePoints', lines.filter((line) => /\d/.test(line)).length);
  const delimiter = delimiterOf(lines);

  const preamble: string[][] = [];
  const rows: TableRow[] = [];
  lines.forEach((text, index) => {
    const isData = !COMMENT.test(text) && (rows.length > 0 || hasNumbers(cellsOf(text, delimiter)));
    if (isData && /\d/.test(text)) rows.push({ line: index + 1, text });
    else if (rows.length === 0) preamble.push(cellsOf(text.replace(COMMENT, ''), delimiter));
  });

  const cellsIn = ({ text }: TableRow) => cellsOf(text, delimiter);
  const hasDecimalCommas = usesDecimalCommas(rows.slice(0, VOTING_ROWS).flatMap(cellsIn));
  const grouping = hasDecimalCommas ? /\.(?=\d{3}(\D|$))/g : /,(?=\d{3}(\D|$))/g;
  const valueOf = (cell = '') => {
    if (!NUMBER.test(cell)) return NaN;
    const bare = cell.replace(grouping, '').replace(/['’\sm°]/gi, '');
    return Number(bare.replace(',', '.').replace('−', '-'));
  };
  return { preamble, rows, cellsIn, valueOf };
}
