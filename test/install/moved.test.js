// A game that is copied or moved takes its journal along, and never touches the place that it came from.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { applyPlan } from '../../src/install/apply.ts';
import { planUndo, planUninstallAll } from '../../src/install/history.ts';
import { readStatus } from '../../src/install/mods/status.ts';
import { planOptions } from '../../src/install/options/plan.ts';
import { raw } from '../support/bytes.js';
import { gameInMemory, settingsIn, snapshot } from '../support/small-game.js';

/** A disk as release 0.1.0 left it, with the files under `from` also at `to`. */
function released(name, from = '/', to = from) {
  const { files, settings } = JSON.parse(
    readFileSync(new URL(`../released/journals/${name}.json`, import.meta.url)),
  );
  const all = Object.entries(files).map(([path, text]) => ({ name: path, bytes: raw.text(text) }));
  const copies = all
    .filter(({ name }) => name.startsWith(from))
    .map(({ name, bytes }) => ({ name: to + name.slice(from.length), bytes }));
  return { files: [...all, ...copies], settings };
}

const under = (fs, folder) => snapshot(fs).filter((entry) => entry.startsWith(folder));
const namesUnder = (fs, folder) =>
  under(fs, folder).map((entry) => entry.slice(folder.length).replace(/ \w{32}$/, ''));

const GAME = 'drive_c/Games/Viper';
const OPTIONS = 'drive_c/Program Files/MGI/Viper98/options.cfg';
const STOCK = [
  'drive_c',
  'drive_c/Games',
  GAME,
  ...['common.res', 'notes.txt', 'race.exe'].map((name) => `${GAME}/${name}`),
];

describe("the release's journal in a Wine prefix", () => {
  it.each(['/home/a/', '/home/b/'])('is undone whole in %s, and only there', async (home) => {
    const { fs, game, apply, text } = await gameInMemory(
      released('wine', '/home/a/', '/home/b/').files,
      home + GAME,
    );
    const other = home === '/home/a/' ? '/home/b/' : '/home/a/';
    const before = under(fs, other);
    expect((await readStatus(game)).files.map(({ file }) => file)).toEqual([home + OPTIONS, 'notes.txt']);
    expect((await apply(planUninstallAll(game))).conflicts).toEqual([]);
    expect([namesUnder(fs, home), text('notes.txt')]).toEqual([STOCK, 'stock']);
    expect(under(fs, other)).toEqual(before);
  });

  it('becomes version 2 with the next change, and then names no folder above the drive', async () => {
    const { game, apply, text } = await gameInMemory(released('wine').files, `/home/a/${GAME}`);
    await apply(planOptions(game, { opponents: 5 }));
    const journal = text('paddock-journal/journal.json');
    expect(JSON.parse(journal)).toMatchObject({
      formatVersion: 2,
      files: [{ path: 'C:/Program Files/MGI/Viper98/options.cfg' }, { path: 'notes.txt' }],
    });
    expect(journal).not.toMatch(/home|drive_c/);
  });

  it('still finds the user folder after a move within the prefix', async () => {
    const { fs, game, apply } = await gameInMemory(
      released('wine', `/home/a/${GAME}`, '/home/a/drive_c/V').files,
      '/home/a/drive_c/V',
    );
    await apply(planUndo(game, 1));
    expect(fs.files.has(`/home/a/${OPTIONS}`)).toBe(false);
  });

  it('says what it cannot reach after a move out of the prefix', async () => {
    const { fs, game, apply, text } = await gameInMemory(
      released('wine', `/home/a/${GAME}`, '/viper').files,
      '/viper',
    );
    const before = under(fs, '/home');
    const { warnings } = await apply(planUninstallAll(game));
    expect(warnings).toMatchObject([
      { code: 'journal/out-of-reach', text: expect.stringContaining('Viper98/options.cfg stays') },
    ]);
    expect([under(fs, '/home'), text('notes.txt')]).toEqual([before, 'stock']);
  });

  it('rolls back, in the copy alone, a change that was cut short', async () => {
    const { fs } = await gameInMemory(released('killed', '/home/a/', '/home/b/').files, `/home/b/${GAME}`);
    expect([namesUnder(fs, '/home/b/'), fs.files.has(`/home/a/${OPTIONS}`)]).toEqual([STOCK, true]);
  });
});

describe("the release's journal on Windows", () => {
  const [root, copy] = ['/c/Program Files/Viper', '/c/Games/Viper'];
  const options = `/c/Local/VirtualStore/Program Files/Viper/Config/options.cfg`;

  it.each([
    ['restores the VirtualStore file and the settings', root, 0, /^version 1\r\n$/],
    ["leaves the first game's alone in a copy", copy, 2, /ai_cars 3/],
  ])('%s', async (_, folder, settingsLeft, expected) => {
    const { files, settings } = released('windows', root, copy);
    const system = {
      windows: { driveC: '/c/', localAppData: '/c/Local' },
      settings: settingsIn(settings),
      hashOf: undefined,
    };
    const { game, text } = await gameInMemory(files, folder, system);
    await applyPlan(game, await planUninstallAll(game));
    expect(Object.keys(settings)).toHaveLength(settingsLeft);
    expect(text(options)).toMatch(expected);
  });
});
