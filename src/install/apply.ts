import { join } from 'pathe';
import { action, advice } from '../base/advice.ts';
import { PaddockError, messageOf } from '../base/error.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import { formatCount } from '../base/words.ts';
import type { FileSystem } from './file-system.ts';
import { type FindOptions, type Game, findGame } from './game.ts';
import { type Journal, readJournal } from './journal/journal.ts';
import { workOut } from './journal/outcome.ts';
import { storeFolder, unnamedContents } from './journal/store.ts';
import { commit, isPending, needsRecovery, recover } from './journal/transaction.ts';
import { LOCK_NAME } from '../base/file-names.ts';
import { type Plan, type Preview, doesNothing } from './plan.ts';

const lockPath = (game: Game) => join(game.data, LOCK_NAME);

/** Runs `work` as the only Paddock in this game folder, after dealing with any run that was cut short. */
async function exclusively<T>(game: Game, reporter: Reporter, work: () => Promise<T>): Promise<T> {
  const release = await game.fs.lock(lockPath(game), () =>
    reporter.step('Waiting for another Paddock to finish with this game folder'),
  );
  try {
    const stopped = await recover(game, reporter);
    if (stopped) {
      reporter.note(
        `"${stopped.title}" was cut short, and is now ${stopped.isDone ? 'finished' : 'rolled back'}.`,
        { code: 'journal/recovered' },
      );
    }
    return await work();
  } finally {
    await release();
  }
}

async function warnOfLostJournal(game: Game, reporter: Reporter): Promise<void> {
  const count = (await unnamedContents(game)).length;
  if (count === 0) return;
  reporter.warn(
    `${storeFolder(game)} holds ${formatCount(count, 'file')} that the journal does not name, so a journal was lost ` +
      'and its changes cannot be taken back.',
    {
      code: 'journal/orphaned-files',
      remedy: advice`Your originals are among them: ${action('info', { operand: 'FILE' })} tells what each is.`,
    },
  );
}

export interface OpenOptions extends FindOptions {
  /** Nothing may be written, even to recover, so a folder that is half changed is refused. */
  isDryRun?: boolean;
}

/** The game at `folder` (its root or its `Data` folder), with any run that was cut short dealt with. */
export async function openGame(
  fs: FileSystem,
  folder: string,
  reporter: Reporter = silent,
  options: OpenOptions = {},
): Promise<Game> {
  const find = () => findGame(fs, folder, options);
  const found = await find();
  if (options.isDryRun && (await isPending(found))) {
    throw new PaddockError('A change to this game folder is under way, or was cut short.', {
      code: 'journal/unfinished',
      file: found.root,
      remedy: advice`A dry run changes nothing, so use ${action('status')} first, which finishes it or rolls it back.`,
    });
  }
  const mayRecover = !options.isDryRun && ((await fs.stat(lockPath(found))) || (await needsRecovery(found)));
  // Recovery may bring an engine back, or take one away.
  const game = mayRecover ? await exclusively(found, reporter, find) : found;
  await warnOfLostJournal(game, reporter);
  return game;
}

/** What `applyPlan` would do now. Nothing is written. */
export async function previewPlan(game: Game, plan: Plan): Promise<Preview> {
  return (await workOut(game, plan)).preview;
}

/** A failure here must not hide how the plan itself went, and the next run repeats the work. */
async function clearUp(game: Game, reporter: Reporter): Promise<void> {
  try {
    const recovered = await recover(game, reporter);
    if (!recovered?.isDone)
      reporter.note('The change failed, and the game folder is as it was.', { code: 'journal/rolled-back' });
  } catch (error) {
    reporter.warn(`Paddock could not clear up, and will on its next run. ${messageOf(error)}`, {
      code: 'journal/not-cleared',
    });
  }
}

/** A run that was suspended, say at its question, has lost the lock without knowing. */
async function expectJournalUnchanged(game: Game, journal: Journal): Promise<void> {
  if (!(await isPending(game)) && JSON.stringify(await readJournal(game)) === JSON.stringify(journal)) return;
  throw new PaddockError('Another Paddock changed this game folder meanwhile, so nothing was done.', {
    code: 'journal/changed-meanwhile',
    file: game.root,
    remedy: 'Try again.',
  });
}

export interface ApplyOptions {
  reporter?: Reporter;
  /** Sees what is about to happen, and may stop it. */
  approve?: (preview: Preview) => boolean | Promise<boolean>;
}

/**
 * Carries out a plan, wholly or not at all. Given a function, it makes the plan under the lock,
 * so that no other Paddock can change what the plan was based on.
 */
export function applyPlan(
  game: Game,
  plan: Plan | (() => Plan | Promise<Plan>),
  { reporter = silent, approve = () => true }: ApplyOptions = {},
): Promise<Preview & { applied: boolean }> {
  return exclusively(game, reporter, async () => {
    const outcome = await workOut(game, typeof plan === 'function' ? await plan() : plan);
    const { preview } = outcome;
    if (!(await approve(preview)) || doesNothing(preview)) return { ...preview, applied: false };
    await expectJournalUnchanged(game, outcome.previous);
    await commit(game, outcome).finally(() => clearUp(game, reporter));
    return { ...preview, applied: true };
  });
}
