import { describe, expect, test } from 'vitest';
import { inputAmong } from '../../../src/base/files.ts';
import { objectTable, readTitle } from '../../../src/engine/objects.ts';
import { buildTrack } from '../../../src/jobs/build-track.ts';
import { newTrack } from '../../../src/jobs/new-track.ts';
import { release } from '../../../src/jobs/release.ts';
import { filledImage } from '../../../src/media/draw.ts';
import { encodePng } from '../../../src/media/png.ts';
import { projectLoop } from '../../../src/track/project/loops.ts';
import { projectScene } from '../../../src/track/project/project-scene.ts';
import { readProject } from '../../../src/track/project/schema.ts';
import { textFile } from '../../support/bytes.js';
import { listener } from '../../support/reporter.js';
import { csvOf, groundFinder, meshOf, paperclip } from '../outline/support.js';

// Anticlockwise: east along z = 0, and back along z = 200.
const points = [
  { x: 0, z: 0 },
  { x: 200, z: 0 },
  { x: 400, z: 0 },
  { x: 500, z: 100 },
  { x: 400, z: 200 },
  { x: 300, z: 200, name: 'Bridge' },
  { x: 100, z: 200, name: 'mill' },
  { x: 0, z: 200 },
  { x: -100, z: 100 },
];
const advert = { name: 'ads/oil.png', bytes: encodePng(filledImage(16, 4, [9, 8, 7])) };
const fileOf = (fields) =>
  textFile(
    'track.jsonc',
    JSON.stringify({ formatVersion: 2, start: 100, trees: 0, points, ...fields }, null, 1),
  );

async function built(fields, options = {}) {
  const [file, reporter] = [fileOf(fields), listener()];
  const { scene, shift } = await projectScene(
    { ...readProject(file.bytes), ...options },
    inputAmong(file, [advert]).beside,
    reporter,
  );
  const under = groundFinder(scene.ground);
  /** The extent of what is drawn with a texture, in the project's frame, to the nearest metre. */
  const extentOf = (texture, axis) => {
    const values = meshOf(scene, texture).positions.filter((_, i) => i % 3 === axis);
    return [Math.min(...values), Math.max(...values)].map((metres) => Math.round(metres - shift[axis]));
  };
  return { scene, shift, reporter, extentOf, surfaceAt: (x, z) => under(x + shift[0], z + shift[2]).surface };
}

const near = (values, metres = 3) =>
  values.map((value) => expect.toSatisfy((found) => Math.abs(found - value) <= metres));
const hedge = { from: 'bridge', to: 'mill', side: 'right', barrier: 'hedge', verge: 5 };

describe('a section', () => {
  test('dresses only its own stretch and side, and a later one wins', async () => {
    const sections = [
      { ...hedge, surface: 'gravel', kerbs: true },
      { from: [160, 210], to: 'mill', side: 'outside', surface: 'asphalt' },
    ];
    const { extentOf, surfaceAt } = await built({ sections });
    expect(extentOf('pdhedge.tex', 0)).toEqual(near([100, 300]));
    expect(extentOf('pdhedge.tex', 2)[0]).toBe(211);
    expect(
      [
        [240, 206.6],
        [240, 208.5],
        [130, 208.5],
        [240, 191.5],
        [50, 208.5],
      ].map((place) => surfaceAt(...place)),
    ).toEqual([16, 20, 16, 10, 10]);
  });

  test.each([
    ['reversed', {}, { reverse: true }, [100, 300]],
    ['changed elsewhere', { points: points.with(3, { x: 700, z: 100 }) }, {}, [100, 300]],
  ])('stays in place when the lap is %s', async (_, fields, options, extent) => {
    const { extentOf } = await built({ sections: [hedge], ...fields }, options);
    expect(extentOf('pdhedge.tex', 0)).toEqual(near(extent));
    expect(extentOf('pdhedge.tex', 2)[0]).toBeGreaterThan(205);
  });

  test('has adverts in their own proportions, and a tunnel with headroom', async () => {
    const { scene, extentOf } = await built({
      sections: [
        { ...hedge, adverts: [advert.name] },
        { from: 150, to: 250, tunnel: true },
      ],
    });
    expect([...scene.textures.get('pdadvert0.tex').image.data.subarray(0, 3)]).toEqual([9, 8, 7]);
    const { positions } = meshOf(scene, 'pdadvert0.tex');
    expect(
      Math.hypot(positions[3] - positions[0], positions[5] - positions[2]) / (positions[1] - positions[10]),
    ).toBeCloseTo(4, 0);
    expect(extentOf('pdtunnel.tex', 0)).toEqual(near([250, 350]));
    expect(extentOf('pdtunnel.tex', 1)[1]).toBe(5);
  });

  test('has smaller grandstands where room is short, and says when there is none', async () => {
    const withLegsApart = async (metres) => {
      const points = paperclip(metres).map(([x, z]) => ({ x, z }));
      const sections = [
        { from: [-50, -metres / 2], to: [50, -metres / 2], side: 'left', buildings: 'stands' },
      ];
      return built({ points, sections, buildings: false, pitLane: false, runOff: 3 });
    };
    const [tight, none] = [await withLegsApart(32), await withLegsApart(20)];
    expect(
      tight
        .extentOf('pdcrowd.tex', 2)
        .map(Math.abs)
        .every((metres) => metres < 7),
    ).toBe(true);
    expect(tight.reporter.heard.join()).not.toMatch(/grandstand/);
    expect(none.reporter.heard.join()).toMatch(/sections\[0\] has room for 0 of its 2 grandstands/);
  });

  test('says when its verge does not fit', async () => {
    const { reporter } = await built({ length: 600, sections: [{ ...hedge, side: 'inside', verge: 60 }] });
    expect(reporter.notes.join()).toMatch(/sections\[0\] asks for a verge of 60 m/);
  });

  test.each([
    [{ to: 'mil' }, /No point is named "mil"/],
    [{ to: 5000 }, /5,000 m from the start line/],
    [{ to: [200, 900] }, /m from the road/],
    [{ to: 'bridge' }, /ends where it begins/],
    [{ barrier: 'wall' }, /must be "rail"/],
    [{ adverts: ['gone.png'] }, /no file "gone.png"/],
  ])('with %j names its line', async (fault, message) => {
    const file = fileOf({ sections: [{ from: 'bridge', to: 0, ...fault }] });
    const error = await buildTrack(inputAmong(file)).catch((thrown) => thrown);
    expect(error.message).toMatch(message);
    const lines = new TextDecoder().decode(file.bytes).split('\n');
    expect(lines[error.place.line - 1]).toContain(fault.adverts?.[0] ?? `"${Object.keys(fault)[0]}"`);
  });
});

