import { createHash } from 'node:crypto';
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

/** On Windows a virus scanner holds each new file for a moment, and renaming or removing it fails meanwhile. */
async function patiently(path: string, operation: () => Promise<void>): Promise<void> {
  for (let retries = IS_WINDOWS ? 20 : 0; retries > 0; retries--) {
    if (await onFileUnless(['EPERM', 'EACCES', 'EBUSY'], path, () => operation().then(() => true))) return;
    await sleep(100);
  }
  await operation();
}

async function replace(from: string, to: string): Promise<void> {
  const old = await stat(to).catch(() => undefined);
  // Files copied from the disc are read-only, and Windows will not rename over those.
  if (old && IS_WINDOWS) await chmod(to, 0o666);
  try {
    await patiently(to, () => rename(from, to));
  } finally {
    if (old) await chmod(to, old.mode).catch(() => {});
  }
  await syncFolder(dirname(to));
}

/** Windows and Linux do not let a running program be opened for writing. One under Wine goes unseen. */
function isRunning(program: string): Promise<boolean> {
  return open(program, 'r+').then(
    (file) => file.close().then(() => false),
    ({ code }: NodeJS.ErrnoException) => code === 'EBUSY' || code === 'ETXTBSY',
  );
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
  remove: (path) => onFileUnless(ABSENT, path, () => patiently(path, () => rm(path, { force: true }))),
  makeFolder: (path) => onFileUnless(['EEXIST'], path, () => mkdir(path)),
  removeFolder: (path) => onFileUnless([...ABSENT, 'ENOTEMPTY', 'EEXIST'], path, () => rmdir(path)),
  lock,
  isRunning,
  hashOf: (bytes) => createHash('sha256').update(bytes).digest('hex'),
  ...(IS_WINDOWS && {
    windows: { driveC: 'C:/', localAppData: LOCALAPPDATA && normalize(LOCALAPPDATA) },
    settings: windowsRegistry(),
  }),
};
