import { beforeAll, expect, test } from 'vitest';
import { inputAmong } from '../../../src/base/files.ts';
import { encodeText } from '../../../src/base/text.ts';
import { meshFormat } from '../../../src/formats/viper/mesh.ts';
import { contentOf } from '../../../src/formats/viper/resource.ts';
import { boundsOf } from '../../../src/geometry/vector.ts';
import { newObject } from '../../../src/media/parts.ts';
import { compileTrack } from '../../../src/track/compile/compile.ts';
import { addProps } from '../../../src/track/props/add-props.ts';
import { propsSchema } from '../../../src/track/props/schema.ts';
import { listener } from '../../support/reporter.js';
import { lacksShared } from '../../support/shared.js';
import { FIELD, mesh, road, sheet } from '../../support/track-models.js';
import { imported, refereeErrors, roughly } from './judge.js';

let bare;
let startX;

beforeAll(async () => {
  // Level, but for a bank along the south.
  const grass = sheet(FIELD, (x, z) => Math.max(0, -75 - z) / 2 - 0.05, 8);
  bare = (
    await imported([
      mesh('road', road()),
      mesh('grass', grass),
      newObject('start', [], { position: [0, 0, 50] }),
    ])
  ).scene;
  [startX] = bare.centreline[0].position;
});

const cone = {
  name: 'props/cone.obj',
  bytes: encodeText('v 9 0 0\nv 11 0 0\nv 10 4 0\nv 10 0 2\nf 1 2 3\nf 2 4 3\nf 4 1 3\nf 1 4 2\n'),
};
const card = (name, width, height) => ({
  name,
  bytes: encodeText(`v 0 0 0\nv ${width} 0 0\nv ${width} ${height} 0\nv 0 ${height} 0\nf 1 2 3 4\n`),
});
const models = [cone, card('card.obj', 1, 2), card('plank.obj', 6, 1)];
const furnished = (props, shift = [0, 0, 0]) =>
  addProps(bare, propsSchema.parse(props), { shift, beside: inputAmong(cone, models).beside });

const PROPS = {
  signs: [{ at: { lap: 100, right: -9 }, text: '100' }],
  obstacles: [
    { at: [10, 20], shape: 'ball', mass: 5, size: 2 },
    { at: [20, 20], model: 'props/cone.obj', size: 1, yaw: 10 },
    { at: [30, 20], shape: 'prism' },
  ],
  solids: [
    { at: { lap: 50, right: 12 }, shape: 'box', size: [1, 2, 6], above: 1 },
    { at: [0, 0], shape: 'tube', radius: 0.5, height: 4, hidden: true },
    { at: [5, 0], shape: 'sphere', radius: 1 },
  ],
  cameras: [{ at: [0, 0], lookAt: [0, 50], above: 11 }, { at: [500, 0] }],
};

test("a project's props stand where it says", async () => {
  const { signs, obstacles, solids, cameras, visuals } = await furnished(PROPS);
  expect(signs[0].foot).toEqual(roughly([startX + 100, -0.05, 59]));
  expect(obstacles).toMatchObject([
    { shape: 'ball', massKilograms: 5, position: [10, 20] },
    { yawDegrees: 100 },
    { shape: 'prism' },
  ]);
  expect(boundsOf([obstacles[1].visuals[0].positions]).max).toEqual([0.25, 0.5, 0.25]);
  expect(solids.slice(-3)).toMatchObject([
    { centre: roughly([startX + 50, 1.95, 38]), axes: { 2: roughly([1, 0, 0]) }, halfExtents: [0.5, 1, 3] },
    { kind: 'tube', to: roughly([0, 3.95, 0]) },
    { kind: 'sphere', centre: roughly([5, 0.95, 0]) },
  ]);
  expect(visuals).toHaveLength(bare.visuals.length + 2);
  expect(cameras).toEqual([
    { position: roughly([0, 10.95, 0]), direction: roughly([0, -9.95, 50]) },
    { position: [500, 6, 0] },
  ]);
});

test('a flat obstacle is thickened, and builds', async () => {
  const scene = await furnished({ obstacles: [{ at: [10, 20], model: 'card.obj' }] });
  const { archive } = compileTrack(scene, listener());
  const { vertices } = contentOf(archive, scene.obstacles[0].model, meshFormat);
  expect(boundsOf([vertices.positions])).toEqual({
    min: roughly([-0.5, -1, -0.125]),
    max: roughly([0.5, 1, 0.125]),
  });
});

test('a wide obstacle is fixed where it stood, and is solid unless it is on the road', async () => {
  const places = [12, 0].map((right) => ({ at: { lap: 50, right }, model: 'plank.obj' }));
  const { obstacles, solids, visuals } = await furnished({ obstacles: places });
  expect(obstacles).toEqual([]);
  expect(solids.slice(bare.solids.length)).toMatchObject([
    { centre: roughly([startX + 50, 0.45, 38]), axes: { 2: roughly([1, 0, 0]) }, halfExtents: [3, 0.5, 0.1] },
  ]);
  expect(boundsOf([visuals[bare.visuals.length].positions])).toEqual({
    min: roughly([startX + 50, -0.05, 35]),
    max: roughly([startX + 50, 0.95, 41]),
  });
});

test('of too many obstacles, the 32 nearest the road stay loose and the rest are only drawn', async () => {
  const near = Array.from({ length: 32 }, (_, i) => ({ at: { lap: 20 + 2 * i, right: 9 } }));
  const { obstacles, solids, visuals } = await furnished({
    obstacles: [{ at: [10, 20], mass: 99 }, ...near],
  });
  expect(obstacles.map(({ massKilograms }) => massKilograms)).toEqual(near.map(() => 20));
  expect([solids.length, visuals.length]).toEqual([bare.solids.length, bare.visuals.length + 1]);
});

test('places move with a source that was moved', async () => {
  const { obstacles } = await furnished({ obstacles: [{ at: [9010, 20] }] }, [-9000, 0, 0]);
  expect(obstacles[0].position).toEqual([10, 20]);
});

test('a prop off the ground, or with no model, is refused by its field', async () => {
  await expect(furnished({ signs: [{ at: [900, 0], text: 'x' }] })).rejects.toThrow(
    /props.signs\[0\], at \(900.0, .* no ground/,
  );
  await expect(furnished({ obstacles: [{ at: [0, 0], model: 'cow.glb' }] })).rejects.toThrow(
    /props.obstacles\[0\]: .*cow.glb/,
  );
});

test('the build says when an obstacle is on an AI line or on a slope', async () => {
  const reporter = listener();
  const across = [-4, -2, 0, 2, 4].map((right) => ({ at: { lap: 380, right } }));
  compileTrack(await furnished({ obstacles: [...across, { at: [0, -90] }] }), reporter);
  const said = [...reporter.warnings, ...reporter.notes].join('\n');
  expect(said).toContain('[lap/hits-obstacle]');
  expect(said).toContain('[objects/on-slope]');
});

test.skipIf(lacksShared)('the referee passes a track with every kind of prop', async () => {
  expect(refereeErrors(compileTrack(await furnished(PROPS)).bytes)).toEqual([]);
});
