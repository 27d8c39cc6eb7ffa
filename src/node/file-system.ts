import { chmod, mkdir, open, readdir, rename, rm, rmdir, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { normalize } from 'pathe';
import type { FileSystem } from '../install/file-system.ts';
import { ABSENT, onFile, onFileUnless, readBytes } from './files.ts';
import { lock } from './lock.ts';
import { windowsRegistry } from './registry.ts';

const IS_WINDOWS = process.platform === 'win32';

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
    if (await onFileUnless(['EPERM', 'EACCES', 'EBUSY'], to, () => rename(from, to).then(() => true))) return;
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

const { LOCALAPPDATA } = process.env;

export const nodeFileSystem: FileSystem = {
  async stat(path) {
    const stats = await onFileUnless(ABSENT, path, () => stat(path));
    return (
      stats && { kind: stats.isDirectory() ? 'folder' : 'file', size: stats.size, modified: stats.mtimeMs }
    );
  },
  // A folder above the game may be closed to listing and still be passed through.
  list: async (folder) =>
    (await onFileUnless([...ABSENT, 'EACCES', 'EPERM'], folder, () => readdir(folder))) ?? [],
  read: readBytes,
  write: (path, bytes) => onFile(path, () => writeDurably(path, bytes)),
  rename: (from, to) => onFile(to, () => replace(from, to)),
  remove: (path) => onFileUnless(ABSENT, path, () => rm(path)),
  makeFolder: (path) => onFileUnless(['EEXIST'], path, () => mkdir(path)),
  removeFolder: (path) => onFileUnless([...ABSENT, 'ENOTEMPTY', 'EEXIST'], path, () => rmdir(path)),
  lock,
  ...(IS_WINDOWS && {
    windows: { driveC: 'C:/', localAppData: LOCALAPPDATA && normalize(LOCALAPPDATA) },
    settings: windowsRegistry(),
  }),
};
