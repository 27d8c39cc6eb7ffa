// What Paddock finds in and brings to a game folder, which is held in memory.
import { standInBuilds, standInEngine } from '../../scripts/stand-in/engine.js';
import { extensionOf } from '../../src/base/files.ts';
import { applyPlan, openGame, previewPlan } from '../../src/install/apply.ts';
import { explainCrash } from '../../src/crash/explain.ts';
import { diagnose } from '../../src/doctor/doctor.ts';
import { planUndo, planUninstallAll } from '../../src/install/history.ts';
import { memoryFileSystem } from '../../test/support/memory-file-system.js';
import { compareWithLeague } from '../../src/install/league/compare.ts';
import { readRoster } from '../../src/install/drivers/roster.ts';
import { planInstall } from '../../src/install/mods/install.ts';
import { readStatus } from '../../src/install/mods/status.ts';
import { planOptions } from '../../src/install/options/plan.ts';
import { readOptions } from '../../src/install/options/report.ts';
import { openPack } from '../../src/packs/open.ts';
import { planPatch } from '../../src/install/patching/plan.ts';
import { rebuildEngine } from '../../src/patches/rebuild.ts';
import { readPodStatus } from '../../src/install/pod/status.ts';
import { checkPodFolder } from '../../src/jobs/pod/inventory.ts';
import { car } from '../../test/check/good.js';
import { toyFiles, toyGame, toyTrack } from '../../test/install/toy-game.js';
import { carFile, circuitFile } from '../../test/pod/block-files.js';
import { carList, retailCircuitList } from '../../test/pod/small-files.js';
import { attempt, insist, textFile } from '../case.js';
import { zipOf } from '../mutate/packs.js';

const RULE = '='.repeat(40);

const log = textFile(
  'log.log',
  [RULE, 'v1.0', RULE, 'vid: 16 meg card (reported:4095.937500)', 'Loading track.grf'],
  [RULE, "Panic : Couldn't find sound cobrai.sfx", RULE],
  'EXCEPTION: Task "BGTask" @ 00401020 : EXCEPTION_ACCESS_VIOLATION',
  [
    'NON-DEBUG',
    '( 00401020 , EXCEPTION_ACCESS_VIOLATION , ?draw@Car@@QAEXXZ )',
    '( 00401080, call-stack , ? )',
  ],
);

const mods = () => [
  { name: 'Mods/oval.tra', bytes: toyTrack('oval') },
  { name: 'comet.car', bytes: car().bytes },
  textFile('readme.txt', 'Oval, by A. Modder.', 'Replaces Bemidji.'),
];

const planMods = (game, files) =>
  planInstall(game, { name: 'pack.zip', files }, { force: true, slots: ['bemidji'] });

/** Every file of a game in which Paddock has made changes, with the one that matches `first` in front. */
async function changedGame(first) {
  const { fs, game, apply } = await toyGame();
  await apply(planMods(game, mods()));
  await apply(planOptions(game, { opponents: 3, drivers: [] }));
  await apply(planPatch(game));
  const files = [...fs.files].map(([name, bytes]) => ({ name, bytes }));
  return [files.toSorted((a, b) => first.test(b.name) - first.test(a.name))];
}

const GAME_JOBS = [
  readStatus,
  diagnose,
  readOptions,
  (game) => readRoster(game, { track: 'bemidji' }),
  async (game) => applyPlan(game, await planUndo(game)),
  async (game) => applyPlan(game, await planUninstallAll(game)),
  async (game) => applyPlan(game, await planOptions(game, { opponents: 5 })),
  async (game) => applyPlan(game, await planPatch(game)),
  async (game) => applyPlan(game, await planMods(game, mods().slice(0, 1))),
];

const inGame = (name, first, firstShare) => ({
  name: `game/${name}`,
  cost: 4,
  firstShare,
  seeds: () => changedGame(first),
  use: async (files, dice) => dice.pick(GAME_JOBS)(await openGame(memoryFileSystem(files), '/game')),
});

const podFiles = () =>
  Object.entries({
    'SCRIPTS/CIRCUITS.BIN': retailCircuitList(1),
    'SCRIPTS/VOITURES.BIN': carList(['ALIEN']),
    'SCRIPTS/VOITURE2.BIN': carList(['ALIEN']),
    'CIRCUITS/BELTANE.BL4': circuitFile({ pages: 0 }),
    'VOITURES/ALIEN.BV4': carFile(),
  }).map(([path, bytes]) => ({ name: `/game/DATA/BINARY/${path}`, bytes }));

async function usePodFolder(files) {
  const game = await openGame(memoryFileSystem(files), '/game');
  await insist(() => checkPodFolder(game));
  await attempt(() => readPodStatus(game));
  const addOns = files.slice(-2).map(({ name, bytes }) => ({ name: `NEW${extensionOf(name)}`, bytes }));
  await applyPlan(game, await planInstall(game, { name: 'pack.zip', files: addOns }));
}

const MANIFEST = {
  formatVersion: 1,
  title: 'Cup',
  tracks: [{ slot: 'limbo', name: 'oval', title: 'Oval', file: 'Mods/oval.tra', readmes: ['readme.txt'] }],
  cars: [{ file: 'comet.car' }],
  aiCar: 'comet',
  drivers: [{ group: 'hard', number: 1, name: 'Ada', pace: 95, track: 'limbo', lapTime: 90 }],
  race: { laps: 8, damage: true },
};

async function useLeague(files) {
  const { game } = await toyGame();
  await attempt(() => compareWithLeague(game, files));
  await applyPlan(game, await planInstall(game, { name: 'cup.zip', files }, { force: true }));
}

export const targets = [
  {
    name: 'game/league',
    cost: 6,
    firstShare: 0.9,
    seeds: () => [[textFile('paddock-league.json', JSON.stringify(MANIFEST, null, 2)), ...mods()]],
    use: useLeague,
  },
  {
    name: 'game/pod',
    cost: 6,
    firstShare: 0,
    seeds: () => [podFiles()],
    use: usePodFolder,
  },
  inGame('journal', /journal\.json$/, 1),
  inGame('any-file', /options\.cfg$/, 0.15),
  {
    name: 'game/engine',
    cost: 3,
    seeds: () => Object.keys(standInBuilds).map((build) => [standInEngine(build)]),
    async use([engine]) {
      const files = toyFiles().map((file) =>
        /race\.(bin|exe)$/i.test(file.name) ? { ...file, bytes: engine.bytes } : file,
      );
      await attempt(async () => explainCrash([log], (await toyGame(files)).game));
      await rebuildEngine(engine.bytes);
    },
  },
  {
    name: 'game/crash-log',
    seeds: () => [[log]],
    use: async (logs, dice) => explainCrash(logs, dice.chance(0.3) ? (await toyGame()).game : undefined),
  },
  {
    name: 'game/pack',
    cost: 10,
    seeds: () => [[{ name: 'pack.zip', bytes: zipOf(mods()) }]],
    async use([pack]) {
      const { game } = await toyGame();
      await previewPlan(game, await planMods(game, await openPack(pack)));
    },
  },
];
