// Models that look right, but that the game could not race on as they are.
import { describe, expect, test } from 'vitest';
import { newObject } from '../../../src/media/parts.ts';
import { compileTrack } from '../../../src/track/compile/compile.ts';
import { addProps } from '../../../src/track/props/add-props.ts';
import { propsSchema } from '../../../src/track/props/schema.ts';
import { listener } from '../../support/reporter.js';
import { lacksShared } from '../../support/shared.js';
import {
  FIELD,
  band,
  block,
  mesh,
  offOval,
  oval,
  plainCircuit,
  road,
  sheet,
} from '../../support/track-models.js';
import { imported, refereeErrors } from './judge.js';

const start = newObject('start', [], { position: [40, 0, 50] });
const field = (height = -0.05) => mesh('grass', sheet(FIELD, height, 4));
/** The oval as a centreline, moved so far north. */
function lineAlong(north) {
  const points = Array.from({ length: 90 }, (_, i) => oval(i / 90)).flatMap(([x, y, z]) => [x, y, z + north]);
  return newObject('centreline', [], { lines: [Float32Array.from(points)] });
}
const nearestTo = ({ centreline }, x, z) => {
  const gap = ({ position }) => Math.hypot(position[0] - x, position[2] - z);
  return centreline.reduce((best, point) => (gap(point) < gap(best) ? point : best));
};

