import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sha256Hex } from '../../src/base/bytes.ts';
import { inputAmong } from '../../src/base/files.ts';
import { decodeText, encodeText } from '../../src/base/text.ts';
import { madeLevelsMember } from '../../src/car/level-meshes.ts';
import { archiveFormat, findMember, newArchive } from '../../src/formats/viper/archive.ts';
import { graphicsFormat } from '../../src/formats/viper/graphics.ts';
import { meshFormat } from '../../src/formats/viper/mesh.ts';
import { memberToFile } from '../../src/formats/viper/resource.ts';
import { soundFormat } from '../../src/formats/viper/sound.ts';
import { textureFormat } from '../../src/formats/viper/texture.ts';
import { packFolder } from '../../src/jobs/pack.ts';
import { unpack } from '../../src/jobs/unpack.ts';
import { folderOf } from '../../src/jobs/unpacked/folder.ts';
import { decodeImage, encodeImage } from '../../src/media/image-file.ts';
import { readModel, writeGlb } from '../../src/media/model-file.ts';
import { newObject } from '../../src/media/parts.ts';
import { encodePng } from '../../src/media/png.ts';
import { encodeWav } from '../../src/media/wav.ts';
import { openFolder } from '../../src/node/folder.ts';
import { reachedMeshes } from '../../src/engine/draw-walk.ts';
import { textureToImage } from '../../src/assets/texture.ts';
import { car } from '../check/good.js';
import * as sample from '../formats/samples/viper.js';
import { expectSameBytes, raw } from '../support/bytes.js';
import { folderWith } from '../support/folder.js';
import { RED, pixelAt, quarters, wallPart } from '../support/media.js';
import { listener } from '../support/reporter.js';

const flat = sample.archiveOf([
  ['skin.tex', sample.keyedTexture],
  ['kart.cf', sample.physics],
  ['body.mod', sample.mesh],
  ['map.stp', sample.stamp],
  ['track.grf', sample.graphics],
  ['track.bpp', sample.ground],
  ['odd.xyz', sample.unknownResource],
]);
const split = archiveFormat.write(newArchive(archiveFormat.read(flat).members));

/** Unpacks, lets `edit` change the files (bytes by name), and packs. */
async function repack(bytes, edit = () => {}, { raw: isRaw, list } = {}) {
  const warnings = [];
  const reporter = { note() {}, warn: (text) => warnings.push(text) };
  const unpacked = await unpack({ name: 'mod.res', bytes }, { raw: isRaw }, reporter);
  const files = Object.fromEntries(unpacked.files.map((file) => [file.name, file.bytes]));
  await edit(files);
  const folder = folderOf(Object.entries(files).map(([name, content]) => ({ name, bytes: content })));
  const packed = await packFolder(folder, 'mod.res', { list: list && (await folder.open(list)) }, reporter);
  const changes = packed.changes.map(({ change, member }) => `${change} ${member}`);
  return { ...packed, files, warnings, changes, archive: archiveFormat.read(packed.bytes) };
}

const editModel = (name, change) => async (files) => {
  const scene = await readModel(inputAmong({ name, bytes: files[name] }));
  change(scene.objects);
  files[name] = await writeGlb(scene);
};
const shift = ({ parts }, metres) =>
  parts[0].positions.forEach((x, at, all) => at % 3 === 0 && (all[at] = x + metres));
const content = (archive, name, format) => format.fromMember(findMember(archive, name));
const namesIn = ({ members }) => members.map(({ name }) => name);

