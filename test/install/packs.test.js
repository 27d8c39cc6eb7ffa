import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import startSevenZip from '7z-wasm';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { sortPack } from '../../src/install/mods/contents.ts';
import { neededToInstall } from '../../src/install/mods/needs.ts';
import { openPack } from '../../src/packs/open.ts';
import { addOnsIn } from '../../src/install/pod/add-ons.ts';
import { readPack } from '../../src/node/packs.ts';
import { raw } from '../support/bytes.js';
import { dosZipOf, rar5Of, rarOf, sevenZipOf } from '../support/packs.js';
import { scratchFolder } from '../support/run.js';
import { lacksShared, samplePath } from '../support/shared.js';
import { writeAll } from './toy-game.js';

const texts = (files) =>
  Object.fromEntries(files.map(({ name, bytes }) => [name, Buffer.from(bytes).toString()]));
const open = (bytes) => openPack({ name: 'pack', bytes });
const stored = (files) => zipSync(files, { level: 0 });
const replaced = (bytes, old, text) => raw.text(Buffer.from(bytes).toString('latin1').replaceAll(old, text));

async function packedBySevenZip(name, ...switches) {
  const sevenZip = await startSevenZip({ print() {} });
  sevenZip.FS.writeFile('/a.tra', 'track '.repeat(100));
  sevenZip.callMain(['a', ...switches, `/${name}`, '/a.tra']);
  return sevenZip.FS.readFile(`/${name}`);
}

describe('a pack', () => {
  it('gives its files by path, without folders or litter', async () => {
    const files = {
      'Mods/': new Uint8Array(),
      'Mods/Ünï.tra': raw.text('one'),
      'Mods\\dos\\B.CAR': raw.text('two'),
      './empty.txt': new Uint8Array(),
      '__MACOSX/Mods/._Ünï.tra': raw.text('fork'),
      'more.zip': zipSync({ 'c.car': raw.text('three') }),
    };
    expect(texts(await open(zipSync(files)))).toEqual({
      'Mods/Ünï.tra': 'one',
      'Mods/dos/B.CAR': 'two',
      'empty.txt': '',
      'more.zip/c.car': 'three',
    });
  });

  it('keeps the accents of names, in a DOS code page or in UTF-8 as the ZIP says', async () => {
    const names = ['Nürburg/café.tra', 'São Ø.tra'];
    const fromWindows = dosZipOf(
      ['N\x81rburg/caf\x82.tra', 'S\xc6o \x9d.tra'].map((name) => ({ name, bytes: raw.text('a') })),
    );
    const flagged = stored(Object.fromEntries(names.map((name) => [name, raw.text('a')])));
    for (const pack of [fromWindows, flagged]) expect(Object.keys(texts(await open(pack)))).toEqual(names);
  });

  it.each([['a.7z'], ['a.zip', '-mm=Deflate64']])('opens as %s %s', async (...how) => {
    expect(texts(await open(await packedBySevenZip(...how)))).toEqual({ 'a.tra': 'track '.repeat(100) });
  });

  it.each([[dosZipOf], [rarOf], [rar5Of], [sevenZipOf]])('opens as %o writes it', async (packOf) => {
    const files = ['one', 'two'].map((word) => ({ name: `${word}.tra`, bytes: raw.text(word) }));
    expect(await open(packOf(files))).toEqual(files);
  });

  it('gives the files of hundreds of packs in it', async () => {
    const mods = Array.from({ length: 400 }, (_, at) => ({
      name: `${at}.tra`,
      bytes: raw.text(`track ${at}`),
    }));
    const writers = [dosZipOf, rarOf, rar5Of, sevenZipOf];
    const packs = mods.map((mod, at) => ({ name: `${at}.zip`, bytes: writers[at % 4]([mod]) }));
    const expected = mods.map(({ name, bytes }, at) => ({ name: `${at}.zip/${name}`, bytes }));
    expect(await open(dosZipOf(packs))).toEqual(expected);
  });

  it.each(['../a.car', 'x/../../a.car', '..\\a.car', '/a.car', 'C:\\a.car', '\\\\host\\a.car'])(
    'is refused for the path %s',
    (path) => expect(open(stored({ [path]: raw.text('a') }))).rejects.toThrow(/a\.car: This path leads out/),
  );

  it('is refused for a link', () => {
    const link = [raw.text('elsewhere'), { os: 3, attrs: 0o120777 << 16 }];
    return expect(open(zipSync({ 'a.car': link }))).rejects.toThrow(/a.car: This is a link/);
  });

  it('is refused for a bad checksum, and leaves the exit code alone', async () => {
    const damaged = replaced(stored({ 'a.car': raw.text('sound') }), 'sound', 'wrong');
    const { exitCode } = process;
    await expect(open(damaged)).rejects.toThrow(/a.car: This does not match its checksum/);
    expect(process.exitCode).toBe(exitCode);
  });

  it.each(['a.zip', 'a.7z'])('is refused when %s is cut short', async (name) => {
    await expect(open((await packedBySevenZip(name)).subarray(0, 60))).rejects.toThrow(/cut short/);
  });

  it.each([['a.zip'], ['a.7z'], ['a.7z', '-mhe=on']])(
    'is refused for a password on %s %s',
    async (...how) => {
      await expect(open(await packedBySevenZip(...how, '-psecret'))).rejects.toThrow(/needs a password/);
    },
  );

  it.each([
    ['claims a vast size', 2 ** 31, /decompression bomb/],
    ['holds more than it claims', 10, /checksum|does not hold/],
  ])('is refused if it %s', (_, size, message) => {
    const latin1 = (value) => Buffer.from(raw.u32(value)).toString('latin1');
    const pack = replaced(zipSync({ 'a.car': new Uint8Array(1_234_567) }), latin1(1_234_567), latin1(size));
    return expect(open(pack)).rejects.toThrow(message);
  });
});

