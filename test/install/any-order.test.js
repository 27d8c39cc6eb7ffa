// Undoing any change, in any order, gives what the other changes alone would have given.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { applyPlan, openGame } from '../../src/install/apply.ts';
import { listChanges, planUndo } from '../../src/install/history.ts';
import { memoryFileSystem } from '../../src/install/memory-file-system.ts';
import { snapshot } from '../support/small-game.js';
import { changes, failing, faults, ignoreInjected, pick } from './random-changes.js';
import { toyFiles } from './toy-game.js';

const GAME = '/drive_c/Games/Viper';

function freshGame(build) {
  const files = toyFiles(build).map(({ name, bytes }) => ({ name: `/home${GAME}/${name}`, bytes }));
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

const filesOf = (game) =>
  snapshot({ files: game.fs.files, folders: [] })
    .filter((entry) => !/paddock-(journal|backups)/.test(entry))
    .map((entry) => entry.replace(homeOf(game), ''));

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
    expect(filesOf(game), `without ${undone.kind}, after ${made.map(({ kind }) => kind)}`).toEqual(
      filesOf(expected),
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

it.each(['1.0', '1.1'])('holds for random changes, short writes and moves in version %s', (build) =>
  fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 6 }), (sequence) => play(build, sequence)),
    { numRuns: Number(process.env.RUNS ?? 6), endOnFailure: true },
  ),
);
