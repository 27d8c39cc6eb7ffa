import { readFile, readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { pathsToTry } from '../base/beside.ts';
import { PaddockError, messageOf, within } from '../base/error.ts';
import { type Input, type ReadBeside, sameName } from '../base/files.ts';
import { enforceLimit, enforceMapSize } from '../base/limits.ts';

const closeIt = 'Close any program that has it open, such as the game, and check that you may change it.';

const explanations: Record<string, [problem: string, remedy: string]> = {
  ENOENT: [
    'There is no such file or folder.',
    'Check the spelling, and put quotes round a path with spaces.',
  ],
  ENOTDIR: ['Part of this path is a file, not a folder.', 'Check the path.'],
  EEXIST: ['Part of this path is a file, not a folder.', 'Check the path.'],
  EISDIR: ['This is a folder, not a file.', 'Give the name of a file.'],
  EACCES: ['Access was denied.', closeIt],
  EPERM: ['Access was denied.', closeIt],
  EBUSY: ['The file is in use.', closeIt],
  EROFS: ['The drive is read-only.', 'Choose another folder.'],
  ENOSPC: ['The disk is full.', 'Free some space and try again.'],
  EDQUOT: ['Your share of the disk is full.', 'Free some space and try again.'],
  EFBIG: ['The file is larger than this drive or account allows.', 'Choose another drive.'],
};

/** Runs a file operation, and puts its failure in plain words. */
export async function onFile<T>(file: string, operation: () => Promise<T>): Promise<T> {
  try {
    return await within({ file }, operation);
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === undefined || cause instanceof PaddockError) throw cause;
    const [problem, remedy] = explanations[code] ?? [messageOf(cause)];
    throw new PaddockError(problem, { code: 'file/system-error', file, remedy, cause });
  }
}

/** The codes of a path that leads to nothing. */
export const ABSENT = ['ENOENT', 'ENOTDIR'];

/** Like `onFile`, where these failures only mean that there is nothing to do or find. */
export function onFileUnless<T>(
  codes: readonly string[],
  file: string,
  operation: () => Promise<T>,
): Promise<T | undefined> {
  return onFile(file, () =>
    operation().catch((error: unknown) => {
      if (codes.includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
      throw error;
    }),
  );
}

export function readBytes(path: string): Promise<Uint8Array> {
  return onFile(path, async () => {
    const { size } = await stat(path);
    if (/\.(osm|pbf)$/i.test(path)) enforceMapSize(/pbf$/i.test(path), size);
    enforceLimit('fileBytes', size);
    const { buffer, byteOffset, length } = await readFile(path);
    // A plain array, because the `slice` of a Buffer does not copy.
    return new Uint8Array(buffer, byteOffset, length);
  });
}

/** The same for two paths that Windows takes for one file. */
export const pathKey = (path: string): string => resolve(path).toLowerCase();

export async function kindOf(path: string): Promise<'file' | 'folder' | undefined> {
  const stats = await stat(path).catch(() => undefined);
  return stats && (stats.isDirectory() ? 'folder' : 'file');
}

/** The real path of `parts` below `folder`, each matched in any letter case, as Windows would. */
export async function findInAnyCase(folder: string, parts: readonly string[]): Promise<string | undefined> {
  let path = folder;
  for (const part of parts) {
    const names = (await kindOf(join(path, part))) ? [part] : await readdir(path).catch(() => []);
    const match = names.find((name) => sameName(name, part));
    if (match === undefined) return undefined;
    path = join(path, match);
  }
  return path;
}

async function findBeside(folder: string, written: string): Promise<string | undefined> {
  const { root } = parse(written);
  const asWritten = root && (await findInAnyCase(root, written.slice(root.length).split(/[\\/]+/)));
  if (asWritten && (await kindOf(asWritten)) === 'file') return asWritten;
  for (const tail of pathsToTry(written)) {
    const path = await findInAnyCase(folder, tail);
    if (path && (await kindOf(path)) === 'file') return path;
  }
  return undefined;
}

/** A user's file. `onRead` hears of each companion file that is asked for, there or not, for `--watch`. */
export async function readInput(path: string, onRead?: (path: string) => void): Promise<Input> {
  const pathOf = (written: string) => resolve(dirname(path), written.replaceAll('\\', '/'));
  const beside: ReadBeside = async (written) => {
    const found = await findBeside(dirname(path), written);
    onRead?.(found ?? pathOf(written));
    return found === undefined ? undefined : readBytes(found);
  };
  beside.list = (written) => onFileUnless(ABSENT, pathOf(written), () => readdir(pathOf(written)));
  return { name: basename(path), bytes: await readBytes(path), beside };
}

/** For an option that names a file. */
export const readInputIfGiven = async (path: string | undefined): Promise<Input | undefined> =>
  path === undefined ? undefined : readInput(path);
