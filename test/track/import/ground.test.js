import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { trianglesOf } from '../../../src/geometry/triangle-soup.ts';
import { FaceIndex, isDrivable, newFace, roadFaces } from '../../../src/track/faces.ts';
import { resolveOverlaps } from '../../../src/track/import/clipping.ts';
import {
  FIELD,
  band,
  block,
  flipped,
  mesh,
  oval,
  plainCircuit,
  road,
  sheet,
} from '../../support/track-models.js';
import { imported } from './judge.js';

const facesUp = ({ positions: p, indices }) =>
  Array.from({ length: indices.length / 3 }, (_, face) => {
    const [a, b, c] = [0, 1, 2].map((corner) => 3 * indices[3 * face + corner]);
    return (p[b + 2] - p[a + 2]) * (p[c] - p[a]) > (p[b] - p[a]) * (p[c + 2] - p[a + 2]);
  });

describe('overlaps', () => {
  test('any heap of triangles becomes its own upper surface, once', () => {
    const point = fc.tuple(...[40, 6, 40].map((most) => fc.integer({ min: 0, max: most })));
    fc.assert(
      fc.property(fc.array(fc.tuple(point, point, point), { maxLength: 8 }), (triangles) => {
        const faces = triangles.map((corners) => newFace(corners, 10, 'heap')).filter(isDrivable);
        const [before, after] = [faces, resolveOverlaps(faces).filter(isDrivable)].map(
          (list) => new FaceIndex(list),
        );
        for (let probe = 0; probe < 200; probe++) {
          const point = [(probe * Math.SQRT2 * 7) % 40, 0, (probe * Math.PI * 3) % 40];
          const top = before.topAt(point, -0.01);
          expect(after.layersAt(point, -0.003).length).toBeLessThan(2);
          if (top && top.face === before.topAt(point, 0.01).face)
            expect(after.topAt(point).height).toBeCloseTo(top.height, 1);
        }
      }),
    );
  });

  test('road wins over terrain that is level with it, under it or through it', async () => {
    const terrain = sheet(
      FIELD,
      (x) => Math.min(0.3, Math.max(-0.3, x / 100)) * Number(Math.abs(x) > 25),
      24,
    );
    const { at, scene, notes } = await imported([mesh('road', road()), mesh('terrain', terrain)]);
    for (const x of [-80, 5, 150])
      expect(at(x, 52)).toMatchObject({ surface: 0, height: expect.closeTo(0, 3) });
    expect(at(150, 60)).toMatchObject({ surface: 10, height: expect.closeTo(0.3, 3) });
    expect(notes).toMatch(/"road" over "terrain" at \(/);

    // What is drawn agrees: no terrain is left over the road.
    const drawn = new FaceIndex(roadFaces(trianglesOf(scene.visuals[1])));
    expect([drawn.topAt([150, 0, 52]), drawn.topAt([5, 0, 52])]).toEqual([undefined, undefined]);
    expect(drawn.topAt([150, 0, 57]).height).toBeCloseTo(0.3);
  });

  test('a kerb wins over the road, and water ends where the bank rises out of it', async () => {
    const { at } = await imported([
      mesh('road', road()),
      mesh('kerb', band(oval, [5, 0], [7, 0], { to: 0.1 })),
      mesh(
        'grass',
        sheet(FIELD, (x, z) => Math.abs(z) / 20 - 3, 4),
      ),
      mesh('lake', sheet([0, -40, 50, 40], -2)),
    ]);
    expect([at(-60, 44.5), at(-60, 45.5), at(20, 19), at(20, 21)].map(({ surface }) => surface)).toEqual([
      16, 0, 14, 10,
    ]);
  });

  test('a bridge is drawn but not solid, and its place is given', async () => {
    const deck = mesh('road_bridge', block([100, 6, 50], [8, 0.5, 60]));
    const { at, warnings, scene } = await imported([...plainCircuit(), deck]);
    expect([at(100, 50).height, at(100, 70).height]).toEqual([expect.closeTo(0), expect.closeTo(-0.05)]);
    expect(warnings).toMatch(/drawn but not solid: "road_bridge" at \(\d+\.\d, 6\.\d, \d+\.\d\)/);
    expect(scene.visuals.some(({ positions }) => positions.includes(6.5))).toBe(true);
  });

  test('the top of a thick slab is the ground, and its underside is not', async () => {
    const underside = flipped(band(oval, [-6, -3], [6, -3]));
    const { at } = await imported([
      mesh('road', [...underside, ...road()]),
      mesh('grass', block([40, -9, 0], [480, 8.9, 200])),
    ]);
    expect([at(0, 50).height, at(0, 0).height]).toEqual([expect.closeTo(0), expect.closeTo(-0.1)]);
  });
});

describe('faults of real exports', () => {
  test('flipped, doubled and degenerate faces', async () => {
    const faces = road().map((face, index) => (index % 3 === 0 ? flipped([face])[0] : face));
    const sliver = [
      [0, 0, 50],
      [5, 0, 50],
      [10, 0, 50],
    ];
    const { scene, notes } = await imported([
      mesh('road', faces),
      mesh('road.001', [...faces.slice(0, 10), sliver]),
    ]);
    expect(scene.ground.surfaces).toHaveLength(faces.length);
    expect(facesUp(scene.visuals[0])).toEqual(faces.map(() => true));
    expect(notes).toMatch(/10 duplicate faces out of the ground: "road.001" at/);
    expect(notes).toMatch(/1 sliver out of the ground: "road.001" at \(5.0, 0.0, 50.0\)/);
    expect(notes).toMatch(/84 flipped faces/);
  });

  test('cracks and T-junctions in the road let neither the void nor the terrain through', async () => {
    const halves = [
      band(oval, [-6], [-0.04], { steps: 300, to: 0.9999 }),
      band(oval, [0.04], [6], { steps: 170, to: 0.9999 }),
    ];
    for (const under of [[], [mesh('grass', sheet(FIELD, -1))]]) {
      const { at, scene, notes } = await imported([mesh('road', halves.flat()), ...under]);
      for (const [x, z] of [
        [33, 50],
        [-110.05, 47],
        [-110.05, 53],
      ]) {
        expect(at(x, z)).toMatchObject({ surface: 0, height: expect.closeTo(0, 1) });
      }
      expect(Math.min(...scene.centreline.map(({ width }) => width))).toBeGreaterThan(11);
      expect(notes).toMatch(/Closed cracks in the ground: "road" at/);
    }
  });

  test('very dense ground loses only its finest detail, and no crack opens between road and kerb', async () => {
    const hump = (triangles) =>
      triangles.map((face) => face.map(([x, y, z]) => [x, y + 2 * Math.sin(x / 60), z]));
    const lanes = [-6, -3, 0, 3].flatMap((edge) => band(oval, [edge], [edge + 3], { steps: 6600 }));
    const kerb = band(oval, [6], [7, 0.05], { steps: 6600 });
    const { at, scene, notes } = await imported([mesh('road', hump(lanes)), mesh('kerb', hump(kerb))]);
    expect(notes).toMatch(/Simplified the ground from 66,000 triangles/);
    expect(notes).not.toMatch(/cracks|overlap/);
    expect(scene.ground.surfaces.length).toBeLessThan(4000);
    for (let x = -100; x < 190; x += 7) {
      expect([at(x, 44.02).surface, at(x, 43.98).surface]).toEqual([0, 16]);
      expect(Math.abs(at(x, 50).height - 2 * Math.sin(x / 60))).toBeLessThan(0.015);
    }
  });

  test('dense ground is simplified to the budget, and the road keeps its height', async () => {
    const hills = (x, z) => 2 * Math.sin(x / 60) + Math.cos(z / 45);
    const draped = road(oval, 12, { steps: 1500 }).map((face) =>
      face.map(([x, , z]) => [x, hills(x, z) + 0.1, z]),
    );
    const { at, scene, notes } = await imported([
      mesh('road', draped),
      mesh('grass', sheet(FIELD, hills, 100)),
    ]);
    expect(scene.ground.surfaces.length).toBeLessThan(16_500);
    for (let x = -100; x < 190; x += 7)
      expect(Math.abs(at(x, 44.1).height - hills(x, 44.1) - 0.1)).toBeLessThan(0.025);
    expect(notes).toMatch(/Simplified the ground that cars drive on from 23,000 triangles/);
  });
});
