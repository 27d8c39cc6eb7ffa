import { PaddockError } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { listed } from '../../base/words.ts';
import { loopHeadings, loopLength } from '../../geometry/polyline.ts';
import { blurred, rangeOf } from '../../geometry/series.ts';
import { WIDTH_METRES } from './clean.ts';
import { type Drawing, type OutlinePoint, outlinePoint } from './drawing.ts';
import { type NumberTable, readNumberTable } from './number-table.ts';
import { isLongitudeLatitude, projected } from './projection.ts';

/** Matched against a heading in lower case, without its unit, spaces or punctuation. */
const headings = {
  x: /^((pos(ition)?|world|ref|cent(er|re))?x(ref|pos|coord(inate)?)?|east(ing)?)$/,
  y: /^((pos(ition)?|world|ref|cent(er|re))?y(ref|pos|coord(inate)?)?|north(ing)?)$/,
  z: /^(pos(ition)?|world|ref|cent(er|re))?z(ref|pos|coord(inate)?)?$/,
  longitude: /^(gps)?(lon|long|lng|longitude)$/,
  latitude: /^(gps)?(lat|latitude)$/,
  height: /^(gps)?(h|height|ele|elev|elevation|alt|altitude)$/,
  width: /^(w|(road|track)?width)$/,
  right: /^((w|width)(tr)?(r|right)|right(width)?)$/,
  left: /^((w|width)(tr)?(l|left)|left(width)?)$/,
  bank: /^bank(ing)?(angle)?$/,
};
type Role = keyof typeof headings;

const unitFactors: Record<string, number> = {
  km: 1000,
  cm: 0.01,
  mm: 0.001,
  ft: 0.3048,
  feet: 0.3048,
  rad: 180 / Math.PI,
};
const UNIT = /[\s_([]+(m|met(?:er|re)s?|km|cm|mm|ft|feet|deg(?:rees)?|rad)[)\]]?$/;

/** What the columns are taken to be when there is no header, by how many there are. */
const usualRoles: Record<number, Role[] | undefined> = {
  2: ['x', 'y'],
  3: ['x', 'y', 'z'],
  4: ['x', 'y', 'right', 'left'],
  5: ['x', 'y', 'z', 'right', 'left'],
};

const BLANK = /^(|-|n\/?a|nan|null)$/i;

const SHIFT_SPREAD_METRES = 20;

const NAME_THE_COLUMNS =
  'Put a header above the numbers, such as "x,y,height,width" or "latitude,longitude".';

type Columns = Map<Role, { index: number; factor: number }>;
type Values = Partial<Record<Role, number[]>>;

function columnsNamedBy(header: readonly string[]): Columns {
  const columns: Columns = new Map();
  header.forEach((cell, index) => {
    const heading = cell.toLowerCase();
    const name = heading.replace(UNIT, '').replace(/[^a-z]/g, '');
    const role = (Object.keys(headings) as Role[]).find((role) => headings[role].test(name));
    const factor = unitFactors[UNIT.exec(heading)?.[1] ?? ''] ?? 1;
    if (role && !columns.has(role)) columns.set(role, { index, factor });
  });
  return columns;
}

const givesPlaces = (columns: Columns) =>
  (columns.has('x') && (columns.has('y') || columns.has('z'))) ||
  (columns.has('longitude') && columns.has('latitude'));

function assumedColumns({ rows, cellsIn, valueOf }: NumberTable, reporter: Reporter): Columns {
  const numbersIn = (row: number) => cellsIn(rows[row]).map(valueOf);
  const [first, second] = [0, 1].map(numbersIn);
  const countsRows = (index: number) => index === 0 && rows.every((_, i) => numbersIn(i)[0] === first[0] + i);
  const indices = [...second.keys()].filter((index) => !Number.isNaN(second[index]) && !countsRows(index));
  const isNoWidth = (metres: number) => metres <= 0 || metres > WIDTH_METRES.most / 2;
  const hasHeights = indices.length === 4 && rows.some((_, i) => isNoWidth(numbersIn(i)[indices[2]]));
  const roles: Role[] | undefined = hasHeights ? ['x', 'y', 'height', 'width'] : usualRoles[indices.length];
  if (!roles) {
    throw new PaddockError(
      `There are ${indices.length} columns of numbers, and no header that names x and y.`,
      {
        remedy: NAME_THE_COLUMNS,
      },
    );
  }
  const words = roles.map((role) => (role === 'right' || role === 'left' ? `width to the ${role}` : role));
  reporter.note(`No header names the columns, so took them as ${listed(words)}.`);
  return new Map(roles.map((role, i) => [role, { index: indices[i], factor: 1 }]));
}