describe('an untouched folder', () => {
  it('has an ordinary file for each member', async () => {
    expect(Object.keys((await repack(flat)).files)).toEqual([
      ...['skin.png', 'kart.cf.json', 'body.glb', 'map.stp.png', 'track.grf.glb', 'track.bpp.glb', 'odd.xyz'],
      ...['paddock-original.bin', 'manifest.json'],
    ]);
  });

  const hostile = [
    '../../up.cf',
    'C:\\x.cf',
    'con.cf',
    'NUL',
    'a b?.cf',
    'dot.',
    '',
    'twin.cf',
    'TWIN.cf',
    'twin.cf',
    'manifest.json',
    'é.cf',
  ];
  const awkward = sample.archiveOf(
    hostile.map((name) => [name, name.endsWith('.cf') ? sample.physics : sample.unknownResource]),
  );
  const ways = [{}, { raw: true }, { raw: true, list: 'reslist.txt' }];

  it.each(ways)('gives the identical archive with %j', async (way) => {
    for (const bytes of [flat, split, awkward, ...sample.samples['viper/archive']]) {
      const packed = await repack(bytes, undefined, way);
      expect(packed.changes).toEqual([]);
      expectSameBytes(packed.bytes, bytes);
    }
  });

  it.each(ways)('has only names that Windows allows and that stay inside it, with %j', async (way) => {
    const names = Object.keys((await repack(awkward, undefined, way)).files).map((name) =>
      name.toLowerCase(),
    );
    expect(new Set(names).size).toBe(hostile.length + (way.raw ? 3 : 2));
    expect(names.filter((name) => /[^\w.~-]|^\.|\.$|^(con|nul)\b/.test(name))).toEqual([]);
  });

  it('restores a true name after an edit', async () => {
    const { archive, changes } = await repack(awkward, (files) => {
      files['TWIN~2.cf.json'] = encodeText(
        decodeText(files['TWIN~2.cf.json']).replace('"mass": 0', '"mass": 9'),
      );
    });
    expect([changes, namesIn(archive)]).toEqual([['changed TWIN.cf'], hostile]);
  });

  it('passes a damaged member through, and says where it is damaged', async () => {
    const { warnings, files } = await repack(sample.splitArchive);
    expect(warnings[0]).toMatch(/^a.tab, content.rowCount, offset 0x14: The data ends early/);
    expect(files).toHaveProperty(['a.tab']);
  });

  it('keeps a member whose picture was only saved again, under any name that stands for it', async () => {
    const { bytes } = await repack(flat, async (files) => {
      files['SKIN.TGA'] = await encodeImage(
        await decodeImage({ name: '', bytes: files['skin.png'] }),
        '.tga',
      );
      delete files['skin.png'];
    });
    expectSameBytes(bytes, flat);
  });

  it('packs from a manifest of format version 1', async () => {
    const original = sample.archiveOf([['x y', sample.unknownResource]]);
    const manifest = `{ "formatVersion": 1, "format": "viper/archive", "source": "a.res", "sha256": "${sha256Hex(original)}",
      "members": [{ "name": "x y", "file": "x_y", "sha256": "${sha256Hex(sample.unknownResource)}" }] }`;
    const folder = folderOf([
      { name: 'manifest.json', bytes: encodeText(manifest) },
      { name: 'paddock-original.bin', bytes: original },
      { name: 'x_y', bytes: sample.unknownResource },
    ]);
    expectSameBytes((await packFolder(folder, 'a.res')).bytes, original);
  });
});

describe('edits', () => {
  it("changes one texture's texels, and keeps its format, key and wrap", async () => {
    const { archive, changes } = await repack(
      split,
      (files) => (files['skin.png'] = encodePng(quarters(16))),
    );
    const texture = content(archive, 'skin.tex', textureFormat);
    expect(changes).toEqual(['changed skin.tex']);
    expect(texture).toMatchObject({ format: 1, colourKey: 0x526a, wrap: 2, shrinkPriority: 1 });
    expect(pixelAt(textureToImage(texture), 0, 0)).toEqual(RED);
    expect(archive.members.slice(0, -1)).toEqual(archiveFormat.read(split).members.slice(0, -1));
  });

  it("keeps a mesh's material flags, even when another program drops them", async () => {
    const { archive, changes } = await repack(
      flat,
      editModel('body.glb', ([body]) => {
        shift(body, 1);
        body.parts[0].material.extras = {};
      }),
    );
    const { materials, vertices } = content(archive, 'body.mod', meshFormat);
    expect([changes, vertices.positions[0]]).toEqual([['changed body.mod'], 1]);
    expect(materials).toMatchObject([{ texture: 'skin.tex', shading: 1, blending: 1, group: 3, unknown: 9 }]);
  });

  it('takes a texture that was repainted inside a model', async () => {
    const repaint = ([body]) => (body.parts[0].material.texture.image = quarters(16));
    expect((await repack(flat, editModel('body.glb', repaint))).changes).toEqual(['changed skin.tex']);
  });

  it("keeps the drawn track's tree, and says that collision has not changed", async () => {
    const { archive, changes, warnings } = await repack(
      flat,
      editModel('track.grf.glb', (objects) => {
        const [road, billboard] = objects;
        shift(road, 100);
        objects.push({ ...billboard, name: 'node7.001' }, newObject('hut', [wallPart()]));
      }),
    );
    expect([changes, warnings]).toEqual([
      ['changed track.grf'],
      [expect.stringMatching(/collision has not/)],
    ]);

    const graphics = content(archive, 'track.grf', graphicsFormat);
    const [, sphere, near, road, far, , , , wobble] = graphics.nodes;
    expect([...road.vertices.positions.slice(0, 3), ...road.vertices.colours.slice(0, 4)]).toEqual([
      100, 0, 0, 10, 20, 30, 255,
    ]);
    expect([sphere.radius > 101, near.far > 170, far.far]).toEqual([true, true, 500]);
    expect(wobble).toMatchObject({ mode: 4, id: 5, position: [-9, 2, 7] });
    expect([...wobble.vertices.positions].map((metres) => Math.round(metres) + 0)).toEqual([
      0, 0, 0, 0, 0, 4, 2, 0, 0,
    ]);
    expect(
      reachedMeshes(graphics)
        .map(({ mode }) => mode ?? 'fixed')
        .sort(),
    ).toEqual([2, 2, 4, 'fixed', 'fixed']);
  });

  it('names the file and field of a mistake', async () => {
    const drop = (files) =>
      (files['kart.cf.json'] = encodeText(decodeText(files['kart.cf.json']).replace('"mass": 0,', '')));
    await expect(repack(flat, drop)).rejects.toThrow(/^kart.cf.json, content.mass: This is missing/);
    await expect(repack(flat, (files) => delete files['paddock-original.bin'])).rejects.toThrow(
      /Unpack the archive again/,
    );
  });
});

