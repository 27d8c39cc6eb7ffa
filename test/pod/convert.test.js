import { describe, expect, it } from 'vitest';
import { inputAmong } from '../../src/base/files.ts';
import { decodeText } from '../../src/base/text.ts';
import { readBlocks } from '../../src/formats/pod/blocks.ts';
import { circuitFormat } from '../../src/formats/pod/circuit.ts';
import { pictureFormat } from '../../src/formats/pod/small-blocks.ts';
import { convertFile } from '../../src/jobs/convert/convert.ts';
import { diffFiles } from '../../src/jobs/diff.ts';
import { packFolder } from '../../src/jobs/pack.ts';
import { unpack } from '../../src/jobs/unpack.ts';
import { folderOf } from '../../src/jobs/unpacked/folder.ts';
import { decodeImage, encodeImage } from '../../src/media/image-file.ts';
import { dropAlpha, paintedImage } from '../../src/media/image.ts';
import { imageToPage, pageToImage } from '../../src/assets/pod/page.ts';
import { expectSameBytes, raw } from '../support/bytes.js';
import { carFile, circuitFile, pictureFile } from './block-files.js';
import { DISPLAY_LINES, TWO_MENUS, display, menuTree } from './small-files.js';

const convert = async (name, bytes, output, options) =>
  (await convertFile(inputAmong({ name, bytes }), output, options))[0];
const pixelAt = ({ width, data }, x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1))];

describe('drawings', () => {
  it("draws a menu's rectangles, and keeps its text as text", async () => {
    const svgOf = async (menu) =>
      decodeText((await convert('m', menuTree(TWO_MENUS), 'm.svg', { menu })).bytes);
    expect(await svgOf('menu RACINE')).toMatch(
      /viewBox="0 0 640 480".*<rect x="195" y="153" width="109" height="32"/s,
    );
    expect(await svgOf('1')).toContain('0 a&#60;/text&#62; </text>');
    expect((await svgOf()).match(/viewBox="0 0 640 480"/g)).toHaveLength(2);
    await expect(svgOf('7')).rejects.toThrow('no menu "7"');
  });

  it('marks each element of the display, even off the screen', async () => {
    const svg = decodeText((await convert('h', display(DISPLAY_LINES), 'h.svg')).bytes);
    expect(svg).toMatch(/viewBox="-28 0 668 480".*cx="540" cy="420".*cx="-12" cy="30"/s);
  });
});

describe('models', () => {
  /** An OBJ's vertices and faces, by object: plain text in glTF's frame. */
  async function objectsIn(name, bytes, options) {
    const lines = decodeText((await convert(name, bytes, 'a.obj', options)).bytes)
      .split(/\r?\n/)
      .map((line) => line.split(' '));
    const vertices = lines
      .filter(([kind]) => kind === 'v')
      .map((line) => line.slice(1, 4).map((each) => Number(each) + 0));
    const objects = {};
    let current;
    for (const [kind, ...words] of lines) {
      if (kind === 'o') current = objects[words[0]] = [];
      if (kind === 'f') current.push(words.map((word) => vertices[parseInt(word) - 1]));
    }
    return objects;
  }

  it('turns (x, y, z) into (y, z, x), keeps the corner order, and places scenery once', async () => {
    const objects = await objectsIn('a.bl4', circuitFile());
    expect(Object.keys(objects)).toEqual(['sector0', 'sector1', 'scenery0', 'animation0']);
    expect(objects.sector0[0]).toEqual([
      [0, 0, 0],
      [0, 0, 40],
      [10, 0, 40],
    ]);
    expect(objects.scenery0[0]).toEqual([
      [20, 3, 10],
      [20, 3, 14],
      [24, 3, 14],
    ]);
    expect(objects.animation0[0][0]).toEqual([20, 1, 60]);
    expect(objects.sector1).toHaveLength(2);
    expect((await objectsIn('a.bl4', circuitFile(), { collision: true })).sector1).toHaveLength(3);
  });

  it('gives a page an opaque and a masked material', async () => {
    const gltf = JSON.parse(decodeText((await convert('a.bl4', circuitFile(), 'a.gltf')).bytes));
    expect(gltf.materials.slice(0, 2).map(({ alphaMode, doubleSided }) => [alphaMode, doubleSided])).toEqual([
      [undefined, undefined],
      ['MASK', true],
    ]);
    expect(gltf.images).toHaveLength(3);
  });

  it('assembles an intact car with its wheels', async () => {
    const objects = await objectsIn('a.bv4', carFile());
    expect(Object.keys(objects)).toHaveLength(10);
    expect(objects['wheel-frontLeft'][0][0]).toEqual([0.75, -0.5, 1]);
    expect(objects['body-rearRight'][0][0]).toEqual([-1, 0, -2]);
  });
});

