// Repairs files on disk, and saves them.
import { resolve } from 'node:path';
import { normalize } from 'pathe';
import { action, advice } from '../../base/advice.ts';
import { addToGroup } from '../../base/collections.ts';
import { unlessRefused } from '../../base/refusal.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatCount } from '../../base/words.ts';
import type { Plan, Step } from '../../install/plan.ts';
import { type Checked, checkOne } from '../../jobs/check-files.ts';
import { type FixOptions, type RepairNote, fixFile, isFixable } from '../../jobs/fix.ts';
import { dataFolderAround } from '../game-target.ts';
import { saveFiles } from '../save.ts';
import { filesOf } from './share.ts';
import type { Target } from './targets.ts';
import { saveInFolder } from './unpacked.ts';

export interface FixTargetsOptions extends FixOptions {
  dryRun?: boolean;
  /** Applies a plan to the game at `folder` if the user agrees, and gives whether it did. */
  applyInGame: (folder: string, plan: Plan) => Promise<boolean>;
}

const IN_A_PACK = 'Files inside a pack are never changed. Extract it, and repair the folder.';

/**
 * Repairs the targets whose `results` call for it, and puts their new results in place. Each game folder
 * gets one change. Gives what was done, or in a dry run what would be.
 */
export async function fixTargets(
  targets: readonly Target[],
  results: Checked[],
  options: FixTargetsOptions,
  reporter: Reporter,
): Promise<RepairNote[]> {
  const notes: RepairNote[] = [];
  const inGames = new Map<string, { step: Step; onSaved: () => void }[]>();
  // A file that cannot be read or written must not stop the rest.
  const attempt = (work: () => Promise<void>) =>
    unlessRefused(work, ({ message }) => reporter.warn(message, { code: 'fix/not-done' }));

  async function fix({ kind, path }: Target, index: number): Promise<void> {
    const [file] = await filesOf({ kind, path });
    const { bytes, repairs } = await fixFile(file, options);
    const done = repairs.filter(({ isDone }) => isDone);
    notes.push(...repairs.filter(({ isDone }) => !isDone || options.dryRun));
    if (done.length === 0) return;
    const onSaved = () => {
      results[index] = checkOne({ ...file, bytes }, options);
      notes.push(...done);
    };
    const game = kind !== 'unpacked' && (await dataFolderAround(path));
    const why = formatCount(done.length, 'repair');
    if (game)
      return addToGroup(inGames, game, {
        step: { action: 'rewrite', path: normalize(resolve(path)), bytes, why },
        onSaved,
      });
    if (options.dryRun) return;
    if (kind === 'unpacked') await saveInFolder(path, bytes, reporter);
    else await saveFiles([{ path, bytes, was: file.bytes }], reporter);
    onSaved();
  }

  for (const [index, target] of targets.entries()) {
    const fixable = results[index].findings.filter((finding) => isFixable(finding, options));
    if (target.kind === 'pack')
      notes.push(
        ...fixable.map(({ code, file, member }) => ({
          code,
          file,
          member,
          isDone: false,
          message: IN_A_PACK,
        })),
      );
    else if (fixable.length > 0) await attempt(() => fix(target, index));
  }
  for (const [game, files] of inGames) {
    const steps = files.map(({ step }) => step);
    const plan = { title: `Fix ${formatCount(files.length, 'file')}`, name: 'check', kind: 'fix', steps };
    await attempt(async () => {
      if (!(await options.applyInGame(game, plan))) return;
      for (const { onSaved } of files) onSaved();
      reporter.note("The old files are in the game's journal.", {
        code: 'fix/journalled',
        remedy: advice`To put them back, use ${action('undo', { options: { game } })}.`,
      });
    });
  }
  return notes;
}