describe('adding and deleting', () => {
  const hum = encodeWav({ sampleRate: 22_050, samples: new Float32Array(3000).fill(0.5) });
  const change = (files) => {
    delete files['map.stp.png'];
    Object.assign(files, {
      'new.png': encodePng(quarters(16)),
      'kart0.wav': hum,
      'bang1.wav': hum,
      'menu.stp': sample.looseStamp,
    });
  };

  it.each([
    ['split', split, 8, ['odd.xyz', 'bang1.sfx', 'kart0.sfx', 'menu.stp', 'skin.tex', 'new.tex']],
    ['flat', flat, 10, ['track.bpp', 'odd.xyz', 'bang1.sfx', 'kart0.sfx', 'menu.stp', 'new.tex']],
  ])('keeps a %s archive so', async (_, bytes, preloadCount, lastNames) => {
    const { archive, changes } = await repack(bytes, change);
    expect(changes).toEqual([
      'added bang1.sfx',
      'added kart0.sfx',
      'added menu.stp',
      'added new.tex',
      'removed map.stp',
    ]);
    expect(archive).toMatchObject({ preloadCount, preloadSlack: 0 });
    expect(namesIn(archive).slice(-6)).toEqual(lastNames);
    const loops = (name) => content(archive, name, soundFormat).tail.some(Boolean);
    expect([loops('kart0.sfx'), loops('bang1.sfx')]).toEqual([true, false]);
  });

  it('lists strays and leaves them out', async () => {
    const junk = ['._skin.png', 'Thumbs.db', 'art/a.png', 'body.blend1', 'notes.json', 'skin.psd'];
    const { bytes, strays } = await repack(flat, (files) => {
      for (const name of junk) files[name] = raw.text('junk');
      Object.assign(files, { 'skin.tex.bak': sample.keyedTexture, 'out.res': flat });
    });
    expectSameBytes(bytes, flat);
    expect(strays.map(({ file }) => file).sort()).toEqual(
      [...junk.with(2, 'art/'), 'skin.tex.bak', 'out.res'].sort(),
    );
  });

  it('takes a new file for a member in place of an untouched one, but not of an edited one', async () => {
    const tga = await encodeImage(quarters(32), '.tga');
    const sideAfter = async (added) => {
      const { archive, strays } = await repack(flat, (files) => Object.assign(files, added));
      return [
        textureToImage(content(archive, 'skin.tex', textureFormat)).width,
        strays.map(({ file }) => file),
      ];
    };
    expect(await sideAfter({ 'Skin.TGA': tga })).toEqual([32, []]);
    expect(await sideAfter({ 'skin.tga': tga, 'skin.png': encodePng(quarters(64)) })).toEqual([
      64,
      ['skin.tga'],
    ]);
  });

  it('refuses a new name that the game would never find, and keeps an old one', async () => {
    const paint = (bytes, name) => repack(bytes, (files) => (files[name] = encodePng(quarters(16))));
    expect((await paint(flat, 'eleven-char.png')).changes).toEqual(['added eleven-char.tex']);
    await expect(paint(flat, 'twelve-chars.png')).rejects.toThrow(
      /^twelve-chars.png: .*more than 15 characters/,
    );
    const old = sample.archiveOf([['twelve-chars.tex', sample.keyedTexture]]);
    expect((await paint(old, 'twelve-chars.png')).changes).toEqual(['changed twelve-chars.tex']);
  });
});

