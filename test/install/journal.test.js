import { describe, expect, it } from 'vitest';
import { newMember } from '../../src/formats/viper/archive.ts';
import { applyPlan, openGame, previewPlan } from '../../src/install/apply.ts';
import {
  historyOf,
  listChanges,
  planUndo,
  planUninstall,
  planUninstallAll,
  readOriginal,
} from '../../src/install/history.ts';
import { memoryFileSystem } from '../support/memory-file-system.js';
import { SETTING } from '../../src/install/plan.ts';
import { enveloped, raw } from '../support/bytes.js';
import { listener, textsOf } from '../support/reporter.js';
import { archiveOf, isInUse, settingsIn, snapshot } from '../support/small-game.js';
import { planOf, toyGame } from './toy-game.js';

const write = (path, text) => ({ action: 'write', path, bytes: raw.text(text) });
const rewrite = (path, bytes) => ({ action: 'rewrite', path, bytes });
const setName = (key, text) => ({
  action: 'edit',
  path: 'english.lng',
  edit: { kind: 'set-text', key, text },
});
const setMember = (path, member, text) => ({
  action: 'edit',
  path,
  edit: { kind: 'set-member', member },
  bytes: enveloped('TSET', 0, raw.text(text)),
});
const archive = (texts) =>
  archiveOf(...Object.entries(texts).map(([name, text]) => newMember(name, 'TSET', 0, raw.text(text))));
const textOf = (bytes) => bytes && Buffer.from(bytes).toString('latin1');
const storedFiles = (fs) => [...fs.files.keys()].filter((path) => path.includes('/store/'));

describe('a plan', () => {
  it('is previewed without a write, and not applied unless approved', async () => {
    const { fs, game } = await toyGame();
    const before = snapshot(fs);
    const plan = planOf('a', write('BEMIDJI.TRK', 'a'), write('new/a.txt', 'a'), {
      action: 'remove',
      path: 'sedan.car',
    });
    const { effects } = await previewPlan(game, plan);
    expect(effects.map(({ action, path }) => `${action} ${path}`)).toEqual([
      'replace bemidji.trk',
      'add new/a.txt',
      'remove sedan.car',
    ]);
    expect(await applyPlan(game, plan, { approve: () => false })).toMatchObject({ applied: false, effects });
    expect(snapshot(fs)).toEqual(before);
  });

  it('is not journalled if it changes nothing', async () => {
    const { game, apply } = await toyGame();
    await apply(planOf('a', write('a.txt', 'a')));
    expect((await apply(planOf('a', write('a.txt', 'a')))).applied).toBe(false);
    expect(await listChanges(game)).toHaveLength(1);
  });

  it('stops if a file changes between the showing and the doing', async () => {
    const { game, put, read } = await toyGame();
    const approve = () => Boolean(put('dundas.trk', raw.text('theirs')));
    const bemidji = read('bemidji.trk');
    const plan = planOf('a', write('bemidji.trk', 'a'), write('dundas.trk', 'a'));
    await expect(applyPlan(game, plan, { approve })).rejects.toThrow(/dundas.trk: This changed while/);
    expect([textOf(read('dundas.trk')), read('bemidji.trk')]).toEqual(['theirs', bemidji]);
  });

  it('is refused while another is under way', async () => {
    const { game, apply } = await toyGame();
    const second = () => apply(planOf('b', write('b', 'b')));
    await expect(applyPlan(game, planOf('a', write('a', 'a')), { approve: second })).rejects.toThrow(
      /under way/,
    );
    expect((await second()).applied).toBe(true);
  });

  it('is dropped if another got in while it was suspended at its question', async () => {
    const { fs, game, read } = await toyGame();
    const unlocked = { ...game, fs: { ...fs, lock: async () => async () => {} } };
    const approve = () => applyPlan(unlocked, planOf('b', write('dundas.trk', 'b')));
    await expect(applyPlan(game, planOf('a', write('a', 'a')), { approve })).rejects.toThrow(/meanwhile/);
    expect([read('a'), (await listChanges(game)).map(({ name }) => name)]).toEqual([undefined, ['b']]);
  });

  it('cannot write into the journal', async () => {
    const { apply } = await toyGame();
    await expect(apply(planOf('a', write('Paddock-Journal/journal.json', '')))).rejects.toThrow(/journal/);
  });

  it('cannot make a ninth language', async () => {
    const { apply } = await toyGame();
    const languages = (count) =>
      planOf('a', ...Array.from({ length: count }, (_, n) => write(`${n}.lng`, '')));
    await expect(apply(languages(8))).rejects.toThrow(/9 \.lng files/);
    expect((await apply(languages(7))).applied).toBe(true);
  });

  it('journals a system setting like a file', async () => {
    const { fs, game, apply } = await toyGame();
    const program = '\\game\\Data\\race.bin';
    const values = new Map([[program, 'old']]);
    fs.settings = {
      read: async (name) => values.get(name),
      write: async (name, value) => values.set(name, value),
    };
    await apply(planOf('dpi', write(`${SETTING}${program}`, 'new')));
    expect(values.get(program)).toBe('new');
    await apply(planUndo(game));
    expect(values.get(program)).toBe('old');
  });

  it('leaves a setting that changed meanwhile, and makes no file of it', async () => {
    const program = '\\game\\Data\\race.bin';
    const values = { [program]: 'old' };
    const { fs, game } = await toyGame(undefined, { settings: settingsIn(values) });
    const [before, reporter] = [snapshot(fs), listener()];
    const approve = () => (values[program] = 'theirs');
    const applying = applyPlan(game, planOf('dpi', write(`${SETTING}${program}`, 'new')), {
      reporter,
      approve,
    });
    await expect(applying).rejects.toMatchObject({ code: 'journal/changed-meanwhile' });
    expect([values[program], snapshot(fs)]).toEqual(['theirs', before]);
    expect(reporter.warnings).toEqual([expect.stringContaining('It was "old"')]);
  });
});

