import { hasMarker } from '../../base/bytes.ts';
import { PaddockError } from '../../base/error.ts';
import { extensionOf } from '../../base/files.ts';
import {
  type Archive,
  LONGEST_MEMBER_NAME,
  type Member,
  archiveFormat,
  isBulk,
  layoutOf,
  newArchive,
} from '../../formats/viper/archive.ts';
import { resourceFormats } from '../../formats/viper/index.ts';
import { memberFromFile, memberToFile, unknownResourceFormat } from '../../formats/viper/resource.ts';
import { looseStampFormat, stampFormat } from '../../formats/viper/stamp.ts';
import type { Container, PackedMember, RebuildOptions } from './container.ts';

function memberOf({ name, bytes, origin }: PackedMember, original?: Archive): Member {
  const fresh = looseStampFormat.detect(bytes, name)
    ? stampFormat.toMember(name, looseStampFormat.read(bytes))
    : memberFromFile(name, bytes);
  const old = origin === undefined ? undefined : original?.members[origin];
  if (!old) return fresh;
  const { tag, version, marker, payload } = fresh;
  return { ...old, tag, version, marker, payload };
}

/** Whether every member that the game patches in place comes before all that it only maps. */
function isInSplitOrder(members: readonly Member[]): boolean {
  return members.every((member, index) => index === 0 || isBulk(member) || !isBulk(members[index - 1]));
}

/** The original with the same members preloaded, and each new one on the side where its type belongs. */
function inOriginalLayout(original: Archive, packed: readonly PackedMember[], members: Member[]): Archive {
  const isPreloaded = (member: Member, index: number) => {
    const { origin } = packed[index];
    const isSameType = origin !== undefined && original.members[origin].tag === member.tag;
    return isSameType ? origin < original.preloadCount : layoutOf(original) === 'flat' || !isBulk(member);
  };
  const preloaded = members.filter(isPreloaded);
  const mapped = members.filter((member, index) => !isPreloaded(member, index));
  // A preload end that was wrong, or the 0 of an emptied archive, must not carry over to new contents.
  return { ...original, preloadCount: preloaded.length, preloadSlack: 0, members: [...preloaded, ...mapped] };
}

function rebuild(original: Archive | undefined, packed: readonly PackedMember[], options: RebuildOptions) {
  const { layout, keepOrder } = options;
  const members = packed.map((member) => memberOf(member, original));
  if (layout === 'split' || layout === 'flat') return newArchive(members, layout);
  if (original && !keepOrder) return inOriginalLayout(original, packed, members);
  const mustBeFlat = (original && layoutOf(original) === 'flat') || (keepOrder && !isInSplitOrder(members));
  return newArchive(members, mustBeFlat ? 'flat' : 'split');
}

export const archiveContainer: Container<Archive> = {
  format: archiveFormat,
  holds: [...resourceFormats, looseStampFormat, unknownResourceFormat],
  members: ({ members }) => members.map((member) => ({ name: member.name, bytes: memberToFile(member) })),
  admit({ name, bytes, origin }) {
    // Some tools' archives have names of one character more, which the game never finds. Those may stay.
    if (origin === undefined && name.normalize().length > LONGEST_MEMBER_NAME) {
      throw new PaddockError(`The member's name, ${name}, has more than ${LONGEST_MEMBER_NAME} characters.`, {
        code: 'pack/name-too-long',
        remedy: 'Give the file a shorter name, or move it out of the folder.',
      });
    }
    if (!hasMarker(bytes, '0SER') && !looseStampFormat.detect(bytes, name)) {
      throw new PaddockError('An archive cannot hold this kind of file.', {
        code: 'pack/unsupported-file',
        remedy: 'Move it out of the folder.',
      });
    }
  },
  rebuild,
  advice(changed) {
    const has = (extension: string) => changed.some((name) => extensionOf(name) === extension);
    if (has('.grf') === has('.bpp')) return [];
    const drawnOnly =
      'The drawn track has changed, but collision has not: cars still drive on track.bpp and hit track.sol.';
    const groundOnly = 'The ground that cars drive on has changed, but the drawn track (track.grf) has not.';
    return [has('.grf') ? drawnOnly : groundOnly];
  },
};
