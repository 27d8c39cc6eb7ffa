import { lstat, readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { PaddockError, within } from '../base/error.ts';
import { type NamedFile, extensionOf, sameName, stemOf } from '../base/files.ts';
import { PACK_EXTENSIONS, isSetAside } from '../install/names.ts';
import { PackBudget, isPack, openPack, withInnerPacks } from '../install/packs/open.ts';
import { kindOf, onFile, readBytes } from './files.ts';

async function pathsBelow(folder: string, prefix: string, budget: PackBudget): Promise<string[]> {
  const paths: string[] = [];
  for (const name of await onFile(folder, () => readdir(join(folder, prefix)))) {
    if (isSetAside(name)) continue;
    const member = prefix + name;
    // A listing's own types would not do: on Windows they make a link of every file that OneDrive manages.
    const stats = await onFile(join(folder, member), () => lstat(join(folder, member)));
    if (stats.isDirectory()) paths.push(...(await pathsBelow(folder, `${member}/`, budget)));
    else if (stats.isFile()) {
      within({ file: folder, member }, () => budget.spend(stats.size));
      paths.push(member);
    } else {
      const remedy = 'Put the file itself in its place.';
      throw new PaddockError('This is a link, not a file.', { file: folder, member, remedy });
    }
  }
  return paths.sort();
}

async function readFolder(folder: string): Promise<NamedFile[]> {
  const budget = new PackBudget();
  const files: NamedFile[] = [];
  for (const name of await pathsBelow(folder, '', budget)) {
    files.push({ name, bytes: await readBytes(join(folder, name)) });
  }
  return within({ file: folder }, () => withInnerPacks(files, budget));
}

/** The names of what belongs with a bare mod: a track's menu picture, or a POD circuit's pictures and row. */
function companionsOf(path: string): string[] {
  if (['.tra', '.trk'].includes(extensionOf(path))) return [`${stemOf(path)}.stp`];
  return /\.bl\d$/i.test(path) ? [`${stemOf(path)}.img`, 'circuits.bin'] : [];
}

async function companionsBeside(path: string): Promise<NamedFile[]> {
  const wanted = companionsOf(path);
  const names = wanted.length > 0 ? await readdir(dirname(path)).catch(() => []) : [];
  return Promise.all(
    wanted
      .flatMap((each) => names.find((name) => sameName(name, each)) ?? [])
      .map(async (name) => ({ name, bytes: await readBytes(join(dirname(path), name)) })),
  );
}

/** The files of a folder, of a ZIP, RAR or 7z pack, or of a bare mod. */
export async function readPack(path: string): Promise<NamedFile[]> {
  if ((await kindOf(path)) === 'folder') return readFolder(path);
  const bytes = await readBytes(path);
  if (isPack(bytes) || PACK_EXTENSIONS.includes(extensionOf(path))) return openPack({ name: path, bytes });
  return [{ name: basename(path), bytes }, ...(await companionsBeside(path))];
}
