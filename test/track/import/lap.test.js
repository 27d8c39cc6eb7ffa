import { describe, expect, test } from 'vitest';
import { loopLength } from '../../../src/geometry/polyline.ts';
import { newMaterial, newObject } from '../../../src/media/parts.ts';
import { axesToward } from '../../../src/geometry/camera.ts';
import { compileTrack } from '../../../src/track/compile/compile.ts';
import {
  FIELD,
  band,
  flipped,
  mesh,
  offOval,
  oval,
  plainCircuit,
  road,
  sheet,
} from '../../support/track-models.js';
import { imported } from './judge.js';

const OVAL_METRES = 600 + 100 * Math.PI;
const pointsOf = ({ centreline }) => centreline.map(({ position }) => position);
const worstStray = (scene) => Math.max(...pointsOf(scene).map((point) => Math.abs(offOval(point))));
const startOf = ({ centreline: [first, second] }) => ({
  x: first.position[0],
  z: first.position[2],
  eastward: Math.round((second.position[0] - first.position[0]) / 3),
});
const near = (metres) => expect.toSatisfy((value) => Math.abs(value - metres) < 2);

describe('the lap of a road', () => {
  test('is its middle, with its width, clockwise from a straight', async () => {
    const { scene, notes } = await imported([mesh('road', road(oval, 14))]);
    expect(worstStray(scene)).toBeLessThan(0.3);
    for (const { width } of scene.centreline) expect(Math.abs(width - 13.8)).toBeLessThan(0.3);
    const { z, eastward } = startOf(scene);
    expect(z * eastward).toBeCloseTo(50, 0);
    expect(notes).toMatch(/Put the start on a straight/);
  });

  test('ignores a pit lane, an escape road, a short cut and a paddock', async () => {
    const pitLane = (share) => [-90 + 260 * share, 0, 53 + 22 * Math.min(1, 4 * share, 4 - 4 * share)];
    const { scene, notes } = await imported([
      ...plainCircuit(),
      mesh('road pit', road(pitLane, 7, { steps: 40 })),
      mesh('road escape', sheet([190, 44, 270, 56])),
      mesh('road link', sheet([60, -45, 72, 45])),
      mesh('road paddock', sheet([-60, -95, 20, -55])),
    ]);
    expect(worstStray(scene)).toBeLessThan(1);
    expect(Math.abs(loopLength(pointsOf(scene)) - OVAL_METRES)).toBeLessThan(3);
    expect(notes).toMatch(/The road forks/);
  });

  test('cannot be found in a model with z up, and that is said', async () => {
    const upright = road().map((corners) => corners.map(([x, y, z]) => [x, z, -y]));
    await expect(imported([mesh('road', upright)])).rejects.toThrow(/stands on its edge.*\+Y up/);
  });

  test('keeps off run-off that only its material calls asphalt', async () => {
    const runOff = mesh('Plane', band(oval, [-18], [-6]), newMaterial('asphalt'));
    const { scene, at } = await imported([...plainCircuit(), runOff]);
    expect(worstStray(scene)).toBeLessThan(0.3);
    expect([scene.centreline[0].width, at(40, 62).surface]).toEqual([expect.closeTo(12, 0), 0]);
  });

  test.each([
    ['road pit', 'Material'],
    ['Plane', 'asphalt'],
  ])('crosses a start line that has no name, rather than go through "%s" of %s', async (name, material) => {
    const pitLane = (share) => [-90 + 260 * share, 0, 53 + 16 * Math.min(1, 4 * share, 4 - 4 * share)];
    const { scene, at } = await imported([
      mesh('Road', road(oval, 12, { from: 0.165, to: 1.16 })),
      mesh('Chequers', road(oval, 12, { from: 0.16, to: 0.165, steps: 1 })),
      mesh(name, road(pitLane, 8, { steps: 40 }), newMaterial(material)),
      mesh('Grass', sheet(FIELD, -0.05)),
    ]);
    expect(worstStray(scene)).toBeLessThan(1);
    expect(at(oval(0.1625)[0], 50)).toMatchObject({ surface: 0, height: expect.closeTo(0, 2) });
  });

  test('is not a named service road, where its material names a wider one', async () => {
    const circuit = mesh('Plane', road(oval, 14), newMaterial('asphalt'));
    const { scene } = await imported([circuit, mesh('service road', band(oval, [22], [30]))]);
    expect(worstStray(scene)).toBeLessThan(0.3);
  });

  const eight = (rise) => (share) => {
    const angle = 2 * Math.PI * share;
    return [300 * Math.sin(angle), (rise * (1 + Math.cos(angle))) / 2, 110 * Math.sin(2 * angle)];
  };

  test('goes straight over a level crossing', async () => {
    const { scene } = await imported([mesh('road', road(eight(0), 12, { steps: 200 }))]);
    const whole = Array.from({ length: 500 }, (_, i) => eight(0)(i / 500));
    expect(Math.abs(loopLength(pointsOf(scene)) - loopLength(whole))).toBeLessThan(5);
  });

  test('cannot use its own overpass, which is lowered to a level crossing', async () => {
    const rails = [-6.5, 6.5].flatMap((side) =>
      band(eight(7), [side, 0], [side, 1], { from: -0.1, to: 0.1 }),
    );
    const { scene, at, warnings } = await imported([
      mesh('road', road(eight(7), 12, { steps: 200 })),
      mesh('barrier', rails),
      mesh('grass', sheet([-350, -150, 350, 150], -0.1, 10)),
    ]);
    expect(warnings).toMatch(/crosses itself at \(-?\d\.\d, 7\.0, -?\d\.\d\).*lowered by 7\.0 m/);
    expect(warnings).not.toMatch(/across the lap/);
    expect(at(0, 0).height).toBeCloseTo(0, 1);
    expect(at(300, 0).height).toBeCloseTo(3.5, 1);
    expect(() => compileTrack(scene)).not.toThrow();
  });

  test('has no step where a cambered road crosses one with a crest', async () => {
    const crested = (share) => {
      const [x, y, z] = eight(7)(share);
      return [x, y < 1 ? y - Math.min(0.5, 0.002 * z * z) : y, z];
    };
    const halves = [-1, 1].map((side) => band(crested, [0, 0], [6 * side, -0.1], { steps: 400 }));
    const { at } = await imported([mesh('road', [...flipped(halves[0]), ...halves[1]])]);
    const jolts = [-1, 1].flatMap((way) => {
      const [x, , z] = eight(0)(0.001);
      const heights = Array.from({ length: 300 }, (_, step) => {
        const metres = (step - 150) / 10 / Math.hypot(x, z);
        return at(metres * x, way * metres * z + 2).height;
      });
      return heights.slice(1).map((height, step) => Math.abs(height - heights[step]));
    });
    expect(Math.max(...jolts)).toBeLessThan(0.02);
  });

  test('gets shoulders where it is too narrow for the grid', async () => {
    const start = newObject('start', [], { position: [40, 0, 50] });
    const { scene, at, notes } = await imported([mesh('road', road(oval, 7)), plainCircuit()[1], start]);
    expect([at(0, 55).surface, at(40, -55).surface]).toEqual([0, 10]);
    expect(notes).toMatch(/Widened the road where it is too narrow/);
    expect(() => compileTrack(scene)).not.toThrow();
  });

  test('is refused, with a scale to try, when it is tiny', async () => {
    await expect(imported(plainCircuit(), { scale: 0.1 })).rejects.toThrow(
      /too small .* try --scale (0.9|1)\.$/,
    );
  });

  test('is paved over a short gap and a missing face', async () => {
    const broken = road(oval, 12, { from: 0.1, to: 1.095 });
    const holed = [
      band(oval, [-6], [-1]),
      band(oval, [-1], [2]).toSpliced(20, 1),
      band(oval, [2], [6]),
    ].flat();
    for (const [triangles, flaw] of [
      [broken, 'gap'],
      [holed, 'hole'],
    ]) {
      const { scene, warnings } = await imported([mesh('road', triangles)]);
      expect(warnings).toMatch(new RegExp(`Paved a ${flaw} in the road at \\(-[23]\\d\\.\\d, 0.0, [45]\\d`));
      expect(Math.min(...scene.centreline.map(({ width }) => width))).toBeGreaterThan(11);
      expect(() => compileTrack(scene)).not.toThrow();
    }
  });

  test('is refused, with the place, when the road has a long gap', async () => {
    await expect(imported([mesh('road', road(oval, 12, { from: 0.1, to: 1.05 }))])).rejects.toThrow(
      /^The road has two ends, at .*\(-18.6, 0.0, \d+\.\d\)/,
    );
  });
});