function expectRaceable(scene) {
  const reporter = listener();
  const { bytes } = compileTrack(scene, reporter);
  expect(reporter.warnings.join()).not.toMatch(/\[(grid|reset|road)\/|hits-solid/);
  if (!lacksShared) expect(refereeErrors(bytes)).toEqual([]);
}

describe('solids', () => {
  test('walls beside a narrow road are moved back from the grid, and only there', async () => {
    const walls = [-4.2, 4.2].flatMap((side) => band(oval, [side, 0], [side, 1]));
    const { scene, isSolid, warnings } = await imported([
      mesh('road', road(oval, 8)),
      mesh('wall', walls),
      field(),
      start,
    ]);
    expect([53.8, 55.2, -53.8].map((z) => isSolid([20, 0.5, z]))).toEqual([false, true, true]);
    expect(warnings).toMatch(/Moved walls back/);
    expect(warnings).not.toMatch(/not solid/);
    expectRaceable(scene);
  });

  test('the lap goes round a block on the road, which stays solid, and no car is reset into a post', async () => {
    const blocks = [block([0, 0, -52], [2, 1, 2]), block([100, 0, -46.5], [0.3, 2, 0.3])];
    const { scene, isSolid } = await imported([...plainCircuit(), mesh('solid', blocks.flat()), start]);
    expect([isSolid([0, 0.5, -50.7]), isSolid([100, 0.5, -47])]).toEqual([true, true]);
    expect(nearestTo(scene, 0, -50).position[2]).toBeGreaterThan(-48.7);
    expect(nearestTo(scene, 100, -50).width).toBeLessThan(8.5);
    expectRaceable(scene);
  });

  test('a post on a grid place is drawn but not solid', async () => {
    const post = mesh('solid post', block([12, 0, 46], [0.3, 2, 0.3]));
    const { isSolid, warnings } = await imported([...plainCircuit(), post, start]);
    expect(isSolid([12, 0.5, 46.4])).toBe(false);
    expect(warnings).toMatch(/on the starting grid.*"solid post" at \(1\d/);
  });

  test("a project's solid narrows the lap, or is refused by name if it closes the road", async () => {
    const { scene } = await imported([...plainCircuit(), start]);
    const withBox = (at, width) =>
      addProps(scene, propsSchema.parse({ solids: [{ at, shape: 'box', size: [width, 1, 4] }] }), {
        shift: [0, 0, 0],
      });
    expectRaceable(await withBox([40, -54], 1));
    await expect(withBox([40, -50], 6)).rejects.toThrow(/props.solids\[0\].*no way past/);
  });

  test('the banks of a sunken road are solid, and a low one is not', async () => {
    const { isSolid } = await imported([
      mesh('road', road()),
      mesh(
        'terrain',
        sheet(FIELD, (x, z) => 1 + z / 80, 4),
      ),
    ]);
    expect([isSolid([40, 0.5, 55.7]), isSolid([40, 0.5, -55.7])]).toEqual([true, false]);
  });
});

describe('ground', () => {
  const withStretch = (name) => [
    mesh('road', road(oval, 12, { from: 0.7, to: 1.6 })),
    mesh(name, road(oval, 12, { from: 0.6, to: 0.7, steps: 12 })),
    field(),
    start,
  ];
  const [x, , z] = oval(0.65);

  test('a stretch of dirt road drives as road, and a gravel trap stays dirt', async () => {
    const trap = mesh('dirt trap', band(oval, [-16], [-7], { from: 0.6, to: 0.7, steps: 12 }));
    const { scene, at, notes } = await imported([...withStretch('dirt'), trap]);
    expect(at(x, z)).toMatchObject({ surface: 0, height: expect.closeTo(0, 2) });
    expect(at(x, z - 10).surface).toBe(20);
    expect(notes).toMatch(/drives as road: "dirt" at [^"]*$/m);
    expectRaceable(scene);
  });

  test('a lap of nothing but dirt keeps its look, and wins over the terrain', async () => {
    const { scene, at } = await imported([mesh('gravel stage', road()), field(0.2)]);
    expect(at(40, 55.9)).toMatchObject({ surface: 0, height: expect.closeTo(0, 2) });
    expect([...scene.visuals[0].colours.slice(0, 3)]).toEqual([166, 128, 76]);
    expectRaceable(scene);
  });

  test('only the lap is paved where it crosses a wide beach', async () => {
    const beach = mesh('sand', sheet([-20, -100, 130, 0], 0));
    const { at } = await imported([
      mesh('road', road(oval, 12, { from: 0.7, to: 1.6 })),
      beach,
      lineAlong(0),
    ]);
    expect([at(x, z).surface, at(x, -5).surface]).toEqual([0, 20]);
  });

  test('a step between two pieces of road gets a ramp', async () => {
    const raised = band(oval, [-6, 0.4], [6, 0.4], { from: 0.6, to: 0.7, steps: 12 });
    const { scene, at, warnings } = await imported(withStretch('road').with(1, mesh('road high', raised)));
    const [rampX, , rampZ] = oval(0.6 - 3 / 914);
    expect(at(rampX, rampZ).height).toBeCloseTo(0.2, 1);
    expect(warnings).toMatch(/Laid a ramp/);
    expectRaceable(scene);
  });

  test('a road 5 m wide with nothing beside it is widened all the way round', async () => {
    const { scene, isSolid } = await imported([mesh('road', road(oval, 5)), start]);
    expect([isSolid([40, 0.5, -52.5]), isSolid([40, 0.5, -53.5])]).toEqual([false, true]);
    expectRaceable(scene);
  });

  test('a centreline drawn along the edge, or off it, is brought onto the road', async () => {
    for (const out of [4, 8]) {
      const { scene } = await imported([...plainCircuit(), lineAlong(out)]);
      expect(Math.max(...scene.centreline.map(({ position }) => Math.abs(offOval(position))))).toBeLessThan(
        1.5,
      );
    }
  });

  test('loose faces whose corners nearly meet are joined, and not cut to shreds', async () => {
    let count = 0;
    const shaken = road().map((face) =>
      face.map((corner) => corner.map((metres) => metres + 0.015 * Math.sin(count++))),
    );
    const { scene, notes } = await imported([mesh('road', shaken)]);
    expect(scene.ground.surfaces).toHaveLength(shaken.length);
    expect(notes).toMatch(/Closed cracks/);
  });

  test('rough terrain loses its shape only far from the road, and alike for eye and wheel', async () => {
    const rough = (x, z) => 0.5 * Math.sin(x * z) - 0.6;
    const land = sheet([-600, -600, 600, 600], rough, 110);
    const { scene, at, notes } = await imported([mesh('road', road()), mesh('terrain', land)]);
    expect(scene.ground.surfaces.length).toBeLessThan(16_500);
    expect(notes).toMatch(/Simplified the terrain from 24,200 triangles/);
    expect(scene.visuals[1].indices.length / 3).toBeLessThan(12_000);
    const beside = land.flat().filter((point) => offOval(point) > 6.5 && offOval(point) < 12);
    for (const [x, y, z] of beside) expect(Math.abs(at(x, z).height - y)).toBeLessThan(0.25);
  });
});

test('an object called "Track" is the road, though a scrap of something else says road', async () => {
  const { at } = await imported([mesh('Track', road()), mesh('road patch', sheet([0, 0, 5, 5])), field()]);
  expect(at(40, 50).surface).toBe(0);
});

test('an unnamed verge is ground, so no invisible wall stands at the edge of the road', async () => {
  const { at, isSolid } = await imported([
    mesh('road', road(oval, 10)),
    mesh('Plane', band(oval, [-9], [-5])),
  ]);
  expect([at(0, 57).surface, isSolid([0, 1, 55]), isSolid([0, 1, 58.7])]).toEqual([10, false, true]);
});

test('a road with nothing beside it has room for the grid between its invisible walls', async () => {
  const { scene, isSolid } = await imported([mesh('road', road(oval, 9.8))]);
  expect([isSolid([0, 1, 54.3]), isSolid([0, 1, 54.8])]).toEqual([false, true]);
  expect(compileTrack(scene).summary.solids).toBeGreaterThan(0);
});

test('scenery that fills a gap under a drawn lap is road, and paving high over its side is not', async () => {
  const line = Float32Array.from(Array.from({ length: 90 }, (_, i) => oval(i / 90)).flat());
  const { at } = await imported([
    mesh('road', road(oval, 12, { from: 0.105, to: 1.1 })),
    mesh('marking', road(oval, 12, { from: 0.1, to: 0.105, steps: 1 })),
    mesh('asphalt', sheet([60, 54.5, 61, 55.5], 9)),
    newObject('centreline', [], { lines: [line] }),
  ]);
  const [x, , z] = oval(0.1025);
  expect([at(x, z), at(60.5, 55)]).toMatchObject([{ surface: 0 }, { height: expect.closeTo(0) }]);
});
