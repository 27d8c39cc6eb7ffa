// Which column of a table holds what, by its header or else by its numbers.
import { PaddockError } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatList } from '../../base/words.ts';
import { degrees } from '../../geometry/scalar.ts';
import { rangeOf } from '../../geometry/series.ts';
import { planLength } from '../../geometry/vector.ts';
import { WIDTH_METRES } from './dimensions.ts';
import { type NumberTable, type TableRow, hasNumbers } from './number-table.ts';

const axis = (letter: string) => `(pos(ition)?|world|ref|cent(er|re))?${letter}(ref|pos|coord(inate)?)?`;

/** Matched against a heading in lower case, without its unit, spaces or punctuation. */
const headings = {
  x: new RegExp(`^(${axis('x')}|east(ing)?)$`),
  y: new RegExp(`^(${axis('y')}|north(ing)?)$`),
  z: new RegExp(`^${axis('z')}$`),
  longitude: /^(gps|pos|position)?(lon|long|lng|longitude)(ew)?$/,
  latitude: /^(gps|pos|position)?(lat|latitude)(ns)?$/,
  height: /^(gps|enhanced)?(h|height|ele|elev|elevation|alt|altitude)$/,
  width: /^(w|(road|track)?width)$/,
  right: /^((w|width)(tr)?(r|right)|right(width)?)$/,
  left: /^((w|width)(tr)?(l|left)|left(width)?)$/,
  bank: /^bank(ing)?(angle)?$/,
  time: /^(gps|utc|elapsed|date)?(t|time|timestamp|secs?|seconds)(s|ms)?$/,
};
export type Role = keyof typeof headings;
const ROLES = Object.keys(headings) as Role[];

/** Garmin's unit of latitude and longitude. */
export const SEMICIRCLE_DEGREES = 180 / 2 ** 31;

/** What turns each unit into metres or degrees. */
// prettier-ignore
const UNITS = new Map(Object.entries({
  m: 1, meter: 1, meters: 1, metre: 1, metres: 1, km: 1000, cm: 0.01, mm: 0.001,
  in: 0.0254, ft: 0.3048, feet: 0.3048, yd: 0.9144, yards: 0.9144, mi: 1609.344, miles: 1609.344,
  deg: 1, degrees: 1, semicircles: SEMICIRCLE_DEGREES, rad: degrees(1), radians: degrees(1),
}));

/** What the columns are taken to be when there is no header, by how many there are. */
const usualRoles: Record<number, Role[] | undefined> = {
  2: ['x', 'y'],
  3: ['x', 'y', 'z'],
  4: ['x', 'y', 'right', 'left'],
  5: ['x', 'y', 'z', 'right', 'left'],
};

/** A logger may write this many rows about the session above its header, not counting empty ones. */
const HEAD_ROWS = 1000;
/** Over fewer rows than this, a column may rise all the way by chance. */
const LEAST_ROWS_FOR_TREND = 10;
/** Five values and some counters. */
const MOST_UNNAMED_COLUMNS = 8;

/** Coordinates this far from their origin belong to a national grid. */
const SURVEY_METRES = 20_000;
const STEEPEST_GRADIENT = 0.3;

interface NumberColumn {
  index: number;
  values: number[];
}

type Columns = Map<Role, { index: number; factor: number }>;

export interface TableLayout {
  columns: Columns;
  isNamed: boolean;
  /** Its headings are the names of a FIT file's fields. */
  isFromFit?: boolean;
  /** The points begin after this line. */
  headLines: number;
}

const wordsIn = (cell = '') => cell.toLowerCase().match(/[a-z]+/g) ?? [];

/** A unit is the last word of its heading, or stands in a row of units beneath it. */
function columnsNamedBy(header: TableRow, beneath: readonly TableRow[] = []): Columns {
  const columns: Columns = new Map();
  header.cells.forEach((cell, index) => {
    const words = wordsIn(cell);
    const ownUnit = words.length > 1 && UNITS.has(words[words.length - 1]) ? words.pop() : undefined;
    const role = ROLES.find((each) => headings[each].test(words.join('')));
    if (!role || columns.has(role)) return;
    const unitBeneath = beneath
      .map(({ cells }) => wordsIn(cells[index]).join(''))
      .find((word) => UNITS.has(word));
    columns.set(role, { index, factor: UNITS.get(ownUnit ?? unitBeneath ?? 'm') ?? 1 });
  });
  return columns;
}

function isHeader(row: TableRow): boolean {
  const columns = columnsNamedBy(row);
  const has = (role: Role) => columns.has(role);
  return (has('x') && (has('y') || has('z'))) || (has('longitude') && has('latitude'));
}

