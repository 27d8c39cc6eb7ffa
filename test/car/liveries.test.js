import { beforeAll, describe, expect, it } from 'vitest';
import { imageToTexture } from '../../src/assets/texture.ts';
import { inputAmong } from '../../src/base/files.ts';
import { encodeText } from '../../src/base/text.ts';
import { withMembers } from '../../src/car/car-file.ts';
import { exampleCarSource } from '../../src/car/example/example.ts';
import { renameCarFile } from '../../src/car/rename.ts';
import { findMember, readArchive, writeArchive } from '../../src/formats/viper/archive.ts';
import { meshFormat } from '../../src/formats/viper/mesh.ts';
import { textureFormat } from '../../src/formats/viper/texture.ts';
import { buildCar } from '../../src/jobs/build-car.ts';
import { packFolder } from '../../src/jobs/pack.ts';
import { carTemplate, liveriesIn, paintCar, pictureCar, wearSkin } from '../../src/jobs/paint-car.ts';
import { withMembersFrom } from '../../src/jobs/studio/parts.ts';
import { unpack } from '../../src/jobs/unpack.ts';
import { folderOf } from '../../src/jobs/unpacked/folder.ts';
import { filledImage } from '../../src/media/draw.ts';
import { paintedImage } from '../../src/media/image.ts';
import { encodePng } from '../../src/media/png.ts';
import { expectSameBytes } from '../support/bytes.js';
import { listener } from '../support/reporter.js';
import { meshOf, texturesOf } from './models.js';

const [MAGENTA, GREEN] = [
  [255, 0, 255],
  [0, 255, 0],
];
const isMagenta = (red, green, blue) => red > 110 && blue > 110 && green < 50;
const isGreen = (red, green, blue) => green > 110 && red < 50 && blue < 50;
const isBlue = (red, green, blue) => blue > 90 && blue > 1.5 * green && red < 40;

const carOf = (bytes) => ({ name: 'racer.car', bytes });
const png = (name, image) => ({ name, bytes: encodePng(image) });
const described = (...liveries) =>
  liveriesIn({ name: 'car.jsonc', bytes: encodeText(JSON.stringify({ paint: { liveries } })) });

/** How many pixels of a picture of the car pass, and their middle. */
function seen(car, view, passes) {
  const { width, data } = pictureCar(car, { width: 240, ...view });
  let [count, x, y] = [0, 0, 0];
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    if (passes(...data.subarray(4 * pixel, 4 * pixel + 3)))
      [count, x, y] = [count + 1, x + (pixel % width), y + Math.floor(pixel / width)];
  }
  return { count, x: x / count, y: y / count };
}

let plain, slotted;
beforeAll(async () => {
  plain = carOf((await buildCar(await exampleCarSource(), 'racer')).bytes);
  slotted = carOf(await paintCar(plain));
});

