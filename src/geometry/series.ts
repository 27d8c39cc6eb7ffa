// A series holds one value for each point of an evenly spaced loop, so its last value neighbours its first.
import { mix, wrap } from './scalar.ts';

export type Series = readonly number[];

// The passes work on typed arrays, so that series of whole numbers do not make the engine compile them twice.
function meansPass(values: Float64Array, reach: number): Float64Array {
  const count = values.length;
  const means = new Float64Array(count);
  const behind = wrap(-reach, count);
  let sum = 0;
  for (let i = 0; i <= 2 * reach; i++) sum += values[(behind + i) % count];
  for (let i = 0; i < count; i++) {
    means[i] = sum / (2 * reach + 1);
    sum += values[(i + reach + 1) % count] - values[(i + behind) % count];
  }
  return means;
}

function extremePass(values: Float64Array, step: number, sign: number): Float64Array {
  const result = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++)
    result[i] = sign * Math.max(sign * values[i], sign * values[(i + step) % values.length]);
  return result;
}

/** Several times quicker than `Array.from`. */
function listOf(values: Float64Array): number[] {
  const list = new Array<number>(values.length);
  for (let i = 0; i < values.length; i++) list[i] = values[i];
  return list;
}

/** The mean of the `2 * reach + 1` values round each one. */
export const windowMeans = (series: Series, reach: number): number[] =>
  listOf(meansPass(new Float64Array(series), reach));

/** Close to a Gaussian blur whose standard deviation is `spread` points. It takes no longer when wide. */
export function blurred(series: Series, spread: number): number[] {
  const reach = Math.max(1, Math.round(spread - 0.5));
  return listOf(meansPass(meansPass(meansPass(new Float64Array(series), reach), reach), reach));
}

/** A blur with its own error blurred and put back, so that it neither shrinks corners nor lowers hills. */
export function faired(series: Series, spread: number): number[] {
  const rough = blurred(series, spread);
  const lost = series.map((value, i) => value - rough[i]);
  return blurred(lost, spread).map((value, i) => value + rough[i]);
}

/** `sign` is 1 for the greatest value within `reach` points of each one, and -1 for the least. */
function extremes(series: Series, reach: number, sign: 1 | -1): number[] {
  const size = 2 * reach + 1;
  let widest: Float64Array = new Float64Array(rotated(series, wrap(-reach, series.length)));
  // Each pass doubles the window that a value stands for.
  for (let covered = 1; covered < size; covered *= 2)
    widest = extremePass(widest, Math.min(covered, size - covered), sign);
  return listOf(widest);
}

/** The greatest value within `reach` points of each one. */
export const dilated = (series: Series, reach: number): number[] => extremes(series, reach, 1);

/** The least value within `reach` points of each one. */
export const eroded = (series: Series, reach: number): number[] => extremes(series, reach, -1);

/** The change from each value to the next. */
export const differences = (series: Series): number[] =>
  series.map((value, i) => series[(i + 1) % series.length] - value);

export const largest = (values: Series): number => values.reduce((a, b) => Math.max(a, b), -Infinity);
export const smallest = (values: Series): number => values.reduce((a, b) => Math.min(a, b), Infinity);
export const rangeOf = (values: Series): number => largest(values) - smallest(values);
export const total = (values: Series): number => values.reduce((a, b) => a + b, 0);
export const mean = (values: Series): number => total(values) / values.length;
export const median = (values: Series): number => Float64Array.from(values).sort()[values.length >> 1];

/** The same loop, begun at item `first`. */
export const rotated = <T>(items: readonly T[], first: number): T[] =>
  items.slice(first).concat(items.slice(0, first));

/** How many steps lie between two of a loop's `count` points, the shorter way round. */
export const pointsApart = (one: number, other: number, count: number): number =>
  Math.min(Math.abs(one - other), count - Math.abs(one - other));

/** Items `first` to `first + count - 1` of a loop; the later ones may lie past its end. */
export interface Stretch {
  first: number;
  count: number;
}

/** The unbroken stretches of a loop in which a flag is set. */
export function stretchesOf(flags: readonly boolean[]): Stretch[] {
  if (flags.every(Boolean)) return [{ first: 0, count: flags.length }];
  const stretches: Stretch[] = [];
  flags.forEach((isSet, first) => {
    if (!isSet || flags.at(first - 1)) return;
    let count = 1;
    while (flags[(first + count) % flags.length]) count++;
    stretches.push({ first, count });
  });
  return stretches;
}

/** Replaces each NaN with a straight line between its known neighbours. `distances` has the lap length last. */
export function withGapsFilled(values: Series, distances: Series): number[] {
  const count = values.length;
  const distanceAt = (i: number) => distances[wrap(i, count)] + Math.floor(i / count) * distances[count];
  const filled = [...values];
  for (const { first, count: missing } of stretchesOf(values.map(Number.isNaN))) {
    const [before, after] = [first - 1, first + missing];
    for (let i = first; i < after; i++) {
      const share = (distanceAt(i) - distanceAt(before)) / (distanceAt(after) - distanceAt(before));
      filled[i % count] = mix(values[wrap(before, count)], values[after % count], share);
    }
  }
  return filled;
}
