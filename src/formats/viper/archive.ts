import { hasMarker } from '../../base/bytes.ts';
import { within } from '../../base/error.ts';
import { sameName } from '../../base/files.ts';
import {
  type Kept,
  Reader,
  Writer,
  array,
  bytes,
  characters,
  countOf,
  described,
  fixedString,
  i32,
  magic,
  struct,
  u32,
} from '../../binary/index.ts';
import type { WritableFormat } from '../format.ts';

export const BLOCK_MARKER = '!IGM';

/** A name of 16 characters fits the directory, but the game never finds it. */
export const LONGEST_MEMBER_NAME = 15;

const entry = struct({
  name: fixedString(16),
  tag: described(characters(4), 'the type'),
  version: u32,
  size: described(u32, 'of the payload', 'bytes'),
  referenceCount: described(i32, 'not reset on load; write 0'),
  dataPointer: described(u32, 'replaced on load'),
});

const directory = struct({
  magic: magic('0TSR'),
  count: countOf('entries', u32),
  preloadCount: described(u32, 'the first so many members are copied to writable memory'),
  preloadEnd: described(u32, 'file offset where those members end'),
  entries: array(entry),
});

const block = struct({ backPointer: u32, marker: characters(4) });

export interface Member {
  name: string;
  tag: string;
  version: number;
  referenceCount: number;
  dataPointer: number;
  backPointer: number;
  marker: string;
  payload: Uint8Array;
  kept?: Kept;
}

/** A `.res`, `.car`, `.trk` or `.tra` (docs/formats/viper-resources.md). */
export interface Archive {
  preloadCount: number;
  /** How far the stored preload end lies past the end of the preloaded members; 0 in a sound archive. */
  preloadSlack: number;
  members: Member[];
  trailing: Uint8Array;
}

export function newMember(name: string, tag: string, version: number, payload: Uint8Array): Member {
  return {
    name,
    tag,
    version,
    referenceCount: 0,
    dataPointer: 0,
    backPointer: 0,
    marker: BLOCK_MARKER,
    payload,
  };
}

/** The file offset where the first `count` members end. */
export function endOfMembers(members: readonly Member[], count: number): number {
  const start = directory.leastSize + entry.leastSize * members.length;
  return members.slice(0, count).reduce((end, { payload }) => end + block.leastSize + payload.length, start);
}

/** An archive's members, whose payloads are views of `data`. */
export function readArchive(data: Uint8Array): Archive {
  const reader = new Reader(data);
  const { preloadCount, preloadEnd, entries } = directory.read(reader);
  const members = entries.map(({ size, kept, ...listed }) =>
    within({ member: listed.name }, (): Member => {
      const stored = { ...block.read(reader), payload: reader.readField('payload', bytes(), size) };
      return { ...listed, ...stored, ...(kept && { kept }) };
    }),
  );
  const preloadSlack = preloadEnd - endOfMembers(members, preloadCount);
  return { preloadCount, preloadSlack, members, trailing: reader.take(reader.remaining) };
}

/** What the size of the file is worked out from must be sound before anything is written. */
function expectArchive(archive: Archive): Archive {
  const writer = new Writer(0);
  const { members, preloadSlack } = writer.expectObject(archive);
  writer.expectLists({ members });
  const index = members.findIndex((member) => !(member?.payload instanceof Uint8Array));
  if (index >= 0) writer.refuseField(['members', index, 'payload'], members[index]?.payload, 'bytes');
  if (!Number.isInteger(preloadSlack)) writer.refuseField('preloadSlack', preloadSlack, 'a whole number');
  return archive;
}

/** An archive's bytes. */
export function writeArchive(archive: Archive): Uint8Array {
  const { preloadCount, preloadSlack, members, trailing } = expectArchive(archive);
  const writer = new Writer(endOfMembers(members, members.length));
  directory.write(writer, {
    preloadCount,
    preloadEnd: endOfMembers(members, preloadCount) + preloadSlack,
    entries: members.map((member) => ({ ...member, size: member.payload.length })),
  });
  for (const member of members) {
    within({ member: member.name }, () => block.write(writer, member));
    writer.put(member.payload);
  }
  writer.writeField('trailing', bytes(), trailing);
  return writer.finish();
}

/** Whether shipped archives leave this member out of the preloaded part: textures, lines and driver notes. */
export function isBulk({ tag }: Member): boolean {
  return tag === ' XET' || tag === 'NILI' || tag === 'TNDA';
}

/** `split` is the layout of shipped archives; `flat` preloads everything, as community tools do. */
export type ArchiveLayout = 'split' | 'flat';

export function layoutOf({ members, preloadCount }: Archive): ArchiveLayout {
  return preloadCount >= members.length && members.some(isBulk) ? 'flat' : 'split';
}

/** An archive of `members`, in an order and with preload words that suit `layout`. */
export function newArchive(members: readonly Member[], layout: ArchiveLayout = 'split'): Archive {
  // The game patches the other types in place, which crashes outside the preloaded part.
  const mapped = layout === 'split' ? members.filter(isBulk) : [];
  const preloaded = layout === 'split' ? members.filter((member) => !isBulk(member)) : members;
  return {
    preloadCount: preloaded.length,
    preloadSlack: 0,
    members: [...preloaded, ...mapped],
    trailing: new Uint8Array(),
  };
}

/** The first member with this name in any letter case, as the game looks it up. */
export function findMember({ members }: Pick<Archive, 'members'>, name: string): Member | undefined {
  return members.find((member) => sameName(member.name, name));
}

/** `.res`, `.car`, `.trk` and `.tra`. */
export const archiveFormat: WritableFormat<Archive> = {
  id: 'viper/archive',
  name: 'Viper Racing archive',
  extensions: ['.res', '.car', '.trk', '.tra'],
  layout: directory,
  detect: (data) => hasMarker(data, '0TSR'),
  read: readArchive,
  write: writeArchive,
  summarise: (archive) => ({
    layout: layoutOf(archive),
    preloaded: archive.preloadCount,
    members: archive.members.length,
  }),
};
