// Meshes that are everything at once.
import { describe, expect, test } from 'vitest';
import { inputAmong } from '../../../src/base/files.ts';
import { decodeText, encodeText } from '../../../src/base/text.ts';
import { decodeImage } from '../../../src/media/image-file.ts';
import { paintedImage } from '../../../src/media/image.ts';
import { writeObj } from '../../../src/media/model-file.ts';
import { newMaterial, newObject } from '../../../src/media/parts.ts';
import { importTrackScene } from '../../../src/track/import/import-track.ts';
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

const coloured = (...colour) => newMaterial(`Material ${colour}`, { colour: [...colour, 1] });
const [DARK, PALE, SAND] = [coloured(0.25, 0.25, 0.27), coloured(0.8, 0.8, 0.8), coloured(0.8, 0.7, 0.45)];
const GREEN = coloured(0.2, 0.6, 0.1);

function pictured(name, [red, green, blue]) {
  const image = paintedImage(8, 8, (x, y) =>
    [red, green, blue].map((level) => level + ((x * y) % 9)).concat(255),
  );
  return newMaterial('Textured', { texture: { name, image } });
}

test('a broad red roof is no land', async () => {
  const roof = mesh('Canopy', sheet([0, -15, 40, 15], 6), coloured(0.8, 0.2, 0.1));
  const { at } = await asAuto(mesh('Plane', road(), DARK), mesh('Grid', sheet(FIELD, -0.05), GREEN), roof);
  expect(at(20, 0).height).toBeCloseTo(-0.05);
});

describe('an even ring of land', () => {
  test.each([
    ['sand beside asphalt', DARK, 'Plane.001', SAND, 22],
    ['a narrow verge of sand beside an unpainted road', PALE, 'Plane.001', SAND, 9],
    ['pale beside dark', DARK, 'Plane.001', PALE, 14],
    ['broad and grey beside a dirt road', SAND, 'Plane.001', PALE, 26],
    ['brown in its picture', PALE, 'Plane.001', pictured('a.png', [130, 90, 50]), 14],
    ['grey, with a picture named as land', PALE, 'Plane.001', pictured('Meadow_02.png', [90, 90, 90]), 14],
    ['dark, in an object named as land', PALE, 'Hills', DARK, 14],
    ['dark, beside a picture named as road', pictured('asphalt.jpg', [200, 200, 200]), 'Plane.001', DARK, 28],
  ])('is grass when it is %s', async (_, roadLook, name, landLook, width) => {
    const ring = mesh(name, band(oval, [-6 - width], [-6]), landLook);
    const { at, scene, notes } = await asAuto(mesh('Plane', road(), roadLook), ring);
    expect(worstStray(scene)).toBeLessThan(0.3);
    expect([at(80, 50).surface, at(80, 60).surface, scene.centreline[0].width]).toEqual([
      0,
      10,
      expect.closeTo(12, 0),
    ]);
    expect(notes).toContain(`looks like land is no road, and drives as grass: "${name}"`);
  });

  test('is not the lap for being longer than the road inside it', async () => {
    const ring = mesh('Plane.001', band(oval, [-230], [-200]), PALE);
    expect(worstStray((await asAuto(mesh('Plane', road(), PALE), ring)).scene)).toBeLessThan(0.3);
  });

  test.each([
    ['pale', PALE, 24],
    ['sandy', SAND, 24],
    ['dark', DARK, 34],
  ])('is refused, with the cause, when it is %s and all that there is', async (_, look, width) => {
    await expect(asAuto(mesh('Plane', road(oval, width), look))).rejects.toThrow(
      `${width} m wide, which is wide for a road, and no name, colour, kerb or wall shows it to be one. Put "road"`,
    );
  });

  test('is no road when it is narrow but named as land', async () => {
    await expect(asAuto(mesh('Island', road()))).rejects.toThrow(/^No road can be told from the land/);
  });
});

describe('unnamed paving beside a dark road', () => {
  const stretch = (across, from = 0, to = 0.3) =>
    band(oval, [across[0]], [across[1]], { from, to, steps: 36 });
  const surfaceBeside = ({ at }, share, metres) => {
    const [[x, , z]] = band(oval, [metres], [metres], { from: share, to: share + 0.01, steps: 1 })[0];
    return at(x, z).surface;
  };

  test.each([
    ['a pale pit lane', PALE, [-16, -6]],
    ['a pale pit lane that overlaps it', PALE, [-16, -3]],
    ['a concrete run-off', PALE, [-36, -6]],
    ['a broad dark run-off', DARK, [-44, -6.2]],
  ])('drives as road, and leaves the lap alone, when it is %s', async (_, look, across) => {
    const field = mesh('Grid', sheet(FIELD, -0.05), GREEN);
    const track = await asAuto(mesh('Plane', road(), DARK), mesh('Plane.001', stretch(across), look), field);
    expect(surfaceBeside(track, 0.15, -11)).toBe(0);
    expect(worstStray(track.scene)).toBeLessThan(0.3);
    expect(Math.max(...track.scene.centreline.map(({ width }) => width))).toBeLessThan(12.5);
  });

  test('is told from sand in the same object', async () => {
    const parts = [
      mesh('', road(), DARK),
      mesh('', stretch([-16, -6]), PALE),
      mesh('', stretch([-16, -6], 0.5, 0.8), SAND),
    ];
    const track = await asAuto({ ...parts[0], name: 'Plane', parts: parts.flatMap(({ parts }) => parts) });
    expect([0.15, 0.65].map((share) => surfaceBeside(track, share, -11))).toEqual([0, 10]);
  });
});

