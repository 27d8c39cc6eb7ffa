import { resolve } from 'node:path';
import { normalize } from 'pathe';
import type { Reporter } from '../base/reporter.ts';
import { applyPlan, openGame } from '../install/apply.ts';
import type { Preview } from '../install/plan.ts';
import { planSave } from '../install/plan-save.ts';
import { nodeFileSystem } from './file-system.ts';

/** Saves a file that lies in the game at `folder`, as a change that `paddock undo` takes back. */
export async function saveInGame(
  folder: string,
  path: string,
  bytes: Uint8Array,
  reporter: Reporter,
  isEdit: boolean,
): Promise<void> {
  const game = await openGame(nodeFileSystem, folder, reporter);
  const plan = () => planSave(game, normalize(resolve(path)), bytes, isEdit);
  const approve = ({ effects, conflicts, warnings }: Preview) => {
    for (const text of [...conflicts, ...warnings]) reporter.warn(text);
    for (const effect of effects) reporter.note(`In the game folder: ${effect.action} ${effect.path}.`);
    return true;
  };
  const { applied } = await applyPlan(game, plan, { reporter, approve });
  if (applied) reporter.note(`To take that back: paddock undo --game "${game.root}"`);
}
