import { unzipSync } from 'fflate';
import { beforeAll, describe, expect, it } from 'vitest';
import { decodeText, encodeText } from '../../src/base/text.ts';
import { readArchive } from '../../src/formats/viper/archive.ts';
import { planDrivers } from '../../src/install/drivers/plan.ts';
import { readRoster } from '../../src/install/drivers/roster.ts';
import { listChanges, planUndo, planUninstall } from '../../src/install/history.ts';
import { compareWithLeague } from '../../src/install/league/compare.ts';
import { readGameSetup } from '../../src/install/league/setup.ts';
import { planInstall } from '../../src/install/mods/install.ts';
import { neededToInstall } from '../../src/install/mods/needs.ts';
import { planOptions } from '../../src/install/options/plan.ts';
import { planPatch } from '../../src/install/patching/plan.ts';
import { leagueModsIn, releaseLeague } from '../../src/jobs/league/release.ts';
import { readPack } from '../../src/node/packs.ts';
import { paddedTo } from '../../scripts/stand-in/mods.js';
import { car, track } from '../check/good.js';
import { expectSameBytes, raw } from '../support/bytes.js';
import { listener } from '../support/reporter.js';
import { scratchFolder } from '../support/run.js';
import { gameInMemory, snapshot } from '../support/small-game.js';
import { packOf, toyFiles, toyGame, writeAll } from './toy-game.js';

const MANIFEST = 'paddock-league.json';
const ring = track().bytes;
const FILES = {
  'ring.tra': ring,
  'ring-readme.txt': encodeText('Name: The Ring\r\nAuthor: Jo\r\n'),
  'oval.tra': paddedTo(ring.length + 4, ring),
  'comet.car': car().bytes,
  'nova.car': car('nova').bytes,
};
const some = (...names) => packOf(Object.fromEntries(names.map((name) => [name, FILES[name]])));
const release = (names, options, reporter) =>
  releaseLeague(leagueModsIn(some(...names)), { title: 'Cup', ...options }, reporter);
const unzipped = ({ zip }) => packOf(unzipSync(zip), 'cup.zip');

async function player() {
  const toy = await toyGame();
  return {
    ...toy,
    install: (pack, options) => toy.apply(planInstall(toy.game, pack, { force: true, ...options })),
    differences: async ({ files }) =>
      (await compareWithLeague(toy.game, files)).differences.map(({ kind, subject }) => `${kind} ${subject}`),
  };
}

let organiser, made, winter, summer;
beforeAll(async () => {
  organiser = await player();
  organiser.put('kenyon.trk', paddedTo(3_748_929, ring));
  await organiser.install(some('ring.tra', 'ring-readme.txt', 'comet.car'), { slots: ['limbo'], ai: true });
  await organiser.apply(
    planDrivers(organiser.game, [
      { group: 'hard', number: 2, name: '<b>=Ada', pace: 100, track: 'limbo', lapTime: 90 },
      { group: 'hard', number: 2, track: 'kenyon', lapTime: 70 },
    ]),
  );
  await organiser.apply(planDrivers(organiser.game, [{ group: 'hard', number: 2, pace: 90 }]));
  await organiser.apply(planOptions(organiser.game, { laps: 8, playerName: 'Secret' }));
  const setup = await readGameSetup(organiser.game);
  made = await release(['ring.tra', 'ring-readme.txt', 'comet.car'], {
    title: 'Winter',
    setup,
    damage: true,
    credits: ['comet: by Sam', 'Thanks: all'],
  });
  winter = unzipped(made);
  summer = unzipped(await release(['oval.tra', 'nova.car'], { title: 'Summer', slots: ['Sunset Mesa'] }));
});

