import { PaddockError } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { loopHeadings, loopLength } from '../../geometry/polyline.ts';
import { blurred, rangeOf } from '../../geometry/series.ts';
import { type Role, SEMICIRCLE_DEGREES, type TableLayout, layoutOf } from './csv-columns.ts';
import { type Drawing, type OutlinePoint, mapWidths, movedRight, outlinePoint } from './drawing.ts';
import { type NumberTable, readNumberTable } from './number-table.ts';
import { isLongitudeLatitude } from './projection.ts';
import { fromDegrees } from './recording.ts';

const BLANK = /^(|-|n\/?a|nan|null)$/i;
const SHIFT_SPREAD_METRES = 20;
/** No circuit spans more degrees than this, and none spans so few metres. */
const WIDEST_DEGREES = 0.3;

/** In metres a second squared. */
const WIDEST_ACCELERATION = 100;

type Values = Partial<Record<Role, number[]>>;
type Plan = [east: number[], north: number[]];

function notANumber(cell: string, line: number, index: number): PaddockError {
  return new PaddockError(cell ? `"${cell.slice(0, 40)}" is not a number.` : 'A number is missing.', {
    code: 'outline/bad-number',
    line,
    field: `column ${index + 1}`,
    remedy: 'Correct or delete that row.',
  });
}

/** Any value but a place may be left out. Rows with no place at all, such as a repeated header, are passed over. */
function valuesOf({ rows, valueOf }: NumberTable, { columns, headLines }: TableLayout): Values {
  const hasDegrees = columns.has('longitude') && columns.has('latitude');
  const place = hasDegrees ? /^(longitude|latitude)$/ : columns.has('y') ? /^[xy]$/ : /^[xz]$/;
  const readings = [...columns]
    .filter(([role]) => role !== 'time')
    .map(([role, column]) => ({
      ...column,
      role,
      isPlace: place.test(role),
      values: [] as number[],
    }));
  for (const { line, cells, isRemark } of rows(headLines)) {
    const numbers = readings.map(({ index, factor }) => valueOf(cells[index]) * factor);
    if (isRemark || readings.every(({ isPlace }, i) => !isPlace || Number.isNaN(numbers[i]))) continue;
    readings.forEach(({ role, index, isPlace, values }, i) => {
      const cell = cells[index] ?? '';
      if (!Number.isFinite(numbers[i]) && (isPlace || !BLANK.test(cell))) throw notANumber(cell, line, index);
      // Some loggers give the hemisphere a column of its own.
      const isNegated = (role === 'latitude' || role === 'longitude') && /^[SW]$/.test(cells[index + 1]);
      values.push(isNegated ? -Math.abs(numbers[i]) : numbers[i]);
    });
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
  const centred = points.map((point, i) => movedRight(point, directions[i], shifts[i]));
  return mapWidths(centred, (_, i) => right[i] + left[i]);
}

/** x and y as longitude and latitude, if that is what they are. Unnamed, the wrong order would mirror the circuit. */
function asDegrees(x: number[], y: number[], isNamed: boolean): Plan | undefined {
  if (Math.max(rangeOf(x), rangeOf(y)) >= WIDEST_DEGREES) return undefined;
  const [isLongitudeFirst, isLatitudeFirst] = [
    isLongitudeLatitude(x[0], y[0]),
    isLongitudeLatitude(y[0], x[0]),
  ];
  if (isLongitudeFirst && isLatitudeFirst && !isNamed) {
    throw new PaddockError('These look like degrees, but nothing says which column is the latitude.', {
      code: 'outline/columns-unclear',
      remedy: 'Put "latitude,longitude" or "longitude,latitude" above the numbers.',
    });
  }
  if (isLongitudeFirst) return [x, y];
  return isLatitudeFirst ? [y, x] : undefined;
}

/** Tables made from FIT files keep their whole numbers, and only `position_lat` says so. */
function inDegrees(plan: number[][], mayBeSemicircles = false): number[][] {
  const unit = mayBeSemicircles && plan.flat().every(Number.isInteger) ? SEMICIRCLE_DEGREES : 1;
  return plan.map((values) => values.map((value) => value * unit));
}

/** Which columns are the view from above, and which is the height. */
function placesOf(values: Values, { isNamed, isFromFit }: TableLayout, reporter: Reporter) {
  const { x = [], y, longitude, latitude, height } = values;
  const degrees =
    longitude && latitude ? inDegrees([longitude, latitude], isFromFit) : y && asDegrees(x, y, isNamed);
  // Beside latitude and longitude, an X that stays near 0 is an accelerometer's, and so is its Z.
  const z = longitude && x.length > 0 && !(rangeOf(x) > WIDEST_ACCELERATION) ? undefined : values.z;
  const isYUp = !degrees && z && (!y || (!height && rangeOf(y) < rangeOf(z) / 2));
  if (!isYUp) return { plan: degrees ?? [x, y ?? []], heights: height ?? z, isInDegrees: !!degrees };
  reporter.note('Took y as the height and z as north, as in the game.', { code: 'outline/y-up' });
  return { plan: [x, z], heights: height ?? y, isInDegrees: false };
}

function drawingOf(values: Values, layout: TableLayout, reporter: Reporter): Drawing {
  const { width, right, left, bank } = values;
  const { plan, heights, isInDegrees } = placesOf(values, layout, reporter);
  const [east, north] = plan;
  const points = east.map((_, i) => outlinePoint(east[i], north[i], heights?.[i], width?.[i], bank?.[i]));
  const drawing: Drawing = isInDegrees
    ? fromDegrees([{ points }], layout.columns.has('time') && !right, reporter)
    : { strokes: [{ points }], scale: 'metres' };
  if (right && left) drawing.strokes[0].points = centredOnRoad(drawing.strokes[0].points, right, left);
  else if ((right ?? left) && !width)
    reporter.warn(
      `The widths to the ${right ? 'right' : 'left'} are ignored, as there are none to the other side.`,
      { code: 'outline/one-sided-widths' },
    );
  return drawing;
}

export function readCsv(text: string, reporter: Reporter): Drawing {
  const table = readNumberTable(text);
  const layout = layoutOf(table, reporter);
  const values = layout && valuesOf(table, layout);
  if (values && Object.values(values)[0].length >= 2) return drawingOf(values, layout, reporter);
  throw new PaddockError('This does not have the rows of numbers that make an outline.', {
    code: 'outline/no-rows',
    remedy:
      'Give one point on each row, as x and y in metres, or bring a GeoJSON, GPX, KML, SVG or ASE file.',
  });
}
