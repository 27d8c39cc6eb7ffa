import { expect, test } from 'vitest';
import { trianglesOf } from '../../../src/geometry/triangle-soup.ts';
import { band, mesh, oval, plainCircuit, quad } from '../../support/track-models.js';
import { imported } from './judge.js';

const card = (x, z, size) => quad([x, size, z], [x + size, size, z], [x + size, 0, z], [x, 0, z]);

test('over the budget, far scenery goes, and what is by the road or at a solid stays', async () => {
  const forest = Array.from({ length: 17_000 }, (_, at) =>
    card(8 * (at % 170) - 600, 120 + 8 * Math.floor(at / 170), 5),
  );
  const { scene, warnings } = await imported([
    ...plainCircuit(),
    mesh('trees', forest.flat()),
    mesh('bush', card(0, 60, 0.3)),
    mesh('wall', band(oval, [-48, 0], [-48, 0.5], { to: 0.3, steps: 4 })),
  ]);
  const triangles = scene.visuals.flatMap(trianglesOf);
  const tops = (height) =>
    triangles.filter((corners) => Math.max(...corners.map(([, y]) => y)) === Math.fround(height));
  expect(warnings).toMatch(/Left out [\d,]+ far pieces of scenery/);
  expect([tops(0.3).length, tops(0.5).length > 0]).toEqual([2, true]);
  expect(tops(5).filter(([[, , z]]) => z < 300)).toHaveLength(2 * 170 * 23);
  expect(tops(5).length).toBeLessThan(32_500);
});
