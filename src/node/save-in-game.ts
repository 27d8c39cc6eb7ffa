import { resolve } from 'node:path';
import { normalize } from 'pathe';
import type { Reporter } from '../base/reporter.ts';
import { openGame } from '../install/apply.ts';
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
  const applied = await applySave(game, normalize(resolve(path)), bytes, reporter, isEdit);
  if (applied) reporter.note(`To take that back: paddock undo --game "${game.root}"`);
}
