import { mkdirSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { silent } from '../../src/base/reporter.ts';
import { applyPlan, openGame } from '../../src/install/apply.ts';
import { listChanges, planUndo } from '../../src/install/history.ts';
import { filledImage } from '../../src/media/draw.ts';
import { encodePng } from '../../src/media/png.ts';
import { convertFiles } from '../../src/node/convert-files.ts';
import { editFile } from '../../src/node/edit.ts';
import { nodeFileSystem } from '../../src/node/file-system.ts';
import { createFiles, expectEmptyFolder, saveFile } from '../../src/node/save.ts';
import { snapshotOnDisk, writeAll } from '../install/toy-game.js';
import { raw } from '../support/bytes.js';
import { scratchFolder } from '../support/run.js';

const named = (...names) => names.map((name) => ({ name, bytes: raw.text(name) }));
const folderWith = (...names) => writeAll(scratchFolder(), named(...names));
const editOf = (path, text) => ({ editOf: { path, bytes: raw.text(text) } });

/** Gives what was said. */
async function save(path, text, options) {
  const said = [];
  const say = (line) => said.push(line);
  await saveFile(path, raw.text(text), { ...silent, note: say, warn: say }, options);
  expect(readFileSync(path, 'utf8')).toBe(text);
  return said.join('\n');
}

function backupsIn(folder) {
  const backups = join(folder, 'paddock-backups');
  return readdirSync(backups).map((name) => `${name}: ${readFileSync(join(backups, name))}`);
}

describe('saving', () => {
  it('makes missing folders, and replaces the last build of the same source without a word', async () => {
    const folder = folderWith('a.csv');
    const [path, source] = [join(folder, 'new', 'a.tra'), join(folder, 'a.csv')];
    for (const text of ['one', 'two', 'two']) expect(await save(path, text, { source })).toBe('');
    expect(readdirSync(join(folder, 'new'))).toEqual(['a.tra']);
  });

  it('backs up a build of another source, of a source that is gone, or of an earlier folder of that name', async () => {
    const folder = folderWith('s/a.png', 'plane.car');
    const [path, source] = [join(folder, 'a.car'), join(folder, 's')];
    await save(path, 'first folder', { source });
    renameSync(source, join(folder, 'away'));
    mkdirSync(source);
    await save(path, 'second folder', { source });
    await save(path, 'plane', { source: join(folder, 'plane.car') });
    rmSync(join(folder, 'plane.car'));
    await save(path, 'gone', { source: join(folder, 'plane.car') });
    await save(path, 'no source');
    expect(backupsIn(folder)).toEqual([
      'a.1.car: first folder',
      'a.2.car: second folder',
      'a.3.car: plane',
      'a.4.car: gone',
    ]);
  });

  it('refuses the later of two edits at once', async () => {
    const folder = folderWith('a.car');
    const path = join(folder, 'a.car');
    const edits = ['mass', 'power'];
    const results = await Promise.allSettled(edits.map((text) => save(path, text, editOf(path, 'a.car'))));
    expect(results.flatMap(({ reason }) => reason?.code ?? [])).toEqual(['file/changed-meanwhile']);
    expect(readFileSync(path, 'utf8')).toBe(edits[results.findIndex(({ reason }) => !reason)]);
    expect(readdirSync(folder)).toEqual(['a.car', 'paddock-backups']);
  });

  it('makes an edit again when another was saved first, so that both count', async () => {
    const path = join(folderWith('a.txt'), 'a.txt');
    const append = (text) =>
      editFile(path, undefined, silent, ({ bytes }) => ({ bytes: raw.join(bytes, raw.text(text)) }));
    await Promise.all([' mass', ' power', ' drag'].map(append));
    expect(readFileSync(path, 'utf8').split(' ').sort()).toEqual(['a.txt', 'drag', 'mass', 'power']);
  });

  it("backs up anyone else's file, names the backup, and never replaces one", async () => {
    const folder = folderWith('a.tra');
    const path = join(folder, 'a.tra');
    expect(await save(path, 'one')).toContain(join('paddock-backups', 'a.1.tra'));
    writeFileSync(path, 'by hand');
    await save(path, 'two');
    expect(backupsIn(folder)).toEqual(['a.1.tra: a.tra', 'a.2.tra: by hand']);
  });

  it('backs up before an edit, and before an edit is built over', async () => {
    const folder = scratchFolder();
    const path = join(folder, 'a.car');
    await save(path, 'built', { source: folder });
    await save(path, 'edited', editOf(path, 'built'));
    await save(path, 'built again', { source: folder });
    expect(backupsIn(folder)).toEqual(['a.1.car: built', 'a.2.car: edited']);
  });

  it('says so when the target is a folder', () =>
    expect(save(scratchFolder(), 'a')).rejects.toThrow(/This is a folder/));

  it('does not take a folder with a copy of common.res for a game', async () => {
    const folder = folderWith('common.res');
    await save(join(folder, 'a.tra'), 'a');
    expect(readdirSync(folder).sort()).toEqual(['a.tra', 'common.res']);
  });
});

describe('saving into a game folder', () => {
  const gameFolder = () =>
    folderWith('DATA/COMMON.RES', 'DATA/RACE.BIN', 'DATA/README.TXT', 'Config/options.cfg');

  it.each(['DATA/README.TXT', 'DATA/deep/er/a.png', 'Config/options.cfg', 'Config/setups/a.txt'])(
    'makes of %s a change that undo takes back',
    async (target) => {
      const folder = gameFolder();
      const before = snapshotOnDisk(folder);
      expect(await save(join(folder, target), 'new')).toContain("change 1 in the game's journal");
      const game = await openGame(nodeFileSystem, folder);
      await applyPlan(game, await planUndo(game));
      expect(snapshotOnDisk(folder)).toEqual(before);
    },
  );

  it('makes one change of a batch of conversions', async () => {
    const folder = gameFolder();
    const bytes = encodePng(filledImage(16, 16, [200, 0, 0]));
    const art = writeAll(
      scratchFolder(),
      ['a.png', 'b.png'].map((name) => ({ name, bytes })),
    );
    await convertFiles([art], join(folder, 'DATA'), {}, silent);
    const changes = await listChanges(await openGame(nodeFileSystem, folder));
    expect(changes.map(({ title }) => title)).toEqual(['Save a.tex and b.tex']);
  });

  it('lets two saves at once take turns', async () => {
    const folder = gameFolder();
    await Promise.all(['a.png', 'b.png'].map((name) => save(join(folder, 'DATA', name), name)));
    expect(await listChanges(await openGame(nodeFileSystem, folder))).toHaveLength(2);
  });
});

describe('new files', () => {
  it('are all refused if one exists', async () => {
    const folder = folderWith('b');
    await expect(createFiles(folder, named('a', 'b'))).rejects.toThrow(/exists already/);
    expect(readdirSync(folder)).toEqual(['b']);
    await createFiles(folder, named('a', 'sub/c'));
    expect(readFileSync(join(folder, 'sub', 'c'), 'utf8')).toBe('sub/c');
  });

  it('need a folder that is empty or not there', async () => {
    const folder = folderWith('a');
    for (const path of [folder, join(folder, 'a')])
      await expect(expectEmptyFolder(path)).rejects.toThrow(/not an empty/);
    for (const path of [scratchFolder(), join(folder, 'b')])
      await expect(expectEmptyFolder(path)).resolves.toBeUndefined();
  });
});
