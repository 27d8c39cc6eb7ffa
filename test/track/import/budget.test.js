import { expect, test } from 'vitest';
import { sumBy } from '../../../src/base/collections.ts';
import { areaOfTriangle, trianglesOf } from '../../../src/geometry/triangle-soup.ts';
import { loadSimplifier } from '../../../src/mesh/simplifier.ts';
import { welded } from '../../../src/mesh/weld.ts';
import { simplifiedPart } from '../../../src/track/import/simplify/part.ts';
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

test('a huge fan is simplified in wedges, and stays whole', async () => {
  const count = 6000;
  const rim = (at) =>
    [Math.sin, () => 0, Math.cos].map((wave) => 30 * wave((2 * Math.PI * (at % count)) / count));
  const cone = Array.from({ length: count }, (_, at) => [[0, 40, 0], rim(at), rim(at + 1)]);
  const simplifier = await loadSimplifier();
  const sizes = [];
  const watched = {
    ...simplifier,
    simplifyWithAttributes(indices, ...rest) {
      sizes.push(indices.length / 3);
      return simplifier.simplifyWithAttributes(indices, ...rest);
    },
  };
  const part = welded({ ...mesh('cone', cone).parts[0], normals: undefined });
  const triangles = trianglesOf(simplifiedPart(part, watched, { metres: 0.01 }));
  expect(Math.max(...sizes)).toBeLessThanOrEqual(1000);
  expect(triangles.length).toBeLessThan(count / 2);
  expect(sumBy(triangles, areaOfTriangle) / (Math.PI * 30 * 50)).toBeCloseTo(1, 2);
});
