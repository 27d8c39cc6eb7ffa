import { beforeAll, describe, expect, it } from 'vitest';
import { withSeenBacks } from '../../src/car/body/back-faces.ts';
import { buildCar } from '../../src/jobs/build-car.ts';
import { exampleCarSource } from '../../src/car/example/example.ts';
import { meshOfParts } from '../../src/car/mesh/car-mesh.ts';
import { faceCount, normalOfFace } from '../../src/mesh/mesh.ts';
import { checkFile } from '../../src/check/check.ts';
import { readCockpitLayout, readLodRows, readSpecSheet } from '../../src/engine/car-tables.ts';
import { tableFormat } from '../../src/formats/viper/table.ts';
import { textureFormat } from '../../src/formats/viper/texture.ts';
import { boundsOf } from '../../src/geometry/vector.ts';
import { filledImage } from '../../src/media/draw.ts';
import { paintedImage } from '../../src/media/image.ts';
import { writeGlb } from '../../src/media/model-file.ts';
import { newMaterial, newObject } from '../../src/media/parts.ts';
import { encodePng } from '../../src/media/png.ts';
import { encodeWav } from '../../src/media/wav.ts';
import { carToScene } from '../../src/assets/car.ts';
import { renderCar } from '../../src/render/car.ts';
import { gridMesh } from '../../src/assets/shapes.ts';
import { textureToImage } from '../../src/assets/texture.ts';
import { expectSameBytes, textFile } from '../support/bytes.js';
import {
  box,
  built,
  contentOf,
  disc,
  estate,
  memberNames,
  meshOf,
  objFiles,
  pixelsWhere,
  texturesOf,
} from './models.js';
import { suggestCarName } from '../../src/car/name.ts';

const LODS = [0, 1, 2, 3, 4, 5, 6, 7];
const isRed = (red, green, blue) => red > 100 && green < 60 && blue < 60;
const isGreen = (red, green, blue) => green > red + 25 && green > blue + 20;
const sideView = { width: 96, yawDegrees: 90, pitchDegrees: 0, samples: 1 };

function eggPoint(u, v) {
  const [around, girth] = [2 * Math.PI * u, Math.sin(Math.PI * v)];
  return [0.9 * girth * Math.sin(around), 0.6 * girth * Math.cos(around), 2 * Math.cos(Math.PI * v)];
}

describe('the example car', () => {
  let car;
  beforeAll(async () => (car = await buildCar(await exampleCarSource(), 'kestrel')));

  it('has nothing for the checker to warn of', () => {
    expect(
      checkFile({ name: 'kestrel.car', bytes: car.bytes }).filter(({ severity }) => severity !== 'note'),
    ).toEqual([]);
  });

  it('has eight ever smaller levels that keep its outline and its colour', () => {
    const counts = LODS.map((lod) => meshOf(car.archive, `kestrel${lod}.mod`).vertices.positions.length / 3);
    expect(counts.every((count, lod) => count < (counts[lod - 1] ?? 991))).toBe(true);
    expect(counts[7]).toBeLessThan(counts[0] / 6);
    const blue = LODS.map(
      (lod) =>
        pixelsWhere(renderCar(car.archive, { ...sideView, lod, wheels: true }), (red, _, b) => b > red + 50)
          .length,
    );
    for (const area of blue) expect(area / blue[0]).toSatisfy((share) => share > 0.7 && share < 1.45);
  });

  it('wears its own textures on the three near levels', () => {
    const own = texturesOf(car.archive, 'kestrel0.mod');
    for (const lod of [1, 2]) expect(own).toContain(texturesOf(car.archive, `kestrel${lod}.mod`)[0]);
    expect(car.summary.levels.slice(0, 3).map(({ isBaked }) => isBaked)).toEqual([false, false, false]);
  });

  it('stands on wheels that touch the road where the model has them', () => {
    const wheel = carToScene(car.archive).objects.find(({ name }) => name === 'wheel front left');
    const { min, max } = boundsOf(wheel.parts.map(({ positions }) => positions));
    expect([min, max].flat().map((value) => Number(value.toFixed(3)) + 0)).toEqual([
      -0.915, 0, 0.945, -0.665, 0.67, 1.615,
    ]);
  });

  it('lights its lamps behind it when braking', () => {
    const { min, max } = boundsOf([meshOf(car.archive, 'kestrelb.mod').vertices.positions]);
    expect(max[2]).toBeLessThan(-2.12);
    expect((min[1] + max[1]) / 2).toBeCloseTo(0.72 - 0.14, 1);
  });

  it('fills the spec sheet, with speeds in metres per second', () => {
    const rows = readSpecSheet(contentOf(car.archive, 'kestrel1.tab', tableFormat));
    expect(rows).toMatchObject({
      Name: 'Kestrel GT',
      'power max': '402',
      'power rpm': '6800',
      'torque max': '347',
      redline: '7400',
    });
    expect(Number(rows['top speed'])).toSatisfy((speed) => speed > 70 && speed < 90);
  });

  it('has a cockpit whose dials reach past the redline, in view of the driver', () => {
    expect(readCockpitLayout(contentOf(car.archive, 'cockpit.tab', tableFormat)).tachometer.fullScale).toBe(
      8000,
    );
    const needles = pixelsWhere(
      renderCar(car.archive, { cockpit: true, width: 320 }),
      (red, green) => red > 180 && green < 100,
    );
    expect(needles.filter(([, y]) => y > 130).length).toBeGreaterThan(4);
  });

  it('names every texture after itself, and uses no paint slot unasked', () => {
    for (const name of memberNames(car.archive).filter((each) => each.endsWith('.tex')))
      expect(name).toMatch(/^kestrel_[a-z]\.tex$/);
  });
});

