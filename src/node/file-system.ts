import { chmod, mkdir, open, readdir, rename, rm, rmdir, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { normalize } from 'pathe';
import { PaddockError } from '../base/error.ts';
import type { FileSystem } from '../install/file-system.ts';
import { onFile, readBytes } from './files.ts';
import { windowsRegistry } from './registry.ts';

/** A lock that has not been refreshed for this long belongs to a run that was killed. */
const STALE_MILLISECONDS = 10_000;
const WAIT_MILLISECONDS = 20_000;

const IS_WINDOWS = process.platform === 'win32';

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code ?? '';

/** Runs a file operation for which these failures only mean that there is nothing to do or find. */
function unless<T>(codes: string[], path: string, operation: () => Promise<T>): Promise<T | undefined> {
  return onFile(path, () =>
    operation().catch((error: unknown) => {
      if (codes.includes(codeOf(error))) return undefined;
      throw error;
    }),
  );
}

const ABSENT = ['ENOENT', 'ENOTDIR'];

async function writeDurably(path: string, bytes: Uint8Array): Promise<void> {
  const file = await open(path, 'w');
  try {
    await file.writeFile(bytes);
    await file.sync();
  } finally {
    await file.close();
  }
}

/** Keeps renames in order across a power cut. Windows and some drives cannot do this, which is no fault. */
async function syncFolder(path: string): Promise<void> {
  const folder = await open(path, 'r').catch(() => undefined);
  await folder?.sync().catch(() => {});
  await folder?.close();
}

/** On Windows a virus scanner holds each new file for a moment, and renaming fails meanwhile. */
async function renamePatiently(from: string, to: string): Promise<void> {
  for (let retries = IS_WINDOWS ? 20 : 0; retries > 0; retries--) {
    if (await unless(['EPERM', 'EACCES', 'EBUSY'], to, () => rename(from, to).then(() => true))) return;
    await sleep(100);
  }
  await rename(from, to);
}

async function replace(from: string, to: string): Promise<void> {
  const old = await stat(to).catch(() => undefined);
  // Files copied from the disc are read-only, and Windows will not rename over those.
  if (old && IS_WINDOWS) await chmod(to, 0o666);
  try {
    await renamePatiently(from, to);
  } finally {
    if (old) await chmod(to, old.mode).catch(() => {});
  }
  await syncFolder(dirname(to));
}

async function lock(path: string, onWait: () => void): Promise<() => Promise<void>> {
  const { default: lockfile } = await import('proper-lockfile');
  const options = { lockfilePath: path, realpath: false, stale: STALE_MILLISECONDS, update: 1000 };
  const attempt = () => unless(['ELOCKED'], dirname(path), () => lockfile.lock(path, options));
  const deadline = Date.now() + WAIT_MILLISECONDS;
  let release = await attempt();
  if (!release) onWait();
  while (!release && Date.now() < deadline) release = await sleep(100).then(attempt);
  if (release) return release;
  throw new PaddockError('Another Paddock is changing this game folder.', {
    file: dirname(path),
    remedy: 'Let it finish, then try again.',
  });
}

const { LOCALAPPDATA } = process.env;

export const nodeFileSystem: FileSystem = {
  async stat(path) {
    const stats = await unless(ABSENT, path, () => stat(path));
    return (
      stats && { kind: stats.isDirectory() ? 'folder' : 'file', size: stats.size, modified: stats.mtimeMs }
    );
  },
  // A folder above the game may be closed to listing and still be passed through.
  list: async (folder) => (await unless([...ABSENT, 'EACCES', 'EPERM'], folder, () => readdir(folder))) ?? [],
  read: readBytes,
  write: (path, bytes) => onFile(path, () => writeDurably(path, bytes)),
  rename: (from, to) => onFile(to, () => replace(from, to)),
  remove: (path) => unless(ABSENT, path, () => rm(path)),
  makeFolder: (path) => unless(['EEXIST'], path, () => mkdir(path)),
  removeFolder: (path) => unless([...ABSENT, 'ENOTEMPTY', 'EEXIST'], path, () => rmdir(path)),
  lock,
  ...(IS_WINDOWS && {
    windows: { driveC: 'C:/', localAppData: LOCALAPPDATA && normalize(LOCALAPPDATA) },
    settings: windowsRegistry(),
  }),
};
