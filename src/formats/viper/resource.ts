import { hasMarker } from '../../base/bytes.ts';
import { PaddockError, within } from '../../base/error.ts';
import {
  type Layout,
  bytes,
  characters,
  decode,
  described,
  encode,
  magic,
  struct,
  u32,
} from '../../binary/index.ts';
import { type Summary, type WritableFormat, layoutFormat } from '../format.ts';
import { type Archive, BLOCK_MARKER, type Member, findMember, newMember } from './archive.ts';

const envelopeOf = <T>(content: Layout<T>) =>
  struct({
    magic: magic('0SER'),
    tag: described(characters(4), 'the type'),
    version: u32,
    backPointer: described(u32, 'replaced on load'),
    marker: described(characters(4), '`!IGM`'),
    content,
  });

/** A standalone file of any type: a 20-byte envelope, then the payload (docs/formats/viper-resources.md). */
export const envelope = envelopeOf(bytes());

export interface Resource<T> {
  tag: string;
  version: number;
  backPointer: number;
  marker: string;
  content: T;
}

/** A type that is stored either as an archive member or as a standalone file. */
export interface ResourceFormat<T = unknown> extends WritableFormat<Resource<T>> {
  /** The four bytes as they stand on disk. */
  readonly tag: string;
  /** The version to write. */
  readonly version: number;
  readonly layout: Layout<T>;
  /** The content of an archive member of this type. */
  fromMember(member: Member): T;
  toMember(name: string, content: T): Member;
  /** A new standalone file. */
  toFile(content: T): Uint8Array;
}

interface Declaration<T> extends Pick<
  ResourceFormat<T>,
  'id' | 'name' | 'extensions' | 'tag' | 'version' | 'layout'
> {
  summarise(content: T): Summary;
}

export function resourceFormat<T>(declaration: Declaration<T>): ResourceFormat<T> {
  const { name, tag, version, layout } = declaration;
  const file = envelopeOf(layout) as Layout<Resource<T>>;
  const expectTag = (found: string) => {
    if (found !== tag)
      throw new PaddockError(`This is not a ${name}: its tag is "${found}", not "${tag}".`, {
        code: 'member/wrong-type',
      });
  };
  return {
    ...declaration,
    detect: (data) => hasMarker(data, `0SER${tag}`),
    read(data) {
      expectTag(decode(envelope, data).tag);
      return decode(file, data);
    },
    write(resource) {
      const data = encode(file, resource);
      expectTag(resource.tag);
      return data;
    },
    summarise: (resource) => ({ version: resource.version, ...declaration.summarise(resource.content) }),
    fromMember: (member) =>
      within({ member: member.name }, () => {
        expectTag(member.tag);
        return decode(layout, member.payload);
      }),
    toMember: (memberName, content) =>
      within({ member: memberName }, () => newMember(memberName, tag, version, encode(layout, content))),
    toFile: (content) => encode(file, { tag, version, backPointer: 0, marker: BLOCK_MARKER, content }),
  };
}

/** A member of any type as a standalone file. */
export function memberToFile(member: Member): Uint8Array {
  return encode(envelope, { ...member, kept: undefined, content: member.payload });
}

/** A standalone file of any type as a member. Its back pointer goes, as the game would follow it. */
export function memberFromFile(name: string, file: Uint8Array): Member {
  const { tag, version, marker, content } = decode(envelope, file);
  return { ...newMember(name, tag, version, content), marker };
}

/** What the member of this name holds, if the archive has one. */
export function contentOf<T>(
  archive: Pick<Archive, 'members'>,
  name: string,
  format: ResourceFormat<T>,
): T | undefined {
  const member = findMember(archive, name);
  return member && format.fromMember(member);
}

/** A standalone file of a type that Paddock has no layout for. Its payload passes through. */
export const unknownResourceFormat = layoutFormat({
  id: 'viper/resource',
  name: 'Viper Racing resource of an unknown type',
  extensions: [],
  layout: envelope,
  detect: (data) => hasMarker(data, '0SER'),
  summarise: ({ tag, version, content }) => ({ tag, version, bytes: content.length }),
});
