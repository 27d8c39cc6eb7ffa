import { expect, test } from 'vitest';
import { planDistance } from '../../src/geometry/polyline.ts';
import { curveThrough } from '../../src/geometry/spline.ts';

test('an even slope stays even where a long span lies between short ones', () => {
  const climb = [-10, -5, 0, 200, 205, 210].map((x) => [x, 0.08 * x, 0]);
  const curve = curveThrough([...climb, [260, 8, 100], [-60, 8, 100]], 2);
  const span = curve.filter(([x, , z]) => x >= 0 && x <= 200 && Math.abs(z) < 1);
  const grades = span.slice(1).map((point, i) => (point[1] - span[i][1]) / planDistance(span[i], point));
  expect(grades.length).toBeGreaterThan(90);
  for (const grade of grades) expect(grade).toBeCloseTo(0.08, 3);
});
