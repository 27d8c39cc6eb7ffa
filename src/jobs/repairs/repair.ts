import { PaddockError } from '../../base/error.ts';
import { asLoaded } from '../../check/loading.ts';
import type { Engine } from '../../engine/builds.ts';
import { type Archive, type Member, findMember } from '../../formats/viper/archive.ts';
import type { ResourceFormat } from '../../formats/viper/resource.ts';

export interface RepairSite {
  /** The member that the finding is in, or the file's own name. */
  member: string;
  fileName: string;
  engine: Engine;
}

export interface Repaired {
  archive: Archive;
  /** What was done, as a sentence. */
  done: string;
}

/** Gives nothing if an earlier repair has seen to it, and throws a `PaddockError` if it cannot be made. */
export type Repair = (archive: Archive, site: RepairSite) => Repaired | undefined | Promise<Repaired>;

function needMember(archive: Archive, name: string): Member {
  const member = findMember(archive, name);
  if (!member)
    throw new PaddockError(`The repair needs ${name}, which is not there.`, { code: 'fix/impossible' });
  return member;
}

export const needContent = <T>(archive: Archive, name: string, format: ResourceFormat<T>): T =>
  format.fromMember(asLoaded(needMember(archive, name)));

/** The archive with what one member holds replaced. Its place and its other fields are kept. */
export function withContent<T>(
  archive: Archive,
  name: string,
  format: ResourceFormat<T>,
  content: T,
): Archive {
  const old = needMember(archive, name);
  const changed = { ...old, payload: format.toMember('', content).payload };
  return { ...archive, members: archive.members.map((member) => (member === old ? changed : member)) };
}

/** The repair that changes what the member at fault holds. `change` gives its new content, and what was done. */
export function repairOf<T>(
  format: ResourceFormat<T>,
  change: (content: T, site: RepairSite, archive: Archive) => [T, string] | Promise<[T, string]>,
): Repair {
  return async (archive, site) => {
    const [content, done] = await change(needContent(archive, site.member, format), site, archive);
    return { archive: withContent(archive, site.member, format, content), done };
  };
}
