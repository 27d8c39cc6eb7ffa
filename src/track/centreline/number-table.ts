// A table of numbers as a spreadsheet, a logger or a person writes it.
import Papa from 'papaparse';
import { greatestBy, sumOver } from '../../base/collections.ts';
import { enforceLimit } from '../../base/limits.ts';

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
const SAMPLED_LINES = 500;

/** Its whole part is in groups, as in `1,200` and `1 200`, or is plain. */
const NUMBER = /^[-+−]?(?=[.,]?\d)(\d{1,3}([.,'’\s]\d{2,3}){1,4}|\d*)([.,]\d+|\.)?(e[-+]?\d+)?\s?[m°]?$/i;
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
  return greatestBy(DELIMITERS, (delimiter) => sumOver(sample, (line) => digitsFound(line, delimiter)));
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
  const filled = lines.filter((line) => /\d/.test(line));
  enforceLimit('outlinePoints', filled.length);
  const sample = filled.filter((_, index) => index % Math.ceil(filled.length / SAMPLED_LINES) === 0);
  const delimiter = delimiterOf(sample);
  const hasDecimalCommas = usesDecimalCommas(sample.flatMap((line) => cellsOf(line, delimiter)));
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