describe('for installing', () => {
  const large = (names) => names.split(' ').map((name) => ({ name, bytes: raw.text(name, 70_000) }));
  const files = [
    ...large('a.tra a.jpg a.blend shot.jpg menu.stp guide.pdf setup.exe b/b.car b/b.tex C.BL4 C.IMG'),
    { name: 'LIST.DAT', bytes: raw.text('LIST.DAT') },
  ];
  const nested = [{ name: 'in.zip', bytes: dosZipOf(files) }];
  /** Each file holds its own name. */
  const contents = (read) =>
    Object.values(texts(read))
      .flatMap((text) => text.split('\0', 1)[0] || [])
      .sort()
      .join(' ');

  it.each([
    [[], 'C.BL4 C.IMG LIST.DAT a.jpg a.tra b/b.car b/b.tex guide.pdf menu.stp'],
    [['A'], 'LIST.DAT a.jpg a.tra guide.pdf menu.stp'],
    [['b'], 'LIST.DAT b/b.car b/b.tex guide.pdf menu.stp'],
    [['ownname'], 'LIST.DAT a.jpg a.tra b/b.car b/b.tex guide.pdf menu.stp'],
  ])('only %j, the files that are needed are read, and the others listed', async (only, expected) => {
    for (const given of [files, nested]) {
      const fromPack = await openPack({ name: 'pack', bytes: dosZipOf(given) }, neededToInstall(only));
      const fromFolder = await readPack(writeAll(scratchFolder(), given), neededToInstall(only));
      for (const read of [fromPack, fromFolder])
        expect([read.length, contents(read)]).toEqual([files.length, expected]);
    }
  });

  it("every copy of POD's files is read, or equal ones would pass for two versions", async () => {
    const [circuit] = large('C.BL4');
    const copies = ['retail/C.BL4', 'gold/c.bl4'].map((name) => ({ ...circuit, name }));
    const read = await openPack({ name: 'pack', bytes: dosZipOf(copies) }, neededToInstall());
    expect(addOnsIn(read)).toMatchObject([{ stem: 'C', models: [copies[0]] }]);
  });

  it('the engine is known for a program, though it is not read', async () => {
    const pack = { name: 'pack', bytes: dosZipOf(large('a.tra Data/race.bin')) };
    const { programs } = sortPack(await openPack(pack, neededToInstall()));
    expect(programs.map(({ name }) => name)).toEqual(['Data/race.bin']);
  });

  it('a lone file is read whatever its name', async () => {
    const pack = { name: 'pack', bytes: dosZipOf(large('a.btr')) };
    expect(contents(await openPack(pack, neededToInstall()))).toBe('a.btr');
  });

  it('a bad checksum is found in a file that is not needed', async () => {
    const pack = { name: 'pack', bytes: replaced(dosZipOf(files), 'a.blend\0\0\0', 'a.blend\0\0!') };
    await expect(openPack(pack, neededToInstall())).rejects.toThrow(/a.blend: This does not match/);
  });
});

