import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { encodePng } from '../../src/media/png.ts';
import * as sample from '../formats/samples/viper.js';
import { expectSameBytes } from '../support/bytes.js';
import { quarters } from '../support/media.js';
import { paddock, scratchFolder } from '../support/run.js';

/** A folder with these files, and the command to run in it. */
function workshop(files) {
  const cwd = scratchFolder();
  const write = (name, bytes) => {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), bytes);
  };
  for (const [name, bytes] of Object.entries(files)) write(name, bytes);
  return { write, path: (name) => join(cwd, name), run: (...words) => paddock(words, { cwd }) };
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
    expect(stderr).toMatch(/would crash the game/);
    const backup = join('paddock-backups', 'mod.1.tra');
    expectSameBytes(readFileSync(path(backup)), archive);
    expect(run('diff', backup, 'mod.tra').stdout).toMatch(/^~ skin.tex, texels: .* differ[^\n]*\n$/);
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

  it('expands wildcards and folders itself, and goes on past a bad file', () => {
    const { run, path } = workshop({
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
    expect(run('convert', 'all', 'back').status).toBe(0);
    expect(readdirSync(path('back')).sort()).toEqual(['a.cvs', 'a.tex']);
  });

  it('retags a region, and info shows it', () => {
    const { run } = workshop({ 'mod.tra': archive });
    expect(run('track', 'surface', 'mod.tra', '--to', 'dirt').status).toBe(2);
    expect(run('track', 'surface', 'mod.tra', '--region', '-5,-5,1,2', '--to', 'Dirt').stdout).toMatch(
      /20 to 1 triangle/,
    );
    const { format, members } = JSON.parse(run('info', 'mod.tra', '--json').stdout);
    expect([format, members[1].summary.trianglesBySurface]).toEqual(['viper/archive', { 16: 1, 20: 1 }]);
  });
});
