import { action, advice } from '../base/advice.ts';
import { sameBytes } from '../base/bytes.ts';
import { PaddockError, within } from '../base/error.ts';
import { type Input, type NamedFile, extensionOf, inputAmong, sameName } from '../base/files.ts';
import { enforceLimit } from '../base/limits.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import { isCar } from '../check/car.ts';
import { checkFile } from '../check/check.ts';
import type { Finding } from '../check/finding.ts';
import { containers } from './containers.ts';
import type { Container, PackedMember, RebuildOptions } from './unpacked/container.ts';
import { reportingOn } from './convert/conversion.ts';
import { withLevelsFollowing, warnOfUnfollowedLevels } from './follow-edit.ts';
import { bytesUnderName, expectSuitableName } from './save-as.ts';
import {
  type Entry,
  type SkippedFile,
  entriesOfFolder,
  entriesOfList,
  unlistedFiles,
} from './unpacked/entries.ts';
import { type Folder, folderHas } from './unpacked/folder.ts';
import { importEntry } from './unpacked/import-entry.ts';
import { LIST_FILE } from './unpacked/manifest.ts';
import { type Original, readOriginal } from './unpacked/original.ts';

export interface PackOptions extends Pick<RebuildOptions, 'layout'> {
  /** A `reslist.txt`. It then decides which files are packed, and in what order. */
  list?: NamedFile;
}

export interface MemberChange {
  member: string;
  change: 'changed' | 'added' | 'removed';
  /** The file that it was made from, or that was deleted. */
  file: string;
}

export interface Packed {
  bytes: Uint8Array;
  members: number;
  changes: MemberChange[];
  strays: SkippedFile[];
  /** The checker's findings. The bytes are returned even if these hold errors. */
  findings: Finding[];
}

type Made = PackedMember & { file: string };

function isEdited({ bytes, origin }: Made, original: Original | undefined): boolean {
  return !original || origin === undefined || !sameBytes(bytes, original.members[origin].bytes);
}

/** A file of the folder, which finds the original's members beside it as well as the other files. */
async function openAmong(folder: Folder, file: string, original: Original | undefined): Promise<Input> {
  const input = await folder.open(file);
  const { beside: inOriginal } = inputAmong(input, original?.members);
  return { ...input, beside: async (path) => (await inOriginal(path)) ?? input.beside(path) };
}

/** Each entry as a member, with what else the entries give: a model's textures, or the tiles of a sky. */
async function membersOf(
  folder: Folder,
  entries: readonly Entry[],
  original: Original | undefined,
  reporter: Reporter,
) {
  const members: Made[] = [];
  const extras: Made[] = [];
  for (const entry of entries) {
    const { file, origin } = entry;
    const input = await openAmong(folder, file, original);
    for (const { name, bytes } of await importEntry(input, entry, reportingOn(file, reporter))) {
      if (name === entry.name) members.push({ name, bytes, file, origin: origin?.index });
      else extras.push({ name, bytes, file });
    }
  }
  for (const extra of extras) {
    const index = members.findIndex(({ name }) => sameName(name, extra.name));
    const rival = members[index] as Made | undefined;
    if (!rival) members.push(extra);
    else if (!isEdited(rival, original)) members[index] = { ...rival, bytes: extra.bytes, file: extra.file };
    else if (!sameBytes(rival.bytes, extra.bytes)) {
      reporter.note(`${rival.name} is taken from ${rival.file}, not from ${extra.file}.`, {
        code: 'pack/source-chosen',
      });
    }
  }
  return members;
}

function changesIn(members: readonly Made[], original: Original | undefined): MemberChange[] {
  const stillThere = new Set(members.map(({ origin }) => origin));
  const edits = members
    .filter((member) => isEdited(member, original))
    .map(({ name, file, origin }): MemberChange => ({
      member: name,
      change: origin === undefined ? 'added' : 'changed',
      file,
    }));
  const removals = (original?.members ?? [])
    .filter(({ index }) => !stillThere.has(index))
    .map(({ name, file }): MemberChange => ({ member: name, change: 'removed', file }));
  return [...edits, ...removals];
}

function assemble(
  container: Container,
  members: readonly Made[],
  original: Original | undefined,
  options: RebuildOptions,
) {
  const isUntouched =
    original?.members.length === members.length &&
    members.every((member, index) => member.origin === index && !isEdited(member, original));
  if (isUntouched && options.layout === undefined) return original.bytes;
  for (const member of members.filter((each) => isEdited(each, original))) {
    within({ file: member.file }, () => container.admit(member));
  }
  return container.format.write(container.rebuild(original?.value, members, options));
}

/** Whether `output` has a container's extension, and not the one that the original had. */
function claimsAnotherKind(output: string, original: Original | undefined): boolean {
  const extension = extensionOf(output);
  if (original && extension === extensionOf(original.name)) return false;
  return containers.some(({ format }) => format.extensions.includes(extension));
}

/**
 * Packs a folder that `unpack` made, or any folder of game and ordinary files, as the container `output`.
 * Only files that were edited are converted; the rest keep their original bytes.
 */
export async function packFolder(
  folder: Folder,
  output: string,
  options: PackOptions = {},
  reporter: Reporter = silent,
): Promise<Packed> {
  const original = await readOriginal(folder);
  const container = original?.container ?? containers[0];
  const originals = original?.members ?? [];
  const isListed = !original && folderHas(folder, LIST_FILE);
  const list = options.list ?? (isListed ? await folder.open(LIST_FILE) : undefined);
  const listed = list && entriesOfList(list, folder, originals);
  // Whoever names a list expects other files to be left out. Whoever names a folder does not.
  const { entries, strays } = listed
    ? { entries: listed, strays: options.list ? [] : unlistedFiles(folder, listed) }
    : await entriesOfFolder(folder, originals, container);
  enforceLimit('packFiles', entries.length);
  if (entries.length === 0 && (!original || (list && originals.length > 0))) {
    throw new PaddockError('There is nothing to pack.', {
      code: 'pack/empty',
      remedy: list
        ? `Name the files in ${list.name}.`
        : advice`Give the folder that ${action('unpack')} made.`,
    });
  }

  const members = await membersOf(folder, entries, original, reporter);
  const assembled = assemble(container, members, original, { ...options, keepOrder: list !== undefined });
  if (claimsAnotherKind(output, original))
    expectSuitableName(container.format, { name: output, bytes: assembled });
  const followed = original ? await withLevelsFollowing(original, assembled, reporter, output) : assembled;
  const bytes = bytesUnderName({ name: original?.name ?? output, bytes: followed }, output, reporter, {
    isMidEdit: true,
  });
  if (!original && isCar(output)) warnOfUnfollowedLevels({ name: output, bytes }, reporter);
  const changes = changesIn(members, original);
  const changed = changes.filter(({ change }) => change === 'changed').map(({ member }) => member);
  for (const advice of container.advice?.(changed) ?? []) reporter.warn(advice, { code: 'pack/advice' });
  return { bytes, members: members.length, changes, strays, findings: checkFile({ name: output, bytes }) };
}