/** Titles may read like a header too, so it is the last one above the numbers that follow. */
function namedLayout(table: NumberTable): TableLayout | undefined {
  let header: TableRow | undefined;
  let beneath: TableRow[] = [];
  let count = 0;
  for (const row of table.rows()) {
    if (row.cells.every((cell) => cell === '')) continue;
    if (header && hasNumbers(row))
      return {
        columns: columnsNamedBy(header, beneath),
        isNamed: true,
        isFromFit: header.cells.some((cell) => /position.?lat/i.test(cell)),
        headLines: header.line,
      };
    if (isHeader(row)) [header, beneath] = [row, []];
    else beneath.push(row);
    if (++count > HEAD_ROWS) break;
  }
  return undefined;
}

/** It counts rows, time or distance, for no value of a lap only rises. */
const isCounter = ({ index, values }: NumberColumn) =>
  (index === 0 || values.length >= LEAST_ROWS_FOR_TREND) &&
  values.every((value, i) => i === 0 || value > values[i - 1]);

function* rowsOfNumbers(table: NumberTable): Generator<TableRow> {
  for (const row of table.rows()) if (hasNumbers(row)) yield row;
}

/** Those that hold numbers in the row `typical`, without counters. */
function columnsOfValues(table: NumberTable, typical: TableRow): NumberColumn[] {
  const all = typical.cells.flatMap((cell, index): NumberColumn[] =>
    Number.isNaN(table.valueOf(cell)) ? [] : [{ index, values: [] }],
  );
  if (all.length > MOST_UNNAMED_COLUMNS) return all;
  for (const { cells } of rowsOfNumbers(table))
    for (const { index, values } of all) values.push(table.valueOf(cells[index]));
  return all.filter((column) => !isCounter(column));
}

const unclear = (problem: string, headers: string) =>
  new PaddockError(problem, {
    code: 'outline/columns-unclear',
    remedy: `Put a header above the numbers, such as ${headers}.`,
  });

/** The gradient that a twentieth of the lap exceeds, over stretches long enough to even out noise. */
function steepGradient(x: number[], y: number[], heights: number[]): number {
  const stride = Math.ceil(x.length / 100);
  const gradients = x
    .slice(stride)
    .map(
      (_, i) =>
        Math.abs(heights[i + stride] - heights[i]) / planLength(x[i + stride] - x[i], y[i + stride] - y[i]),
    );
  const sorted = gradients.filter(Number.isFinite).sort((a, b) => a - b);
  return sorted[Math.floor(0.95 * sorted.length)] ?? 0;
}

/** Refuses columns that could as well mean something else. */
function assertUnambiguous(found: readonly NumberColumn[], roles: readonly Role[]): void {
  const [x, y, third] = found.map(({ values }) => values.filter(Number.isFinite));
  // A UTM easting has six digits, and most northings have seven.
  const isEastingFirst = x[0] < 1e6 && y[0] >= 1e6;
  if (Math.min(Math.abs(x[0]), Math.abs(y[0])) > SURVEY_METRES && !isEastingFirst) {
    throw unclear(
      'These look like survey coordinates, and nothing says whether the northing or the easting comes first.',
      '"number,northing,easting,height" or "easting,northing"',
    );
  }
  const isHeight = roles[2] === 'z' || roles[2] === 'height';
  // With y up, the third column is north. Degrees are asked about elsewhere.
  if (
    !isHeight ||
    rangeOf(y) < rangeOf(third) / 2 ||
    rangeOf(x) < 1 ||
    steepGradient(x, y, third) < STEEPEST_GRADIENT
  )
    return;
  throw unclear(
    'The third column changes too fast for a height, so it may be a speed.',
    '"x,y,speed", or "x,y,height" if it is one',
  );
}

function assumedLayout(table: NumberTable, reporter: Reporter): TableLayout | undefined {
  const [first, second, third] = rowsOfNumbers(table);
  if (!third) return undefined;
  const found = columnsOfValues(table, second);
  const isNoWidth = (metres: number) => metres <= 0 || metres > WIDTH_METRES.most / 2;
  const hasHeights = found.length === 4 && found[2].values.some(isNoWidth);
  const roles: Role[] | undefined = hasHeights ? ['x', 'y', 'height', 'width'] : usualRoles[found.length];
  if (!roles) {
    throw unclear(
      `There are ${found.length} columns of numbers, and no header that names x and y.`,
      '"x,y,height,width" or "latitude,longitude"',
    );
  }
  assertUnambiguous(found, roles);
  const words = roles.map((role) => (role === 'right' || role === 'left' ? `width to the ${role}` : role));
  reporter.note(`No header names the columns, so took them as ${formatList(words)}.`, {
    code: 'outline/columns-assumed',
  });
  const columns = new Map(roles.map((role, i) => [role, { index: found[i].index, factor: 1 }]));
  return { columns, isNamed: false, headLines: first.line - 1 };
}

/** Nothing, if there are no rows of numbers. */
export const layoutOf = (table: NumberTable, reporter: Reporter): TableLayout | undefined =>
  namedLayout(table) ?? assumedLayout(table, reporter);
