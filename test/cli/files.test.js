import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { silent } from '../../src/base/reporter.ts';
import { builtInSetup, setupFormat } from '../../src/formats/viper/setup.ts';
import { encodePng } from '../../src/media/png.ts';
import { readArchive } from '../../src/formats/viper/archive.ts';
import { newSoundEffect, soundFormat } from '../../src/formats/viper/sound.ts';
import { looseStampFormat } from '../../src/formats/viper/stamp.ts';
import { textureFormat } from '../../src/formats/viper/texture.ts';
import { filledImage } from '../../src/media/draw.ts';
import { encodeWav } from '../../src/media/wav.ts';
import { convertFiles } from '../../src/node/convert-files.ts';
import { car } from '../check/good.js';
import * as sample from '../formats/samples/viper.js';
import { expectSameBytes } from '../support/bytes.js';
import { folderWith } from '../support/folder.js';
import { quarters } from '../support/media.js';
import { bytesAt, paddock } from '../support/run.js';
import { smallGameFiles } from '../support/small-game.js';

/** A folder with these files, and the command to run in it. */
function workshop(files) {
  const cwd = folderWith(files);
  const write = (name, bytes) => folderWith({ [name]: bytes }, cwd);
  const path = (name) => join(cwd, name);
  const convert = (input, output, options = {}) => convertFiles([path(input)], path(output), options, silent);
  return { write, path, convert, run: (...words) => paddock(words, { cwd }) };
}

const archive = sample.archiveOf([
  ['skin.tex', sample.opaqueTexture],
  ['track.bpp', sample.ground],
]);

