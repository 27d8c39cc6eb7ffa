import { isAbsolute, join, relative } from 'pathe';
import { PaddockError } from '../../base/error.ts';
import { sameName } from '../../base/files.ts';
import { decodeText, encodeText } from '../../base/text.ts';
import type { Settings } from '../file-system.ts';
import { type Game, locate, readGameFile } from '../game.ts';
import { SETTING } from '../plan.ts';
import type { TrackedFile } from './journal.ts';

export const isSetting = (path: string) => path.startsWith(SETTING);

function settingsOf(game: Game): Settings {
  if (game.fs.settings) return game.fs.settings;
  throw new PaddockError('This change is to a Windows setting.', { remedy: 'Run the command on Windows.' });
}

/** A game path as the journal holds it: spelt as on the disk, and relative so that the game may be moved. */
export async function journalledPath(game: Game, path: string): Promise<string> {
  if (isSetting(path)) return path;
  const absolute = await locate(game, path);
  return absolute.startsWith(join(game.root, '/')) ? relative(game.data, absolute) : absolute;
}

export const absolutePath = (game: Game, journalled: string) =>
  isAbsolute(journalled) ? journalled : join(game.data, journalled);

export function findTracked(files: readonly TrackedFile[], path: string): TrackedFile | undefined {
  return files.find((file) => sameName(file.path, path));
}

export async function readTarget(game: Game, path: string): Promise<Uint8Array | undefined> {
  if (!isSetting(path)) return readGameFile(game, path);
  const value = await settingsOf(game).read(path.slice(SETTING.length));
  return value === undefined ? undefined : encodeText(value);
}

export function writeSetting(game: Game, path: string, bytes: Uint8Array | undefined): Promise<void> {
  return settingsOf(game).write(path.slice(SETTING.length), bytes && decodeText(bytes));
}
