import { createHash } from 'node:crypto';
import { mkdir, readFile, readdir, stat } from 'node:fs/promises';
import { basename, dirname, extname, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { addToGroup } from '../base/collections.ts';
import { PaddockError } from '../base/error.ts';
import { BACKUP_FOLDER, LOCK_NAME } from '../base/file-names.ts';
import type { NamedFile } from '../base/files.ts';
import type { Reporter } from '../base/reporter.ts';
import { type FileSystem, type Output, expectUnedited } from '../install/file-system.ts';
import { ABSENT, kindOf, onFile, onFileUnless, pathKey } from './files.ts';
import { dataFolderAround } from './game-target.ts';
import { lock } from './lock.ts';
import { removeFile, writeAtomically } from './write.ts';

export interface SaveOptions {
  /** The path of the file or folder that this was built from. Building that again needs no backup. */
  source?: string;
  /** The file that this is an edit of, as it was read. */
  editOf?: Output;
}

const hash = (data: Uint8Array | string) => createHash('sha256').update(data).digest('hex');

/** Tells a source from any other, even from one in a new folder of the same name. Nothing if it is gone. */
async function sourceId(source: string | undefined): Promise<string | undefined> {
  const kind = source === undefined ? undefined : await kindOf(source);
  if (source === undefined || !kind) return undefined;
  // Editors save by replacing a file, so only its folder keeps its identity.
  const { ino, birthtimeMs } = await stat(kind === 'folder' ? source : dirname(source));
  return hash(`${resolve(source)} ${ino} ${birthtimeMs}`);
}

/** Where Paddock remembers what it last built at `path`, and from what. Losing that only costs an extra backup. */
function buildRecordPath(path: string): string {
  const home = process.env.PADDOCK_CACHE ?? envPaths('paddock', { suffix: '' }).cache;
  return join(home, 'written', hash(resolve(path)));
}

/** Whether `bytes` are what Paddock last built at `path`: from the source with this id, or from any. */
export async function isLastBuild(path: string, bytes: Uint8Array, source = ''): Promise<boolean> {
  return (await readFile(buildRecordPath(path), 'utf8').catch(() => '')).startsWith(hash(bytes) + source);
}

/** Copies a file into the backup folder beside it, and says so. */
export async function backUp(path: string, reporter: Reporter): Promise<void> {
  const extension = extname(path);
  const numbered = (number: number) =>
    join(dirname(path), BACKUP_FOLDER, `${basename(path, extension)}.${number}${extension}`);
  let number = 1;
  while (await kindOf(numbered(number))) number++;
  await writeAtomically(numbered(number), await onFile(path, () => readFile(path)));
  reporter.note(`The old ${basename(path)} is kept as ${numbered(number)}.`, { code: 'file/backed-up' });
}

/** Saves outside a game folder. What was there is backed up, unless it is the last build of the same source. */
async function saveWithBackup({ path, bytes, was }: Output, reporter: Reporter, source?: string) {
  await onFile(path, () => mkdir(dirname(path), { recursive: true }));
  const unlock = await lock(join(dirname(path), LOCK_NAME), () => {});
  try {
    const old = await onFileUnless(ABSENT, path, () => readFile(path));
    expectUnedited({ path, was }, old);
    if (old && Buffer.compare(old, bytes) === 0) return;
    if (old && !(source && (await isLastBuild(path, old, source)))) await backUp(path, reporter);
    await writeAtomically(path, bytes);
    if (source)
      await writeAtomically(buildRecordPath(path), Buffer.from(hash(bytes) + source), { sync: false }).catch(
        () => {},
      );
  } finally {
    await unlock();
  }
}

export interface SaveFilesOptions extends Pick<SaveOptions, 'source'> {
  /** The saves of a whole run of `--watch` are one change to a game. */
  isWatching?: boolean;
  /** No game is looked for above `folder`, and one in it is changed through `fs`. */
  sandbox?: { folder: string; fs: FileSystem };
}

/** Saves all that one job has made, each file as `saveFile` does. Those in one game folder are one change. */
export async function saveFiles(
  files: readonly Output[],
  reporter: Reporter,
  { source, isWatching, sandbox }: SaveFilesOptions = {},
): Promise<void> {
  const id = await sourceId(source);
  const inGames = new Map<string, Output[]>();
  for (const file of files) {
    const game = await dataFolderAround(file.path, sandbox?.folder);
    if (game) addToGroup(inGames, game, file);
    else await saveWithBackup(file, reporter, file.was ? undefined : id);
  }
  for (const [game, outputs] of inGames) {
    const { saveInGame } = await import('./save-in-game.ts');
    await saveInGame(game, outputs, reporter, isWatching, sandbox?.fs);
  }
}

/**
 * Writes a file atomically. What was there is backed up first, and the backup named in a note, unless it was
 * built from the same source and has not changed since. In a game folder, the save is a journalled change instead.
 */
export async function saveFile(
  path: string,
  bytes: Uint8Array,
  reporter: Reporter,
  { source, editOf }: SaveOptions = {},
): Promise<void> {
  const was =
    editOf && pathKey(editOf.path) === pathKey(path) && (await kindOf(path)) ? editOf.bytes : undefined;
  return saveFiles([{ path, bytes, was }], reporter, { source });
}

/** Writes files that must not exist yet, such as a new project: all of them, or none. */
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
  const write = ({ name, bytes }: NamedFile) => writeAtomically(join(folder, name), bytes, { sync: false });
  const AT_ONCE = 32;
  for (let at = 0; at < files.length; at += AT_ONCE) {
    const results = await Promise.allSettled(files.slice(at, at + AT_ONCE).map(write));
    const failure = results.find((result) => result.status === 'rejected');
    if (!failure) continue;
    // Half of an unpacked folder would pack to half of an archive.
    await Promise.allSettled(paths.map(removeFile));
    throw failure.reason;
  }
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
