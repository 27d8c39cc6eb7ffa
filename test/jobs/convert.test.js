import validator from 'gltf-validator';
import { describe, expect, it } from 'vitest';
import { inputAmong } from '../../src/base/files.ts';
import { encodeText } from '../../src/base/text.ts';
import { silent } from '../../src/base/reporter.ts';
import { buildCar } from '../../src/jobs/build-car.ts';
import { EXAMPLE_CAR_NAME, exampleCarSource } from '../../src/car/example/example.ts';
import { groundAt } from '../../src/engine/ground-query.ts';
import { groundFormat } from '../../src/formats/viper/ground.ts';
import { meshFormat } from '../../src/formats/viper/mesh.ts';
import { looseStampFormat, stampFormat } from '../../src/formats/viper/stamp.ts';
import { textureFormat } from '../../src/formats/viper/texture.ts';
import { convertFile } from '../../src/jobs/convert/convert.ts';
import { packFolder } from '../../src/jobs/pack.ts';
import { unpack } from '../../src/jobs/unpack.ts';
import { folderOf } from '../../src/jobs/unpacked/folder.ts';
import { pixelWords } from '../../src/media/image.ts';
import { decodeImage } from '../../src/media/image-file.ts';
import { encodePng } from '../../src/media/png.ts';
import { compileTrack } from '../../src/track/compile/compile.ts';
import * as sample from '../formats/samples/viper.js';
import { expectSameBytes, raw } from '../support/bytes.js';
import { RED, pixelAt, quarters } from '../support/media.js';
import { beanLoop, ribbonScene } from '../support/ribbon-scene.js';

const file = (name, bytes) => ({ name, bytes: typeof bytes === 'string' ? encodeText(bytes) : bytes });
const convert = (input, output, options, beside) => convertFile(inputAmong(input, beside), output, options);
const contentOf = async (format, ...how) => format.read((await convert(...how))[0].bytes).content;
const picture = file('art.png', encodePng(quarters(40, 20)));

describe('pictures', () => {
  it('knows a file by its content, and the output by its extension in any case', async () => {
    const [png] = await convert(file('misnamed.sfx', sample.opaqueTexture), 'OUT.PNG');
    expect(await decodeImage(png)).toMatchObject({ width: 16, height: 16 });
  });

  it("follows a texture's options", async () => {
    const options = { transparency: 'dual', size: 32, clamp: 'v', mipmaps: false };
    const texture = await contentOf(textureFormat, picture, 'a.tex', options);
    expect(texture).toMatchObject({
      format: 3,
      levelCount: 6,
      wrap: 1,
      useMipmaps: 0,
      alphaHalf: { format: 4 },
    });
  });

  it("keeps a font's glyphs, and writes the loose form when asked", async () => {
    const font = await contentOf(stampFormat, picture, 'a.fnt', { like: file('old.fnt', sample.font) });
    expect([font.frameCount, font.height, font.frameWords[1] & 255]).toEqual([2, 10, 66]);
    const [{ bytes }] = await convert(picture, 'a.stp', { loose: true });
    expect(looseStampFormat.read(bytes)).toMatchObject({ width: 40, height: 20 });
  });

  it('refuses to make a font with no glyphs', async () => {
    await expect(convert(picture, 'a.fnt')).rejects.toThrow(/no character codes.*--like/);
  });

  it('takes a square picture for an ordinary texture, even if it is named sky', async () => {
    const files = await convert(file('sky.png', encodePng(quarters(16))), 'sky.tex');
    expect(files.map(({ name }) => name)).toEqual(['sky.tex']);
  });

  it('cuts a sky into four tiles, and joins them again', async () => {
    const tiles = await convert(file('strip.png', encodePng(quarters(512, 128))), 'sky.tex');
    expect(tiles.map(({ name }) => name)).toEqual(['sky1.tex', 'sky2.tex', 'sky3.tex', 'sky4.tex']);
    const archive = file('a.tra', sample.archiveOf(tiles.map(({ name, bytes }) => [name, bytes])));
    for (const input of [tiles[0], archive]) {
      const strip = await decodeImage((await convert(input, 'sky.png', {}, tiles))[0]);
      expect([strip.width, pixelAt(strip, 200, 20)]).toEqual([512, RED]);
    }
  });
});

