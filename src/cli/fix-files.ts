import { resolve } from 'node:path';
import { normalize } from 'pathe';
import { addToGroup } from '../base/collections.ts';
import { describePlace } from '../base/error.ts';
import { unlessRefused } from '../base/refusal.ts';
import { counted } from '../base/words.ts';
import type { Step } from '../install/plan.ts';
import { type Checked, checkOne } from '../jobs/check-files.ts';
import { type FixOptions, type RepairNote, fixFile, isFixable } from '../jobs/fix.ts';
import { filesOf } from '../node/check/share.ts';
import type { Target } from '../node/check/targets.ts';
import { saveInFolder } from '../node/check/unpacked.ts';
import { dataFolderAround } from '../node/game-target.ts';
import { saveFile } from '../node/save.ts';
import { type GameOptions, carryOut, gameFrom } from './game.ts';
import { print, terminal } from './terminal.ts';

/** A repaired file that has not been written yet. */
interface Mended {
  index: number;
  step: Extract<Step, { action: 'rewrite' }>;
  was: Uint8Array;
  notes: RepairNote[];
  checked: Checked;
}

const IN_A_PACK = 'Files inside a pack are never changed. Extract it, and run --fix on the folder.';

/** A file that cannot be read or written must not stop the rest. */
const attempt = <T>(work: () => Promise<T>) =>
  unlessRefused(work, ({ message }) => terminal.warn(message, { code: 'fix/not-done' }));

async function mend(target: Target, index: number, options: FixOptions): Promise<Mended> {
  const [file] = await filesOf(target);
  const { bytes, repairs: notes } = await fixFile(file, options);
  const why = counted(notes.filter(({ isDone }) => isDone).length, 'repair');
  const step = { action: 'rewrite', path: normalize(resolve(target.path)), bytes, why } as const;
  return { index, step, was: file.bytes, notes, checked: checkOne({ ...file, bytes }, options) };
}

async function save({ kind, path }: Target, { step, was }: Mended): Promise<true> {
  if (kind === 'unpacked') await saveInFolder(path, step.bytes, terminal);
  else await saveFile(path, step.bytes, terminal, { editOf: { path, bytes: was } });
  return true;
}

async function saveInGame(folder: string, files: readonly Mended[], options: GameOptions): Promise<boolean> {
  const steps = files.map(({ step }) => step);
  const plan = { title: `Fix ${counted(files.length, 'file')}`, name: 'check', kind: 'fix', steps };
  const { applied } = await carryOut(await gameFrom({ ...options, game: folder }), plan, options);
  if (applied)
    terminal.note(
      `The old files are in the game's journal. To put them back: paddock undo --game "${folder}"`,
      { code: 'fix/journalled' },
    );
  return applied;
}

function show(notes: readonly RepairNote[], isDryRun?: boolean): void {
  for (const note of notes) {
    const verb = !note.isDone ? 'cannot fix' : isDryRun ? 'would fix' : 'fixed';
    print(`${verb} ${describePlace(note)}: ${note.message} [${note.code}]`);
  }
}

/**
 * Repairs the files whose `results` call for it, and puts their new results in place. Each game folder
 * gets one change, which one `undo` takes back. Gives what was done, or with `--dry-run` what would be.
 */
export async function fixTargets(
  targets: readonly Target[],
  results: Checked[],
  options: FixOptions & GameOptions,
): Promise<RepairNote[]> {
  const all: RepairNote[] = [];
  const tell = (notes: readonly RepairNote[]) => {
    if (!options.json) show(notes, options.dryRun);
    all.push(...notes);
  };
  const settle = ({ index, notes, checked }: Mended, isWritten?: boolean) => {
    if (isWritten) results[index] = checked;
    tell(notes.filter(({ isDone }) => !isDone || isWritten || options.dryRun));
  };
  const inGames = new Map<string, Mended[]>();
  for (const [index, { kind, path }] of targets.entries()) {
    const fixable = results[index].findings.filter((finding) => isFixable(finding, options));
    if (fixable.length === 0) continue;
    if (kind === 'pack') {
      tell(
        fixable.map(({ code, file, member }) => ({ code, file, member, isDone: false, message: IN_A_PACK })),
      );
      continue;
    }
    const mended = await attempt(() => mend({ kind, path }, index, options));
    if (!mended) continue;
    const game = kind !== 'unpacked' && (await dataFolderAround(path));
    if (!mended.notes.some(({ isDone }) => isDone)) settle(mended, false);
    else if (game) addToGroup(inGames, game, mended);
    else settle(mended, !options.dryRun && (await attempt(() => save({ kind, path }, mended))));
  }

  for (const [folder, files] of inGames) {
    const isWritten = await attempt(() => saveInGame(folder, files, options));
    for (const mended of files) settle(mended, isWritten);
  }
  return all;
}
