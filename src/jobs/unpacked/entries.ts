import { sha256Hex } from '../../base/bytes.ts';
import { PaddockError } from '../../base/error.ts';
import { type NamedFile, baseName, extensionOf } from '../../base/files.ts';
import { decodeText } from '../../base/text.ts';
import { detectFormat, formatsNamedBy } from '../../formats/registry.ts';
import { BACKUP_FOLDER } from '../../base/file-names.ts';
import type { Container } from './container.ts';
import { gameName } from '../convert/counterparts.ts';
import { type Folder, folderHas } from './folder.ts';
import { LIST_FILE, MANIFEST_FILE, ORIGINAL_FILE } from './manifest.ts';
import type { OriginalMember } from './original.ts';

/** A file that is to become the member `name`. */
export interface Entry {
  file: string;
  name: string;
  origin?: OriginalMember;
}

/** A file that is left out. */
export interface SkippedFile {
  file: string;
  reason: string;
}

const lower = (name: string) => name.toLowerCase();

/** Looks originals up by a name in any letter case. The first of a name wins, as it does in the game. */
function finder(originals: readonly OriginalMember[], key: 'file' | 'name') {
  const found = new Map(originals.toReversed().map((member) => [lower(member[key]), member]));
  return (name: string) => found.get(lower(name));
}

/** Whether a new file is a member as it stands. A copy such as `asph.tex.bak` is not. */
async function isGameFile(folder: Folder, file: string, { holds }: Container): Promise<boolean> {
  const expected = formatsNamedBy(file);
  if (expected.length > 0) return expected.some((format) => holds.includes(format));
  const input = await folder.open(file).catch(() => undefined);
  const format = input && detectFormat(input);
  return format?.extensions.length === 0 && holds.includes(format);
}

/** The member that a file which `unpack` did not write stands for, or why it stands for none. */
async function memberNameFor(
  folder: Folder,
  file: string,
  container: Container,
): Promise<string | SkippedFile> {
  if (file.endsWith('/')) return { file, reason: 'a folder' };
  if (/^[.~]/.test(file)) return { file, reason: 'a hidden or temporary file' };
  const name = gameName(file) ?? ((await isGameFile(folder, file, container)) ? file : undefined);
  if (name !== undefined) return name;
  if (extensionOf(file) !== '.json') return { file, reason: 'not a kind of file that is packed' };
  return { file, reason: 'its name does not give its type, as viper.cf.json does' };
}

async function isAsUnpacked(folder: Folder, { file, origin }: Entry): Promise<boolean> {
  return origin !== undefined && sha256Hex((await folder.open(file)).bytes) === origin.sha256;
}

/**
 * What a folder holds: the original's members in their order, then new ones by name. A new file for a member
 * takes the place of the one that `unpack` wrote, unless that has been edited.
 */
export async function entriesOfFolder(
  folder: Folder,
  originals: readonly OriginalMember[],
  container: Container,
) {
  const own = [MANIFEST_FILE, ORIGINAL_FILE, LIST_FILE, `${BACKUP_FOLDER}/`];
  const unclaimed = new Set(folder.names.filter((file) => !own.includes(lower(file))).sort());
  const inAnyCase = new Map([...unclaimed].map((file) => [lower(file), file]));
  const entries: Entry[] = originals.flatMap((origin) => {
    const file = unclaimed.has(origin.file) ? origin.file : inAnyCase.get(lower(origin.file));
    return file !== undefined && unclaimed.delete(file) ? [{ file, name: origin.name, origin }] : [];
  });

  const originalNamed = finder(originals, 'name');
  const entryFor = new Map(entries.toReversed().map((entry) => [lower(entry.name), entry]));
  const strays: SkippedFile[] = [];
  for (const file of unclaimed) {
    const name = await memberNameFor(folder, file, container);
    if (typeof name !== 'string') {
      strays.push(name);
      continue;
    }
    const rival = entryFor.get(lower(name));
    if (!rival) {
      const origin = originalNamed(name);
      const entry = { file, name: origin?.name ?? name, origin };
      entryFor.set(lower(name), entry);
      entries.push(entry);
    } else if (await isAsUnpacked(folder, rival)) rival.file = file;
    else strays.push({ file, reason: `${rival.file} stands for ${name}; delete that to use this` });
  }
  const place = ({ origin }: Entry) => origin?.index ?? originals.length;
  return { entries: entries.sort((a, b) => place(a) - place(b)), strays };
}

/** Names are separated by white space, unless they are in quotes or a whole line is the name of a file. */
function namesInList(list: NamedFile, folder: Folder): string[] {
  // DOS editors end a file with Ctrl-Z.
  const lines = decodeText(list.bytes)
    .replaceAll('\x1a', '')
    .split(/[\r\n]/);
  return lines.flatMap((untrimmed) => {
    const line = untrimmed.trim();
    if (/\s/.test(line) && folderHas(folder, line)) return [line];
    return [...line.matchAll(/"([^"]+)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
  });
}

/** What a `reslist.txt` names, in its order. */
export function entriesOfList(
  list: NamedFile,
  folder: Folder,
  originals: readonly OriginalMember[],
): Entry[] {
  const writtenAs = finder(originals, 'file');
  const seen = new Set<string>();
  return namesInList(list, folder).map((file) => {
    if (seen.has(lower(file))) {
      throw new PaddockError(`${file} is listed twice.`, {
        code: 'pack/listed-twice',
        file: list.name,
        remedy: 'Remove one of them.',
      });
    }
    seen.add(lower(file));
    const origin = writtenAs(file);
    return { file, name: origin?.name ?? gameName(file) ?? baseName(file), origin };
  });
}

/** The files of a folder that its own `reslist.txt` does not name. */
export function unlistedFiles({ names }: Folder, listed: readonly Entry[]): SkippedFile[] {
  // `dir /b /s` lists whole paths, and only the last part of one can be compared.
  const inFolder = (file: string) => (/^(\.*[\\/]|[a-z]:)/i.test(file) ? baseName(file) : file);
  const named = new Set([LIST_FILE, ...listed.map(({ file }) => lower(inFolder(file)))]);
  return names
    .filter((file) => !file.endsWith('/') && !named.has(lower(file)))
    .map((file) => ({ file, reason: `not in ${LIST_FILE}` }));
}