describe('models', () => {
  const FLOOR = 'v 0 1 0\nv 9 1 0\nv 0 1 -9\nvt 0 0\n';

  it('builds ground from surface materials, turning z round unless told not to', async () => {
    const obj = file('g.obj', `${FLOOR}usemtl surface10\nf 1 2 3`);
    expect(groundAt(await contentOf(groundFormat, obj, 'g.bpp'), 2, 2)).toMatchObject({
      height: 1,
      surface: 10,
    });
    expect(groundAt(await contentOf(groundFormat, obj, 'g.bpp', { gameFrame: true }), 2, -2)).toMatchObject({
      surface: 10,
    });
  });

  it("gives a mesh's pictures and colours as textures, under names that the game can find", async () => {
    const mtl =
      'newmtl a\nmap_Kd a_very_long_name_1.png\nnewmtl b\nmap_Kd a_very_long_name_2.png\nnewmtl c\nKd 1 0 0';
    const faces = ['a', 'b', 'c'].map((material) => `usemtl ${material}\nf 1/1 2/1 3/1\n`).join('');
    const beside = [
      file('m.mtl', mtl),
      { ...picture, name: 'a_very_long_name_1.png' },
      file('a_very_long_name_2.png', encodePng(quarters(8))),
    ];
    const [mesh, ...textures] = await convert(
      file('m.obj', `mtllib m.mtl\n${FLOOR}${faces}`),
      'm.mod',
      {},
      beside,
    );
    const names = ['a_very_long.tex', 'a_very_lon2.tex', 'cff0000.tex'];
    expect(textures.map(({ name }) => name)).toEqual(names);
    expect(meshFormat.read(mesh.bytes).content.materials.map(({ texture }) => texture)).toEqual(names);
  });

  it.each([
    ['a.mod', sample.mesh],
    ['a.grf', sample.graphics],
    ['a.bpp', sample.ground],
  ])('exports %s as valid GLB and glTF', async (name, bytes) => {
    for (const output of ['a.glb', 'a.gltf']) {
      const [model] = await convert(file(name, bytes), output, {}, [file('skin.tex', sample.keyedTexture)]);
      const { issues, info } = await validator.validateBytes(model.bytes);
      expect([issues.numErrors, info.hasTextures]).toEqual([0, name !== 'a.bpp']);
    }
  });
});

describe('a whole car or track', () => {
  const builds = {
    car: async () => buildCar(await exampleCarSource(), EXAMPLE_CAR_NAME),
    track: () => compileTrack(ribbonScene(beanLoop()), silent),
  };

  it.each(Object.keys(builds))(
    'turns a %s into a valid GLB and a picture, and packs it back unchanged',
    async (kind) => {
      const mod = file('mod.res', (await builds[kind]()).bytes);
      const { issues, info } = await validator.validateBytes((await convert(mod, 'a.glb'))[0].bytes);
      expect([issues.numErrors, info.hasTextures]).toEqual([0, true]);

      const image = await decodeImage((await convert(mod, 'a.png', { size: 80 }))[0]);
      expect(image.width).toBe(80);
      expect(new Set(pixelWords(image)).size).toBeGreaterThan(10);

      const { files } = await unpack(mod, {}, { warn: expect.unreachable });
      expectSameBytes((await packFolder(folderOf(files), mod.name)).bytes, mod.bytes);
    },
  );

  it("pictures a track from the driver's seat at any place round the lap", async () => {
    const track = file('a.tra', builds.track().bytes);
    const seen = async (options) => (await convert(track, 'a.png', { size: 40, ...options }))[0].bytes;
    const atStart = await seen({ view: 'driver' });
    expectSameBytes(await seen({ at: 0 }), atStart);
    expect(await seen({ at: 300 })).not.toEqual(atStart);
    expect(await seen({ collision: true })).not.toEqual(await seen({}));
  });
});

describe('JSON', () => {
  it('goes back to the same bytes, but not to another kind of file', async () => {
    const [json] = await convert(file('career0.dat', sample.career), 'c.json');
    expectSameBytes((await convert(json, 'career0.dat'))[0].bytes, sample.career);
    await expect(convert(json, 'c.tex')).rejects.toThrow(/holds a Viper Racing saved career.*\.dat/);
  });
});

describe('what cannot be converted', () => {
  it.each([
    [file('song.mod', raw.join(raw.zeros(1080), raw.text('M.K.'))), /tracker music, not a Viper Racing mesh/],
    [file('app.res', raw.u32(0, 32, 0xffff, 0xffff)), /Windows resource file, not a Viper Racing archive/],
    [file('menu.res', '"Resource/menu.res" { }'), /not a Viper Racing archive. Other programs use .res/],
    [file('a.tex', ''), /empty/],
    [file('a.cf', sample.physics), /car physics cannot become a.glb. End the output's name with .json/],
    [file('a.mod', sample.mesh.slice(0, 100)), /^a.mod, content.vertices, offset 0x3c: A count of 3/],
  ])('names the cause for case %#', async (input, message) => {
    await expect(convert(input, 'a.glb')).rejects.toThrow(message);
  });
});