describe('a livery', () => {
  const corner = png(
    'logo.png',
    paintedImage(32, 16, (x, y) => (x < 16 && y < 8 ? MAGENTA : GREEN)),
  );
  const paint = async (car, liveries, reporter) =>
    carOf(
      await paintCar(
        car,
        { liveries: described(...liveries), beside: inputAmong(car, [corner]).beside },
        reporter,
      ),
    );

  it('lays a decal the right way round on every side', async () => {
    const places = [
      { on: 'sides', along: 50 },
      { on: 'front', up: 30 },
      { on: 'rear', up: 40 },
    ];
    const car = await paint(slotted, [
      { colour: 'black', decals: places.map((place) => ({ picture: 'logo.png', ...place })) },
    ]);
    for (const from of ['left', 'right', 'front', 'rear']) {
      const [mark, rest] = [isMagenta, isGreen].map((passes) => seen(car, { from }, passes));
      expect(mark.x, from).toBeLessThan(rest.x - 3);
      expect(mark.y, from).toBeLessThan(rest.y);
    }
  });

  it('covers the old paint at every distance, leaves the lamps, and gives way to the next', async () => {
    const first = await paint(slotted, [
      { colour: '#0F0', stripes: [{ colour: 'FF00FF', runs: 'across', width: 40 }] },
    ]);
    for (const lod of [0, 4, 7]) {
      const view = { from: 'right', lod };
      expect(seen(first, view, isBlue).count).toBeLessThan(10);
      expect(seen(first, view, isMagenta).x).toBeGreaterThan(seen(first, view, isGreen).x + 50);
    }
    expect(
      seen(first, { from: 'rear' }, (red, green, blue) => red > 130 && green + blue < 100).count,
    ).toBeGreaterThan(40);
    const next = [{ colour: 'Sky blue', number: 4 }];
    expectSameBytes((await paint(first, next)).bytes, (await paint(slotted, next)).bytes);
  });

  it('gives each driver his own, and says when a decal misses', async () => {
    const reporter = listener();
    const car = await paint(
      slotted,
      [{ decals: [{ text: 'LOST', along: 0, up: 100, width: 0.2 }] }, { colour: '#f0f' }],
      reporter,
    );
    const archive = readArchive(car.bytes);
    const skins = [1, 2, 3, 4, 5, 6, 7].map((number) =>
      findMember(archive, `racer${number}.tex`).payload.join(),
    );
    expect(new Set(skins).size).toBe(7);
    expect(seen(car, { paint: 1 }, isMagenta).count).toBe(0);
    expect(seen(car, { paint: 2 }, isMagenta).count).toBeGreaterThan(2000);
    expect(reporter.warnings).toEqual([expect.stringMatching(/livery 1.*"LOST" misses/)]);
  });

  it('is refused with the place of its fault', async () => {
    expect(() => described({}, { colour: 'blurple' })).toThrow(/liveries\[1\]\.colour.*#rrggbb/s);
    expect(() => described({ decals: [{}] })).toThrow(/a picture or a text/);
    await expect(paint(slotted, [{ decals: [{ picture: 'gone.png' }] }])).rejects.toThrow(
      /no file "gone.png"/,
    );
    expect(() => pictureCar(plain, { paint: 3 })).toThrow(/no paint 3, only 1/);
  });
});

it('draws a template through every vertex, and wears what is painted on it', async () => {
  const reporter = listener();
  const { member, wireframe } = carTemplate(slotted, { size: 512 }, reporter);
  expect([member, reporter.warnings]).toEqual(['racer1.tex', []]);
  const { uvs } = meshOf(readArchive(slotted.bytes), 'racer0.mod').vertices;
  const alphaAt = (at) =>
    wireframe.data[4 * (512 * Math.floor(512 * uvs[at + 1]) + Math.floor(512 * uvs[at])) + 3];
  for (let at = 0; at < uvs.length; at += 2) expect(alphaAt(at)).toBeGreaterThan(100);
  expect(wireframe.data.filter((byte, at) => at % 4 === 3 && byte === 0).length).toBeGreaterThan(512 * 256);

  const skin = png('mine.png', filledImage(512, 512, MAGENTA));
  expect(seen(carOf(await wearSkin(slotted, skin, 5)), { paint: 5 }, isMagenta).count).toBeGreaterThan(2000);
  await expect(wearSkin(plain, skin)).rejects.toThrow(/no paint slot/);
});

describe('an edit', () => {
  const magenta = filledImage(256, 256, MAGENTA);
  const payloadOf = (bytes, name) => findMember(readArchive(bytes), name).payload;
  const edited = (car, members, removed) =>
    carOf(writeArchive(withMembers(readArchive(car.bytes), members, removed)));
  function stretched(car, name) {
    const mesh = meshOf(readArchive(car.bytes), name);
    mesh.vertices.positions = mesh.vertices.positions.map((value, at) =>
      at % 3 === 1 ? 1.5 * value : value,
    );
    return meshFormat.toFile(mesh);
  }
  const heightOf = (bytes, name) =>
    Math.max(...meshOf(readArchive(bytes), name).vertices.positions.filter((_, at) => at % 3 === 1));

  /** Its last level has a blue skin of its own, whichever way the builder chose. */
  function withFarSkin(car) {
    const mesh = meshOf(readArchive(car.bytes), 'racer7.mod');
    const materials = mesh.materials.map((material) => ({ ...material, texture: 'far.tex' }));
    const texture = textureFormat.toMember('far.tex', imageToTexture(filledImage(8, 8, [0, 0, 255])));
    return edited(car, [meshFormat.toMember('racer7.mod', { ...mesh, materials }), texture]);
  }
  const mainTexture = () => carTemplate(plain, { size: 256 }).member;

  it('to a texture reaches the baked levels through pack', async () => {
    const { files } = await unpack(withFarSkin(plain));
    const repainted = png(mainTexture().replace('.tex', '.png'), magenta);
    const reporter = listener();
    const folder = folderOf(files.map((file) => (file.name === repainted.name ? repainted : file)));
    const { bytes } = await packFolder(folder, 'racer.car', {}, reporter);
    for (const lod of [0, 3, 5, 7]) {
      expect(seen(carOf(bytes), { lod, from: 'left' }, isMagenta).count).toBeGreaterThan(2000);
      expect(seen(carOf(bytes), { lod, from: 'left' }, isBlue).count).toBeLessThan(100);
    }
    expect(reporter.warnings).toEqual([]);
    expect(texturesOf(readArchive(bytes), 'racer7.mod')).not.toContain('far.tex');
    expectSameBytes(payloadOf(bytes, 'racer0.mod'), payloadOf(plain.bytes, 'racer0.mod'));
  });

  it('that adds a bad mesh is not taken for an old error, though levels follow and the car is renamed', async () => {
    const { files } = await unpack(withFarSkin(plain));
    const repainted = png(mainTexture().replace('.tex', '.png'), magenta);
    const bad = meshOf(readArchive(plain.bytes), 'racer7.mod');
    bad.vertices.positions[0] = NaN;
    const folder = folderOf([
      ...files.map((file) => (file.name === repainted.name ? repainted : file)),
      { name: 'racers.mod', bytes: meshFormat.toFile(bad) },
    ]);
    const reporter = listener();
    const { findings } = await packFolder(folder, 'other.car', {}, reporter);
    expect(findings).toContainEqual(expect.objectContaining({ severity: 'error', member: 'others.mod' }));
    expect(reporter.notes).toContainEqual(expect.stringMatching(/followed the edit/));
    expect(reporter.warnings).toEqual([]);
  });

  it('to the mesh reaches every level in the studio, after a rename too, but for one made by hand', async () => {
    const byHand = edited(slotted, [
      meshFormat.toMember('racer6.mod', meshOf(readArchive(slotted.bytes), 'racer7.mod')),
    ]);
    const car = { name: 'lev.car', bytes: renameCarFile(byHand, 'lev') };
    const reporter = listener();
    const bytes = await withMembersFrom(
      car,
      [{ name: 'lev0.mod', bytes: stretched(car, 'lev0.mod') }],
      reporter,
    );
    for (const lod of [1, 4, 7])
      expect(heightOf(bytes, `lev${lod}.mod`)).toBeGreaterThan(1.3 * heightOf(car.bytes, 'lev0.mod'));
    expectSameBytes(payloadOf(bytes, 'lev6.mod'), payloadOf(car.bytes, 'lev6.mod'));
    expect(reporter.warnings).toEqual([
      expect.stringMatching(/Level of detail 6 .*from 100 m.*car lods lev.car/),
    ]);
  });

  it('leaves levels of unknown origin alone and says so, unless they share the texture', async () => {
    const [car, reporter] = [withFarSkin(edited(plain, [], ['levels.tab'])), listener()];
    const bytes = await withMembersFrom(car, [png(mainTexture().replace('.tex', '.png'), magenta)], reporter);
    expectSameBytes(payloadOf(bytes, 'racer7.mod'), payloadOf(car.bytes, 'racer7.mod'));
    await withMembersFrom(edited(slotted, [], ['levels.tab']), [png('racer1.png', magenta)], reporter);
    expect(reporter.warnings).toEqual([expect.stringMatching(/7 may have been made by hand/)]);
  });
});
