// A table of numbers as a spreadsheet, a logger or a person writes it.
import Papa from 'papaparse';
import { maxBy, sumBy } from '../../base/collections.ts';
import { enforceLimit } from '../../base/limits.ts';
import { splitLines } from '../../base/text.ts';

export interface TableRow {
  /** Counted from 1. */
  line: number;
  cells: string[];
  /** A comment or a total. It holds no data, though a header may be written as a comment. */
  isRemark: boolean;
}

export interface NumberTable {
  /** Those after a line. They are split only as they are read, since cells take far more memory than text. */
  rows: (afterLine?: number) => Generator<TableRow>;
  /** A cell's value, or NaN. */
  valueOf: (cell: string | undefined) => number;
}

/** The comma comes last, because with any other separator it may be the decimal mark. */
const DELIMITERS = [';', '\t', '|', ' ', ','];
const SAMPLED_LINES = { delimiter: 60, decimalMark: 500 };

/** Its whole part is in groups, as in `1,200` and `1 200`, or is plain. */
const NUMBER = /^[-+−]?(?=[.,]?\d)(\d{1,3}([.,'’\s]\d{3}){1,4}|\d*)([.,]\d+|\.)?(e[-+]?\d+)?\s?[m°]?$/i;
/** As `1,200`, `1.200` and `5,432,100`. */
const MAYBE_GROUPED = /^[-+−]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*$/;
/** Degrees as maps show them: `45.12 N`, `W9.5` or `45°07'12.3"N`. */
const ANGLE =
  /^[NSEW-]? ?([\d.,]{1,20})(?:° ?(?:([\d.,]{1,20})['′] ?(?:([\d.,]{1,20})(?:["″]|''))?)?)? ?[NSEW]?$/;
/** Tells an angle from a label such as `S1`. */
const ANGLE_MARKS = /°|^[NSEW].*[.,]|[.,]\d+ ?[NSEW]$/;
/** A spreadsheet's error, such as #VALUE!, is not one. */
const COMMENT = /^(?!#[A-Z/0]+[!?]|#N\/A)\s*(#|\/\/|%)+/;
const TOTAL = /^"?(total|sum|average)\b/i;

/** South and west are negative. */
function angleOf(cell: string): number {
  const match = ANGLE_MARKS.test(cell) && ANGLE.exec(cell.replaceAll(',', '.'));
  if (!match) return NaN;
  const [, degrees, minutes = '0', seconds = '0'] = match;
  return (/[SW-]/.test(cell) ? -1 : 1) * (Number(degrees) + Number(minutes) / 60 + Number(seconds) / 3600);
}

const isNumber = (cell: string) => NUMBER.test(cell) || !Number.isNaN(angleOf(cell));

export const hasNumbers = ({ cells, isRemark }: TableRow): boolean =>
  !isRemark && cells.filter(isNumber).length >= 2;

function cellsOf(line: string, delimiter: string): string[] {
  if (delimiter === ' ') return line.trim().split(/ +/);
  const cells = line.includes('"')
    ? Papa.parse<string[]>(line, { delimiter }).data[0]
    : line.split(delimiter);
  return cells.map((cell) => cell.trim().replace(/^["'](.*)["']$/, '$1'));
}

/** The one that leaves most digits in cells that are numbers. A wrong one may find a few, as in a date. */
function delimiterOf(sample: readonly string[]): string {
  const digitsFound = (line: string, delimiter: string) => {
    const numbers = cellsOf(line, delimiter).filter(isNumber);
    return numbers.length < 2 ? 0 : numbers.join('').replace(/\D/g, '').length;
  };
  return maxBy(DELIMITERS, (delimiter) => sumBy(sample, (line) => digitsFound(line, delimiter)));
}

/** Whether a column has `800` beside `1,200`. Decimals are either always written, or of several lengths. */
function hasWholeBesideGrouped(rows: readonly string[][]): boolean {
  const columnsWith = (pattern: RegExp) =>
    new Set(rows.flatMap((cells) => cells.flatMap((cell, index) => (pattern.test(cell) ? index : []))));
  const whole = columnsWith(/^-?[1-9]\d{0,2}$/);
  return [...columnsWith(MAYBE_GROUPED)].some((index) => whole.has(index));
}

/** One mark serves the whole file, and is told by the numbers in which it cannot group thousands. */
function usesDecimalCommas(rows: readonly string[][]): boolean {
  const marked = rows.flat().filter((cell) => NUMBER.test(cell) && /[.,]/.test(cell));
  const mostlyEndInComma = (cells: string[]) =>
    cells.filter((cell) => /,[^.,]*$/.test(cell)).length > cells.length / 2;
  const telling = marked.filter((cell) => !MAYBE_GROUPED.test(cell));
  if (telling.length > 0) return mostlyEndInComma(telling);
  const areThousands = marked.some((cell) => /[.,].*[.,]/.test(cell)) || hasWholeBesideGrouped(rows);
  return areThousands ? !mostlyEndInComma(marked) : mostlyEndInComma(marked);
}

export function readNumberTable(text: string): NumberTable {
  const lines = splitLines(text);
  const filled = lines.filter((line) => /\d/.test(line));
  enforceLimit('outlinePoints', filled.length);
  const sample = (most: number) => filled.filter((_, index) => index % Math.ceil(filled.length / most) === 0);
  const delimiter = delimiterOf(sample(SAMPLED_LINES.delimiter));
  const mayHoldCommas = delimiter !== ',' || text.includes('"');
  const hasDecimalCommas =
    mayHoldCommas &&
    usesDecimalCommas(sample(SAMPLED_LINES.decimalMark).map((line) => cellsOf(line, delimiter)));
  const grouping = hasDecimalCommas ? /\.(?=\d{3}(\D|$))/g : /,(?=\d{3}(\D|$))/g;

  return {
    *rows(afterLine = 0) {
      for (let index = afterLine; index < lines.length; index++) {
        const line = lines[index];
        const cells = cellsOf(line.replace(COMMENT, ''), delimiter);
        yield { line: index + 1, cells, isRemark: COMMENT.test(line) || TOTAL.test(line) };
      }
    },
    valueOf(cell = '') {
      if (!NUMBER.test(cell)) return angleOf(cell);
      const bare = cell.replace(grouping, '').replace(/['’\sm°]/gi, '');
      return Number(bare.replace(',', '.').replace('−', '-'));
    },
  };
}
