// The paths of files in a pack, which their author chose.
import type { NamedFile } from '../base/files.ts';

export const folderOf = ({ name }: NamedFile) => name.slice(0, name.lastIndexOf('/') + 1);

/** Whether `wanted` is the file's name, its path, or a folder on that path, however that is typed. */
export function liesAt({ name }: NamedFile, wanted: string): boolean {
  return `/${name}/`.toLowerCase().includes(`/${wanted}/`.toLowerCase().replace(/[\\/]+/g, '/'));
}
