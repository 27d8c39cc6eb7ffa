// The changes and the failures that random sequences are made of.
import { PaddockError } from '../../src/base/error.ts';
import { planDoctorFixes } from '../../src/doctor/doctor.ts';
import { newMember } from '../../src/formats/viper/archive.ts';
import { readGameFile } from '../../src/install/game.ts';
import { readOriginal } from '../../src/install/history.ts';
import { memoryFileSystem } from '../support/memory-file-system.js';
import { archiveParts } from '../../src/install/merge.ts';
import { planDisableCar } from '../../src/install/mods/car.ts';
import { planInstall } from '../../src/install/mods/install.ts';
import { planOptions } from '../../src/install/options/plan.ts';
import { planPatch } from '../../src/install/patching/plan.ts';
import { planSave } from '../../src/install/plan-save.ts';
import { raw } from '../support/bytes.js';
import { packOf, toyCar, toyTrack } from './toy-game.js';

export const CHANGING = ['write', 'rename', 'remove', 'makeFolder', 'removeFolder'];

/** Whether a call fails, given how many calls ago the fault began. */
export const faults = {
  kill: (since) => since >= 0,
  glitch: (since) => since === 0,
  fullDisk: (since, operation) => since >= 0 && ['write', 'makeFolder'].includes(operation),
};

export function copyOf({ files, folders }) {
  const copy = memoryFileSystem([...files].map(([name, bytes]) => ({ name, bytes })));
  for (const folder of folders) copy.folders.add(folder);
  return copy;
}

/** `fs` with a fault from the call numbered `at`, counting these operations. A failed write leaves half a file. */
export function failing(fs, fault, at, operations) {
  const wrapped = { ...fs, calls: 0 };
  for (const operation of operations) {
    wrapped[operation] = async (path, more) => {
      if (!fault(wrapped.calls++ - at, operation)) return fs[operation](path, more);
      if (operation === 'write') await fs.write(path, more.subarray(0, more.length >> 1));
      throw new PaddockError('Injected.', { code: 'test/injected' });
    };
  }
  return wrapped;
}

export function ignoreInjected(error) {
  if (error.problem !== 'Injected.') throw error;
}

const install = (game, files, options) => planInstall(game, packOf(files), { force: true, ...options });
export const pick = (items, choice) => items[choice % items.length];

/** Each makes a plan from a small number. */
export const changes = {
  track: (game, choice) =>
    install(
      game,
      { [`track${choice % 3}.tra`]: toyTrack(`${choice}`), 'readme.txt': raw.text('Hello') },
      { slots: [pick(['bemidji', 'dundas'], choice)], liftLapTimes: choice % 4 === 0 },
    ),
  car: (game, choice) => install(game, { [`car${choice % 2}.car`]: toyCar(`car${choice % 2}`) }),
  language: async (game, choice) =>
    install(game, { 'english.lng': raw.join(await readOriginal(game, 'english.lng'), raw.zeros(choice)) }),
  disable: (game, choice) => planDisableCar(game, pick(['car0', 'sedan'], choice)),
  options: (game, choice) =>
    planOptions(
      game,
      pick([{ opponents: choice }, { drivers: [{ number: 1, name: `D${choice}` }] }], choice),
    ),
  patch: (game, choice) =>
    planPatch(
      game,
      pick(
        [
          {},
          { noSwerve: true },
          { keep: true, allUpgrades: true },
          { keep: true, mode: { width: 1920, height: 1080 } },
        ],
        choice,
      ),
    ),
  doctor: (game) => planDoctorFixes(game),
  save: (game, choice) =>
    planSave(
      game,
      ['a.txt', `${choice % 2}.txt`].map((path) => ({ path, bytes: raw.text(`${choice}`) })),
    ),
  async edit(game, choice) {
    const was = await readGameFile(game, 'ui.res');
    const member = newMember(`own${choice % 2}.txt`, 'TSET', 0, raw.text(`${choice}`));
    return planSave(game, [
      { path: 'ui.res', bytes: archiveParts.change(was, new Map([[member.name, member]])), was },
    ]);
  },
};
