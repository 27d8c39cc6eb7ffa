// What a plan can change: files and system settings, each by its path as the journal holds it.
import { basename, extname, isAbsolute, join, normalize, relative } from 'pathe';
import { PaddockError } from '../../base/error.ts';
import { sameName } from '../../base/files.ts';
import { decodeText, encodeText } from '../../base/text.ts';
import { type Settings, readIfPresent } from '../file-system.ts';
import { type Game, driveC, locate, virtualCopyOf } from '../game.ts';
import { BACKUP_FOLDER } from '../../base/file-names.ts';
import { SETTING } from '../plan.ts';

/** What a file is known by, as letter case tells none apart. */
export const keyOf = (path: string) => path.toLowerCase();

export const isSetting = (path: string) => path.startsWith(SETTING);

function settingsOf(game: Game): Settings {
  if (game.fs.settings) return game.fs.settings;
  throw new PaddockError('This change is to a Windows setting.', {
    code: 'journal/windows-only',
    remedy: 'Run Paddock on Windows for this.',
  });
}

/** Starts a path in the copy of the game's folder that Windows keeps in VirtualStore. */
const VIRTUAL = 'virtual:';

const DRIVE_C = 'C:/';

export const isInside = (path: string, folder: string) => keyOf(path).startsWith(keyOf(join(folder, '/')));

/** The absolute path of a journalled one; nothing if this machine has no such place for this game. */
export function placeOf(game: Game, path: string): string | undefined {
  if (path.startsWith(VIRTUAL)) return virtualCopyOf(game, join(game.data, path.slice(VIRTUAL.length)));
  if (!path.startsWith(DRIVE_C) || game.data.startsWith(DRIVE_C))
    return isAbsolute(path) ? path : join(game.data, path);
  const drive = driveC(game);
  return drive && join(drive, path.slice(DRIVE_C.length));
}

export function absolutePath(game: Game, path: string): string {
  const place = placeOf(game, path);
  if (place) return place;
  throw new PaddockError('This was on the drive C of the place that the game has been moved from.', {
    code: 'journal/out-of-reach',
    file: path,
    remedy: 'Move the game back, then try again.',
  });
}

/** As users see it: from the data folder, or absolute if outside the game. */
export const shownPath = (game: Game, path: string) =>
  path.startsWith(VIRTUAL) || path.startsWith(DRIVE_C) ? (placeOf(game, path) ?? path) : path;

/** An absolute path in the form that still holds once the game, or its Wine prefix, is moved or copied. */
function portable(game: Game, path: string): string {
  if (isInside(path, game.root)) return relative(game.data, path);
  const [virtual, drive] = [virtualCopyOf(game, game.root), driveC(game)];
  if (virtual && isInside(path, virtual))
    return VIRTUAL + relative(game.data, join(game.root, path.slice(virtual.length)));
  return drive && isInside(path, drive) ? join(DRIVE_C, path.slice(drive.length)) : path;
}

/** A game path as the journal holds it, spelt as on the disk. */
export async function journalledPath(game: Game, path: string): Promise<string> {
  if (isSetting(path))
    return SETTING + portable(game, absolutePath(game, normalize(path.slice(SETTING.length))));
  const place = placeOf(game, path);
  return place ? portable(game, await locate(game, place)) : path;
}

/** The registry knows a program by its Windows path. */
const settingName = (game: Game, path: string) =>
  absolutePath(game, path.slice(SETTING.length)).replaceAll('/', '\\');

export async function readTarget(game: Game, path: string): Promise<Uint8Array | undefined> {
  if (isSetting(path)) {
    const value = await settingsOf(game).read(settingName(game, path));
    return value === undefined ? undefined : encodeText(value);
  }
  const place = placeOf(game, path);
  return place === undefined ? undefined : readIfPresent(game.fs, place);
}

export function writeSetting(game: Game, path: string, bytes: Uint8Array | undefined): Promise<void> {
  return settingsOf(game).write(settingName(game, path), bytes && decodeText(bytes));
}

/**
 * A version 1 path in today's form. Those were absolute outside the game's folder, and so may point into the
 * place that the game was copied from: only their ends are trusted.
 */
export function upgradedPath(game: Game, path: string): string {
  const fromData = (inRoot: string) => relative(game.data, join(game.root, inRoot));
  if (isSetting(path)) {
    const program = normalize(path.slice(SETTING.length));
    const isInData = /\/(race\.(bin|exe)|Data\/[^/]+)$/i.test(program);
    return SETTING + (isInData ? basename(program) : fromData(basename(program)));
  }
  if (!isAbsolute(path)) return path;
  const config = /\/VirtualStore\/.*\/(Config(\/.*)?)$/i.exec(path);
  if (config) return VIRTUAL + fromData(config[1]);
  return portable(game, path.replace(/^.*\/drive_c\//, DRIVE_C));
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
