// The paths of files in a pack, which their author chose.
import { type NamedFile, isDeviceName } from '../../base/files.ts';

export const folderOf = ({ name }: NamedFile) => name.slice(0, name.lastIndexOf('/') + 1);

/** Whether `wanted` is the file's name, its path, or a folder on that path, however that is typed. */
export function liesAt({ name }: NamedFile, wanted: string): boolean {
  return `/${name}/`.toLowerCase().includes(`/${wanted}/`.toLowerCase().replace(/[\\/]+/g, '/'));
}

/** A name from a pack as one that every system takes for a plain file. */
export function safeName(name: string): string {
  const plain = name.slice(-100).replace(/[<>:"/\\|?*\p{Cc}]|[. ]$/gu, '_');
  return isDeviceName(plain) ? plain.replace(/\.|$/, '_$&') : plain;
}
