import { sameBytes } from '../base/bytes.ts';
import { groupBy } from '../base/collections.ts';
import { PaddockError, fieldPath, within } from '../base/error.ts';
import type { NamedFile } from '../base/files.ts';
import { unlessRefused } from '../base/refusal.ts';
import { formatCount } from '../base/words.ts';
import { type Format, readNamed } from '../formats/format.ts';
import { fieldNotes } from '../formats/json/document.ts';
import { detectFormat } from '../formats/registry.ts';
import { containerOf } from './containers.ts';
import type { Container } from './unpacked/container.ts';
import { type ValueChange, valueChanges } from './diff-values.ts';
import { type IdentifyOptions, identify } from './identify.ts';

export interface Difference extends Omit<ValueChange, 'path'> {
  member?: string;
  field?: string;
  unit?: string;
}

export interface DiffOptions extends IdentifyOptions {
  /** The most differences to list for one member; the rest are counted. 20 when absent. */
  most?: number;
}

function fieldDifferences(a: unknown, b: unknown, format: Format, { most = 20 }: DiffOptions): Difference[] {
  const units = new Map(format.layout && fieldNotes(format.layout).map(({ path, unit }) => [path, unit]));
  const found: Difference[] = [];
  let count = 0;
  for (const { path, ...change } of valueChanges(a, b)) {
    if (count++ >= most) continue;
    // A standalone file's fields are named as they are inside an archive, with no word of the envelope.
    const field = fieldPath(path).replace(/^content\./, '');
    found.push({ field, ...change, unit: units.get(field.replace(/\[\d+\]/g, '[]')) });
  }
  const rest = { change: 'changed', detail: `and ${formatCount(count - most, 'more difference')}` } as const;
  return count > most ? [...found, rest] : found;
}

function memberDifferences(a: NamedFile, b: NamedFile, options: DiffOptions): Difference[] {
  if (sameBytes(a.bytes, b.bytes)) return [];
  const [format, other] = [detectFormat(a), detectFormat(b)];
  if (format !== other)
    return [{ field: 'type', change: 'changed', before: format?.name, after: other?.name }];
  const byField =
    format &&
    unlessRefused(() => fieldDifferences(format.read(a.bytes), format.read(b.bytes), format, options));
  if (byField) return byField;
  // A damaged member is compared as bytes, so that the others can still be told.
  return [...valueChanges(a.bytes, b.bytes, ['bytes'])].map(({ path, ...change }) => ({
    field: fieldPath(path),
    ...change,
  }));
}

/** For each of `left`, the member of `right` with its name in any case. Repeats pair up in order. */
function partners(left: readonly NamedFile[], right: readonly NamedFile[]): (number | undefined)[] {
  const waiting = groupBy([...right.keys()].reverse(), (index) => right[index].name.toLowerCase());
  return left.map(({ name }) => waiting.get(name.toLowerCase())?.pop());
}

function containerDifferences<T>(a: T, b: T, container: Container<T>, options: DiffOptions): Difference[] {
  const { format } = container;
  const [left, right] = [container.members(a), container.members(b)];
  const partnerOf = partners(left, right);
  const paired = partnerOf.filter((index) => index !== undefined);
  const isPaired = new Set(paired);

  const around = (value: T) => container.withoutMembers?.(value) ?? format.summarise(value);
  const found = fieldDifferences(around(a), around(b), format, options);
  if (paired.some((index, place) => index < paired[place - 1])) {
    found.push({ change: 'changed', detail: 'the members are in another order' });
  }
  const inMembers = left.flatMap((old, index): Difference[] => {
    const member = old.name;
    const now = right[partnerOf[index] ?? -1] as NamedFile | undefined;
    if (!now) return [{ member, change: 'removed' }];
    const renamed = { field: 'name', change: 'changed', before: member, after: now.name } as const;
    const differences = [...(now.name === member ? [] : [renamed]), ...memberDifferences(old, now, options)];
    return differences.map((difference) => ({ member, ...difference }));
  });
  const added = right.filter((_, index) => !isPaired.has(index));
  return [...found, ...inMembers, ...added.map(({ name }) => ({ member: name, change: 'added' as const }))];
}

/** What differs between two files of one format, by member and field. Empty only when every byte agrees. */
export function diffFiles(a: NamedFile, b: NamedFile, options: DiffOptions = {}): Difference[] {
  const [format, other] = [identify(a, options), identify(b, options)];
  if (format !== other) {
    throw new PaddockError(`${a.name} is a ${format.name}, and ${b.name} is a ${other.name}.`, {
      code: 'diff/different-formats',
      remedy: 'Give two files of one kind.',
    });
  }
  const read = (file: NamedFile) => within({ file: file.name }, () => readNamed(format, file, options));
  const left = read(a);
  if (sameBytes(a.bytes, b.bytes)) return [];
  const right = read(b);
  const container = containerOf(format);
  const byMember = container ? containerDifferences(left, right, container, options) : [];
  return byMember.length > 0 ? byMember : fieldDifferences(left, right, format, options);
}
