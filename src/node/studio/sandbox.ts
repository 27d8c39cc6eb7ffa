// Keeps the studio's server inside the folders that it was given.
import { lstat, realpath } from 'node:fs/promises';
import { basename, dirname, extname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { PaddockError } from '../../base/error.ts';
import type { FileSystem } from '../../install/file-system.ts';
import { nodeFileSystem as disk } from '../file-system.ts';

function contains(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Where a path leads once its links are followed, though its end may not exist yet. A broken link leads nowhere. */
async function destinationOf(path: string): Promise<string | undefined> {
  const real = await realpath(path).catch(() => undefined);
  if (real) return real;
  const isBrokenLink = await lstat(path).then(
    () => true,
    () => false,
  );
  const parent = isBrokenLink || path === dirname(path) ? undefined : await destinationOf(dirname(path));
  return parent && join(parent, basename(path));
}

export interface Sandbox {
  /** Finds nothing outside the sandbox, and refuses to read or change anything there. */
  fs: FileSystem;
  expectInside: (path: string) => Promise<void>;
}

/** The folders outside the opened one that its game uses. They need not exist. */
export interface GameFolders {
  user?: readonly string[];
  /** One may be a whole drive, so only the logs at its top can be read. */
  logs?: readonly string[];
}

/** The user did not name these, so a link in the place of one is not followed. */
async function withParentsResolved(paths: readonly string[]): Promise<string[]> {
  const parents = await Promise.all(paths.map((path) => destinationOf(dirname(resolve(path)))));
  return parents.flatMap((parent, index) => (parent ? [join(parent, basename(paths[index]))] : []));
}

export async function sandboxAround(
  folder: string,
  { user = [], logs = [] }: GameFolders = {},
): Promise<Sandbox> {
  const roots = [await realpath(folder), ...(await withParentsResolved(user))];
  const logRoots = await withParentsResolved(logs);

  const mayChange = (path: string) => roots.some((root) => contains(root, path));
  const isLog = (path: string) => logRoots.includes(dirname(path)) && extname(path).toLowerCase() === '.log';
  const mayRead = (path: string) => mayChange(path) || isLog(path) || logRoots.includes(path);
  // The user folder may not exist yet, and nor may the folders above it.
  const mayMake = (path: string) => mayChange(path) || roots.some((root) => contains(path, root));

  async function allows(rule: (path: string) => boolean, path: string): Promise<boolean> {
    const destination = await destinationOf(resolve(path));
    return destination !== undefined && rule(destination);
  }

  async function expect(rule: (path: string) => boolean, path: string): Promise<string> {
    if (await allows(rule, path)) return path;
    throw new PaddockError(
      'This lies outside the folder that the studio has opened, or is a link that leads out of it.',
      {
        code: 'studio/outside-folder',
        file: path,
        remedy: 'Put the file itself in the folder, or start the studio on a folder that holds both.',
      },
    );
  }

  /** A folder outside seems to hold only the allowed ones, so that those are found in any letter case. */
  async function list(path: string): Promise<string[]> {
    const destination = await destinationOf(resolve(path));
    if (!destination) return [];
    if (mayRead(destination)) return disk.list(path);
    return [...roots, ...logRoots].flatMap((root) => (dirname(root) === destination ? [basename(root)] : []));
  }

  const fs: FileSystem = {
    windows: disk.windows,
    settings: disk.settings,
    hashOf: disk.hashOf,
    isRunning: async (path) => (await allows(mayChange, path)) && !!(await disk.isRunning?.(path)),
    stat: async (path) =>
      (await allows((to) => mayRead(to) || mayMake(to), path)) ? disk.stat(path) : undefined,
    list,
    read: async (path) => disk.read(await expect(mayRead, path)),
    write: async (path, bytes) => disk.write(await expect(mayChange, path), bytes),
    rename: async (from, to) => disk.rename(await expect(mayChange, from), await expect(mayChange, to)),
    remove: async (path) => disk.remove(await expect(mayChange, path)),
    makeFolder: async (path) => disk.makeFolder(await expect(mayMake, path)),
    removeFolder: async (path) => disk.removeFolder(await expect(mayMake, path)),
    lock: async (path, onWait) => disk.lock(await expect(mayChange, path), onWait),
  };
  return { fs, expectInside: async (path) => void (await expect(mayChange, path)) };
}
