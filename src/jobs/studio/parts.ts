// A file as the studio edits it: the whole, or one member of a container.
import crc32 from 'crc-32';
import { hashOf } from '../../base/bytes.ts';
import { PaddockError, within } from '../../base/error.ts';
import { type NamedFile, baseName, extensionOf, inputAmong, sameName } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { type Format, readNamed } from '../../formats/format.ts';
import { type PackedMember, containerOf } from '../containers.ts';
import { convertibleTo } from '../convert/convert.ts';
import { editableName, gameName } from '../convert/counterparts.ts';
import { formatOf, identify } from '../identify.ts';
import { importEntry } from '../unpacked/import-entry.ts';

export type PartKind = 'picture' | 'sound' | 'model' | 'data';

const KINDS: Record<string, PartKind> = { '.png': 'picture', '.wav': 'sound', '.glb': 'model' };

/** A member as a standalone file, or the whole file. */
export interface Part extends NamedFile {
  /** Among the members. The whole file has none. */
  index?: number;
  formatId?: string;
  formatName: string;
  kind: PartKind;
  /** The name of the ordinary file in which people edit it. A container has none. */
  editedAs?: string;
  /** It can be drawn as an SVG, as POD's menus can. */
  hasDrawing: boolean;
  /** Tells the page whether an edit has touched this part. */
  checksum: number;
}

export interface Contents {
  whole: Part;
  /** Absent unless the file is a container. */
  members?: Part[];
}

function partOf(file: NamedFile, format: Format | undefined, index?: number): Part {
  const editedAs = format && !containerOf(format) ? editableName(baseName(file.name), format) : undefined;
  return {
    ...file,
    index,
    formatId: format?.id,
    formatName: format?.name ?? 'Of an unknown kind',
    kind: KINDS[extensionOf(editedAs ?? '')] ?? 'data',
    editedAs,
    hasDrawing: convertibleTo(inputAmong(file)).includes('.svg'),
    checksum: crc32.buf(file.bytes),
  };
}

function opened(file: NamedFile) {
  const format = identify(file);
  const value = within({ file: file.name }, () => readNamed(format, file));
  const container = containerOf(format);
  return { format, value, container, members: container?.members(value) };
}

export function contentsOf(file: NamedFile): Contents {
  const { format, members } = opened(file);
  return {
    whole: partOf(file, format),
    members: members?.map((member, index) => partOf(member, formatOf(member), index)),
  };
}

/** A container's members as a list to change, and the way back from that list to a file. */
function unpacked(file: NamedFile) {
  const { value, container, members } = opened(file);
  if (!container || !members) throw new PaddockError('This file has no members.', { file: file.name });
  const packed: PackedMember[] = members.map((member, origin) => ({ ...member, origin }));
  const write = (all: PackedMember[]) => container.format.write(container.rebuild(value, all, {}));
  return { container, packed, write };
}

export function withoutMember(file: NamedFile, index: number | undefined): Uint8Array {
  const { packed, write } = unpacked(file);
  return write(packed.filter(({ origin }) => origin !== index));
}

/** The file with these members in place of those they name by `origin` or by name. The rest are added. */
function withMembers(file: NamedFile, incoming: readonly PackedMember[], reporter: Reporter): Uint8Array {
  const { container, packed, write } = unpacked(file);
  for (const member of incoming) {
    const old = packed.find(({ name, origin }) =>
      member.origin === undefined ? sameName(name, member.name) : origin === member.origin,
    );
    within({ member: member.name }, () => container.admit({ ...member, origin: old?.origin }));
    if (old) old.bytes = member.bytes;
    else packed.push(member);
    if (member.origin === undefined) reporter.note(`${member.name} is ${old ? 'replaced' : 'added'}.`);
  }
  for (const text of container.advice?.(incoming.map(({ name }) => name)) ?? []) reporter.warn(text);
  return write(packed);
}

/**
 * The file with one part changed. `change` gives the new part and then any members that come with it,
 * as a model's textures do. Every other member keeps its bytes.
 */
export async function withPartChanged(
  file: NamedFile,
  index: number | undefined,
  change: (part: NamedFile) => NamedFile[] | Promise<NamedFile[]>,
  reporter: Reporter,
): Promise<Uint8Array> {
  const member = index === undefined ? undefined : opened(file).members?.[index];
  const [changed, ...extras] = await change(member ?? file);
  if (member) return withMembers(file, [{ ...changed, origin: index }, ...extras], reporter);
  for (const { name } of extras) reporter.warn(`${name} came with it, and has no place in this file.`);
  return changed.bytes;
}

/** The container with an ordinary file as its member `name`, which is the file's own name unless given. */
export async function withMemberFrom(
  file: NamedFile,
  given: NamedFile,
  name: string | undefined,
  reporter: Reporter,
) {
  const wanted = name ?? gameName(baseName(given.name)) ?? baseName(given.name);
  const old = opened(file).members?.find((member) => sameName(member.name, wanted));
  const made = old
    ? await replacementFor(old, [given], reporter)
    : await importEntry(inputAmong(given), { name: wanted, file: given.name }, reporter);
  return withMembers(file, made, reporter);
}

/** Among a model and its pictures, the model is the one that was meant. */
function meantAmong(given: readonly NamedFile[], part: NamedFile): NamedFile {
  const fits = ({ name }: NamedFile) => extensionOf(gameName(name) ?? name) === extensionOf(part.name);
  return given.find(fits) ?? given[0];
}

/** What takes the place of `part` when the user gives these files, exactly as `paddock pack` would make it. */
export async function replacementFor(part: NamedFile, given: readonly NamedFile[], reporter: Reporter) {
  const input = inputAmong(meantAmong(given, part), given);
  const name = baseName(part.name);
  const origin = { name, bytes: part.bytes, index: 0, file: input.name, sha256: hashOf(part.bytes) };
  const files = await importEntry(input, { name, file: input.name, origin }, reporter);
  const [before, after] = [formatOf(part), formatOf(files[0])];
  if (before && after && before !== after)
    throw new PaddockError(`This is a ${after.name}, and ${name} is a ${before.name}.`, { file: input.name });
  return files;
}
