import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PointSet } from '../../src/geometry/noding.ts';
import { bordersOf, triangleUnder, triangulate } from '../../src/geometry/plan-mesh.ts';

/** A mesh over a 20 m square, with segments given as [x, z, x, z]. */
function meshWith(lines) {
  const points = new PointSet();
  for (const corner of [0, 1, 2, 3]) points.add(20 * (corner % 2), 20 * (corner >> 1));
  const segments = lines.map(([ax, az, bx, bz]) => [points.add(ax, az), points.add(bx, bz)]);
  return triangulate(points, segments);
}

const cornersOf = ({ triangles, coordinates }, i) =>
  [0, 1, 2].map((k) => [...coordinates.subarray(2 * triangles[3 * i + k], 2 * triangles[3 * i + k] + 2)]);
const allCorners = (mesh) => Array.from({ length: mesh.triangles.length / 3 }, (_, i) => cornersOf(mesh, i));
const clockwiseArea = ([a, b, c]) => ((b[1] - a[1]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[1] - a[1])) / 2;
const sum = (values) => values.reduce((a, b) => a + b, 0);

describe('triangulate', () => {
  test('covers the area exactly once, however the segments cross, touch and overlap', () => {
    const coordinate = fc.oneof(
      fc.integer({ min: 1, max: 19 }),
      fc.double({ min: 9.9, max: 10.1, noNaN: true }),
    );
    fc.assert(
      fc.property(
        fc.array(fc.tuple(coordinate, coordinate, coordinate, coordinate), { maxLength: 30, size: 'max' }),
        (lines) => {
          const areas = allCorners(meshWith(lines)).map(clockwiseArea);
          expect(Math.min(...areas)).toBeGreaterThan(0);
          expect(sum(areas)).toBe(400);
        },
      ),
    );
  });

  const sides = (west, south, east, north) => [
    [west, south, east, south],
    [east, south, east, north],
    [east, north, west, north],
    [west, north, west, south],
  ];
  const cross = meshWith([...sides(1, 9, 19, 11), ...sides(9, 1, 11, 19)]);
  const isInCross = (i) => {
    const [x, z] = [0, 1].map((axis) =>
      Math.abs(sum(cornersOf(cross, i).map((corner) => corner[axis])) / 3 - 10),
    );
    return Math.min(x, z) < 1 && Math.max(x, z) < 9;
  };

  test('puts edges along crossing outlines', () => {
    expect(
      sum(
        allCorners(cross)
          .filter((_, i) => isInCross(i))
          .map(clockwiseArea),
      ),
    ).toBe(68);
    expect(bordersOf(cross, isInCross).map((ring) => ring.length)).toEqual([12]);
  });

  test('finds the triangle under a point, and none beyond the rim', () => {
    expect(isInCross(triangleUnder(cross, 18, 10.5))).toBe(true);
    expect(isInCross(triangleUnder(cross, 18, 11.5))).toBe(false);
    expect(triangleUnder(cross, 21, 10)).toBe(-1);
  });
});
