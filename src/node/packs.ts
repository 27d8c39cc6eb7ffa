import { lstat, readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { PaddockError, within } from '../base/error.ts';
import { type NamedFile, extensionOf, sameName, stemOf } from '../base/files.ts';
import { PACK_EXTENSIONS, isSetAside } from '../base/file-names.ts';
import { README, isNamedAfter } from '../install/mods/readmes.ts';
import { PackBudget, type PackEntry, type PackNeeds, isPack, openPack, readListed } from '../packs/open.ts';
import { kindOf, onFile, readBytes } from './files.ts';

async function filesBelow(folder: string, prefix: string, budget: PackBudget): Promise<PackEntry[]> {
  const entries: PackEntry[] = [];
  for (const name of await onFile(folder, () => readdir(join(folder, prefix)))) {
    if (isSetAside(name)) continue;
    const member = prefix + name;
    // A listing's own types would not do: on Windows they make a link of every file that OneDrive manages.
    const stats = await onFile(join(folder, member), () => lstat(join(folder, member)));
    if (stats.isDirectory()) entries.push(...(await filesBelow(folder, `${member}/`, budget)));
    else if (stats.isFile()) {
      const entry = { name: member, size: stats.size };
      budget.spend(entry);
      entries.push(entry);
    } else {
      const remedy = 'Put the file itself in its place.';
      throw new PaddockError('This is a link, not a file.', { code: 'pack/link', member, remedy });
    }
  }
  return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
}

async function readFolder(folder: string, needs?: PackNeeds): Promise<NamedFile[]> {
  async function* read(wanted: readonly PackEntry[]): AsyncGenerator<[PackEntry, Uint8Array]> {
    for (const entry of wanted) yield [entry, await readBytes(join(folder, entry.name))];
  }
  const budget = new PackBudget();
  return readListed(await filesBelow(folder, '', budget), read, budget, needs);
}

/** The names of what belongs with a bare mod: a track's menu picture, or a POD circuit's pictures and row. */
function companionsOf(path: string): string[] {
  if (['.tra', '.trk'].includes(extensionOf(path))) return [`${stemOf(path)}.stp`];
  return /\.bl\d$/i.test(path) ? [`${stemOf(path)}.img`, 'circuits.bin'] : [];
}

async function filesBeside(path: string, isWanted: (name: string) => boolean): Promise<NamedFile[]> {
  const entries = await readdir(dirname(path), { withFileTypes: true }).catch(() => []);
  const names = entries
    .filter((entry) => !entry.isDirectory() && isWanted(entry.name))
    .map(({ name }) => name);
  return Promise.all(
    names.sort().map(async (name) => ({ name, bytes: await readBytes(join(dirname(path), name)) })),
  );
}

/** The texts beside a bare track or car that are named after it. */
export async function readmesBeside(path: string): Promise<NamedFile[]> {
  if (!['.tra', '.trk', '.car'].includes(extensionOf(path))) return [];
  const stem = stemOf(path).toLowerCase();
  return filesBeside(path, (name) => README.test(name) && isNamedAfter(name.toLowerCase(), stem));
}

/** The files of a folder, of a ZIP, RAR or 7z pack, or of a bare mod. */
export async function readPack(path: string, needs?: PackNeeds): Promise<NamedFile[]> {
  if ((await kindOf(path)) === 'folder') return within({ file: path }, () => readFolder(path, needs));
  const bytes = await readBytes(path);
  if (isPack(bytes) || PACK_EXTENSIONS.includes(extensionOf(path)))
    return openPack({ name: path, bytes }, needs);
  const isCompanion = (name: string) => companionsOf(path).some((each) => sameName(name, each));
  return [{ name: basename(path), bytes }, ...(await filesBeside(path, isCompanion))];
}