describe('a road with no name', () => {
  const wall = (right) => band(oval, [right, 0], [right, 1.5]);
  test.each([
    ['dirt', () => [mesh('Plane', road(), SAND)]],
    ['dirt by its picture', () => [mesh('Plane', road(), pictured('dirt.png', [130, 90, 50]))]],
    ['broad and unpainted, in an object called a track', () => [mesh('Track', road(oval, 24))]],
    ['broad and dark', () => [mesh('Plane', road(oval, 24), DARK)]],
    [
      'broad, with a picture of asphalt',
      () => [mesh('Plane', road(oval, 34), pictured('asphalt.png', [200, 200, 200]))],
    ],
    ['broad, between walls', () => [mesh('Plane', [...road(oval, 30), ...wall(-15), ...wall(15)], PALE)]],
    [
      'broad, on a field',
      () => [mesh('Plane', road(oval, 30), PALE), mesh('Grid', sheet(FIELD, -0.05), GREEN)],
    ],
    [
      'half asphalt and half dirt',
      () => [mesh('A', road(oval, 12, { to: 0.5 }), DARK), mesh('B', road(oval, 12, { from: 0.5 }), SAND)],
    ],
    [
      'in an object that is named for its land',
      () => [
        {
          ...mesh('Island', road(), DARK),
          parts: [mesh('', road(), DARK), mesh('', band(oval, [-20], [-6]), SAND)].flatMap(
            ({ parts }) => parts,
          ),
        },
      ],
    ],
  ])('is still the lap when it is %s', async (_, objects) => {
    const { at, scene } = await asAuto(...objects());
    expect(worstStray(scene)).toBeLessThan(0.3);
    expect([at(80, 54).surface, at(80, -54).surface]).toEqual([0, 0]);
  });

  test('is not given up for the stripes beside it', async () => {
    const stripes = [0, 1, 2].map((at) =>
      mesh('Stripe', band(oval, [15 + 3 * at], [18 + 3 * at]), coloured(1, at / 3, 0)),
    );
    const { at } = await asAuto(
      mesh('Plane', [...road(oval, 30), ...wall(-15), ...wall(15)], DARK),
      ...stripes,
    );
    expect(at(80, 50).surface).toBe(0);
    expect(at(80, 62).surface).toBe(0);
  });

  test('of dirt stays road beside one of asphalt, when the centreline runs along it', async () => {
    const line = Float32Array.from(Array.from({ length: 90 }, (_, i) => oval(i / 90)).flat());
    const other = mesh('B', band(oval, [-40], [-28]), DARK);
    const { notes, at } = await asAuto(
      mesh('A', road(), SAND),
      other,
      newObject('centreline', [], { lines: [line] }),
    );
    expect([at(80, 55.9).surface, notes]).toEqual([0, expect.not.stringContaining('drives as grass')]);
  });

  test('of dirt is not given up for a small ring of asphalt', async () => {
    const roundabout = (share) => [20 * Math.sin(2 * Math.PI * share), 0, 20 * Math.cos(2 * Math.PI * share)];
    const { scene } = await asAuto(mesh('A', road(), SAND), mesh('B', road(roundabout, 8), DARK));
    expect(worstStray(scene)).toBeLessThan(0.3);
  });
});

describe('two loops that could each be the road', () => {
  const loops = () => [mesh('A', road(oval, 14), SAND), mesh('B', band(oval, [-36], [-30]), DARK)];

  test('are asked about, with a picture', async () => {
    const error = await asAuto(...loops()).catch((thrown) => thrown);
    expect(error.code).toBe('scene/lap-unclear');
    expect(error.message).toMatch(/91\d m long and 14 m wide; .* 1,12\d m long and 6 m wide.*--loop 1/);
    expect((await decodeImage({ name: 'a.png', bytes: error.picture })).width).toBe(1120);
  });

  test.each([
    [1, 0],
    [2, 33],
  ])('are settled by choosing loop %i', async (loop, metres) => {
    const { scene } = await imported(loops(), { names: { '*': 'auto' }, loop });
    expect(worstStray(scene)).toBeCloseTo(metres, -0.3);
  });

  test('are asked about when one is narrow and the other broad for its colour', async () => {
    await expect(asAuto(mesh('A', road(oval, 24), SAND), loops()[1])).rejects.toThrow('has 2 loops');
  });

  test.each([
    ['A', 0],
    ['B', 33],
  ])('are settled by naming %s', async (name, metres) => {
    const { scene } = await imported(loops(), { names: { '*': 'auto', [name]: 'road' } });
    expect(worstStray(scene)).toBeCloseTo(metres, -0.3);
  });
});

test('an open road is said to have two ends, though its land makes a loop', async () => {
  const land = mesh('sand', sheet(FIELD, -0.05, 5).toSpliced(24, 2));
  await expect(imported([mesh('road', road(oval, 12, { to: 0.7 })), land])).rejects.toThrow(
    /^The road has two ends/,
  );
});

test('"*" applies to an OBJ without names, whatever its file is called', async () => {
  const [{ bytes }] = await writeObj({ objects: [mesh('a', road())] }, 'a.obj');
  const text = decodeText(bytes).replace(/^(o|mtllib|usemtl) .*$/gm, '');
  const input = inputAmong({ name: 'grass-5.obj', bytes: encodeText(text) });
  const { scene } = await importTrackScene(input, { names: { '*': 'auto' } });
  expect(worstStray(scene)).toBeLessThan(0.3);
});
