// The paths of files in a pack, which their author chose.
import type { NamedFile } from '../base/files.ts';

export const folderOf = ({ name }: NamedFile) => name.slice(0, name.lastIndexOf('/') + 1);

const slashed = (path: string) => `/${path}/`.toLowerCase().replace(/[\\/]+(\.[\\/]+)*/g, '/');

/** Whether `wanted` is the file's whole path, however that is typed. */
export const hasPath = ({ name }: NamedFile, wanted: string) => slashed(name) === slashed(wanted);

/** Whether `wanted` is the file's name, its path, or a folder on that path. */
export const liesAt = ({ name }: NamedFile, wanted: string) => slashed(name).includes(slashed(wanted));