describe('the file commands', () => {
  it('unpack, paint, pack over the original and diff with its backup', () => {
    const { run, write, path } = workshop({ 'mod.tra': archive });
    expect(run('unpack', 'mod.tra').status).toBe(0);
    expect(run('unpack', 'mod.tra')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/not an empty folder/),
    });
    write('mod/skin.png', encodePng(quarters(16)));
    write('mod/Thumbs.db', 'junk');

    const { status, stdout, stderr } = run('pack', 'mod', '-o', 'mod.tra');
    expect([status, stdout]).toEqual([0, expect.stringMatching(/changed +skin.tex.*\nleft out +Thumbs.db/)]);
    expect(stderr).toMatch(/Of those, .*\w+\/[\w-]+ would crash the game/);
    const backup = join('paddock-backups', 'mod.1.tra');
    expectSameBytes(readFileSync(path(backup)), archive);
    expect(run('diff', backup, 'mod.tra').stdout).toMatch(/^~ skin.tex, texels: .* differ[^\n]*\n$/);
  });

  describe('given a car and another name', () => {
    const withCar = () => {
      const shop = workshop({ 'comet.car': car().bytes });
      const members = (name) => readArchive(readFileSync(shop.path(name))).members.map(({ name }) => name);
      return { ...shop, members };
    };

    it('pack renames it inside, with its edits', () => {
      const { run, write, members } = withCar();
      run('unpack', 'comet.car');
      write('comet/extra.png', encodePng(quarters(16)));
      expect(run('pack', 'comet', '-o', 'red.car').stderr).toContain('renamed for red');
      expect(members('red.car')).toEqual(expect.arrayContaining(['red.cf', 'red0.mod', 'extra.tex']));
      expect(run('check', 'red.car').status).toBe(0);
    });

    it('install takes a renamed copy under its own name, and release refuses it', () => {
      const { run, path, write } = workshop({ 'red.car': car().bytes });
      expect(run('release', 'red.car')).toMatchObject({
        status: 1,
        stderr: expect.stringContaining('car/renamed'),
      });
      for (const [name, bytes] of Object.entries(smallGameFiles())) write(`game/${name}`, bytes);
      expect(run('install', 'red.car', '--game', 'game').status).toBe(0);
      expect(['red', 'comet'].map((name) => existsSync(path(`game/${name}.car`)))).toEqual([false, true]);
    });

    it('convert renames it, but gives back the bytes of its JSON', async () => {
      const { run, convert, path, members } = withCar();
      await convert('comet.car', 'red.car');
      expect(members('red.car')).toContain('red.cf');
      await convert('comet.car', 'comet.json');
      expect(run('convert', 'comet.json', 'again.car').stderr).toMatch(/copy of comet.car.*--fix/);
      expectSameBytes(readFileSync(path('again.car')), car().bytes);
    });
  });

  it('saves a .ccs as a .csu of 212 bytes, converts that back, and refuses the name of any other format', async () => {
    const { run, convert, path } = workshop({ 'aidef.ccs': setupFormat.toFile(builtInSetup()) });
    expect(run('car', 'set', 'aidef.ccs', 'finalDrive=0.25', '-o', 'limbo.csu').status).toBe(0);
    const saved = readFileSync(path('limbo.csu'));
    expect([saved.length, saved.readFloatLE(0), saved.readInt32LE(0x8c), saved.readInt32LE(0x90)]).toEqual([
      212, 0.25, 1, 212,
    ]);
    await convert('limbo.csu', 'limbo.ccs');
    expectSameBytes(
      readFileSync(path('limbo.ccs')),
      setupFormat.toFile({ ...builtInSetup(), finalDrive: 0.25 }),
    );
    expect(run('car', 'set', 'aidef.ccs', 'finalDrive=0.25', '-o', 'a.cf').stderr).toContain(
      'cannot become a.cf',
    );
  });

  it('packs from a list that lies in another folder', () => {
    const { run, path } = workshop({
      'raw/SKIN.TEX': sample.opaqueTexture,
      'raw/track.bpp': sample.ground,
      'raw/list.txt': 'skin.tex \r\ntrack.bpp\r\n',
    });
    expect(run('pack', `@${join('raw', 'list.txt')}`, '-o', 'new.res').status).toBe(0);
    expectSameBytes(readFileSync(path('new.res')), archive);
  });

  it('writes nothing for a file that is cut short', () => {
    const { run, path } = workshop({ 'cut.tra': archive.slice(0, -5) });
    const { status, stderr } = run('unpack', 'cut.tra', '-o', 'out');
    expect([status, existsSync(path('out'))]).toEqual([1, false]);
    expect(stderr).toMatch(/^error: cut.tra, track.bpp, payload, offset 0x\w+: The data ends early[^\n]*\n$/);
  });

  it('expands wildcards and folders itself, and goes on past a bad file', async () => {
    const { run, convert, path } = workshop({
      'art (x86)/a.TEX': sample.opaqueTexture,
      'art (x86)/a.cvs': sample.canvas,
      'art (x86)/bad.tex': sample.opaqueTexture.slice(0, 50),
      'art (x86)/readme.txt': 'hello',
    });
    expect(run('convert', 'art (x86)\\?.tex', 'one/*.tga').status).toBe(0);
    expect(readdirSync(path('one'))).toEqual(['a.tga']);

    const { status, stdout } = run('convert', 'art (x86)', 'all', '--json');
    expect([status, JSON.parse(stdout)]).toMatchObject([
      1,
      { skipped: [expect.stringMatching(/readme/)], failed: [{ error: expect.stringMatching(/^bad.tex/) }] },
    ]);
    expect((await convert('all', 'back')).failed).toEqual([]);
    expect(readdirSync(path('back')).sort()).toEqual(['a.cvs', 'a.tex']);
  });

  it('keeps the settings of a game file that it replaces, but not of its own last output', async () => {
    const { run, convert, write, path } = workshop({
      'art/skin.png': encodePng(quarters(16)),
      'art/menu.stp.png': encodePng(quarters(16)),
      'art/hum.wav': encodeWav({ sampleRate: 22_050, samples: new Float32Array(3000).fill(0.5) }),
      'out/skin.tex': sample.keyedTexture,
      'out/menu.stp': sample.looseStamp,
      'out/hum.sfx': soundFormat.toFile(newSoundEffect(Int16Array.of(9), { loops: true })),
    });
    const texture = (name) => textureFormat.read(bytesAt(path(name))).content;
    expect((await convert('art', 'out')).failed).toEqual([]);
    expect(looseStampFormat.read(bytesAt(path('out/menu.stp'))).width).toBe(16);
    expect(soundFormat.read(bytesAt(path('out/hum.sfx'))).content.tail.some(Boolean)).toBe(true);

    write('art/skin.png', encodePng(filledImage(16, 16, [9, 9, 9, 128])));
    await convert('art/skin.png', 'out/skin.tex');
    expect(texture('out/skin.tex')).toMatchObject({ format: 2, wrap: 2, shrinkPriority: 1 });

    run('convert', 'art/skin.png', 'new.tex', '--clamp', 'both');
    expect(texture('new.tex').wrap).toBe(3);
    await convert('art/skin.png', 'new.tex');
    expect(texture('new.tex').wrap).toBe(0);
  });

  it("lets no model's texture replace another file of the same run", () => {
    const model = (name, picture) => ({
      [`art/${name}.obj`]: `mtllib ${name}.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1`,
      [`art/${name}.mtl`]: `newmtl m\nmap_Kd ${picture}`,
    });
    const sides = { 'b.png': 16, 'old/b.png': 32, 'old/wood.png': 32, 'new/wood.png': 64 };
    const { run, path } = workshop({
      ...Object.fromEntries(
        Object.entries(sides).map(([name, side]) => [`art/${name}`, encodePng(quarters(side))]),
      ),
      ...model('a', 'old/b.png'),
      ...model('c', 'old/b.png'),
      ...model('d', 'old/wood.png'),
      ...model('e', 'new/wood.png'),
    });
    const { status, stderr } = run('convert', 'art', 'out');
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/e.obj: This and .*d.obj each need a different wood.tex/),
    ]);
    expect(readdirSync(path('out')).sort()).toEqual(['a.mod', 'b.tex', 'c.mod', 'd.mod', 'wood.tex']);
    const levels = (name) => textureFormat.read(bytesAt(path(name))).content.levelCount;
    expect([levels('out/b.tex'), levels('out/wood.tex')]).toEqual([5, 6]);
  });

  it('refuses a third lap to compare, which it would pass over', () => {
    const { status, stderr } = paddock(['laps', 'race.rpl', '--lap', '1', '--lap', '2', '--lap', '3']);
    expect([status, stderr]).toEqual([2, expect.stringContaining('at most twice')]);
  });

  it('retags a region, and info shows it', () => {
    const { run } = workshop({ 'mod.tra': archive });
    expect(run('track', 'surface', 'mod.tra', '--to', 'dirt').status).toBe(2);
    expect(run('track', 'surface', 'mod.tra', '--region', '-5,-5,1,2', '--to', 'Dirt').stdout).toMatch(
      /20 to 1 triangle/,
    );
    const { format, members } = JSON.parse(run('info', 'mod.tra', '--json').stdout);
    expect([format, members[1].summary.trianglesBySurface]).toEqual(['viper/archive', { 16: 1, 20: 1 }]);
    expect(run('info', 'mod.tra').stdout).toMatch(/track.bpp .* triangles: 2, nodes: \d+\n/);
    run('unpack', 'mod.tra', '--raw', '-o', 'raw');
    expect(run('info', 'raw/track.bpp').stdout).toContain('kerb (16): 1, dirt (20): 1');
  });
});
