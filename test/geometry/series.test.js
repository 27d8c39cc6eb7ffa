import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dilated, stretchesOf, windowMeans, withGapsFilled } from '../../src/geometry/series.ts';

test('windows wrap round the loop, even when wider than it', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(99), { minLength: 1 }), fc.nat(15), (series, reach) => {
      const windows = series.map((_, i) =>
        Array.from({ length: 2 * reach + 1 }, (_, k) => series.at((i + k - reach) % series.length)),
      );
      expect(dilated(series, reach)).toEqual(windows.map((values) => Math.max(...values)));
      expect(windowMeans(series, reach)).toEqual(
        windows.map((values) => values.reduce((a, b) => a + b) / values.length),
      );
    }),
  );
});

test('a stretch may run over the end of the loop', () => {
  expect(stretchesOf([true, false, true, false, true])).toEqual([
    { first: 2, count: 1 },
    { first: 4, count: 2 },
  ]);
});

test('gaps are filled by distance, also across the end', () => {
  expect(withGapsFilled([NaN, 10, NaN, 50], [0, 10, 20, 50, 80])).toEqual([20, 10, 20, 50]);
});