describe('pages', () => {
  it('keeps all 65,536 colours, with or without transparency', () => {
    const pixels = new Uint8Array(new Uint16Array(65536).map((_, at) => at).buffer);
    for (const blackIsClear of [0, 1]) {
      const page = { side: 256, indexed: 0, blackIsClear, pixels };
      expectSameBytes(imageToPage(pageToImage(page), page).pixels, pixels);
      expectSameBytes(imageToPage(dropAlpha(pageToImage(page)), page).pixels, pixels);
    }
  });

  it('writes clear pixels as black, and lifts opaque black where black is clear', () => {
    const image = paintedImage(2, 2, (x, y) => (y ? [255, 255, 255, 0] : [x, x, x]));
    const pixelsFor = (blackIsClear) =>
      imageToPage(image, { side: 2, blackIsClear, pixels: raw.zeros(8) }).pixels;
    expect([pixelsFor(1), pixelsFor(0)]).toEqual([raw.u16(0x20, 0x20, 0, 0), raw.zeros(8)]);
  });

  const edited = async (files, name, image) => [
    ...files.filter((file) => file.name !== name),
    { name, bytes: await encodeImage(image, name) },
  ];

  it.each([
    ['a.bl4', circuitFile(), 'main-00', 2 * 256 * 256],
    ['a.bl8', circuitFile({ variant: 8 }), 'scenery0-00', 256 * 256],
    ['cut.bl4', circuitFile({ afterTextures: raw.u32(0, -1) }), 'main-00', 2 * 256 * 256],
    ['a.bv4', carFile({ edition: 'first' }), 'car-00', 2 * 128 * 128],
  ])('unpacks %s, and packs back only the edited page', async (name, bytes, page, pageBytes) => {
    const { files } = await unpack({ name, bytes });
    const image = await decodeImage(files.find((file) => file.name === `${page}.page.png`));
    expect([pixelAt(image, 0, 0), pixelAt(image, image.width - 1, 0)]).toEqual([
      [255, 0, 0, 255],
      [0, 255, 0, 255],
    ]);
    expectSameBytes((await packFolder(folderOf(files), name)).bytes, bytes);

    const white = paintedImage(64, 64, () => [255, 255, 255]);
    const packed = await packFolder(folderOf(await edited(files, `${page}.page.png`, white)), name);
    const [before, after] = [bytes, packed.bytes].map((each) => readBlocks(each).stream);
    const differs = (byte, at) => byte !== before[at];
    expect(after).toHaveLength(before.length);
    expect(after.findLastIndex(differs) + 1 - after.findIndex(differs)).toBe(pageBytes);
    expect(diffFiles({ name, bytes }, { name, bytes: packed.bytes })).toMatchObject([
      { member: `${page}.page`, field: 'pixels' },
    ]);
  });

  it('refuses to add or drop a page', async () => {
    const { files } = await unpack({ name: 'a.bv4', bytes: carFile() });
    const more = await edited(
      files,
      'new.png',
      paintedImage(16, 16, () => [1, 2, 3]),
    );
    await expect(packFolder(folderOf(more), 'a.bv4')).rejects.toThrow('nothing can be added');
    const circuit = await unpack({ name: 'a.bl4', bytes: circuitFile() });
    await expect(packFolder(folderOf(circuit.files.slice(1)), 'a.bl4')).rejects.toThrow(
      'main-00.page: This page is missing',
    );
  });

  it('tells other differences beside those of pages', () => {
    const circuit = circuitFormat.read(circuitFile());
    circuit.content.fog.distance = 9;
    circuit.content.sky.lensFlare[0] = 1;
    const differences = diffFiles(
      { name: 'a', bytes: circuitFile() },
      { name: 'b', bytes: circuitFormat.write(circuit) },
    );
    expect(differences).toMatchObject([{ field: 'fog.distance', after: 9 }, { member: 'flare-00.page' }]);
  });
});

it('converts a .BBM to a picture and back', async () => {
  const png = await convert('a.bbm', pictureFile(), 'a.png');
  const image = await decodeImage(png);
  expect([pixelAt(image, 0, 0), pixelAt(image, 0, 1)]).toEqual([
    [255, 0, 0, 255],
    [0, 255, 0, 255],
  ]);
  const again = await convert('a.png', png.bytes, 'b.bbm', { like: { name: 'a.bbm', bytes: pictureFile() } });
  expect(pictureFormat.read(again.bytes).content.picture).toMatchObject({
    displayTime: 2500,
    whiteBackground: 1,
  });
  expect(await decodeImage(await convert('b.bbm', again.bytes, 'b.png'))).toEqual(image);
});

it("writes no circuit or car under another variant's extension", async () => {
  const folder = folderOf((await unpack({ name: 'a.bl4', bytes: circuitFile() })).files);
  for (const name of ['a.BL3', 'a.tra'])
    await expect(packFolder(folder, name)).rejects.toThrow(/cannot become a\..*name with \.bl4\.$/);
  const json = await convert('a.bv3', carFile({ variant: 3 }), 'a.json');
  await expect(convert('a.json', json.bytes, 'a.bv4')).rejects.toThrow(/name with \.bv3\.$/);
  expectSameBytes((await convert('a.json', json.bytes, 'b.BV3')).bytes, carFile({ variant: 3 }));
});
