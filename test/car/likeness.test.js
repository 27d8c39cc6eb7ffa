import { strFromU8 } from 'fflate';
import { beforeAll, describe, expect, it } from 'vitest';
import { sumBy } from '../../src/base/collections.ts';
import { inputAmong } from '../../src/base/files.ts';
import { comparerFor } from '../../src/car/body/difference.ts';
import { faceComponents } from '../../src/mesh/components.ts';
import { meshOfParts } from '../../src/car/mesh/car-mesh.ts';
import { meshToParts } from '../../src/assets/mesh.ts';
import { textureToImage } from '../../src/assets/texture.ts';
import { textureFormat } from '../../src/formats/viper/texture.ts';
import { buildCar } from '../../src/jobs/build-car.ts';
import { filledImage } from '../../src/media/draw.ts';
import { encodePng } from '../../src/media/png.ts';
import { boundsOf } from '../../src/geometry/vector.ts';
import { replaceBody } from '../../src/jobs/edit-car-body.ts';
import { release } from '../../src/jobs/release.ts';
import { readModel, writeGlb } from '../../src/media/model-file.ts';
import { faceCount, normalOfFace } from '../../src/mesh/mesh.ts';
import { selected } from '../../src/mesh/select.ts';
import { renderCar } from '../../src/render/car.ts';
import { carFile } from '../pod/block-files.js';
import { textFile } from '../support/bytes.js';
import { listener } from '../support/reporter.js';
import {
  box,
  built,
  contentOf,
  disc,
  estate,
  fitted,
  meshOf,
  objFiles,
  pixelsWhere,
  shell,
  sourceOf,
  texturesOf,
  wheels,
} from './models.js';
import { fitModel } from '../../src/car/model.ts';

const nose = { body: { nose: '+z' } };
const differenceFrom = (model) => (mesh) => comparerFor(model, [])(mesh).difference;
const bodyOf = async (pieces) => (await fitted(objFiles([...pieces, ...wheels()]), nose)).body;

describe('the difference from a model', () => {
  const post = box('post', 'paint', [-0.05, 0.05], [1.4, 1.9], [-1.05, -0.95]);
  const sign = box('sign', 'paint', [-0.4, 0.4], [1.9, 2.1], [-1.4, -0.6]);

  it('is none for the model itself, and poor for another colour or a hole', async () => {
    const model = await bodyOf([shell()]);
    const difference = differenceFrom(model);
    expect(difference(model)).toBeCloseTo(0, 3);
    expect(difference(await bodyOf([{ ...shell(), material: 'red' }]))).toBeGreaterThan(0.5);
    expect(difference(selected(model, (face) => normalOfFace(model, face)[2] > -0.1))).toBeGreaterThan(0.2);
  });

  it('takes off a small piece that has lost its stalk, but not one whose stalk is thinner than a pixel', async () => {
    const knob = box('knob', 'paint', [-0.08, 0.08], [1.7, 1.85], [-1.08, -0.92]);
    const stalk = (half) => box('stalk', 'paint', [-half, half], [1.4, 1.7], [-1 - half, -1 + half]);
    const compare = comparerFor(await bodyOf([shell(), stalk(0.05), knob]), []);
    const facesLost = (mesh) => faceCount(mesh) - faceCount(compare(mesh).withoutFloatingPieces());
    expect(facesLost(await bodyOf([shell(), knob]))).toBe(12);
    expect(facesLost(await bodyOf([shell(), stalk(0.006), knob]))).toBe(0);
  });

  it('is far greater for a lost strut if that leaves a piece floating', async () => {
    const withoutPost = async (...rest) =>
      differenceFrom(await bodyOf([shell(), post, ...rest]))(await bodyOf([shell(), ...rest]));
    expect(await withoutPost(sign)).toBeGreaterThan(5 * (await withoutPost()));
  });
});

