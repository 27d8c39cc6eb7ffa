import { catching, within } from '../base/error.ts';
import type { NamedFile } from '../base/files.ts';
import { type Summary, readNamed } from '../formats/format.ts';
import { detectFormat } from '../formats/registry.ts';
import { containerOf } from './containers.ts';
import { type IdentifyOptions, identify } from './identify.ts';

export interface MemberInfo {
  name: string;
  format?: string;
  /** Its size as a standalone file. */
  bytes: number;
  summary?: Summary;
  /** Why the member cannot be read, in place of a summary. */
  problem?: string;
}

export interface FileInfo {
  /** The format's id and its name in words. */
  format: string;
  formatName: string;
  bytes: number;
  summary: Summary;
  /** Present for a container. */
  members?: MemberInfo[];
}

function describeMember({ name, bytes }: NamedFile): MemberInfo {
  const format = detectFormat({ name, bytes });
  const about = { name, format: format?.id, bytes: bytes.length };
  return catching<MemberInfo>(
    () => ({ ...about, summary: format?.summarise(format.read(bytes)) }),
    ({ message }) => ({ ...about, problem: message }),
  );
}

/** What a game file is, and a few facts about it and about each of its members. */
export function describeFile(file: NamedFile, options?: IdentifyOptions): FileInfo {
  const format = identify(file, options);
  const value = within({ file: file.name }, () => readNamed(format, file, options));
  return {
    format: format.id,
    formatName: format.name,
    bytes: file.bytes.length,
    summary: format.summarise(value),
    members: containerOf(format)?.members(value).map(describeMember),
  };
}
