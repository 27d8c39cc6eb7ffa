// What a plan can change: files and system settings, each by its path as the journal holds it.
import { basename, extname, isAbsolute, join, relative } from 'pathe';
import { PaddockError } from '../../base/error.ts';
import { sameName } from '../../base/files.ts';
import { decodeText, encodeText } from '../../base/text.ts';
import { type Settings, readIfPresent } from '../file-system.ts';
import { type Game, locate } from '../game.ts';
import { BACKUP_FOLDER } from '../../base/file-names.ts';
import { SETTING } from '../plan.ts';

export const isSetting = (path: string) => path.startsWith(SETTING);

function settingsOf(game: Game): Settings {
  if (game.fs.settings) return game.fs.settings;
  throw new PaddockError('This change is to a Windows setting.', {
    code: 'journal/windows-only',
    remedy: 'Run the command on Windows.',
  });
}

/** A game path as the journal holds it: spelt as on the disk, and relative so that the game may be moved. */
export async function journalledPath(game: Game, path: string): Promise<string> {
  if (isSetting(path)) return path;
  const absolute = await locate(game, path);
  return absolute.startsWith(join(game.root, '/')) ? relative(game.data, absolute) : absolute;
}

export const absolutePath = (game: Game, journalled: string) =>
  isAbsolute(journalled) ? journalled : join(game.data, journalled);

export async function readTarget(game: Game, journalled: string): Promise<Uint8Array | undefined> {
  if (!isSetting(journalled)) return readIfPresent(game.fs, absolutePath(game, journalled));
  const value = await settingsOf(game).read(journalled.slice(SETTING.length));
  return value === undefined ? undefined : encodeText(value);
}

export function writeSetting(game: Game, path: string, bytes: Uint8Array | undefined): Promise<void> {
  return settingsOf(game).write(path.slice(SETTING.length), bytes && decodeText(bytes));
}

/** The path for a copy of `path` that replaces no earlier copy, nor any of those `taken`. */
export async function freeBackupPath(
  game: Game,
  path: string,
  taken: readonly string[] = [],
): Promise<string> {
  const extension = extname(path);
  for (let number = 1; ; number++) {
    const backup = `${BACKUP_FOLDER}/${basename(path, extension)}.${number}${extension}`;
    const isTaken = taken.some((other) => sameName(other, backup));
    if (!isTaken && !(await game.fs.stat(absolutePath(game, backup)))) return backup;
  }
}