it("keeps a van's driver far enough back for the game to draw the interior", async () => {
  const van = [box('body', 'paint', [-0.9, 0.9], [0.3, 2], [-2.2, 2.2]), ...estate().slice(1)];
  const { archive } = await built(objFiles(van), { cockpit: {}, nose: '+z' });
  expect(readCockpitLayout(contentOf(archive, 'cockpit.tab', tableFormat)).eye[2]).toBeCloseTo(-0.1);
});

it('builds the same bytes twice', async () => {
  const [first, second] = await Promise.all([1, 2].map(() => built(objFiles(estate()))));
  expectSameBytes(first.bytes, second.bytes);
});

it("does not mirror the car: a mark on the driver's right stays there", async () => {
  // Facing +z in a right-handed frame, the right hand is at -x.
  const { archive } = await built(
    objFiles([...estate(), box('mark', 'red', [-0.92, -0.9], [0.5, 0.8], [-0.4, 0.4])]),
  );
  const redFrom = (yawDegrees) => pixelsWhere(renderCar(archive, { ...sideView, yawDegrees }), isRed).length;
  expect([redFrom(90) > 20, redFrom(-90)]).toEqual([true, 0]);
});

it('turns the faces of an inside-out model over', async () => {
  const { archive } = await built(objFiles(estate(), { move: ([x, y, z]) => [-x, y, z] }));
  const { positions, normals } = meshOf(archive, 'test0.mod').vertices;
  const outwards = Array.from(
    { length: positions.length / 3 },
    (_, vertex) => positions[3 * vertex] * normals[3 * vertex],
  );
  expect([Math.min(...outwards) > -0.01, Math.max(...outwards) > 0.8]).toEqual([true, true]);
});

