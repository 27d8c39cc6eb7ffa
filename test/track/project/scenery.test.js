import { describe, expect, test } from 'vitest';
import { inputAmong } from '../../../src/base/files.ts';
import { buildTrack } from '../../../src/jobs/build-track.ts';
import { filledImage } from '../../../src/media/draw.ts';
import { writeObj } from '../../../src/media/model-file.ts';
import { encodePng } from '../../../src/media/png.ts';
import { projectScene } from '../../../src/track/project/project-scene.ts';
import { readProject } from '../../../src/track/project/schema.ts';
import { SolidIndex } from '../../../src/track/solids/solid-index.ts';
import { textFile } from '../../support/bytes.js';
import { listener } from '../../support/reporter.js';
import { band, block, mesh, oval, road } from '../../support/track-models.js';

// East along z = 0 from the start line at x = 100, and back along z = 200.
// prettier-ignore
const points = [[0, 0], [200, 0], [400, 0], [500, 100], [400, 200], [200, 200], [0, 200], [-100, 100]].map(([x, z]) => ({ x, z }));
const files = [
  { name: 'art/oil.png', bytes: encodePng(filledImage(16, 4, [9, 8, 7])) },
  textFile('spike.obj', 'v 4 1 0\nv 6 1 0\nv 5 1 2\nv 5 3 1\nf 1 2 3\nf 2 1 4\nf 3 2 4\nf 1 3 4\n'),
];
const inputOf = (fields) => {
  const plain = { formatVersion: 2, start: 100, trees: 0, buildings: false, pitLane: false };
  return inputAmong(textFile('track.jsonc', JSON.stringify({ ...plain, ...fields, points }, null, 1)), files);
};

async function built(fields) {
  const { bytes, beside } = inputOf(fields);
  const { scene, shift } = await projectScene(readProject(bytes), beside, listener());
  const verticesOf = (texture) =>
    scene.visuals
      .filter((visual) => visual.texture.startsWith(texture))
      .flatMap(({ positions, colours }) =>
        Array.from({ length: positions.length / 3 }, (_, i) => {
          const [x, y, z] = shift.map((metres, k) => positions[3 * i + k] - metres);
          return { x, y, z, red: colours[4 * i], blue: colours[4 * i + 2] };
        }),
      );
  const roadLight = (east, north) => {
    const away = ({ x, z }) => Math.hypot(x - east, z - north);
    return verticesOf('pdroad').reduce((best, vertex) => (away(vertex) < away(best) ? vertex : best));
  };
  return { scene, shift, verticesOf, roadLight };
}
const withScenery = (...scenery) => ({ props: { scenery } });
const extent = (vertices, axis) =>
  [Math.min, Math.max].map((pick) => Math.round(pick(...vertices.map((vertex) => vertex[axis]))) + 0);

describe('scenery', () => {
  test('repeats a model along the road at its height, solid unless told otherwise', async () => {
    const row = { model: 'spike.obj', at: [150, -12], size: 4, count: 3, every: 50 };
    const [solid, ghost] = [
      await built(withScenery(row)),
      await built(withScenery({ ...row, solid: false })),
    ];
    const vertices = solid.verticesOf('pdflat');
    expect(['x', 'y', 'z'].flatMap((axis) => extent(vertices, axis))).toEqual([148, 252, 0, 4, -14, -10]);
    expect(solid.scene.solids.length - ghost.scene.solids.length).toBe(3);
  });

  test.each([
    [{ at: { lap: 3000, right: 20 } }, '"lap"', /the lap is only 1,4\d\d m long/],
    [{ at: [150, -20], count: 20, every: 100 }, '"count"', /There is room for 15\./],
  ])('does not go round the lap again for %j', async (fields, name, message) => {
    const input = inputOf(withScenery({ building: 'house', ...fields }));
    const error = await buildTrack(input).catch((thrown) => thrown);
    expect(error.message).toMatch(message);
    expect(new TextDecoder().decode(input.bytes).split('\n')[error.place.line - 1]).toContain(name);
  });

  test('turns a board to the road, and keeps trees off a building', async () => {
    const board = { picture: 'art/oil.png', at: { lap: 100, right: -12 } };
    const block = { building: 'offices', at: [200, -60], size: [300, 10, 70] };
    const { verticesOf } = await built({ trees: 3, ...withScenery(board, block) });
    expect([...extent(verticesOf('oil'), 'x'), ...extent(verticesOf('oil'), 'z')]).toEqual([
      194, 206, 12, 12,
    ]);
    const trees = verticesOf('pdtree');
    expect(trees.length).toBeGreaterThan(100);
    expect(trees.filter(({ x, z }) => Math.abs(x - 200) < 150 && Math.abs(z + 60) < 35)).toEqual([]);
  });

  test.each([
    [{ model: 'gone.glb', at: [0, 30] }, /line 10, props.scenery\[0\].model.*no file "gone.glb"/],
    [{ building: 'grandstand', at: { lap: 200 } }, /line 9, props.scenery\[0\].*no way past/],
  ])('names the line of a mistake', async (item, message) => {
    await expect(buildTrack(inputOf(withScenery(item)))).rejects.toThrow(message);
  });
});

