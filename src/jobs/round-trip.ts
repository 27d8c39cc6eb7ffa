// Evidence for Paddock's readings from files that it has never seen: what is read must write back the same.
import { sameBytes } from '../base/bytes.ts';
import { groupBy, sumBy } from '../base/collections.ts';
import type { NamedFile } from '../base/files.ts';
import { unlessRefused } from '../base/refusal.ts';
import { type Format, type ReadOptions, readNamed } from '../formats/format.ts';
import { detectFormat } from '../formats/registry.ts';
import { archiveFormat } from '../formats/viper/archive.ts';
import { memberToFile } from '../formats/viper/resource.ts';

/** The round-trip results for one format. */
export interface RoundTrips {
  /** The format's id, or `unknown`. */
  format: string;
  files: number;
  members: number;
  read: number;
  /** Written back byte for byte. */
  identical: number;
  /** Those that came back different. */
  failures: { file: string; member?: string }[];
}

export function writesBack<T>(format: Format<T>, value: T, bytes: Uint8Array): boolean {
  const written = unlessRefused(() => format.write?.(value));
  return written !== undefined && sameBytes(written, bytes);
}

function tryOne(item: NamedFile, place: RoundTrips['failures'][number], options?: ReadOptions): RoundTrips {
  const format = detectFormat(item);
  const value = format && unlessRefused(() => readNamed(format, item, options));
  const isIdentical = format !== undefined && value !== undefined && writesBack(format, value, item.bytes);
  return {
    format: format?.id ?? 'unknown',
    files: Number(place.member === undefined),
    members: Number(place.member !== undefined),
    read: Number(value !== undefined),
    identical: Number(isIdentical),
    failures: isIdentical ? [] : [place],
  };
}

/** One row for each format, in order of their ids. */
export function summed(rows: readonly RoundTrips[]): RoundTrips[] {
  const byFormat = [...groupBy(rows, ({ format }) => format)].sort(([a], [b]) => (a < b ? -1 : 1));
  return byFormat.map(([format, alike]) => {
    const total = (column: 'files' | 'members' | 'read' | 'identical') => sumBy(alike, (row) => row[column]);
    return {
      format,
      files: total('files'),
      members: total('members'),
      read: total('read'),
      identical: total('identical'),
      failures: alike.flatMap(({ failures }) => failures),
    };
  });
}

/** Reads a file and writes it again in memory; an archive's members too, each by its own format. */
export function roundTripsOf(file: NamedFile, options?: ReadOptions): RoundTrips[] {
  const members = unlessRefused(() => archiveFormat.read(file.bytes).members) ?? [];
  return summed([
    tryOne(file, { file: file.name }, options),
    ...members.map((member) =>
      tryOne({ name: member.name, bytes: memberToFile(member) }, { file: file.name, member: member.name }),
    ),
  ]);
}
