import { PaddockError } from './error.ts';
import { type Input, type ReadBeside, baseName } from './files.ts';

const TEXTURE_FOLDERS = ['textures', 'texture', 'tex', 'images', 'maps', 'materials', 'materials/textures'];

/**
 * Models often carry paths from the author's machine, so ever shorter tails are tried beside the model.
 * Then come the usual folders for textures, beside the model and beside its folder.
 */
export function pathsToTry(written: string): string[][] {
  const parts = written.split(/[\\/]+/).filter(Boolean);
  const nearby = ['', '../'].flatMap((up) => TEXTURE_FOLDERS.map((folder) => (up + folder).split('/')));
  return [
    ...parts.map((_, start) => parts.slice(start)),
    ...nearby.map((folder) => [...folder, ...parts.slice(-1)]),
  ];
}

/** The file at `path`, if there is one. Files that it names in turn are looked for in its own folder first. */
export async function inputBeside(beside: ReadBeside, path: string): Promise<Input | undefined> {
  const bytes = await beside(path);
  if (!bytes) return undefined;
  const name = baseName(path);
  const folder = path.slice(0, path.length - name.length);
  async function besideIt(other: string) {
    for (const tail of folder ? pathsToTry(other) : []) {
      const found = await beside(folder + tail.join('/'));
      if (found) return found;
    }
    return beside(other);
  }
  return { name, bytes, beside: besideIt };
}

/** As `inputBeside`, for a file that a project cannot do without. `field` is where the project names it. */
export async function namedFile(beside: ReadBeside, path: string, field?: string): Promise<Input> {
  const input = await inputBeside(beside, path);
  if (input) return input;
  throw new PaddockError(`There is no file "${path}".`, {
    code: 'file/missing',
    ...(field && { field }),
    remedy: 'Give its path from the folder of the project, or of the model if there is no project.',
  });
}
