// What rules can be about. A whole track or car is a subject too: see `track.ts` and `car.ts`.
import { hasMarker } from '../base/bytes.ts';
import { baseName } from '../base/files.ts';
import type { Format } from '../formats/format.ts';
import { type Member, archiveFormat } from '../formats/viper/archive.ts';
import { type ResourceFormat, memberFromFile } from '../formats/viper/resource.ts';
import type { Examination } from './examination.ts';
import { asLoaded } from './loading.ts';
import type { Subject } from './rule.ts';

/** Something that a file has one of at most. */
export function single<T>(find: (examination: Examination) => T | undefined): Subject<T> {
  return (examination) => {
    const value = find(examination);
    return value === undefined ? [] : [{ value }];
  };
}

/** The content of a whole file of any format in the registry. */
export const fileOf = <T>(format: Format<T>): Subject<T> =>
  single((examination) => (examination.findings.isBlocked() ? undefined : examination.as(format)));

/** By name, in lower case. Of two members with one name, the game never reads the second. */
function membersByName(examination: Examination): ReadonlyMap<string, Member> {
  const indexed = () => {
    const { name, bytes } = examination.file;
    const standalone = hasMarker(bytes, '0SER') ? [memberFromFile(baseName(name), bytes)] : [];
    const byName = new Map<string, Member>();
    for (const member of examination.as(archiveFormat)?.members ?? standalone)
      if (!byName.has(member.name.toLowerCase())) byName.set(member.name.toLowerCase(), member);
    return byName;
  };
  return examination.once(membersByName, indexed) ?? new Map();
}

/** The member that the game finds under a name in this file. */
export const memberNamed = (examination: Examination, name: string): Member | undefined =>
  membersByName(examination).get(name.toLowerCase());

/** Whether the game finds a name in this file or, as far as they are known, in its own shared archives. */
export const isFound = (examination: Examination, name: string): boolean =>
  memberNamed(examination, name) !== undefined ||
  examination.options.sharedMembers?.has(name.toLowerCase()) === true;

/** A standalone resource is its file, so findings do not name it twice. */
const nameInFile = ({ format }: Examination, { name }: Member) =>
  format === archiveFormat ? name : undefined;

/** The members that have broken no rule that blocks. */
export const everyMember: Subject<Member> = (examination) =>
  [...membersByName(examination).values()]
    .map((value) => ({ value, member: nameInFile(examination, value) }))
    .filter(({ member }) => !examination.findings.isBlocked(member));

/** A member's content, if it is of this type, can be read and has broken no rule that blocks. */
export function contentOf<T>(
  examination: Examination,
  member: Member | undefined,
  format: ResourceFormat<T>,
): T | undefined {
  if (member?.tag !== format.tag) return undefined;
  if (examination.findings.isBlocked(nameInFile(examination, member))) return undefined;
  return examination.format === archiveFormat
    ? examination.once(member, () => format.fromMember(asLoaded(member)))
    : examination.as(format)?.content;
}

/** The content that the game finds under a name in this file. */
export function contentNamed<T>(
  examination: Examination,
  name: string,
  format: ResourceFormat<T>,
): T | undefined {
  return contentOf(examination, memberNamed(examination, name), format);
}

/** Each resource of one type, in an archive or on its own. */
export function every<T>(format: ResourceFormat<T>): Subject<{ content: T; member: Member }> {
  return function* (examination) {
    for (const member of membersByName(examination).values()) {
      const content = contentOf(examination, member, format);
      if (content !== undefined)
        yield { value: { content, member }, member: nameInFile(examination, member) };
    }
  };
}

/** Each resource of one type, and the same content in another wrapping. */
export function either<A, B>(format: ResourceFormat<A>, other: Subject<B>): Subject<A | B> {
  return function* (examination) {
    for (const { value, member } of every(format)(examination)) yield { value: value.content, member };
    yield* other(examination);
  };
}