function notANumber(cell: string, line: number, index: number): PaddockError {
  return new PaddockError(cell ? `"${cell.slice(0, 40)}" is not a number.` : 'A number is missing.', {
    line,
    field: `column ${index + 1}`,
    remedy: 'Correct or delete that row.',
  });
}

/** Any value but a place may be left out. Rows with no place at all, such as a repeated header, are passed over. */
function valuesOf({ rows, cellsIn, valueOf }: NumberTable, columns: Columns): Values {
  const readings = [...columns].map(([role, column]) => ({
    ...column,
    role,
    isPlace: /^(x|y|longitude|latitude)$/.test(role) || (role === 'z' && !columns.has('y')),
    values: [] as number[],
  }));
  for (const row of rows) {
    const cells = cellsIn(row);
    if (!readings.some(({ isPlace, index }) => isPlace && !Number.isNaN(valueOf(cells[index])))) continue;
    for (const { index, factor, isPlace, values } of readings) {
      const cell = cells[index] ?? '';
      const value = valueOf(cell) * factor;
      if (!Number.isFinite(value) && (isPlace || !BLANK.test(cell))) throw notANumber(cell, row.line, index);
      values.push(value);
    }
  }
  return Object.fromEntries(readings.map(({ role, values }) => [role, values]));
}

/** Moves each point midway between the edges, where the widths to its right and left differ. */
function centredOnRoad(points: OutlinePoint[], right: number[], left: number[]): OutlinePoint[] {
  const directions = loopHeadings(points);
  // Measured widths are ragged, and the line must not take that on.
  const offsets = right.map((metres, i) => (metres - left[i]) / 2 || 0);
  const spread = (SHIFT_SPREAD_METRES * points.length) / loopLength(points);
  const shifts = spread > 1 && spread < points.length ? blurred(offsets, spread) : offsets;
  return points.map(([x, y, z, , bank], i) => {
    const shift = shifts[i];
    return [x + directions[i][1] * shift, y, z - directions[i][0] * shift, right[i] + left[i], bank];
  });
}

/** Unnamed degrees could be either way round, and the wrong guess mirrors the circuit. */
function inDegrees(
  x: number[],
  y: number[],
  hasHeader: boolean,
): [east: number[], north: number[]] | undefined {
  const isSmall = Math.max(rangeOf(x), rangeOf(y)) < 0.3;
  const orders = (
    [
      [x, y],
      [y, x],
    ] as [number[], number[]][]
  ).filter(([east, north]) => isLongitudeLatitude(east[0], north[0]));
  if (!isSmall || orders.length === 0) return undefined;
  if (hasHeader || orders.length === 1) return orders[0];
  throw new PaddockError('These look like degrees, but nothing says which column is the latitude.', {
    remedy: 'Put "latitude,longitude" or "longitude,latitude" above the numbers.',
  });
}

function drawingOf(values: Values, hasHeader: boolean, reporter: Reporter): Drawing {
  const { x = [], y, z, longitude, latitude, width, right, left, bank } = values;
  const isYUp = z && !latitude && (!y || (!values.height && rangeOf(y) < rangeOf(z) / 2));
  if (isYUp) reporter.note('Took y as the height and z as north, as in the game.');
  const [planY = [], height] = isYUp ? [z, values.height ?? y] : [y, values.height ?? z];
  const degrees = longitude && latitude ? [longitude, latitude] : inDegrees(x, planY, hasHeader);
  const [east, north] = degrees ?? [x, planY];

  const strokes = [
    { points: east.map((_, i) => outlinePoint(east[i], north[i], height?.[i], width?.[i], bank?.[i])) },
  ];
  const drawing: Drawing = degrees ? projected(strokes) : { strokes, scale: 'metres' };
  if (right && left) drawing.strokes[0].points = centredOnRoad(drawing.strokes[0].points, right, left);
  return drawing;
}

export function readCsv(text: string, reporter: Reporter): Drawing {
  const table = readNumberTable(text);
  if (table.rows.length < 3) {
    throw new PaddockError('This does not have the rows of numbers that make an outline.', {
      remedy:
        'Give one point on each row, as x and y in metres, or bring a GeoJSON, GPX, KML, SVG or ASE file.',
    });
  }
  const named = table.preamble.map(columnsNamedBy).findLast(givesPlaces);
  return drawingOf(valuesOf(table, named ?? assumedColumns(table, reporter)), named !== undefined, reporter);
}