describe('a model with a grille of 200 bars and a wing on struts', () => {
  const bars = Array.from({ length: 200 }, (_, bar) =>
    box('bar', 'white', [-0.7 + 0.007 * bar, -0.695 + 0.007 * bar], [0.25, 0.55], [2.2, 2.23]),
  );
  const struts = [-0.5, 0.49].map((x) => box('strut', 'paint', [x, x + 0.01], [1.4, 1.7], [-1.8, -1.7]));
  const files = objFiles([
    ...estate(),
    ...bars,
    ...struts,
    box('wing', 'red', [-0.8, 0.8], [1.7, 1.705], [-1.9, -1.5]),
  ]);
  let car;
  beforeAll(async () => (car = await built(files, { body: { nose: '+z', skin: 'bake' } })));

  it('looks like it, and less so at each farther level', () => {
    const differences = car.summary.levels.map(({ difference }) => difference);
    expect(car.summary.difference).toBeLessThan(0.2);
    expect(differences).toEqual(differences.toSorted((a, b) => a - b));
    expect(car.warnings).toEqual([]);
  });

  it('keeps its wing, joined to the body', () => {
    const body = meshOfParts(meshToParts(meshOf(car.archive, 'test0.mod')));
    expect(boundsOf([body.positions]).max[1]).toBeCloseTo(1.5, 1);
    expect(faceComponents(body).map(({ length }) => length)).toEqual([faceCount(body)]);
  });

  it('is pictured beside the model, with the grille in both front views only', () => {
    const picture = car.picture();
    const pale = pixelsWhere(
      picture,
      (red, green, blue) => red > 120 && Math.abs(red - blue) < 3 && Math.abs(green - red) < 5,
    );
    const quarters = [0, 0, 0, 0];
    for (const [x, y] of pale)
      quarters[Number(x >= picture.width / 2) + 2 * Number(y >= picture.height / 2)]++;
    expect(Math.min(quarters[0], quarters[1])).toBeGreaterThan(2 * Math.max(quarters[2], quarters[3]));
  });
});

const tiles = Array.from({ length: 900 }, (_, at) => {
  const [x, z] = [-0.9 + 0.09 * (at % 20), -2 + 0.093 * Math.floor(at / 20)];
  return box('tile', z < -1 ? 'white' : 'paint', [x, x + 0.085], [0.2, 0.8], [z, z + 0.088]);
});

describe('an open car of 900 loose tiles, with a clear windscreen', () => {
  const screen = box('screen', 'pane', [-0.8, 0.8], [0.8, 1.3], [0.6, 0.62]);
  const materials =
    'newmtl paint\nKd 0.1 0.5 0.2\nnewmtl white\nKd 1 1 1\nnewmtl black\nKd 0 0 0\nnewmtl pane\nKd 0.6 0.8 1\nd 0.3\n';

  it('keeps the glass see-through on a baked body', async () => {
    const { archive, summary } = await built(objFiles([...tiles, screen, ...wheels()], { materials }), nose);
    const alphas = texturesOf(archive, 'test0.mod').map(
      (name) => textureToImage(contentOf(archive, name, textureFormat)).data[3] / 255,
    );
    expect(summary.levels[0].isBaked).toBe(true);
    expect([alphas[0], alphas.at(-1)]).toEqual([1, expect.closeTo(0.3, 1)]);
    expect(summary.difference).toBeLessThan(0.2);
  });
});

describe('a body of 900 loose tiles, under a thin, striped wing', () => {
  const stripes = Array.from({ length: 6 }, (_, at) =>
    box('wing', at % 2 ? 'red' : 'white', [-0.9 + 0.3 * at, -0.6 + 0.3 * at], [1.3, 1.31], [-1.9, -1.2]),
  );
  const struts = [-0.5, 0.49].map((x) => box('strut', 'black', [x, x + 0.01], [0.8, 1.3], [-1.7, -1.4]));

  it('keeps the wing as modelled, beside a baked skin', async () => {
    const { archive, summary } = await built(objFiles([...tiles, ...stripes, ...struts, ...wheels()]), nose);

    const parts = meshToParts(meshOf(archive, 'test3.mod'));
    const [skin, own] = [parts[0], parts.at(-1)].map(({ positions }) => boundsOf([positions]));
    expect(summary.levels[3].isBaked).toBe(true);
    expect([skin.max[1], own.max[1]]).toEqual([expect.closeTo(0.6, 1), expect.closeTo(1.11, 3)]);
  });
});

