// A file as the studio edits it: the whole, or one member of a container.
import crc32 from 'crc-32';
import { sha256Hex } from '../../base/bytes.ts';
import { PaddockError, within } from '../../base/error.ts';
import { type Input, type NamedFile, baseName, extensionOf, inputAmong, sameName } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { type Format, readNamed } from '../../formats/format.ts';
import { isModelFile } from '../../assets/any-model.ts';
import { containerOf } from '../containers.ts';
import type { PackedMember } from '../unpacked/container.ts';
import { convertibleTo } from '../convert/convert.ts';
import { editableName, gameName } from '../convert/counterparts.ts';
import { withLevelsFollowing } from '../follow-edit.ts';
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

/** Where the page last saw a part. */
export type Address = Pick<Part, 'name' | 'index'>;

/** A container's members as a list to change, and the way back from that list to a file. */
function unpacked(file: NamedFile) {
  const { value, container, members } = opened(file);
  if (!container || !members)
    throw new PaddockError('This file has no members.', { code: 'file/not-a-container', file: file.name });
  const packed: PackedMember[] = members.map((member, origin) => ({ ...member, origin }));
  const write = (all: PackedMember[]) => container.format.write(container.rebuild(value, all, {}));
  return { file, container, packed, write };
}

type Unpacked = ReturnType<typeof unpacked>;

/** The members may have moved since the page listed them, so the index only chooses among those of one name. */
function memberAt({ packed }: Unpacked, { name, index }: Address): PackedMember {
  const namesakes = packed.filter((member) => sameName(member.name, name));
  const member = namesakes.find(({ origin }) => origin === index) ?? namesakes.at(0);
  if (!member) throw new PaddockError(`${name} is no longer in this file.`, { code: 'member/missing' });
  return member;
}

export function withoutMember(file: NamedFile, address: Address): Uint8Array {
  const whole = unpacked(file);
  const gone = memberAt(whole, address);
  return whole.write(whole.packed.filter((member) => member !== gone));
}

/** The file with these members in place of those they name by `origin` or by name. The rest are added. */
function withMembers(whole: Unpacked, incoming: readonly PackedMember[], reporter: Reporter) {
  const { file, container, packed, write } = whole;
  for (const member of incoming) {
    const old = packed.find(({ name, origin }) =>
      member.origin === undefined ? sameName(name, member.name) : origin === member.origin,
    );
    within({ member: member.name }, () => container.admit({ ...member, origin: old?.origin }));
    if (old) old.bytes = member.bytes;
    else packed.push(member);
    if (member.origin === undefined)
      reporter.note(`${member.name} is ${old ? 'replaced' : 'added'}.`, { code: 'member/converted' });
  }
  for (const text of container.advice?.(incoming.map(({ name }) => name)) ?? [])
    reporter.warn(text, { code: 'pack/member-added' });
  return withLevelsFollowing(file, write(packed), reporter);
}

/**
 * The file with one part changed. `change` gives the new part and then any members that come with it,
 * as a model's textures do. Every other member keeps its bytes.
 */
export async function withPartChanged(
  file: NamedFile,
  address: Address,
  change: (part: NamedFile) => NamedFile[] | Promise<NamedFile[]>,
  reporter: Reporter,
): Promise<Uint8Array> {
  if (address.index === undefined) {
    const [changed, ...extras] = await change(file);
    for (const { name } of extras)
      reporter.warn(`${name} came with it, and has no place in this file.`, { code: 'member/extra-file' });
    return changed.bytes;
  }
  const whole = unpacked(file);
  const { name, bytes, origin } = memberAt(whole, address);
  const [changed, ...extras] = await change({ name, bytes });
  return withMembers(whole, [{ ...changed, origin }, ...extras], reporter);
}

/** What an ordinary file becomes as the member `name`, whether or not there is one already. */
function membersFrom({ packed }: Unpacked, input: Input, name: string, reporter: Reporter) {
  const old = packed.find((member) => sameName(member.name, name));
  return old ? converted(input, old, reporter) : importEntry(input, { name, file: input.name }, reporter);
}

/** The container with an ordinary file as its member `name`. */
export async function withMemberNamed(file: NamedFile, given: NamedFile, name: string, reporter: Reporter) {
  const whole = unpacked(file);
  return withMembers(whole, await membersFrom(whole, inputAmong(given), name, reporter), reporter);
}

/** The container with each ordinary file as the member of its name. Those that a model reads come with that model. */
export async function withMembersFrom(file: NamedFile, given: readonly NamedFile[], reporter: Reporter) {
  const whole = unpacked(file);
  const companions = new Set<Uint8Array | undefined>();
  const made: NamedFile[] = [];
  const isModel = (each: NamedFile) => Number(isModelFile(each.name));
  for (const each of given.toSorted((a, b) => isModel(b) - isModel(a))) {
    if (companions.has(each.bytes)) continue;
    const input = inputAmong(each, given);
    async function beside(path: string) {
      const bytes = await input.beside(path);
      companions.add(bytes);
      return bytes;
    }
    const name = gameName(baseName(each.name)) ?? baseName(each.name);
    made.push(...(await membersFrom(whole, { ...input, beside }, name, reporter)));
  }
  return withMembers(whole, made, reporter);
}

/** Among a model and its pictures, the model is the one that was meant. */
function mainFileAmong(given: readonly NamedFile[], part: NamedFile): NamedFile {
  const fits = ({ name }: NamedFile) => extensionOf(gameName(name) ?? name) === extensionOf(part.name);
  return given.find(fits) ?? given[0];
}

/** What takes the place of `part` when the user gives these files. */
export function replacementFor(part: NamedFile, given: readonly NamedFile[], reporter: Reporter) {
  return converted(inputAmong(mainFileAmong(given, part), given), part, reporter);
}

/** `input` in the form of `part`, exactly as `paddock pack` would make it. */
async function converted(input: Input, part: NamedFile, reporter: Reporter): Promise<NamedFile[]> {
  const name = baseName(part.name);
  const origin = { name, bytes: part.bytes, index: 0, file: input.name, sha256: sha256Hex(part.bytes) };
  const files = await importEntry(input, { name, file: input.name, origin }, reporter);
  const [before, after] = [formatOf(part), formatOf(files[0])];
  if (before && after && before !== after)
    throw new PaddockError(`This is a ${after.name}, and ${name} is a ${before.name}.`, {
      code: 'file/wrong-format',
      file: input.name,
    });
  return files;
}