describe('on the disk', () => {
  const named = (...names) => names.map((name) => ({ name, bytes: raw.text(name) }));

  it('a folder is read to any depth, without backups', async () => {
    const folder = writeAll(scratchFolder(), named('a.tra', 'x/y/b.car', 'paddock-backups/a.1.tra'));
    expect(Object.keys(texts(await readPack(folder)))).toEqual(['a.tra', 'x/y/b.car']);
  });

  it('a bare track brings its picture, and nothing else', async () => {
    const folder = writeAll(scratchFolder(), named('a.tra', 'A.STP', 'b.tra', 'b.stp'));
    expect(Object.keys(texts(await readPack(join(folder, 'a.tra'))))).toEqual(['a.tra', 'A.STP']);
  });

  it('a folder with a link is refused', async () => {
    const folder = scratchFolder();
    mkdirSync(join(folder, 'real'));
    symlinkSync(join(folder, 'real'), join(folder, 'link'), 'junction');
    await expect(readPack(folder)).rejects.toThrow(/link: This is a link/);
  });

  it('a web page saved under the name of a pack is refused', async () => {
    const folder = writeAll(scratchFolder(), named('a.rar'));
    await expect(readPack(join(folder, 'a.rar'))).rejects.toThrow(/not a ZIP, RAR or 7z/);
  });
});

describe.skipIf(lacksShared)("other programs' packs", () => {
  /** The number of files, and their bytes in all. */
  const expected = {
    'copy.7z': [2, 66],
    'images_severalformats.zip': [11, 10_150_080],
    'lzma_1.7z': [1, 33],
    'rar202-comment-nopsw.rar': [2, 14],
    'rar3-comment-psw.rar': 'This pack needs a password.',
    'rar3-solid.rar': [2, 4096],
    'rar3-subdirs.rar': [4, 25],
    'rar5-crc.rar': [2, 4096],
    'rar5-subdirs.rar': [4, 25],
    'seektest.rar': [2, 4096],
    'solid.7z': [2, 66],
    'test_folder.7z': [6, 0],
    'vectorgraphic.zip': [1, 34_852],
    'zerosize.7z': [2, 2],
  };

  it('each list, or are refused with the reason', async () => {
    const found = {};
    for (const name of readdirSync(samplePath('archives'))) {
      found[name] = await readPack(samplePath('archives', name)).then(
        (files) => [files.length, files.reduce((sum, { bytes }) => sum + bytes.length, 0)],
        (error) => error.problem,
      );
    }
    expect(found).toEqual(expected);
  });

  it('give each file its own content', async () => {
    expect(texts(await readPack(samplePath('archives', 'rar5-subdirs.rar')))).toMatchObject({
      'sub/dir1/file1.txt': 'file1\n',
      'sub/dir2/file2.txt': 'file2\n',
      'sub/with space/long fn.txt': 'long fn\n',
    });
  });
});