describe('taking changes back', () => {
  it('keeps the first original, however often a file is replaced', async () => {
    const { fs, game, apply, read } = await toyGame();
    const [before, stock] = [snapshot(fs), read('bemidji.trk')];
    await apply(planOf('a', write('bemidji.trk', 'a')));
    const { conflicts } = await apply(planOf('b', write('bemidji.trk', 'b')));
    expect(textsOf(conflicts)).toEqual([expect.stringContaining('b covers a in bemidji.trk')]);
    expect(await readOriginal(game, 'BEMIDJI.trk')).toEqual(stock);
    await apply(planUninstall(game, 'A'));
    expect(textOf(read('bemidji.trk'))).toBe('b');
    await apply(planUndo(game));
    expect(snapshot(fs)).toEqual(before);
  });

  it("leaves other mods' edits in a shared file", async () => {
    const { game, apply, phrase } = await toyGame();
    await apply(planOf('a', setName('Tracks:Bemidji:Name', 'A long new name'), setName('New:Key', 'a')));
    await apply(planOf('b', setName('Tracks:Dundas:Name', 'B')));
    await apply(planUninstall(game, 'a'));
    const keys = ['Tracks:Bemidji:Name', 'Tracks:Dundas:Name', 'New:Key'];
    expect(keys.map((key) => phrase(key))).toEqual(['Bemidji', 'B', undefined]);
  });

  it('makes an edit again once the one that did the same is gone', async () => {
    const { game, apply, phrase } = await toyGame();
    await apply(planOf('a', setName('Tracks:Bemidji:Name', 'Same')));
    await apply(planOf('b', setName('Tracks:Bemidji:Name', 'Same'), write('b', 'b')));
    await apply(planUninstall(game, 'a'));
    expect(phrase('Tracks:Bemidji:Name')).toBe('Same');
  });

  it('carries a later rewrite over, member by member', async () => {
    const { game, apply, put, read } = await toyGame();
    put('x.res', archive({ a: 'old', b: 'old', c: 'old' }));
    await apply(planOf('mod', setMember('x.res', 'A', 'mod')));
    await apply(planOf('fix', rewrite('x.res', archive({ a: 'mod', b: 'fixed', d: 'added' }))));
    expect((await apply(planUninstall(game, 'mod'))).warnings).toEqual([]);
    expect(read('x.res')).toEqual(archive({ a: 'old', b: 'fixed', d: 'added' }));
  });

  it('carries an option over when the change that made options.cfg goes', async () => {
    const { game, apply, read } = await toyGame();
    const options = (lines) => raw.text(`version 1\r\n[GX]\r\n${lines}\r\n`);
    await apply(planOf('first', rewrite('options.cfg', options('fog no'))));
    await apply(planOf('second', rewrite('options.cfg', options('fog no\r\nvideo_mode 3'))));
    expect((await apply(planUndo(game, 1))).warnings).toEqual([]);
    expect(read('options.cfg')).toEqual(options('video_mode 3'));
  });

  it('says so when a later rewrite of the same member stays', async () => {
    const { game, apply, put, read } = await toyGame();
    put('x.res', archive({ a: 'old' }));
    await apply(planOf('first', rewrite('x.res', archive({ a: 'first' }))));
    await apply(planOf('second', rewrite('x.res', archive({ a: 'second' }))));
    expect(textsOf((await apply(planUndo(game, 1))).warnings)).toEqual([
      expect.stringMatching(/x.res: A later change also set a/),
    ]);
    expect(read('x.res')).toEqual(archive({ a: 'second' }));
  });

  it("sets aside an edit of a mod's own file when the mod goes", async () => {
    const { game, apply, read } = await toyGame();
    const stock = read('bemidji.trk');
    await apply(planOf('mod', { action: 'write', path: 'bemidji.trk', bytes: archive({ a: 'mod' }) }));
    await apply(planOf('edit', rewrite('bemidji.trk', archive({ a: 'edited' }))));
    expect((await apply(planUninstall(game, 'mod'))).undone).toEqual(['mod', 'edit']);
    expect(read('bemidji.trk')).toEqual(stock);
    expect(read('paddock-backups/bemidji.1.trk')).toEqual(archive({ a: 'edited' }));
  });

  it('removes the folders that it made, unless something else is in them', async () => {
    const { fs, game, apply, put } = await toyGame();
    await apply(planOf('a', { action: 'folder', path: 'log' }, write('../Config/setups/a.csu', 'a')));
    put('log/log.log', raw.text('from the game'));
    await apply(planUndo(game));
    expect([...fs.folders].filter(isInUse).sort()).toEqual(['/', '/game', '/game/Data', '/game/Data/log']);
  });

  it('names what there is when asked for something else', async () => {
    const { game, apply } = await toyGame();
    await expect(planUndo(game)).rejects.toThrow(/nothing to undo/);
    await apply(planOf('monza', write('a', 'a')));
    await expect(planUninstall(game, 'imola')).rejects.toThrow(/Choose "monza"/);
    await expect(planUndo(game, 2)).rejects.toThrow(/no change number 2/);
  });
});

