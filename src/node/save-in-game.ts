import { resolve } from 'node:path';
import { normalize } from 'pathe';
import { action, advice } from '../base/advice.ts';
import type { Reporter } from '../base/reporter.ts';
import { openGame } from '../install/apply.ts';
import { historyOf } from '../install/history.ts';
import { applySave } from '../install/plan-save.ts';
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
  const gamePath = normalize(resolve(path));
  if (!(await applySave(game, gamePath, bytes, reporter, isEdit))) return;
  // By number, since a command may save several files and a bare `undo` takes back only the last.
  const change = (await historyOf(game, gamePath)).changes.at(-1);
  if (change)
    reporter.note(`That is change ${change.id} in the game's journal.`, {
      code: 'game/can-undo',
      remedy: advice`To take it back, use ${action('undo', { operand: change.id, options: { game: game.root } })}.`,
    });
}
