import { createHash } from 'node:crypto';
import { constants, copyFile, mkdir, readFile, readdir, writeFile } from 'node:fs/promises';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { writeFile as writeAtomically } from 'atomically';
import envPaths from 'env-paths';
import { PaddockError } from '../base/error.ts';
import type { NamedFile } from '../base/files.ts';
import type { Reporter } from '../base/reporter.ts';
import { BACKUP_FOLDER } from '../base/file-names.ts';
import { kindOf, onFile } from './files.ts';
import { dataFolderAround } from './game-target.ts';

const hash = (data: Uint8Array | string) => createHash('sha256').update(data).digest('hex');

/** Where Paddock remembers what it last wrote to `path`. Losing the record only costs an extra backup. */
function recordOf(path: string): string {
  const home = process.env.PADDOCK_CACHE ?? envPaths('paddock', { suffix: '' }).cache;
  return join(home, 'written', hash(resolve(path)));
}

/** Whether `bytes` are what Paddock last built at `path`, so that they hold nothing of the user's own. */
export async function isLastBuild(path: string, bytes: Uint8Array): Promise<boolean> {
  return (await readFile(recordOf(path), 'utf8').catch(() => undefined)) === hash(bytes);
}

/** Copies a file into the backup folder beside it, and gives the path of the copy. */
export async function backUp(path: string): Promise<string> {
  const folder = join(dirname(path), BACKUP_FOLDER);
  const extension = extname(path);
  await mkdir(folder, { recursive: true });
  for (let number = 1; ; number++) {
    const backup = join(folder, `${basename(path, extension)}.${number}${extension}`);
    if (await kindOf(backup)) continue;
    await copyFile(path, backup, constants.COPYFILE_EXCL);
    return backup;
  }
}

export interface SaveOptions {
  /** The new bytes are an edit of the old, which then cannot be made again: always back those up. */
  isEdit?: boolean;
}

/**
 * Writes a file atomically. What was there is backed up first, and the backup named in a note,
 * unless it is unchanged since Paddock wrote it. In a game folder, the save is a journalled change instead.
 */
export async function saveFile(
  path: string,
  bytes: Uint8Array,
  reporter: Reporter,
  options: SaveOptions = {},
): Promise<void> {
  const game = await dataFolderAround(path);
  if (game) {
    const { saveInGame } = await import('./save-in-game.ts');
    return saveInGame(game, path, bytes, reporter, options.isEdit ?? false);
  }
  const record = recordOf(path);
  const lastBuild = options.isEdit ? undefined : await readFile(record, 'utf8').catch(() => undefined);
  if (!(await saveWithBackup(path, bytes, reporter, lastBuild))) return;
  // An edit holds the user's own work, so it must not pass for a build that may be replaced freely.
  await mkdir(dirname(record), { recursive: true })
    .then(() => writeFile(record, options.isEdit ? '' : hash(bytes)))
    .catch(() => {});
}

/**
 * Touches only the file and the backups beside it, and gives whether the file changed.
 * Old content with the hash `expendable` gets no backup.
 */
export function saveWithBackup(
  path: string,
  bytes: Uint8Array,
  reporter: Reporter,
  expendable?: string,
): Promise<boolean> {
  return onFile(path, async () => {
    if (await kindOf(path)) {
      const oldHash = hash(await readFile(path));
      if (oldHash === hash(bytes)) return false;
      if (oldHash !== expendable)
        reporter.note(`The old ${basename(path)} is kept as ${await backUp(path)}.`, {
          code: 'file/backed-up',
        });
    }
    await writeAtomically(path, bytes);
    return true;
  });
}

/** Writes files that must not exist yet, such as a new project. Nothing is written if one does. */
export async function createFiles(folder: string, files: readonly NamedFile[]): Promise<void> {
  const paths = files.map(({ name }) => join(folder, name));
  for (const file of paths) {
    if (await kindOf(file))
      throw new PaddockError('This exists already.', {
        code: 'file/exists',
        file,
        remedy: 'Choose another name.',
      });
  }
  // These replace nothing, so a power cut loses nothing, and waiting for the disk a thousand times is slow.
  const write = ({ name, bytes }: NamedFile) =>
    onFile(join(folder, name), () => writeAtomically(join(folder, name), bytes, { fsync: false }));
  const AT_ONCE = 32;
  for (let at = 0; at < files.length; at += AT_ONCE)
    await Promise.all(files.slice(at, at + AT_ONCE).map(write));
}

/** Refuses a target that is a file, or a folder with anything in it. */
export async function expectEmptyFolder(folder: string): Promise<void> {
  const kind = await kindOf(folder);
  if (kind === 'file' || (kind === 'folder' && (await onFile(folder, () => readdir(folder))).length > 0)) {
    throw new PaddockError('This is not an empty folder.', {
      code: 'file/folder-not-empty',
      file: folder,
      remedy: 'Choose a new or empty one.',
    });
  }
}
