// Undoing any change, in any order, gives what the other changes alone would have given.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { applyPlan, openGame } from '../../src/install/apply.ts';
import { userFolder, userFolders } from '../../src/install/game.ts';
import { listChanges, planUndo } from '../../src/install/history.ts';
import { memoryFileSystem } from '../support/memory-file-system.js';
import { snapshot } from '../support/small-game.js';
import { changes, failing, faults, ignoreInjected, pick } from './random-changes.js';
import { toyFiles } from './toy-game.js';

const GAME = '/drive_c/Games/Viper';

/** Without the toy tracks, which the doctor would take for add-ons. */
function freshGame(build) {
  const files = toyFiles(build)
    .filter(({ name }) => !name.endsWith('.trk'))
    .map(({ name, bytes }) => ({ name: `/home${GAME}/${name}`, bytes }));
  return openGame(memoryFileSystem(files), `/home${GAME}`);
}

const homeOf = ({ root }) => root.slice(0, -GAME.length);

/** Moves the whole Wine prefix. */
function moved(game) {
  const [from, to] = [homeOf(game), `${homeOf(game)}x`];
  const fs = memoryFileSystem(
    [...game.fs.files].map(([name, bytes]) => ({ name: name.replace(from, to), bytes })),
  );
  for (const folder of game.fs.folders) fs.folders.add(folder.replace(from, to));
  return openGame(fs, to + GAME);
}

/** What the game reads: neither Paddock's own folders, nor a user folder that its engine does not use. */
async function filesOf(game) {
  const used = await userFolder(game);
  const unused = (await userFolders(game)).filter((folder) => folder !== used);
  return snapshot({ files: game.fs.files, folders: [] })
    .filter(
      (entry) =>
        !/paddock-(journal|backups)/.test(entry) && !unused.some((folder) => entry.startsWith(folder)),
    )
    .map((entry) => entry.replace(homeOf(game), ''));
}

/** Gives the number of the change, if it was possible and did something. */
async function make(game, { kind, choice }, beforehand = async () => {}) {
  const plan = await changes[kind](game, choice).catch((error) => {
    if (error.code !== 'install/no-such-car') throw error;
  });
  if (!plan) return undefined;
  await beforehand(plan);
  return (await applyPlan(game, plan)).applied ? (await listChanges(game)).at(-1).id : undefined;
}

/** The disk fills half way through the plan's first or second write, which must then count for nothing. */
async function cutShort(game, plan, at) {
  const before = snapshot(game.fs);
  await applyPlan({ ...game, fs: failing(game.fs, faults.fullDisk, at, ['write']) }, plan).catch(
    ignoreInjected,
  );
  expect(snapshot(game.fs)).toEqual(before);
}

async function play(build, sequence) {
  let game = await freshGame(build);
  let made = [];
  for (const step of sequence) {
    const id = await make(game, step, (plan) => cutShort(game, plan, step.choice % 2));
    if (id) made.push({ ...step, id });
    if (step.moves) game = await moved(game);
  }
  for (const { undoes } of sequence) {
    if (made.length === 0) break;
    const undone = pick(made, undoes);
    await applyPlan(game, await planUndo(game, undone.id));
    made = made.filter((step) => step !== undone);
    const expected = await freshGame(build);
    for (const step of made) await make(expected, step);
    expect(await filesOf(game), `without ${undone.kind}, after ${made.map(({ kind }) => kind)}`).toEqual(
      await filesOf(expected),
    );
    // A change to a car ends with that car.
    const ids = (await listChanges(game)).map(({ id }) => id);
    made = made.filter(({ id }) => ids.includes(id));
  }
}

const step = fc.record({
  kind: fc.constantFrom(...Object.keys(changes)),
  choice: fc.nat(11),
  moves: fc.boolean(),
  undoes: fc.nat(11),
});

const fixed = (undoes, ...kinds) => [kinds.map(([kind, choice]) => ({ kind, choice, moves: false, undoes }))];

/** An earlier patch, and options and paint on either side of the patch that moves 1.0's user folder. */
const examples = [
  fixed(0, ['patch', 1], ['patch', 2]),
  fixed(0, ['options', 2], ['doctor', 0], ['car', 0]),
  fixed(1, ['options', 2], ['patch', 0], ['options', 4], ['car', 0]),
];

it.each(['1.0', '1.1'])('holds for random changes, short writes and moves in version %s', (build) =>
  fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 5, maxLength: 5 }), (sequence) => play(build, sequence)),
    { numRuns: 6, examples: build === '1.0' ? examples : [], endOnFailure: true },
  ),
);