describe('a reslist.txt', () => {
  const files = [
    { name: 'A.tex', bytes: sample.opaqueTexture },
    { name: 'b.cf', bytes: sample.physics },
    { name: 'c d.cf', bytes: sample.physics },
  ];
  const pack = async (text) =>
    archiveFormat.read(
      (await packFolder(folderOf([...files, { name: 'RESLIST.TXT', bytes: encodeText(text) }]), 'x.res'))
        .bytes,
    );

  it('takes stray spaces, any line ends and the wrong case', async () => {
    const archive = await pack('\ufeff c d.cf \r\n\r\n B.CF \t a.tex \r\x1a');
    expect([namesIn(archive), archive.preloadCount]).toEqual([['c d.cf', 'B.CF', 'a.tex'], 2]);
  });

  it('keeps its order, and preloads everything if that order needs it', async () => {
    const archive = await pack('A.tex\n"c d.cf" b.cf');
    expect([namesIn(archive), archive.preloadCount]).toEqual([['A.tex', 'c d.cf', 'b.cf'], 3]);
  });

  it('lists the files that it leaves out, unless the list itself was asked for', async () => {
    const list = { name: 'RESLIST.TXT', bytes: encodeText('a.tex "c d.cf"') };
    const folder = folderOf([...files, list]);
    expect((await packFolder(folder, 'x.res')).strays).toEqual([
      { file: 'b.cf', reason: 'not in reslist.txt' },
    ]);
    expect((await packFolder(folder, 'x.res', { list })).strays).toEqual([]);
  });

  it('does not call a file left out that the list names by a longer path', async () => {
    const path = folderWith(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])));
    writeFileSync(join(path, 'reslist.txt'), `"${join(path, 'A.tex')}" "../${basename(path)}/c d.cf"`);
    const { members, strays } = await packFolder(await openFolder(path), 'x.res');
    expect([members, strays.map(({ file }) => file)]).toEqual([2, ['b.cf']]);
  });

  it('refuses an empty list, and names a file that is missing or listed twice', async () => {
    await expect(pack(' ')).rejects.toThrow(/nothing to pack/);
    await expect(pack('gone.tex')).rejects.toThrow(/^gone.tex: There is no such file/);
    await expect(pack('b.cf B.cf')).rejects.toThrow(/B.cf is listed twice/);
  });
});

it('says which field of a manifest is missing', async () => {
  const names = ['manifest.json', 'paddock-original.bin'];
  const folder = folderOf(names.map((name) => ({ name, bytes: raw.text('{ "formatVersion": 1 }') })));
  await expect(packFolder(folder, 'a.res')).rejects.toThrow('manifest.json, format: This is missing.');
});

describe("a car's folder that unpack did not make", () => {
  async function heardOnPacking(change) {
    const { members } = car().archive;
    const files = change(members).map((member) => ({ name: member.name, bytes: memberToFile(member) }));
    const reporter = listener();
    await packFolder(folderOf(files), 'comet.car', {}, reporter);
    return reporter;
  }
  const UNFOLLOWED = expect.stringMatching(
    /will not follow an edit to comet0.mod.*`paddock car lods comet.car`/,
  );

  it("warns that Paddock's levels of detail follow no edit", async () => {
    const heard = await heardOnPacking((members) => [...members, madeLevelsMember({ members }, 'comet')]);
    expect(heard).toMatchObject({ warnings: [UNFOLLOWED], notes: [] });
  });

  it('only notes that of levels made by hand, and says nothing where there are none', async () => {
    expect(await heardOnPacking((members) => members)).toMatchObject({ warnings: [], notes: [UNFOLLOWED] });
    const nearest = (members) => members.filter(({ name }) => !/^comet[1-7].mod$/.test(name));
    expect((await heardOnPacking(nearest)).heard).toEqual([]);
  });
});

it.each([
  ['a.fbx', 'Kaydara FBX Binary  ', 'This is an FBX model, not a game file.'],
  ['a.webp', 'RIFF....WEBP', 'This is a picture, not a game file.'],
  ['a.dds', 'DDS |', 'This is a picture, not a game file.'],
])('does not say of %s that Paddock cannot read it', async (name, start, problem) => {
  await expect(unpack({ name, bytes: encodeText(start) })).rejects.toMatchObject({ problem });
});
