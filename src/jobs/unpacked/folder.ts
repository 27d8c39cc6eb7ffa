import { PaddockError } from '../../base/error.ts';
import { type Input, type NamedFile, inputAmong, sameName } from '../../base/files.ts';

/** The files to pack, on disk or in memory. */
export interface Folder {
  /** What lies directly in it. The name of a subfolder ends with a slash. */
  names: readonly string[];
  /** A file, by a path relative to the folder, in any letter case. */
  open(path: string): Promise<Input>;
}

export const folderHas = ({ names }: Folder, file: string): boolean =>
  names.some((name) => sameName(name, file));

/** A folder of files held in memory, such as those that `unpack` gives. */
export function folderOf(files: readonly NamedFile[]): Folder {
  const byName = new Map(files.map((file) => [file.name, file]));
  return {
    names: [...new Set(files.map(({ name }) => name.replace(/\/.*/, '/')))],
    open(path) {
      const file = byName.get(path) ?? files.find(({ name }) => sameName(name, path.replaceAll('\\', '/')));
      if (file) return Promise.resolve(inputAmong(file, files));
      return Promise.reject(new PaddockError('There is no such file.', { code: 'file/missing', file: path }));
    },
  };
}