describe('a file that changed behind our back', () => {
  it('is kept and reported when the original comes back, without replacing an earlier copy', async () => {
    const { game, apply, put, read } = await toyGame();
    const stock = read('bemidji.trk');
    for (const number of [1, 2]) {
      await apply(planOf('a', write('bemidji.trk', 'a')));
      put('bemidji.trk', raw.text(`theirs ${number}`));
      expect((await historyOf(game, 'bemidji.trk')).isChangedSince).toBe(true);
      const { conflicts, effects } = await apply(planUndo(game));
      expect(textsOf(conflicts)).toEqual([
        expect.stringMatching(`bemidji.trk was changed by .* kept as paddock-backups/bemidji.${number}.trk`),
      ]);
      expect(effects).toContainEqual(
        expect.objectContaining({ path: `paddock-backups/bemidji.${number}.trk` }),
      );
    }
    expect(read('bemidji.trk')).toEqual(stock);
    expect([1, 2].map((number) => textOf(read(`paddock-backups/bemidji.${number}.trk`)))).toEqual([
      'theirs 1',
      'theirs 2',
    ]);
  });

  it('comes back when what covered it is undone', async () => {
    const { game, apply, put, read } = await toyGame();
    await apply(planOf('a', write('bemidji.trk', 'a')));
    put('bemidji.trk', raw.text('theirs'));
    await apply(planOf('b', write('bemidji.trk', 'b')));
    await apply(planUndo(game));
    expect(textOf(read('bemidji.trk'))).toBe('theirs');
  });

  it("keeps the other tool's members, and the original is set aside", async () => {
    const { game, apply, put, read } = await toyGame();
    put('x.res', archive({ a: 'old', b: 'old' }));
    await apply(planOf('mod', setMember('x.res', 'a', 'mod')));
    put('x.res', archive({ a: 'mod', b: 'theirs' }));
    await apply(planUndo(game));
    expect(read('x.res')).toEqual(archive({ a: 'old', b: 'theirs' }));
    expect(read('paddock-backups/x.1.res')).toEqual(archive({ a: 'old', b: 'old' }));
  });

  it.each([
    ['x.res', archive({ a: 'old' }), archive({ a: 'mod' }), 'bytes at the end'],
    [
      'options.cfg',
      raw.text('version 1\r\nfog no\r\n'),
      raw.text('version 1\r\nfog yes\r\n'),
      '; a note\r\n',
    ],
  ])('keeps what was added to %s outside its members or keys', async (path, stock, ours, added) => {
    const { game, apply, put, read } = await toyGame();
    put(path, stock);
    await apply(planOf('mod', rewrite(path, ours)));
    put(path, raw.join(ours, raw.text(added)));
    expect(textsOf((await apply(planUndo(game))).conflicts)).toEqual([
      expect.stringContaining('That change stays'),
    ]);
    expect(read(path)).toEqual(raw.join(stock, raw.text(added)));
  });

  it('loses only our option when the game has rewritten options.cfg', async () => {
    const { game, apply, put, read } = await toyGame();
    const options = (...lines) => raw.text(['version 1', '[GX]', ...lines, ''].join('\r\n'));
    put('options.cfg', options('draw_distance 0.5', 'fog yes'));
    await apply(planOf('far', rewrite('options.cfg', options('draw_distance 2', 'fog yes'))));
    put('options.cfg', options('draw_distance 2.000000', 'fog no', 'mipmap yes'));
    await apply(planUndo(game));
    expect(read('options.cfg')).toEqual(options('draw_distance 0.5', 'fog no', 'mipmap yes'));
  });

  it.each([
    ['deleted', () => undefined],
    ['put back by hand', (stock) => stock],
  ])('is restored if it was %s', async (_, theirs) => {
    const { fs, game, apply, put, read } = await toyGame();
    const [before, stock] = [snapshot(fs), read('bemidji.trk')];
    await apply(planOf('a', write('bemidji.trk', 'a')));
    put('bemidji.trk', theirs(stock));
    await apply(planUninstallAll(game));
    expect(snapshot(fs)).toEqual(before);
  });
});