describe('farther levels', () => {
  async function withPoles(count, rowMetres) {
    const poles = Array.from({ length: count }, (_, at) => {
      const [x, z] = [-0.9 + 0.4 * (at % 5), -1.9 + rowMetres * Math.floor(at / 5)];
      return box('pole', at % 2 ? 'red' : 'white', [x, x + 0.2], [0.5, 3], [z, z + 0.2]);
    });
    return built(objFiles([...estate(), ...poles]), nose);
  }

  it('get more vertices than their share where they would be poor', async () => {
    const { levels } = (await withPoles(28, 0.65)).summary;
    expect(levels[4].vertices).toSatisfy((count) => count > 200 && count <= 300);
    expect(levels[4].difference).toBeLessThan(0.2);
  });

  it('are warned of when they are crude even so', async () => {
    expect((await withPoles(40, 0.52)).warnings).toEqual([
      expect.stringMatching(/detail 5, which is seen from 80 m.*--lod 5.*test5\.glb/),
    ]);
  });
});

it('warns of a car that looks unlike its model, and says what to try', async () => {
  const poles = Array.from({ length: 400 }, (_, at) => {
    const [x, z] = [-0.88 + 0.09 * (at % 20), -1.9 + 0.2 * Math.floor(at / 20)];
    return box('pole', at % 3 ? 'red' : 'white', [x, x + 0.03], [0.4, 1.6 + 0.1 * (at % 7)], [z, z + 0.03]);
  });
  const { warnings, summary } = await built(objFiles([...estate(), ...poles]), {
    body: { nose: '+z', skin: 'keep' },
  });
  expect(summary.difference).toBeGreaterThan(0.2);
  expect(warnings).toContainEqual(
    expect.stringMatching(/looks \d+% unlike its model.*--skin bake.*--engine 1\.2\.5/),
  );
});

it('keeps round lamps round when it simplifies the rest', async () => {
  const ring = (x) =>
    Array.from({ length: 12 }, (_, at) => [
      x + 0.06 * Math.cos(-at / 1.91),
      0.5 + 0.06 * Math.sin(-at / 1.91),
      -2.01,
    ]);
  const lamps = [-0.6, 0.6].map((x) => ({
    name: 'lamp',
    material: 'red',
    points: ring(x),
    faces: [[...Array(12).keys()]],
  }));
  const rack = Array.from({ length: 30 }, (_, at) =>
    disc('roll', 'paint', [-0.8, 0.8], [-1.8 + 0.07 * at, 1.45], 0.2, 30),
  );
  const { archive } = await built(objFiles([...estate(), ...lamps, ...rack]), {
    body: { nose: '+z', skin: 'keep' },
    wheels: { objects: ['thing'] },
  });
  const { positions } = meshOf(archive, 'test0.mod').vertices;
  expect(
    positions.filter((z, at) => at % 3 === 2 && Math.abs(z + 2.11) < 0.002).length,
  ).toBeGreaterThanOrEqual(24);
});

it('finds the textures of a shared model in a folder near it', async () => {
  const [ball] = objFiles([shell()]);
  const files = new Map([
    ['/kit/meshes/ball.obj', ball.bytes],
    ['/kit/meshes/model.mtl', textFile('', 'newmtl paint\nmap_Kd skin.png').bytes],
    ['/kit/meshes/../textures/skin.png', encodePng(filledImage(4, 4, [255, 0, 255]))],
  ]);
  const source = await sourceOf(objFiles(estate()), { shared: { 'ball.mod': '/kit/meshes/ball.obj' } });
  const { archive } = await buildCar({ ...source, beside: async (path) => files.get(path) }, 'test');
  const texture = contentOf(archive, texturesOf(archive, 'ball.mod')[0], textureFormat);
  expect([...textureToImage(texture).data.subarray(0, 3)]).toEqual([255, expect.closeTo(0, -1), 255]);
});

