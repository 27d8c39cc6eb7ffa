// Things that lie or reach far off: by mistake, as a stray corner does, or by design, as a ground plane does.
import { describe, expect, test } from 'vitest';
import { newObject } from '../../../src/media/parts.ts';
import { FIELD, block, mesh, oval, plainCircuit, quad, road, sheet } from '../../support/track-models.js';
import { imported } from './judge.js';

const mapped = (triangles, move) => triangles.map((face) => face.map(move));
const withStray = (triangles, point) => triangles.with(0, triangles[0].with(0, point));
const plane = (reach) => sheet([-reach, -reach, reach, reach], -0.05);

describe('a stray corner', () => {
  test.each([
    [[2e4, 0, 0], /^at \(20000.0, 0.0, 0.0\): The road covers 20,166 by 112 m.*"Road B" reaches furthest/],
    [[0, -1e4, 0], /^at \(0.0, -10000.0, 0.0\): The road climbs 10,000 m.*"Road B" reaches furthest/],
  ])('of the road at %j is refused with its object and place', async (point, words) => {
    const objects = [...plainCircuit(), mesh('Road B', withStray(sheet([0, 0, 5, 5]), point))];
    await expect(imported(objects)).rejects.toThrow(words);
  });

  test.each(['Wall', 'Grass', 'Solid', 'Hut'])('of a %s is refused past the limit', async (name) => {
    const objects = [...plainCircuit(), mesh(name, withStray(block([0, 0, 70], [9, 2, 1]), [0, 0, -1e9]))];
    await expect(imported(objects)).rejects.toThrow(
      new RegExp(`^at \\(0.0, 0.0, -1000000000.0\\): .*1,000,000 metres.*stray point of "${name}"`),
    );
  });

  test('of a wall across the lap leaves it open at the lap, and solid to the end of the world', async () => {
    const wall = mesh('Wall', quad([0, 0, 30], [0, 2, 30], [0, 2, 9e5], [0, 0, 9e5]));
    const { isSolid, scene } = await imported([...plainCircuit(), wall]);
    expect([35, 50, 70, 4990, 6000].map((z) => isSolid([0.3, 1, z]))).toEqual([
      true,
      false,
      true,
      true,
      false,
    ]);
    expect(scene.solids.length).toBeLessThan(60);
  });

  test.each(['centreline', 'racingline'])('of a %s is refused outside the world', async (name) => {
    const line = Float32Array.of(0, 0, 0, 100, 0, 0, 6000, 0, 100, 0, 0, 100, 0, 0, 0);
    await expect(imported([...plainCircuit(), newObject(name, [], { lines: [line] })])).rejects.toThrow(
      `at (6000.0, 0.0, 100.0): This line leaves the game's world. Delete any stray point of "${name}"`,
    );
  });
});

describe('an ordinary scene', () => {
  test.each([
    ['Grass', {}],
    ['Plane', { names: { '*': 'auto' } }],
  ])('has a %s 1,000 km wide, which is ground wherever a car can be', async (name, options) => {
    const { at, scene } = await imported([mesh('Road', road()), mesh(name, plane(5e5))], options);
    expect([at(0, 50), at(0, 0), at(-4999, 4999)].map(({ surface }) => surface)).toEqual([0, 10, 10]);
    expect(scene.solids).toEqual([]);
  });

  test('has a sky of any size, and a dome with no name', async () => {
    const domes = [
      mesh('Sky', block([0, -1e9, 0], [2e9, 2e9, 2e9])),
      mesh('Sphere', block([0, -1e5, 0], [2e5, 2e5, 2e5])),
    ];
    const { at, warnings } = await imported([...plainCircuit(), ...domes]);
    expect([at(0, 50).surface, warnings]).toEqual([0, '']);
  });

  test.each([100, 1000])('in units of 1/%d m is told its scale, and builds with that', async (units) => {
    const inUnits = (triangles) => mapped(triangles, (point) => point.map((metres) => metres * units));
    const objects = [mesh('Road', inUnits(road())), mesh('Grass', inUnits(plane(3000)))];
    await expect(imported(objects)).rejects.toThrow(/--scale 0.01, and for millimetres 0.001/);
    expect((await imported(objects, { scale: 1 / units })).at(0, 50).surface).toBe(0);
  });

  test.each(['Road', 'Dirt'])(
    'has its %s in map coordinates, and a cube left at the origin',
    async (name) => {
      const onMap = (triangles) => mapped(triangles, ([x, y, z]) => [x + 500_000, y, z + 5_400_000]);
      const cube = mesh('Cube', block([0, 0, 0], [2, 2, 2]));
      const objects = [mesh(name, onMap(road())), mesh('Grass', onMap(sheet(FIELD, -0.05))), cube];
      const { at, shift, warnings } = await imported([...objects, newObject('Light')]);
      expect([shift, at(0, 50).surface]).toEqual([[-500_040, 0, -5_400_000], 0]);
      expect(warnings).toMatch(/^Left out what lies over 1,000 km from the road: "Cube" at \([^)]*\)\.$/);
    },
  );
});

test('walls of absurd length in all are refused, and the longest is named', async () => {
  const across = (z) => quad([-4500, 0, z], [-4500, 2, z], [4500, 2, z], [4500, 0, z]);
  const walls = mesh('Fences', Array.from({ length: 120 }, (_, at) => across(200 + at)).flat());
  await expect(imported([...plainCircuit(), walls])).rejects.toThrow(/1,080,000. The longest is in "Fences"/);
});

test('a centreline that goes to and fro for too long is refused', async () => {
  const points = Array.from({ length: 30 }, (_, at) => [at % 2 ? 4000 : -4000, 0, oval(at / 30)[2]]);
  const line = newObject('centreline', [], { lines: [Float32Array.from(points.flat())] });
  await expect(imported([...plainCircuit(), line])).rejects.toThrow(
    /100,000 metres in one lap.*"centreline"/,
  );
});
