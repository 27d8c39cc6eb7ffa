// Whatever fails, and wherever: the folder ends exactly as before the plan, or exactly as after it.
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { applyPlan, openGame } from '../../src/install/apply.ts';
import { listChanges, planUndo, planUninstall, planUninstallAll } from '../../src/install/history.ts';
import { planEnableCar } from '../../src/install/mods/car.ts';
import { planRevert } from '../../src/install/patching/plan.ts';
import { raw } from '../support/bytes.js';
import { snapshot } from '../support/small-game.js';
import { CHANGING, changes, copyOf, failing, faults, ignoreInjected, pick } from './random-changes.js';
import { planOf, toyGame } from './toy-game.js';

// Journals from separate runs are compared, and a change holds its time.
beforeAll(() => void vi.setSystemTime(0));
afterAll(() => void vi.useRealTimers());

const READING = ['read', 'stat', 'list'];

/** Applies `plan`, after trying it on copies with `fault` at each call in turn. Gives how those ended. */
async function applyWithFaults(game, plan, fault, operations = CHANGING) {
  const start = copyOf(game.fs);
  const before = snapshot(start);
  const counting = failing(game.fs, fault, Infinity, operations);
  await applyPlan({ ...game, fs: counting }, plan);
  const after = snapshot(game.fs);
  const whole = new Set([...before, ...after]);
  const endings = new Set();
  for (let at = 0; at < counting.calls; at++) {
    const fs = copyOf(start);
    const result = await applyPlan({ ...game, fs: failing(fs, fault, at, operations) }, plan).catch(
      ignoreInjected,
    );
    // Even before recovery, no file that the game loads is half written.
    expect(snapshot(fs).filter((entry) => !whole.has(entry) && !entry.includes('paddock-'))).toEqual([]);
    // The recovery is itself killed once, at a place that varies.
    await openGame(failing(fs, faults.kill, at % 13, CHANGING), '/game').catch(ignoreInjected);
    await openGame(fs, '/game');
    expect(snapshot(fs), `call ${at} of "${plan.title}"`).toEqual(result ? after : before);
    endings.add(result ? 'finished' : 'rolled back');
  }
  return endings;
}

const moves = {
  ...changes,
  enable: (game, choice) => planEnableCar(game, pick(['car0', 'sedan'], choice)),
  revert: (game) => planRevert(game),
  undoLatest: (game) => planUndo(game),
  undoAny: async (game, choice) => planUndo(game, pick(await listChanges(game), choice)?.id),
  uninstall: async (game, choice) => planUninstall(game, pick(await listChanges(game), choice)?.name ?? ''),
};

const sequences = (length) =>
  fc.array(fc.tuple(fc.constantFrom('track', 'track', ...Object.keys(moves)), fc.nat(11)), {
    minLength: length,
    maxLength: length,
  });

/** Plays the moves that are possible, then takes everything back. */
async function playOn(game, sequence, apply) {
  for (const [move, choice] of sequence) {
    const plan = await moves[move](game, choice).catch((error) => {
      if (!/nothing to undo|nothing called|no car/.test(error.message)) throw error;
    });
    if (plan) await apply(game, plan, choice);
  }
  await apply(game, await planUninstallAll(game), 0);
}

async function play(sequence, apply) {
  const { fs, game } = await toyGame();
  const original = snapshot(fs);
  await playOn(game, sequence, apply);
  expect(snapshot(fs)).toEqual(original);
}

const MEDDLED = ['bemidji.trk', 'ui.res', 'drivers.res', 'english.lng', 'car0.car', '../Config/options.cfg'];

/** After each plan, something else adds a mark to the end of some files. Gives the marks that are gone afterwards. */
async function marksLost(sequence) {
  const { fs, game, put, read } = await toyGame();
  const marks = [];
  await playOn(game, sequence, async (_, plan, choice) => {
    await applyPlan(game, plan);
    for (const path of MEDDLED.filter((path, index) => read(path) && (choice + index) % 3 === 0)) {
      marks.push(`; mark ${marks.length} in ${path}\r\n`);
      put(path, raw.join(read(path), raw.text(marks.at(-1))));
    }
  });
  const files = [...fs.files.values()].map((bytes) => Buffer.from(bytes));
  return marks.filter((mark) => !files.some((file) => file.includes(mark)));
}

describe('random sequences of install, uninstall, patch and undo', () => {
  it('end in the original bytes', () =>
    fc.assert(
      fc.asyncProperty(sequences(12), (sequence) => play(sequence, (game, plan) => applyPlan(game, plan))),
      { numRuns: 10 },
    ));

  it('lose nothing that others wrote in between', () =>
    fc.assert(
      fc.asyncProperty(sequences(10), async (sequence) => void expect(await marksLost(sequence)).toEqual([])),
      { numRuns: 6 },
    ));

  it('end in the original bytes with a failure at every operation that changes a file', () => {
    const apply = (game, plan, choice) => applyWithFaults(game, plan, pick(Object.values(faults), choice));
    return fc.assert(
      fc.asyncProperty(sequences(5), (sequence) => play(sequence, apply)),
      { numRuns: 4 },
    );
  });
});

describe('a failure at every read of a real install, patch or undo', () => {
  it('leaves the folder as before or after it', async () => {
    const { game } = await toyGame();
    for (const move of ['track', 'options', 'patch', 'undoAny']) {
      const endings = await applyWithFaults(game, await moves[move](game, 0), faults.glitch, ['read']);
      expect(endings).toEqual(new Set(['rolled back', 'finished']));
    }
  });
});

describe.each(Object.keys(faults))('a %s at every operation, reading too', (name) => {
  it('rolls back or finishes each kind of step, and its undoing', async () => {
    const { game, put } = await toyGame([{ name: 'Data/common.res', bytes: raw.text('common') }]);
    for (const path of ['a.trk', 'b.car']) put(path, raw.text(path));
    const plan = planOf(
      'all',
      { action: 'write', path: 'a.trk', bytes: raw.text('mod') },
      { action: 'rewrite', path: '../Config/options.cfg', bytes: raw.text('new') },
      { action: 'remove', path: 'b.car' },
      { action: 'folder', path: 'log' },
    );
    const everyOperation = (next) => applyWithFaults(game, next, faults[name], [...CHANGING, ...READING]);
    expect(await everyOperation(plan)).toEqual(new Set(['rolled back', 'finished']));
    put('a.trk', raw.text('theirs'));
    expect(await everyOperation(await planUndo(game))).toEqual(new Set(['rolled back', 'finished']));
  });
});

it('keeps both versions of a file that was changed between a kill and the recovery', async () => {
  const { fs, game, put, read } = await toyGame();
  const stock = read('bemidji.trk');
  const mod = raw.text('mod');
  const killedOnceSwapped = failing(fs, () => read('bemidji.trk').length === mod.length, 0, CHANGING);
  const plan = planOf('a', { action: 'write', path: 'bemidji.trk', bytes: mod });
  await expect(applyPlan({ ...game, fs: killedOnceSwapped }, plan)).rejects.toThrow('Injected.');
  put('bemidji.trk', raw.text('theirs'));
  const said = [];
  await openGame(fs, '/game', { warn: (text) => said.push(text), note: (text) => said.push(text) });
  expect([read('bemidji.trk'), read('paddock-backups/bemidji.1.trk')]).toEqual([raw.text('theirs'), stock]);
  expect(said).toEqual([expect.stringContaining('bemidji.1.trk'), expect.stringContaining('rolled back')]);
});
