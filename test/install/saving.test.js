import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { silent } from '../../src/base/reporter.ts';
import { newMember } from '../../src/formats/viper/archive.ts';
import { applyPlan, openGame } from '../../src/install/apply.ts';
import { listChanges, planUndo, planUninstall } from '../../src/install/history.ts';
import { planAiCar } from '../../src/install/mods/ai-car.ts';
import { planInstall } from '../../src/install/mods/install.ts';
import { neededToInstall } from '../../src/install/mods/needs.ts';
import { planSave } from '../../src/install/plan-save.ts';
import { addOnsIn } from '../../src/install/pod/add-ons.ts';
import { nodeFileSystem } from '../../src/node/file-system.ts';
import { saveFiles } from '../../src/node/save.ts';
import { track } from '../check/good.js';
import { raw } from '../support/bytes.js';
import { meshMember, snapshot } from '../support/small-game.js';
import { packOf, toyCar, toyFiles, toyGame, toyTrack, writeAll } from './toy-game.js';

const codesOf = (remarks) => remarks.map(({ code }) => code);

describe('saving into a game', () => {
  it.each([
    ['keeps each save, so that undo gives the one before', false, 'first'],
    ['makes one change of a whole run of --watch', true, 'stock'],
  ])('%s', async (_, isWatching, expected) => {
    const root = mkdtempSync(join(tmpdir(), 'paddock-'));
    onTestFinished(() => rmSync(root, { recursive: true }));
    writeAll(root, [
      ...toyFiles(),
      ...['a', 'b'].map((name) => ({ name: `Data/${name}.txt`, bytes: raw.text('stock') })),
    ]);
    const paths = ['a.txt', 'b.txt'].map((name) => join(root, 'Data', name));
    for (const text of ['first', 'second'])
      await saveFiles(
        paths.map((path) => ({ path, bytes: raw.text(text) })),
        silent,
        { source: root, isWatching },
      );
    const game = await openGame(nodeFileSystem, root);
    await applyPlan(game, await planUndo(game));
    expect(paths.map((path) => readFileSync(path, 'utf8'))).toEqual([expected, expected]);
  });

  it("makes one change of a track, its picture and the slot's AI lines", async () => {
    const { fs, game, apply, members } = await toyGame();
    const before = snapshot(fs);
    const { bytes } = track();
    await apply(
      planSave(game, [
        { path: '/game/Data/HEAVEN.TRK', bytes },
        { path: 'heaven.png', bytes: raw.text('picture') },
      ]),
    );
    expect(['003vipr.ilg', '004vipr.ilg'].map((name) => members('drivers.res').has(name))).toEqual([
      true,
      false,
    ]);
    expect(await listChanges(game)).toMatchObject([{ title: 'Save HEAVEN.TRK and heaven.png' }]);
    await apply(planUndo(game));
    expect(snapshot(fs)).toEqual(before);
  });

  it.each([
    ['sedan.car', toyCar('sedan'), /^(car|physics)\//],
    ['limbo.trk', raw.text('no track'), /^(file|archive)\//],
    ['../Config/paint0.tex', raw.text('no paint'), /^file\//],
  ])('refuses %s with an error, and the files beside it', async (path, bytes, code) => {
    const { game } = await toyGame();
    const plan = planSave(game, [
      { path: 'a.txt', bytes: raw.text('a') },
      { path, bytes },
    ]);
    await expect(plan).rejects.toMatchObject({ code: expect.stringMatching(code), place: { file: path } });
  });

  it('lets an edit keep the errors that a file had, but add none', async () => {
    const { game, put } = await toyGame();
    const [bad, better] = [toyCar('sedan'), toyCar('sedan', newMember('a.txt', 'TSET', 0, raw.text('a')))];
    put('sedan.car', bad);
    const edit = (bytes) => planSave(game, [{ path: 'sedan.car', bytes, was: bad }]);
    expect((await edit(better)).title).toBe('Edit sedan.car');
    await expect(edit(toyCar('sedan', meshMember('sedan0.mod', 30_000)))).rejects.toThrow(/sedan0.mod/);
  });

  it('refuses an edit of a file that has changed meanwhile', async () => {
    const { game, put } = await toyGame();
    put('a.txt', raw.text('theirs'));
    const plan = planSave(game, [{ path: 'a.txt', bytes: raw.text('mine'), was: raw.text('old') }]);
    await expect(plan).rejects.toMatchObject({ code: 'file/changed-meanwhile' });
  });

  it("does not make a car with an error the AI's", async () => {
    await expect(planAiCar((await toyGame()).game, 'sedan')).rejects.toThrow(/--force/);
  });
});

async function installer() {
  const toy = await toyGame();
  const install = (name, files, options) =>
    toy.apply(planInstall(toy.game, packOf(files, name), { force: true, ...options }));
  return { ...toy, install };
}

describe('what undoing takes out', () => {
  it('is kept where the note says, once for each version, and can be installed again', async () => {
    const { game, apply, install, read } = await installer();
    const [first, second] = [toyCar('cobra'), toyCar('cobra', meshMember('cobra0.mod'))];
    for (const bytes of [first, second, first]) {
      await install('pack.zip', { 'cobra.car': bytes });
      const { notes } = await apply(planUninstall(game, 'cobra'));
      expect(notes).toMatchObject([
        {
          text: expect.stringContaining('/game/Data/paddock-removed'),
          remedy: expect.stringMatching(/^Delete/),
        },
      ]);
    }
    const kept = ['cobra', 'cobra (2)', 'cobra (3)'].map((folder) =>
      read(`paddock-removed/${folder}/cobra.car`),
    );
    expect(kept).toEqual([first, second, undefined]);
  });

  it('includes an edit, and a save that a later one had covered', async () => {
    const { game, apply, text } = await toyGame();
    const save = (content, was) => apply(planSave(game, [{ path: 'a.txt', bytes: raw.text(content), was }]));
    await save('first');
    await save('second');
    await save('edited', raw.text('second'));
    for (const id of [1, 3]) await apply(planUndo(game, id));
    expect(['a.txt', 'a.txt (2)'].map((folder) => text(`paddock-removed/${folder}/a.txt`))).toEqual([
      'first',
      'edited',
    ]);
  });
});

describe('mods of one name', () => {
  const [one, two, three] = ['one', 'two', 'three'].map((text) => toyTrack(text));

  it("from two packs get a slot each, and each pack's update takes its own", async () => {
    const { game, apply, install, read } = await installer();
    const tracks = () => [read('bemidji.trk'), read('dundas.trk')];
    const [, stock] = tracks();
    await install('alps.zip', { 'track.tra': one });
    expect(codesOf((await install('coast.zip', { 'track.tra': two })).warnings)).toContain(
      'install/name-taken',
    );
    expect(tracks()).toEqual([one, two]);
    expect(codesOf((await install('coast.zip', { 'track.tra': three })).conflicts)).toContain(
      'journal/covers-change',
    );
    expect(tracks()).toEqual([one, three]);
    await apply(planUninstall(game, 'coast'));
    expect(tracks()).toEqual([one, stock]);
  });

  it('as bare files get a slot each if their courses differ, and a new version takes its own', async () => {
    const { install, read } = await installer();
    const [far, farAgain] = ['far', 'far again'].map((text) => toyTrack(text, 120, 500));
    for (const bytes of [one, far, farAgain, two]) await install('track.tra', { 'track.tra': bytes });
    expect([read('bemidji.trk'), read('dundas.trk')]).toEqual([two, farAgain]);
  });

  it('are one mod if their bytes are the same', async () => {
    const { install } = await installer();
    await install('alps.zip', { 'track.tra': one });
    expect((await install('alps (1).zip', { 'track.tra': one })).applied).toBe(false);
  });

  it.each([
    ['cobra.car', 0],
    ['.\\COBRA.CAR', 0],
    ['High Detail', 1],
    ['high detail\\cobra.car', 1],
  ])('in one pack are chosen by the path %s', async (wanted, index) => {
    const { install, read } = await installer();
    const pack = {
      'cobra.car': toyCar('cobra'),
      'High Detail/cobra.car': toyCar('cobra', meshMember('cobra0.mod')),
    };
    await install('pack.zip', pack, { only: [wanted] });
    expect(read('cobra.car')).toEqual(Object.values(pack)[index]);
    const entries = Object.keys(pack).map((name) => ({ name, size: 1e6 }));
    expect(neededToInstall([wanted])(entries)).toEqual([entries[index]]);
  });

  it('are chosen by path for POD too, with their other files', () => {
    const { files } = packOf({
      'X.BV4': raw.text('a'),
      'hi/X.BV4': raw.text('b'),
      'img/X.IMG': raw.text('c'),
    });
    expect(addOnsIn(files, ['x.bv4'])).toMatchObject([{ models: [files[0]], companions: [files[2]] }]);
  });
});
