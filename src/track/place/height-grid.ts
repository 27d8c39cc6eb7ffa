import { clamp, mix } from '../../geometry/scalar.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import type { CreditName } from './credits.ts';

/** West, south, east and north, in degrees. */
export type Area = [number, number, number, number];

/** Heights in rows from north to south, however they lie on the Earth. */
export interface HeightGrid {
  columns: number;
  rows: number;
  /** Metres, or NaN in a void. */
  sample(column: number, row: number): number;
  /** The column and row of a place. Whole numbers fall on samples. */
  locate(longitude: number, latitude: number): Vec2;
  /** Between samples. */
  spacingMetres: number;
  credit?: CreditName;
}

/** Of a void's far side, in samples. */
const FILL_REACH = 300;
// prettier-ignore
const DIRECTIONS = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]];

/** How many samples beyond the grid's edge a place is. */
export const samplesOutside = ({ columns, rows }: HeightGrid, [column, row]: Vec2, rim = 0.5): number =>
  Math.max(0, -rim - column, column + 1 - rim - columns, -rim - row, row + 1 - rim - rows);

/** The nearest known heights in eight directions, the nearer counting for more. This continues an even slope exactly. */
function filledSample(grid: HeightGrid, column: number, row: number): number {
  const own = grid.sample(column, row);
  if (!Number.isNaN(own)) return own;
  let [sum, weights] = [0, 0];
  for (const [across, down] of DIRECTIONS) {
    for (let steps = 1; steps <= FILL_REACH; steps++) {
      const place: Vec2 = [column + steps * across, row + steps * down];
      if (samplesOutside(grid, place) > 0) break;
      const height = grid.sample(...place);
      if (Number.isNaN(height)) continue;
      const weight = 1 / (steps * (across * across + down * down));
      [sum, weights] = [sum + weight * height, weights + weight];
      break;
    }
  }
  return sum / weights;
}

/** Between the four samples round a place, or at the nearest edge. */
export function interpolated(grid: HeightGrid, place: Vec2, fillsVoids: boolean): number {
  const [column, row] = [clamp(place[0], 0, grid.columns - 1), clamp(place[1], 0, grid.rows - 1)];
  const at = (x: number, y: number) => (fillsVoids ? filledSample(grid, x, y) : grid.sample(x, y));
  const along = (y: number) => mix(at(Math.floor(column), y), at(Math.ceil(column), y), column % 1);
  return mix(along(Math.floor(row)), along(Math.ceil(row)), row % 1);
}