describe('a dense model', () => {
  /** An egg of 12,800 triangles with a double-sided fin, green by its vertex colours when asked. */
  async function egg({ hasColours = false, others = [] } = {}) {
    const material = newMaterial('paint', hasColours ? {} : { colour: [0.1, 0.6, 0.2, 1] });
    const body = gridMesh([80, 80], material, eggPoint);
    if (hasColours) body.colours = new Uint8Array(4 * 81 * 81).map((_, at) => [25, 150, 50, 255][at % 4]);
    const fin = gridMesh([1, 1], newMaterial('fin', { colour: [1, 0, 0, 1], doubleSided: true }), (u, v) => [
      0,
      1.1 - 0.8 * v,
      u - 1.5,
    ]);
    return [
      { name: 'egg.glb', bytes: await writeGlb({ objects: [newObject('egg', [body, fin, ...others])] }) },
    ];
  }

  const wing = gridMesh([8, 24], newMaterial('wing', { colour: [0, 0, 1, 1] }), (u, v) => {
    const around = 2 * Math.PI * u;
    const thickness = v === 0 || v === 1 ? 0 : 0.004;
    return [1.6 * v - 0.8, 1 + thickness * Math.sin(around), 0.15 * Math.cos(around) - 1.2];
  });
  let winged;
  beforeAll(async () => (winged = await built(await egg({ others: [wing] }))));

  it('fits every build by default, and its double-sided fin shows from both sides', () => {
    const { archive, summary } = winged;
    expect(summary.levels[0].vertices).toSatisfy((count) => count > 800 && count <= 990);
    for (const yawDegrees of [90, -90])
      expect(pixelsWhere(renderCar(archive, { ...sideView, yawDegrees }), isRed).length).toBeGreaterThan(60);
  });

  it('keeps a thin wing on its near levels', () => {
    const { archive } = winged;
    const fromAbove = { ...sideView, width: 160, pitchDegrees: 80 };
    const isBlue = (red, green, blue) => blue > 100 && red < 60 && green < 60;
    const areas = [0, 2].map((lod) => pixelsWhere(renderCar(archive, { ...fromAbove, lod }), isBlue).length);
    expect(Math.min(...areas)).toBeGreaterThan(680);
  });

  it('gets no holes where small faces are seen only through its open floor', () => {
    const dome = gridMesh([100, 140], newMaterial('paint'), (u, v) => eggPoint(u / 2 - 0.25, v));
    const sided = withSeenBacks(meshOfParts([dome]));
    const downwards = Array.from(
      { length: faceCount(sided) },
      (_, face) => normalOfFace(sided, face)[1] < -1e-9,
    );
    expect([faceCount(sided), downwards.filter(Boolean).length]).toEqual([28_000, 0]);
  });

  it('has a back on every face of a finely divided fin', () => {
    const fin = gridMesh([150, 40], newMaterial('fin', { doubleSided: true }), (u, v) => [0, 1 - v, 4 * u]);
    expect(faceCount(withSeenBacks(meshOfParts([fin])))).toBe(2 * 12_000);
  });

  it('keeps every triangle for the large engine, and still loads quickly', async () => {
    const { levels } = (await built(await egg(), { engine: '1.2.5' })).summary;
    expect([levels[0].triangles > 12_000, levels[1].vertices <= 1600]).toEqual([true, true]);
  });

  it('has its vertex colours baked into a skin', async () => {
    const { archive } = await built(await egg({ hasColours: true }));
    expect(pixelsWhere(renderCar(archive, sideView), isGreen).length).toBeGreaterThan(900);
  });
});

describe('optional parts', () => {
  const tone = {
    sampleRate: 8000,
    samples: Float32Array.from({ length: 4000 }, (_, at) => Math.sin(at / 5)),
  };
  const files = [
    ...objFiles([...estate(), box('spoiler', 'paint', [-0.8, 0.8], [1.5, 1.55], [-2, -1.7])]),
    { name: 'tone.wav', bytes: encodeWav(tone) },
    { name: 'red.png', bytes: encodePng(filledImage(8, 8, [255, 0, 0])) },
    { ...objFiles([disc('ball', 'white', [-1, 1], [0, 0], 1)])[0], name: 'ball.obj' },
  ];
  let car;
  beforeAll(async () => {
    car = await built(files, {
      body: { shine: true },
      wheels: { own: true },
      sound: {
        engine: [
          { file: 'tone.wav', rpm: 2000 },
          { file: 'tone.wav', rpm: 5000 },
        ],
        horn: 'tone.wav',
      },
      paint: { damage: true, canvas: true, ai: true },
      wing: 'spoiler',
      shared: { 'Road1.sfx': 'tone.wav', 'ball.mod': 'ball.obj', 'skid.tex': 'red.png' },
    });
  });

  it('are all there under the names that the game asks for', () => {
    const names =
      'tests.mod testh.sfx test2.sfx testd.tex test.cvs test1.tex test7.tex wheel_1.mod fwheel_2.mod road1.sfx ball.mod skid.tex';
    expect(memberNames(car.archive)).toEqual(expect.arrayContaining(names.split(' ')));
    expect(memberNames(car.archive)).not.toContain('horn.sfx');
  });

  it('say how far shared ones reach', () => {
    expect(car.warnings).toEqual(
      [/wheels.*every car/, /road1.sfx.*every car/, /ball.mod.*every car/, /skid.tex.*every car/].map(
        (text) => expect.stringMatching(text),
      ),
    );
  });

  it('put the paint slot first and make it shine on every level', () => {
    for (const lod of LODS)
      expect(meshOf(car.archive, `test${lod}.mod`).materials[0]).toMatchObject({
        texture: 'test.tex',
        shading: 1,
      });
    expect(readLodRows(contentOf(car.archive, 'testL.tab', tableFormat)).map(({ shines }) => shines)).toEqual(
      LODS.map(() => true),
    );
  });

  it('give the AI other colours', () => {
    const greenIn = (name) =>
      pixelsWhere(textureToImage(contentOf(car.archive, name, textureFormat)), isGreen).length;
    expect([greenIn('test1.tex') > 50_000, greenIn('test2.tex')]).toEqual([true, 0]);
  });

  it('take the wing out of the body, and keep it in its place', () => {
    expect(car.summary.assumptions.chassis.height).toBeCloseTo(1.2);
    expect(boundsOf([meshOf(car.archive, 'tests.mod').vertices.positions]).max[1]).toBeCloseTo(1.35);
  });

  it('give the wing the paint', () => {
    expect(texturesOf(car.archive, 'tests.mod')).toEqual(['test.tex']);
  });
});