describe('the journal', () => {
  it('never puts a damaged original back', async () => {
    const { fs, game, apply } = await toyGame();
    await apply(planOf('a', write('bemidji.trk', 'a')));
    for (const path of storedFiles(fs)) fs.files.set(path, raw.text('rot'));
    const before = snapshot(fs);
    await expect(apply(planUndo(game))).rejects.toThrow(
      /bemidji.trk: The stored copy .* is missing or damaged/,
    );
    expect(snapshot(fs)).toEqual(before);
  });

  it('takes a change back without its store once the files are copied from the disc', async () => {
    const { fs, game, apply, put, read } = await toyGame();
    const [before, stock] = [snapshot(fs), ['bemidji.trk', 'english.lng'].map((path) => [path, read(path)])];
    await apply(planOf('a', write('bemidji.trk', 'a'), setName('Tracks:Bemidji:Name', 'A')));
    for (const path of storedFiles(fs)) fs.files.delete(path);
    for (const [path, bytes] of stock) put(path, bytes);
    await apply(planUndo(game));
    expect(snapshot(fs)).toEqual(before);
  });

  it.each([
    ['damaged', '{"formatVersion": 1, "ser', /journal.json.*not valid JSON.*Keep the store/],
    ['from a later release', '{"formatVersion": 3}', /Update Paddock/],
  ])('is left alone, with its store, when it is %s', async (_, text, message) => {
    const { fs, apply, put } = await toyGame();
    await apply(planOf('a', write('bemidji.trk', 'a')));
    put('paddock-journal/journal.json', raw.text(text));
    const before = snapshot(fs);
    await expect(apply(planOf('b', write('b', 'b')))).rejects.toThrow(message);
    expect(snapshot(fs)).toEqual(before);
  });

  it('keeps stored originals that a deleted journal no longer names', async () => {
    const { fs, game, apply, put, read } = await toyGame();
    const stock = read('bemidji.trk');
    await apply(planOf('a', write('bemidji.trk', 'a')));
    put('paddock-journal/journal.json', undefined);
    const warnings = [];
    await openGame(fs, '/game', { warn: (text) => warnings.push(text) });
    expect(warnings).toEqual([expect.stringMatching(/holds 2 files that the journal does not name/)]);
    await apply(planOf('b', write('bemidji.trk', 'b')));
    await apply(planUndo(game));
    expect(storedFiles(fs).map((path) => fs.files.get(path))).toContainEqual(stock);
  });

  it('still works after the game has been moved', async () => {
    const { fs, apply } = await toyGame();
    const moved = () =>
      memoryFileSystem([...fs.files].map(([name, bytes]) => ({ name: `/other${name}`, bytes })));
    const before = snapshot(moved());
    await apply(planOf('a', write('bemidji.trk', 'a'), write('/game/Config/a.tex', 'a')));
    const game = await openGame(moved(), '/other/game');
    await applyPlan(game, await planUndo(game));
    expect(snapshot(game.fs)).toEqual(before);
  });

  it.each(['C:/Games/Viper', '//server/share/Viper'])('works at the Windows path %s', async (root) => {
    const fs = memoryFileSystem([{ name: `${root}/Data/common.res`, bytes: raw.text('old') }]);
    const before = snapshot(fs);
    const game = await openGame(fs, root.replaceAll('/', '\\'));
    await applyPlan(game, planOf('a', write('COMMON.RES', 'new'), write(`${root}/Config/a.tex`, 'a')));
    expect(
      ['Data/common.res', 'Config/a.tex'].map((path) => textOf(fs.files.get(`${root}/${path}`))),
    ).toEqual(['new', 'a']);
    await applyPlan(game, await planUndo(game));
    expect(snapshot(fs)).toEqual(before);
  });
});