describe('markers', () => {
  const westward = { position: [20, 0, 51], axes: axesToward([-1, 0, 0]) };

  test('an empty gives the start and the direction, which `reverse` turns round', async () => {
    const objects = [...plainCircuit(), newObject('Start', [], westward)];
    expect(startOf((await imported(objects)).scene)).toEqual({ x: near(20), z: near(50), eastward: -1 });
    expect(startOf((await imported(objects, { reverse: true })).scene).eastward).toBe(1);
  });

  test("Assetto Corsa's timing gate wins over its grid places", async () => {
    const { scene } = await imported([
      mesh('1ROAD_main', road()),
      newObject('AC_START_0', [], { position: [60, 0, -48] }),
      newObject('AC_TIME_0_L', [], { position: [90, 0, -42] }),
      newObject('AC_TIME_0_R', [], { position: [90, 0, -58] }),
    ]);
    expect(startOf(scene)).toEqual({ x: near(90), z: near(-50), eastward: 1 });
  });

  const anticlockwise = Array.from({ length: 60 }, (_, i) => oval(0.2 - i / 60));
  test.each([
    ['a line', [newObject('centreline', [], { lines: [Float32Array.from(anticlockwise.flat())] })]],
    [
      'numbered empties',
      anticlockwise.map((position, i) => newObject(`Centre line.${i}`, [], { position })).reverse(),
    ],
  ])('a centreline may be %s, on a road of any shape', async (_, line) => {
    const { scene } = await imported([mesh('asphalt', sheet([-200, -70, 280, 70], 2)), ...line]);
    expect(worstStray(scene)).toBeLessThan(0.5);
    expect(startOf(scene)).toEqual({ x: near(73), z: near(50), eastward: -1 });
    expect(scene.centreline[0]).toMatchObject({ width: near(40), position: { 1: 2 } });
  });

  test('a centreline that lost its edges in the export stops the build only where the road forks', async () => {
    const lost = [...plainCircuit(), newObject('centreline')];
    expect((await imported(lost)).warnings).toMatch(/no closed line, so the lap follows the road/);
    await expect(imported([...lost, mesh('road link', sheet([60, -45, 72, 45]))])).rejects.toThrow(
      /no closed line, and the road forks.*Loose Edges/,
    );
  });

  test('a centreline strip gives the width as well', async () => {
    const { scene } = await imported([
      mesh('road', sheet([-200, -70, 280, 70])),
      mesh('centerline', road(oval, 15)),
    ]);
    expect(worstStray(scene)).toBeLessThan(0.6);
    for (const { width } of scene.centreline) expect(width).toBeCloseTo(15, 0);
    expect(scene.visuals).toHaveLength(1);
  });
});

test('a gap in a bend is paved from side to side', async () => {
  const circle = (share) => [90 * Math.sin(2 * Math.PI * share), 0, 90 * Math.cos(2 * Math.PI * share)];
  const { scene } = await imported([
    mesh('Road', road(circle, 14).toSpliced(20, 2)),
    mesh('Grass', sheet([-200, -200, 200, 200], -0.05)),
  ]);
  expect(Math.min(...scene.centreline.map(({ width }) => width))).toBeGreaterThan(13.5);
});