it('bakes a large, finely patterned texture without speckles', async () => {
  const image = paintedImage(1024, 1024, (x, y) => ((x + y) % 2 ? [0, 0, 0] : [200, 200, 200]));
  const material = newMaterial('weave', { texture: { name: 'weave', image } });
  const body = gridMesh([12, 12], material, eggPoint);
  const model = { name: 'egg.glb', bytes: await writeGlb({ objects: [newObject('egg', [body])] }) };
  const { archive } = await built([model], { body: { skin: 'bake' } });
  const skin = textureToImage(contentOf(archive, 'test_a.tex', textureFormat));
  expect(pixelsWhere(skin, (red) => Math.abs(red - 100) > 25).length).toBe(0);
});

it('names the models of a set apart, though their names are cut short', () => {
  expect(['car1-stock1', 'car1-stock2', 'porsche-911', 'p406'].map(suggestCarName)).toEqual([
    'car1stoc1',
    'car1stoc2',
    'porsch911',
    'p406',
  ]);
});

it('finds room for the textures of a car whose name has ten characters', async () => {
  const { archive } = await built(objFiles(estate()), {}, 'dodgeviper');
  expect(texturesOf(archive, 'dodgeviper0.mod')).toEqual(['dodgevipera.tex']);
});

it('warns of a material that the MTL file lacks', async () => {
  const { warnings } = await built(objFiles(estate(), { materials: 'newmtl black\nKd 0 0 0\n' }));
  expect(warnings).toEqual([expect.stringMatching(/no material called "paint"/)]);
});

it('corners well on a narrow track, with a low centre of mass', async () => {
  const { warnings, summary } = await built(objFiles(estate(), { move: ([x, y, z]) => [0.6 * x, y, z] }));
  expect([warnings, summary.performance.corneringG > 0.8]).toEqual([[], true]);
});

describe('refusals name the cause', () => {
  const model = objFiles(estate());
  it.each([
    ['no triangles', [textFile('a.obj', 'v 0 0 0\nv 1 0 0\nl 1 2\n')], {}, 'test', /a\.obj.*no triangles/],
    ['a flat model', [textFile('a.obj', 'v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n')], {}, 'test', /flat/],
    [
      'a missing texture',
      objFiles(estate(), { materials: 'newmtl paint\nmap_Kd C:\\art\\skin.png\n' }),
      {},
      'test',
      /skin\.png is missing/,
    ],
    ['a long name', model, {}, 'dodgeviper2', /"dodgeviper2" is too long.*10/],
    ['a title in Cyrillic', model, { title: 'Лада' }, 'test', /^title: .*Western European/],
    ['a title of two lines', model, { title: 'My\nCar' }, 'test', /^title: .*one line/],
    ['a name with a space', model, {}, 'my car', /only the letters.*mycar\.car/],
    ['a name that takes a shared one', model, {}, 'road', /road1\.sfx/],
    ['a missing sound', model, { sound: { horn: 'horn.wav' } }, 'test', /There is no file "horn\.wav"/],
    [
      'an unknown shared asset',
      model,
      { shared: { 'road9.sfx': 'model.obj' } },
      'test',
      /road9\.sfx.*road1\.sfx/,
    ],
    ['a field that would crash', model, { physics: { fields: { mx: 0 } } }, 'test', /mx/],
  ])('%s', async (_, files, options, name, message) => {
    await expect(built(files, options, name)).rejects.toThrow(message);
  });
});