describe('a league pack', () => {
  it("holds the mods, the organiser's own settings, and nothing else of the game", () => {
    expect(winter.files.map(({ name }) => name).sort()).toEqual([
      'About/tracks/ring/limbo.stp',
      'About/tracks/ring/ring-readme.txt',
      'Data/comet.car',
      'Data/drivers.res',
      'Data/limbo.trk',
      'Data/viper.car',
      'README.txt',
      MANIFEST,
    ]);
    const file = (name) => winter.files.find((each) => each.name === name).bytes;
    expect(readArchive(file('Data/drivers.res')).members).toEqual([]);
    expect(JSON.parse(decodeText(file(MANIFEST)))).toMatchObject({ formatVersion: 1, aiCar: 'comet' });
    expect(made.manifest.race).toEqual({ laps: 8, damage: true });
    const who = { group: 'hard', number: 2 };
    expect(made.manifest.drivers).toEqual([
      { ...who, name: '<b>=Ada' },
      { ...who, pace: 100 },
      { ...who, pace: 90 },
      { ...who, track: 'limbo', lapTime: 100 },
      { ...who, track: 'kenyon', lapTime: 77.78 },
    ]);
    expect(decodeText(file('README.txt'))).toMatch(
      /The Ring, in place of Dayton\r\n {2}Made by Jo\.[^]*drives too\r\n {2}by Sam[^]*Thanks: all/,
    );
  });

  it('goes in as one change, which one undo takes back', async () => {
    const toy = await player();
    const before = snapshot(toy.fs);
    expect(await toy.differences(winter)).toEqual([
      'track limbo.trk',
      'car comet.car',
      'ai-car viper.car',
      'driver hard drivers',
      'driver hard:2',
      'option laps',
      'option damage',
    ]);
    await toy.install(winter);
    expect(await listChanges(toy.game)).toMatchObject([{ name: 'Winter', kind: 'league' }]);
    expect(await toy.differences(winter)).toEqual([]);
    expect(toy.text('../Config/options.cfg')).toBe('version 1\r\n[GAME]\r\nrace_type 2\r\ndamage_on yes\r\n');
    const { drivers } = await readRoster(toy.game, { track: 'The Ring' });
    expect(drivers.find(({ name }) => name === '<b>=Ada')).toMatchObject({ pace: 90, lapTime: 100 });
    expect((await readGameSetup(toy.game)).aiCar).toBe('comet');
    await toy.apply(planUndo(toy.game));
    expect(snapshot(toy.fs)).toEqual(before);
  });

  it('takes the place of another league in one step', async () => {
    const [changer, fresh] = [await player(), await player()];
    await changer.install(winter);
    await changer.install(summer);
    await fresh.install(summer);
    const gameFiles = ({ fs }) => snapshot(fs).filter((entry) => !entry.includes('paddock-journal'));
    expect(gameFiles(changer)).toEqual(gameFiles(fresh));
    expect(changer.read('paddock-removed/Winter/limbo.trk')).toEqual(ring);
  });

  it('gives the earlier league back with one undo, beneath what was changed since', async () => {
    const [changer, fresh] = [await player(), await player()];
    const start = snapshot(changer.fs);
    const gameFiles = ({ fs }) => snapshot(fs).filter((entry) => !entry.includes('paddock-journal'));
    const names = async () => (await listChanges(changer.game)).map(({ name }) => name);
    for (const league of [summer, winter, summer]) await changer.install(league);
    expect((await changer.install(summer)).applied).toBe(false);
    await fresh.install(winter);
    for (const toy of [changer, fresh]) await toy.apply(planOptions(toy.game, { laps: 3 }));
    await changer.apply(planUndo(changer.game, 3));
    expect(await names()).toEqual(['Winter', 'options']);
    expect(gameFiles(changer)).toEqual(gameFiles(fresh));
    await changer.apply(planUndo(changer.game));
    await changer.apply(planUndo(changer.game));
    expect(await changer.differences(summer)).toEqual([]);
    await changer.install(winter);
    await changer.apply(planUninstall(changer.game, 'Winter'));
    expect(snapshot(changer.fs)).toEqual(start);
  });

  it('comes back in the user folder that version 1.0 has been patched to read since', async () => {
    const root = '/drive_c/Viper';
    const { game, apply } = await gameInMemory(
      [
        ...toyFiles('1.0').map(({ name, bytes }) => ({ name: `${root}/${name}`, bytes })),
        { name: '/drive_c/Program Files/MGI/Viper98/options.cfg', bytes: encodeText('version 1\r\n') },
      ],
      root,
    );
    for (const league of [winter, summer]) await apply(planInstall(game, league, { force: true }));
    await apply(planPatch(game, {}));
    await apply(planUndo(game, 2));
    expect((await compareWithLeague(game, winter.files)).differences).toEqual([]);
  });

  it('can be copied in by hand, and says what is then left to do', async () => {
    const toy = await player();
    const copy = (wanted) => {
      for (const { name, bytes } of winter.files) if (wanted.test(name)) toy.put(`../${name}`, bytes);
    };
    copy(/^Data.*(trk|car)$/);
    expect(await toy.differences(winter)).toContain('ai-lines drivers.res');
    copy(/^Data/);
    expect(await toy.differences(winter)).toEqual([
      'driver hard drivers',
      'driver hard:2',
      'option laps',
      'option damage',
    ]);
  });

  it('notices a changed byte, and a Viper that is not the stock one', async () => {
    const toy = await player();
    await toy.install(some('comet.car'), { ai: true });
    const { warnings } = await toy.install(summer);
    expect(warnings.map(({ code }) => code)).toContain('league/other-viper');
    toy.put('nova.car', FILES['nova.car'].with(-1, 7));
    expect(await toy.differences(summer)).toEqual(['car nova.car', 'ai-car viper.car']);
  });

  it('moves lap times to the slot that the track gets, and drops those of a track that players will lack', async () => {
    const setup = await readGameSetup(organiser.game);
    const reporter = listener();
    const { manifest } = await release(
      ['ring.tra', 'oval.tra'],
      { setup, ai: 'viper', slots: ['oval=kenyon', 'dundas'] },
      reporter,
    );
    expect(manifest.drivers.filter(({ track }) => track)).toMatchObject([{ track: 'dundas', lapTime: 100 }]);
    expect(reporter.warnings.join()).toMatch(/lap times for Rock Island are left out/);
  });

  it('brings every file that its manifest names, whatever its name and size', async () => {
    const poster = raw.text('poster', 70_000);
    const manifest = encodeText(JSON.stringify({ formatVersion: 1, title: 'Cup', readmes: ['poster.png'] }));
    const folder = writeAll(scratchFolder(), packOf({ [MANIFEST]: manifest, 'poster.png': poster }).files);
    const toy = await player();
    await toy.install({ name: 'cup', files: await readPack(folder, neededToInstall()) });
    expectSameBytes(toy.read('paddock-readmes/Cup/poster.png'), poster);
  });

  it("is not made from a game whose tracks' rows can no longer be told", async () => {
    const toy = await player();
    await toy.apply(planDrivers(toy.game, [{ group: 'hard', track: 'limbo', lapTime: 90 }]));
    toy.put('common.res', encodeText('damaged'));
    await expect(readGameSetup(toy.game)).rejects.toMatchObject({ code: 'drivers/slot-unlisted' });
  });

  it.each([
    [{ formatVersion: 2 }, /Update Paddock/],
    [{ title: 'a\nb' }, /one line/],
    [{ aiCar: 'absent' }, /one of the cars/],
    [{ cars: [{ file: 'Data/comet.car' }, { file: 'Data/viper.car' }] }, /league's own viper.car/],
    [{ cars: [{ file: '../../viper.car' }], aiCar: undefined }, /does not have it/],
    [{ drivers: [{ group: 'hard', pace: 1e9 }] }, /at most 150/],
    [{ race: { playerName: 'x' } }, /no field "playerName"/],
  ])('is refused with %o, and changes nothing', async (change, message) => {
    const toy = await player();
    const before = snapshot(toy.fs);
    const bytes = encodeText(JSON.stringify({ ...made.manifest, ...change }));
    const files = winter.files.map((file) => (file.name === MANIFEST ? { ...file, bytes } : file));
    await expect(toy.install({ ...winter, files })).rejects.toThrow(message);
    expect(snapshot(toy.fs)).toEqual(before);
  });

  it("is not made from a track of the game's own, or with impossible choices", async () => {
    const stock = leagueModsIn(packOf({ 'limbo.trk': paddedTo(3_420_070, ring) }));
    await expect(releaseLeague(stock, { title: 'Cup' })).rejects.toThrow(/game's own Dayton/);
    await expect(release(['ring.tra', 'oval.tra'], { slots: ['limbo', 'Dayton'] })).rejects.toThrow(
      /repeats/,
    );
    await expect(release(['comet.car'], { ai: 'nova' })).rejects.toThrow(/no car "nova"/);
  });
});