const loopThrough = async (points) =>
  (await projectLoop(undefined, { points }, undefined, listener())).points;

describe('resizing', async () => {
  const lap = 2 * (await loopThrough(points)).length;
  const props = { signs: [{ at: [200, 209], text: 'A' }], cameras: [{ at: { lap: 200, right: 9 } }] };
  const placesIn = ({ scene, shift }) =>
    [scene.signs.at(-1).foot, scene.cameras[0].position].flatMap(([x, , z]) => [x - shift[0], z - shift[2]]);

  test('takes sections, signs and cameras along, as far from the road as they were', async () => {
    const half = await built({
      props,
      start: [100, 0],
      length: lap / 2,
      sections: [{ ...hedge, from: [300, 200] }],
    });
    expect(placesIn(half)).toEqual(near([100, 109, 150, -9], 1.5));
    expect(half.extentOf('pdhedge.tex', 0)).toEqual(near([50, 150]));
  });

  test('a version 1 project gave its places on the resized lap', async () => {
    const old = {
      formatVersion: 1,
      start: [100, 0],
      length: 2 * lap,
      props: { ...props, signs: [{ at: [400, 409], text: 'A' }] },
    };
    expect(placesIn(await built(old))).toEqual(near([400, 409, 400, -9], 1.5));
    expect(placesIn(await built(old, { length: lap }))).toEqual(near([200, 209, 200, -9], 1.5));
  });
});

test('a height on one point makes a hill', async () => {
  const loop = await loopThrough(points.with(5, { x: 300, z: 200, height: 12 }));
  const top = loop.reduce((best, point) => (point[1] > best[1] ? point : best));
  expect(top.slice(0, 3)).toEqual(near([300, 12, 200], 8));
  expect([loop[0][1], top[1]]).toEqual(near([0, 12], 0.2));
});

test('tracing an outline with no widths writes none', async () => {
  const from = inputAmong(textFile('lap.csv', csvOf(paperclip(12).map(([x, z]) => [x, z]))));
  const [file] = await newTrack({ title: 'Karts', from });
  expect(JSON.stringify(readProject(file.bytes))).not.toContain('width');
});

test('tracing a slope into a tight corner keeps its gradient', async () => {
  const rows = paperclip(31, (angle) => 12 * Math.sin(angle));
  const [file] = await newTrack({ title: 'Hill', from: inputAmong(textFile('lap.csv', csvOf(rows))) });
  const heights = (await loopThrough(readProject(file.bytes).points)).map(([, y]) => y);
  const steepest = Math.max(...heights.slice(1).map((y, i) => Math.abs(y - heights[i]) / 2));
  expect(steepest).toBeCloseTo(0.085, 1.5);
});

test('a track keeps its title', async () => {
  const title = 'Nürburg; 50% "Süd"';
  const { bytes } = await buildTrack(inputAmong(fileOf({ title, length: 600 })));
  const { files } = await release(inputAmong({ name: 'ring.tra', bytes }));
  expect(files.map((file) => file.name)).toContain('ring-readme.txt');
  expect(new TextDecoder().decode(files.find(({ name }) => name.endsWith('.txt')).bytes)).toContain(title);
  const long = objectTable([], '鈴'.repeat(100));
  expect(long.rows[0][0].length).toBeLessThan(256);
  expect(readTitle(long)).toMatch(/^鈴{20,}$/);
});
