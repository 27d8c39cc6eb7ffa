import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TriangleIndex } from '../../src/geometry/triangle-index.ts';

const floor = new TriangleIndex(Float32Array.of(0, 0, 0, 4, 0, 0, 0, 0, 4));

test.each([
  ['the face', [1, 2, 1], 2],
  ['an edge', [2, 3, -4], 5],
  ['the long edge', [3, 0, 3], Math.SQRT2],
  ['a corner', [7, 4, 0], 5],
  ['nothing in reach', [40, 0, 0], 10],
])('the distance to %s', (_, point, metres) => {
  expect(floor.distanceUpTo(point, 10)).toBeCloseTo(metres, 6);
});

test('many triangles give the least of their own distances, and none give the reach', () => {
  const numbers = (length) =>
    fc.array(fc.integer({ min: -20, max: 20 }), { minLength: length, maxLength: length });
  fc.assert(
    fc.property(fc.array(numbers(9), { maxLength: 40, size: 'max' }), numbers(3), (triangles, point) => {
      const distanceTo = (corners, reach) =>
        new TriangleIndex(Float32Array.from(corners)).distanceUpTo(point, reach);
      expect(distanceTo(triangles.flat(), 6)).toBeCloseTo(
        Math.min(6, ...triangles.map((corners) => distanceTo(corners, 99))),
        6,
      );
    }),
  );
});
