import { createHash } from 'node:crypto';
import { basename, dirname } from 'pathe';
import { PaddockError } from '../../src/base/error.ts';

/** A file system that tells letter case apart, holding `initial` (named by absolute path) and their folders. */
export function memoryFileSystem(initial = []) {
  const files = new Map(initial.map(({ name, bytes }) => [name, bytes]));
  const folders = new Set(['/']);
  const locks = new Set();
  for (const name of files.keys()) {
    for (let folder = dirname(name); !folders.has(folder); folder = dirname(folder)) folders.add(folder);
  }

  const missing = (file) =>
    new PaddockError('There is no such file or folder.', { code: 'file/missing', file });
  const namesIn = (folder) =>
    [...folders, ...files.keys()]
      .filter((path) => path !== folder && path.startsWith(folder) && dirname(path) === folder)
      .map((path) => basename(path));
  const read = (path) => {
    const bytes = files.get(path);
    if (!bytes) throw missing(path);
    return bytes;
  };
  const expectParent = (path) => {
    if (!folders.has(dirname(path))) throw missing(dirname(path));
  };
  const promised =
    (work) =>
    (...given) =>
      Promise.resolve().then(() => work(...given));

  return {
    files,
    folders,
    hashOf: (bytes) => createHash('sha256').update(bytes).digest('hex'),
    stat: promised((path) => {
      if (folders.has(path)) return { kind: 'folder', size: 0, modified: 0 };
      return files.has(path) ? { kind: 'file', size: read(path).length, modified: 0 } : undefined;
    }),
    list: promised(namesIn),
    read: promised((path) => read(path).slice()),
    write: promised((path, bytes) => {
      expectParent(path);
      files.set(path, bytes.slice());
    }),
    rename: promised((from, to) => {
      files.set(to, read(from));
      files.delete(from);
    }),
    remove: promised((path) => void files.delete(path)),
    makeFolder: promised((path) => {
      expectParent(path);
      folders.add(path);
    }),
    removeFolder: promised((path) => {
      if (namesIn(path).length === 0) folders.delete(path);
    }),
    lock: promised((path) => {
      if (locks.has(path))
        throw new PaddockError('Another change to this game folder is under way.', {
          code: 'journal/locked',
        });
      locks.add(path);
      return promised(() => void locks.delete(path));
    }),
  };
}
