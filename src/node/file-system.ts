import { createHash } from 'node:crypto';
import { mkdir, readdir, rmdir, stat } from 'node:fs/promises';
import { normalize } from 'pathe';
import type { FileSystem } from '../install/file-system.ts';
import { ABSENT, onFile, onFileUnless, readBytes } from './files.ts';
import { lock } from './lock.ts';
import { windowsRegistry } from './registry.ts';
import { isRunning } from './running.ts';
import { removeFile, replaceFile, writeInFull } from './write.ts';

const IS_WINDOWS = process.platform === 'win32';

const { LOCALAPPDATA } = process.env;

/** The real disk, for `openGame`. */
export const nodeFileSystem: FileSystem = {
  async stat(path) {
    const stats = await onFileUnless(ABSENT, path, () => stat(path));
    return (
      stats && { kind: stats.isDirectory() ? 'folder' : 'file', size: stats.size, modified: stats.mtimeMs }
    );
  },
  // A folder above the game may deny listing and still allow access to what is below it.
  list: async (folder) =>
    (await onFileUnless([...ABSENT, 'EACCES', 'EPERM'], folder, () => readdir(folder))) ?? [],
  read: readBytes,
  write: (path, bytes) => onFile(path, () => writeInFull(path, bytes)),
  rename: (from, to) => onFile(to, () => replaceFile(from, to)),
  remove: removeFile,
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
