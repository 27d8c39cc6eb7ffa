// An installed file may be the user's only copy, so what undoing takes out of the game is kept.
import { join } from 'pathe';
import { sameBytes } from '../../base/bytes.ts';
import { REMOVED_FOLDER } from '../../base/file-names.ts';
import { baseName, safeName, sameName } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import type { Remark } from '../../base/reporter.ts';
import { type Game, readGameFile } from '../game.ts';
import type { Change, Layer, TrackedFile } from './journal.ts';
import type { Contents } from './store.ts';
import { isSetting, journalledPath } from './targets.ts';

/** A copy that a plan makes for the user, and that the journal does not track. */
export interface Backup {
  path: string;
  content: string;
  why: string;
  /** An earlier plan has made this very copy. */
  isThere?: boolean;
}

/** The kinds of change whose files Paddock can make again. */
const REPEATABLE = ['patch', 'fix', 'options'];

/** The copy to make of what an undone layer brought. It keeps its name, so that it can be installed again. */
export async function removedCopy(
  game: Game,
  contents: Contents,
  { file, layer, change }: { file: TrackedFile; layer: Layer; change: Change },
  planned: readonly Backup[],
): Promise<Backup | undefined> {
  // An installation's rewrite is only a row in a shared list.
  const isOwnWork = layer.action !== 'rewrite' || change.kind === 'edit' || change.kind === 'build';
  if (!isOwnWork || REPEATABLE.includes(change.kind) || isSetting(file.path)) return undefined;
  const content = layer.action === 'edit' ? layer.data : layer.after;
  const bytes = content !== file.current && (await unlessRefused(() => contents.get(content)));
  if (!content || !bytes) return undefined;
  const member = layer.action === 'edit' ? layer.edit.member : undefined;
  const name = typeof member === 'string' ? safeName(member) : baseName(file.path);
  for (let number = 1; ; number++) {
    const path = `${REMOVED_FOLDER}/${safeName(change.name)}${number > 1 ? ` (${number})` : ''}/${name}`;
    const other = planned.find((backup) => sameName(backup.path, path));
    const there = other ? await contents.get(other.content) : await readGameFile(game, path);
    if (other && other.content === content) return undefined;
    if (!there || sameBytes(there, bytes))
      return { path: await journalledPath(game, path), content, why: '', isThere: !!there };
  }
}

export function removedNote(game: Game, backups: readonly Backup[]): Remark[] {
  if (!backups.some(({ path }) => sameName(path.split('/')[0], REMOVED_FOLDER))) return [];
  const text = `What is taken out is kept in ${join(game.data, REMOVED_FOLDER)}.`;
  return [{ code: 'undo/files-kept', text, remedy: 'Delete that folder when you no longer need it.' }];
}
