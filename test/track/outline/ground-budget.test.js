import { beforeAll, describe, expect, test } from 'vitest';
import { Surface } from '../../../src/engine/surfaces.ts';
import { listener } from '../../support/reporter.js';
import {
  acrossRoad,
  groundFinder,
  meshOf,
  rideOf,
  sceneOf,
  solidClearance,
  traced,
  trianglesOf,
} from './support.js';

const PLAIN = { trees: 0, shadows: false, buildings: false };

/** A ring of bends that climbs and falls. */
const wavy = (radius, bends, swing) =>
  traced(30 * bends, (angle) => {
    const reach = radius + swing * Math.sin(bends * angle);
    return [reach * Math.cos(angle), reach * Math.sin(angle), 30 * Math.sin(5 * angle)];
  });

describe('a lap of 17 km', () => {
  const reporter = listener();
  let scene, triangles;
  beforeAll(async () => {
    ({ scene } = await sceneOf(wavy(2300, 40, 60), PLAIN, reporter));
    triangles = trianglesOf(scene.ground);
  });

  test('has no more ground than the largest shipped track, and a smooth and clear road', () => {
    expect(2 * scene.centreline.length).toBeGreaterThan(17_000);
    expect(triangles.length).toBeLessThanOrEqual(16_500);
    expect(reporter.notes.join()).not.toContain('ground triangles');
    const { offRoad, jolt } = rideOf(scene);
    expect(offRoad).toBe(0);
    expect(jolt).toBeLessThan(0.03);
    expect(solidClearance(scene)).toBeGreaterThan(1);
  });

  test('has no hole, fold or step: every edge but those of the rim is shared by two triangles', () => {
    const edges = triangles.flatMap(({ points }) => points.map((from, i) => [from, points[(i + 1) % 3]]));
    const keys = new Set(edges.map(String));
    const open = edges.filter(([from, to]) => !keys.has(String([to, from])));
    expect(keys.size).toBe(edges.length);
    expect(open.filter(([[x, , z]]) => Math.max(Math.abs(x), Math.abs(z)) < 2500)).toEqual([]);
    expect(triangles.filter(({ area }) => area <= 0)).toEqual([]);
  });

  test('is felt where it is drawn, and its mown grass is not stretched', () => {
    const felt = new Set(triangles.map(({ points }) => points.map(String).sort().join()));
    const { positions, uvs, indices } = meshOf(scene, 'pdrunoff.tex');
    const at = (values, size, vertex) => [...values.subarray(size * vertex, size * (vertex + 1))];
    let [strays, stretched] = [0, 0];
    for (let i = 0; i < indices.length; i += 3) {
      const corners = [...indices.subarray(i, i + 3)];
      const [places, spots] = [corners.map((k) => at(positions, 3, k)), corners.map((k) => at(uvs, 2, k))];
      if (!felt.has(places.map(String).sort().join())) strays++;
      const apart = ([a, b]) => Math.hypot(...a.map((value, axis) => value - b[axis]));
      const ratio = (16 * apart(spots)) / apart(places);
      if (apart(places) > 5 && (ratio < 0.4 || ratio > 2.5)) stretched++;
    }
    expect({ strays, stretched }).toEqual({ strays: 0, stretched: 0 });
  });
});

test("a lap with too much ground loses the style's bands, and keeps a section's", async () => {
  const [sections, reporter] = [[{ from: 1000, to: 1400, kerbs: true }], listener()];
  const { scene } = await sceneOf(wavy(1900, 150, 26), { ...PLAIN, style: 'rally', sections }, reporter);
  expect(scene.ground.surfaces.length).toBeLessThanOrEqual(16_500);
  expect(reporter.notes.join()).toContain('verges plainer');
  const groundAt = groundFinder(scene.ground);
  const besideRoad = (i) => groundAt(...acrossRoad(scene.centreline, i, 1.15)).surface;
  expect([600, 2000].map(besideRoad)).toEqual([Surface.kerb, Surface.smoothGrass]);
});

test('a lap whose road alone is too much is told a part that fits', async () => {
  const [winding, settings, reporter] = [wavy(2300, 210, 26), { ...PLAIN, style: 'mountain' }, listener()];
  await sceneOf(winding, settings, reporter);
  expect(reporter.notes.join()).not.toContain('verges plainer');
  const [, part] = /ground triangles.*--stage and --part (0-\d+)/.exec(reporter.notes.join());
  const { scene } = await sceneOf(winding, { ...settings, stage: true, part });
  expect(scene.ground.surfaces.length).toBeLessThanOrEqual(16_500);
});
