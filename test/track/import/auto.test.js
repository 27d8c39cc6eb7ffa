// Meshes that are everything at once.
import { expect, test } from 'vitest';
import { newMaterial, newObject } from '../../../src/media/parts.ts';
import { FIELD, band, block, mesh, offOval, oval, road, sheet } from '../../support/track-models.js';
import { imported, roughly } from './judge.js';

const asAuto = (...objects) => imported(objects, { names: { '*': 'auto' } });
const worstStray = ({ centreline }) =>
  Math.max(...centreline.map(({ position }) => Math.abs(offOval(position))));

test('the road, kerb, grass, wall and scenery of one mesh are found', async () => {
  const everything = mesh('tiles', [
    ...road(oval, 24),
    ...band(oval, [7, 0.2], [8, 0.2]),
    ...band(oval, [-11, 0], [-11, 2]),
    ...band(oval, [-11.5, 2], [-11, 2]),
    ...block([0, 6, 50], [10, 1, 30]),
  ]);
  everything.parts.push(
    ...mesh('', sheet(FIELD, -0.1), newMaterial('a', { colour: [0.2, 0.6, 0.1, 1] })).parts,
  );
  const { at, isSolid, scene } = await asAuto(everything);
  const probes = [50, 42.5, 61.2, 0].map((z) => at(0, z));
  expect(probes.map(({ surface }) => surface)).toEqual([0, 16, 0, 10]);
  expect(probes.map(({ height }) => height)).toEqual(roughly([0, 0.2, 0, -0.1], 2));
  expect([isSolid([0, 1, 60.6]), isSolid([5.4, 6.5, 50])]).toEqual([true, false]);
  expect(scene.centreline[0].width).toBeCloseTo(17.5, 0);
});

test.each([
  ['a mesh of its own', (land) => [mesh('Plane', road()), mesh('Grid', land)]],
  ['part of the same mesh', (land) => [mesh('Plane', [...road(), ...land])]],
  ['there twice', (land) => [mesh('Plane', [...road(), ...road()]), mesh('Grid', land)]],
  ['named', (land) => [mesh('road', road()), mesh('Grid', land)]],
])('a grey road on grey land is the lap, when it is %s', async (_, objectsOn) => {
  const { at, scene } = await asAuto(...objectsOn(sheet(FIELD, (x) => 0.2 * Math.sin(x / 50), 12)));
  expect(worstStray(scene)).toBeLessThan(0.3);
  expect([at(80, 50), at(80, 0)]).toMatchObject([{ surface: 0, height: expect.closeTo(0) }, { surface: 10 }]);
});

test('land in which no road can be seen is refused, though a lap could go round its hole', async () => {
  const holed = sheet(FIELD, 0, 5).toSpliced(24, 2);
  await expect(asAuto(mesh('Grid', holed))).rejects.toThrow(
    /^No road can be told from the land.*\n {2}"Grid": 48 triangles/,
  );
});

test('a loop of uneven width is refused, unless it is named as road or has a centreline', async () => {
  const ring = [...road(), ...band(oval, [-30], [-6], { to: 0.4, steps: 48 })];
  await expect(asAuto(mesh('Plane', ring))).rejects.toThrow(/^at \(.*uneven or great width, here 3\d m/);
  const line = Float32Array.from(Array.from({ length: 90 }, (_, i) => oval(i / 90)).flat());
  const drawn = await asAuto(mesh('Plane', ring), newObject('centreline', [], { lines: [line] }));
  expect(worstStray(drawn.scene)).toBeLessThan(0.5);
  expect((await asAuto(mesh('road', ring))).at(40, 70).surface).toBe(0);
});
