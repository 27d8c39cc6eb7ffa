import { readdir } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { PaddockError } from '../base/error.ts';
import type { Folder } from '../jobs/unpacked/folder.ts';
import { findInAnyCase, kindOf, onFile, readInput } from './files.ts';

/** A folder on disk, for packing. */
export async function openFolder(folder: string): Promise<Folder> {
  if ((await kindOf(folder)) === 'file') {
    throw new PaddockError('This is a file, not a folder.', {
      code: 'file/not-a-folder',
      file: folder,
      remedy: 'To pack from a list, put @ before its name.',
    });
  }
  const entries = await onFile(folder, () => readdir(folder, { withFileTypes: true }));
  return {
    names: entries.map((entry) => (entry.isDirectory() ? `${entry.name}/` : entry.name)),
    open: async (path) =>
      readInput(
        isAbsolute(path) ? path : ((await findInAnyCase(folder, path.split(/[\\/]+/))) ?? join(folder, path)),
      ),
  };
}