test('trees keep off signs, cameras and solids too', async () => {
  const easts = Array.from({ length: 12 }, (_, k) => 40 + 10 * k);
  const props = {
    signs: easts.map((x) => ({ at: [x, 250], text: 'GO' })),
    cameras: easts.map((x) => ({ at: [x + 200, 250] })),
    solids: [{ shape: 'box', at: [200, -60], size: [40, 3, 300] }],
  };
  const treesOn = async (fields) => {
    const trees = (await built({ trees: 5, shadows: false, ...fields })).verticesOf('pdtree');
    const boxes = [
      [95, 250, 55, 1.5],
      [295, 250, 55, 1.5],
      [200, -60, 150, 20],
    ];
    return boxes.map(([east, north, wide, deep]) =>
      trees.some(({ x, y, z }) => y < 2 && Math.abs(x - east) < wide && Math.abs(z - north) < deep),
    );
  };
  expect(await treesOn({})).toEqual([true, true, true]);
  expect(await treesOn({ props })).toEqual([false, false, false]);
});

test('the pit lane and the stands keep off a sign', async () => {
  const signs = [{ at: [100, 25], text: 'IN' }];
  const { verticesOf } = await built({ buildings: true, pitLane: true, shadows: false, props: { signs } });
  expect(extent(verticesOf('pdpits'), 'x')[0]).toBeGreaterThan(105);

  const stands = async (props) =>
    (await built({ buildings: true, shadows: false, props })).verticesOf('pdcrowd').length;
  const cameras = [{ at: [58, -19] }];
  expect(await stands({ cameras })).toBeLessThan(await stands());
});

test("a tunnel's portal is solid where no barrier leads into it", async () => {
  const sections = [{ from: [300, 200], to: [150, 200], tunnel: true }];
  const { scene, shift } = await built({ style: 'rally', shadows: false, sections });
  const solids = new SolidIndex(scene.solids);
  const isSolid = (x, z) => solids.touching([x + shift[0], 0, z + shift[2]], 1.5).length > 0;
  expect([isSolid(300, 211), isSolid(300, 189), isSolid(300, 200)]).toEqual([true, true, false]);
});

test('places measured on a stage of the same length stay put', async () => {
  const cameras = [{ at: [300, 220] }];
  const { scene, shift } = await built({ stage: true, shadows: false, measuredOn: 1270, props: { cameras } });
  expect(scene.cameras[0].position[0] - shift[0]).toBeCloseTo(300, -1);
});

test.each([
  [{ start: 100, props: { signs: [{ at: { lap: -1300, right: 9 }, text: 'A' }] } }, /^$/],
  [
    { props: { cameras: [{ at: [0, 20] }, { at: { lap: 3000 } }] } },
    /only 1,4\d\d m .* props.cameras\[1\] was/,
  ],
  [{ start: 3000 }, /only 1,4\d\d m long, so "start"/],
  [{ start: [200, -500] }, /"start" is 500 m from the road/],
])('a place that is off the lap is warned of: %j', async (fields, warning) => {
  const { bytes, beside } = inputOf({ shadows: false, ...fields });
  const reporter = listener();
  await projectScene(readProject(bytes), beside, reporter);
  expect(reporter.warnings.join()).toMatch(warning);
});

describe('light', () => {
  const tower = withScenery({ building: 'offices', at: [200, -20], size: [20, 40, 10] });

  test.each([
    ['morning', 160, 240],
    ['afternoon', 222, 170],
  ])('in the %s a building shades the road away from the sun', async (time, shaded, sunny) => {
    const { roadLight } = await built({ ...tower, time });
    expect(roadLight(shaded, 0).red / roadLight(sunny, 0).red).toBeLessThan(0.75);
  });

  test('is dim in a tunnel, unless shadows are off', async () => {
    const sections = [{ from: [300, 200], to: [150, 200], tunnel: true }];
    const share = ({ roadLight }) => roadLight(220, 200).red / roadLight(60, 200).red;
    expect(share(await built({ sections }))).toBeLessThan(0.55);
    expect(share(await built({ sections, shadows: false }))).toBeGreaterThan(0.9);
  });

  test("under a model's roof does not spread over its large faces", async () => {
    const parts = [
      mesh('road', road()),
      mesh('grass', [...band(oval, [-60], [-6], { steps: 24 }), ...band(oval, [6], [30], { steps: 24 })]),
      mesh('scenery', block([40, 5, 50], [120, 1, 20])),
    ];
    const [source, ...others] = await writeObj({ objects: parts }, 'lap.obj');
    const project = { formatVersion: 2, source: source.name, direction: 'clockwise', time: 'noon' };
    const { scene, shift } = await projectScene(
      project,
      inputAmong(source, [source, ...others]).beside,
      listener(),
    );
    // How far north the ground is drawn darker than in the open. The roof ends at 60.
    let reach = 0;
    for (const { positions, indices, colours } of scene.visuals) {
      const brightest = Math.max(...colours.filter((_, i) => i % 4 === 1));
      for (let i = 0; i < indices.length; i += 3) {
        const corners = [...indices.subarray(i, i + 3)];
        if (corners.some((k) => positions[3 * k + 1] - shift[1] < 1 && colours[4 * k + 1] < 0.6 * brightest))
          reach = Math.max(reach, ...corners.map((k) => positions[3 * k + 2] - shift[2]));
      }
    }
    expect(reach).toBeGreaterThan(58);
    expect(reach).toBeLessThan(80);
  });

  test('of the evening warms the road and the low sky', async () => {
    const { scene, roadLight } = await built({ time: 'evening' });
    const [red, , blue] = scene.sky.data.subarray(4 * scene.sky.width * 85);
    expect(red).toBeGreaterThan(blue + 20);
    expect(roadLight(200, 0).red).toBeGreaterThan(roadLight(200, 0).blue + 20);
  });
});