describe('what is no part of the car', () => {
  const cover = (name) => box(name, 'white', [-1, 1], [0.1, 1.5], [-2.1, 2.3]);
  const lengthOf = async (files, options) => (await fitted(files, options)).assumptions.chassis.length;

  it.each(['Collision', 'UCX_body_01', 'body-colonly', 'body_LOD2', 'bodyLod1', 'Cube'])(
    'leaves out a box called %s',
    async (name) => {
      const reporter = listener();
      const { assumptions } = await fitModel(await sourceOf(objFiles([...estate(), cover(name)])), reporter);
      expect(assumptions.chassis.length).toBeCloseTo(4.2);
      expect(reporter.notes).toContainEqual(expect.stringMatching(new RegExp(`^Left out .*"${name}"`)));
    },
  );

  it('can also be left out by name, as older projects do', async () => {
    const files = objFiles([...estate(), cover('Collision')]);
    expect(await lengthOf(files, { body: { leaveOut: ['Collision'] } })).toBeCloseTo(4.2);
  });

  it('keeps the nearest level that there is', async () => {
    expect(await lengthOf(objFiles([shell('car_LOD1'), cover('car_LOD2'), ...wheels()]))).toBeCloseTo(4.2);
  });

  it('leaves out a clear coat, and keeps a window', async () => {
    const materials =
      'newmtl paint\nKd 0 1 0\nnewmtl black\nKd 0 0 0\nnewmtl varnish\nd 0.3\nnewmtl pane\nd 0.3\n';
    const pane = box('pane', 'pane', [-0.905, 0.905], [0.9, 1.3], [-1.5, 0]);
    const { body } = await fitted(
      objFiles([...estate(), { ...shell('top'), material: 'varnish' }, pane], { materials }),
    );
    expect([...new Set(Array.from(body.tags, (tag) => body.origins[tag].material.name))]).toEqual([
      'paint',
      'pane',
    ]);
  });

  it('leaves out Plane and not Plane.001', async () => {
    const plate = (name, z) => box(name, 'white', [-0.3, 0.3], [0.3, 0.5], z);
    const files = objFiles([...estate(), plate('Plane', [2.2, 2.5]), plate('Plane.001', [-2.1, -2])]);
    expect(await lengthOf(files, { body: { leaveOut: ['Plane'] } })).toBeCloseTo(4.3);
  });
});

describe('wheels in files of their own', () => {
  const kit = (names) => [
    ...objFiles([shell()]),
    ...wheels().map((wheel, at) => ({ ...objFiles([wheel])[0], name: names[at] })),
  ];
  const asModelled = {
    wheelsFrom: 'model',
    chassis: { wheelbase: expect.closeTo(2.6), clearance: expect.closeTo(0.2) },
  };

  it('are found beside the body', async () => {
    const files = kit(['fr', 'fl', 'rr', 'rl'].map((corner) => `model-wheel-${corner}.obj`));
    expect((await fitted(files)).assumptions).toMatchObject(asModelled);
  });

  it("can be a POD car's, without its body", async () => {
    const steps = [...Array(8).keys()];
    const rim = (y) =>
      steps.map((at) => [0.3 * Math.cos((at * Math.PI) / 4), y, 0.3 * Math.sin((at * Math.PI) / 4)]);
    const faces = steps.map((at) => ({
      corners: [at, (at + 1) % 8, 8 + ((at + 1) % 8), 8 + at],
      shading: 'FLAT',
      paint: 0x202020,
    }));
    const bytes = carFile({ wheel: { vertices: [...rim(-0.1), ...rim(0.1)], faces } });
    const files = [
      ...objFiles([box('body', 'paint', [-0.8, 0.8], [-0.6, 0.4], [-2.1, 2.1])]),
      { name: 'ALIEN.BV4', bytes },
    ];
    const { body, assumptions } = await fitted(files, { wheels: { objects: ['ALIEN.BV4'] } });
    expect(faceCount(body)).toBe(12);
    expect(assumptions).toMatchObject({
      wheelsFrom: 'model',
      chassis: { wheelbase: 2.5, front: { track: 2, tyreRadius: expect.closeTo(0.3) } },
    });
  });

  it('can be named', async () => {
    const objects = ['a.obj', 'b.obj', 'c.obj', 'd.obj'];
    expect((await fitted(kit(objects), { wheels: { objects } })).assumptions).toMatchObject(asModelled);
  });
});

