import { join } from 'pathe';
import { messageOf } from '../base/error.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import type { FileSystem } from './file-system.ts';
import { type Game, findGame } from './game.ts';
import { workOut } from './journal/outcome.ts';
import { commit, isUnsettled, settle } from './journal/transaction.ts';
import { LOCK_NAME } from './names.ts';
import { type Plan, type Preview, doesNothing } from './plan.ts';

const lockPath = (game: Game) => join(game.data, LOCK_NAME);

/** Runs `work` as the only Paddock in this game folder, after dealing with any run that was cut short. */
async function exclusively<T>(game: Game, reporter: Reporter, work: () => Promise<T>): Promise<T> {
  const release = await game.fs.lock(lockPath(game), () =>
    reporter.step('Waiting for another Paddock to finish with this game folder'),
  );
  try {
    const stopped = await settle(game, reporter);
    if (stopped) {
      reporter.note(
        `"${stopped.title}" was cut short, and is now ${stopped.isDone ? 'finished' : 'rolled back'}.`,
      );
    }
    return await work();
  } finally {
    await release();
  }
}

/** The game at `folder` (its root or its `Data` folder), with any run that was cut short dealt with. */
export async function openGame(fs: FileSystem, folder: string, reporter: Reporter = silent): Promise<Game> {
  const game = await findGame(fs, folder);
  if (!(await fs.stat(lockPath(game))) && !(await isUnsettled(game))) return game;
  return exclusively(game, reporter, () => findGame(fs, folder));
}

/** What `applyPlan` would do now. Nothing is written. */
export async function previewPlan(game: Game, plan: Plan): Promise<Preview> {
  return (await workOut(game, plan)).preview;
}

/** A failure here must not hide how the plan itself went, and the next run repeats the work. */
async function clearUp(game: Game, reporter: Reporter): Promise<void> {
  try {
    const settled = await settle(game, reporter);
    if (!settled?.isDone) reporter.note('The change failed, and the game folder is as it was.');
  } catch (error) {
    reporter.warn(`Paddock could not clear up, and will on its next run. ${messageOf(error)}`);
  }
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
    await commit(game, outcome).finally(() => clearUp(game, reporter));
    return { ...preview, applied: true };
  });
}
