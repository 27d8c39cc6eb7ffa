import { resolve } from 'node:path';
import { normalize } from 'pathe';
import { action, advice } from '../base/advice.ts';
import type { Reporter } from '../base/reporter.ts';
import { applyPlan, openGame } from '../install/apply.ts';
import type { Output } from '../install/file-system.ts';
import { listChanges } from '../install/history.ts';
import { planSave } from '../install/plan-save.ts';
import type { Preview } from '../install/plan.ts';
import { nodeFileSystem } from './file-system.ts';

/** The number of the latest change that a watching run has made, by the path of its first file. */
const watched = new Map<string, number>();

/** Saves files that lie in the game at `folder`, as one change. A whole run of `--watch` is one change too. */
export async function saveInGame(
  folder: string,
  outputs: readonly Output[],
  reporter: Reporter,
  isWatching = false,
  fs = nodeFileSystem,
): Promise<void> {
  const game = await openGame(fs, folder, reporter);
  const files = outputs.map((file) => ({ ...file, path: normalize(resolve(file.path)) }));
  const approve = ({ effects, conflicts, warnings }: Preview) => {
    for (const { text, ...details } of [...conflicts, ...warnings]) reporter.warn(text, details);
    for (const effect of effects)
      reporter.note(`In the game folder: ${effect.action} ${effect.path}.`, { code: 'game/saved' });
    return true;
  };
  const plan = () => planSave(game, files, isWatching ? watched.get(files[0].path) : undefined);
  const { applied } = await applyPlan(game, plan, { reporter, approve });
  const id = applied ? (await listChanges(game)).at(-1)?.id : undefined;
  if (id === undefined) return;
  if (isWatching) watched.set(files[0].path, id);
  reporter.note(`That is change ${id} in the game's journal.`, {
    code: 'game/can-undo',
    remedy: advice`To take it back, use ${action('undo', { operand: id, options: { game: game.root } })}.`,
  });
}