it.each([
  ['a dashboard that is near the driver', { interior: 'dash', eye: [0, 1, -0.5] }, 'testc.mod'],
  ['a solid steering wheel', { steeringWheel: 'dash' }, 'testw.mod'],
])('shows the dials in front of %s', async (_, cockpit, member) => {
  const dash = box('dash', 'paint', [-0.8, 0.8], [0.5, 1.1], [0, 0.1]);
  const { archive } = await built(objFiles([...estate(), dash]), {
    cockpit,
    body: { leaveOut: ['dash'] },
  });
  expect(boundsOf([meshOf(archive, member).vertices.positions]).max[0]).toBeCloseTo(0.8);
  const needles = pixelsWhere(
    renderCar(archive, { cockpit: true }),
    (red, green) => red > 200 && green < 110,
  );
  expect(needles.length).toBeGreaterThan(40);
});

it('lays the brake glow on the lamps, not on the bumper under them', async () => {
  const lamps = [-0.8, 0.5].map((x) => box('lamp', 'red', [x, x + 0.3], [0.5, 0.7], [-2.01, -2]));
  const bumper = box('bumper', 'black', [-0.9, 0.9], [0.3, 0.49], [-2.3, -2]);
  const { archive } = await built(objFiles([...estate(), ...lamps, bumper]));
  const { min, max } = boundsOf([meshOf(archive, 'testb.mod').vertices.positions]);
  expect([min[2], max[2]]).toEqual([expect.closeTo(-2.12, 1), expect.closeTo(-2.12, 1)]);
});

it('keeps the brake glow off the paint between a lamp and a red reflector below it', async () => {
  const pair = (heights) => [-0.8, 0.5].map((x) => box('lamp', 'red', [x, x + 0.3], heights, [-2.01, -2]));
  const { archive } = await built(objFiles([...estate(), ...pair([0.56, 0.66]), ...pair([0.36, 0.39])]));
  const { min, max } = boundsOf([meshOf(archive, 'testb.mod').vertices.positions]);
  // The lamp's height, and the halo on both sides.
  expect(max[1] - min[1]).toBeCloseTo(0.1 + 0.06, 1);
});

it("carries a model's author and licence to the readme, until the body is replaced", async () => {
  const [model, materials] = objFiles(estate());
  const glb = await writeGlb(await readModel(inputAmong(model, [materials]), listener()));
  const jsonLength = new DataView(glb.buffer, glb.byteOffset).getUint32(12, true);
  const json = JSON.parse(strFromU8(glb.subarray(20, 20 + jsonLength)));
  json.asset.extras = { author: 'Žofia 100%', license: 'CC-BY-4.0' };
  json.buffers[0].uri = 'car.bin';
  const { file } = await built([
    textFile('car.gltf', JSON.stringify(json)),
    { name: 'car.bin', bytes: glb.slice(28 + jsonLength) },
  ]);
  const readmeOf = async (car) => strFromU8((await release(inputAmong(car))).files.at(-1).bytes);
  expect(await readmeOf(file)).toContain('Model: by Žofia 100%, licence CC-BY-4.0');
  const { bytes } = await replaceBody(file, await sourceOf([model, materials]));
  expect(await readmeOf({ ...file, bytes })).not.toContain('CC-BY');
});

it('bakes louvres on a sloping lid that open only to the rear', async () => {
  // Steps, whose dark risers are hidden from above.
  const steps = Array.from({ length: 40 }, (_, at) => {
    const [top, z] = [0.7 + 0.015 * at, -2 + 0.04 * at];
    const lid = box('lid', 'paint', [-0.9, 0.9], [0.2, top], [z, 2.2]);
    const slot = box('slot', 'black', [-0.5, 0.5], [top - 0.015, top - 0.001], [z - 0.001, z]);
    return at > 10 && at < 30 ? [lid, slot] : [lid];
  });
  const { archive } = await built(objFiles([...steps.flat(), ...wheels()]), {
    body: { nose: '+z', skin: 'bake' },
  });
  const picture = renderCar(archive, { yawDegrees: 180, pitchDegrees: 15, wheels: false, shadow: false });
  const greenAt = (across) => {
    const rows = Array.from({ length: 40 }, (_, row) => Math.floor(0.5 * picture.height) + row);
    return sumBy(rows, (y) => picture.data[4 * (y * picture.width + Math.floor(across * picture.width)) + 1]);
  };
  expect(greenAt(0.5) / greenAt(0.68)).toBeLessThan(0.7);
});
