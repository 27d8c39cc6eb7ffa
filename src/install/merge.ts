import { sameBytes } from '../base/bytes.ts';
import { PaddockError } from '../base/error.ts';
import { unlessRefused } from '../base/refusal.ts';
import type { WritableFormat } from '../formats/format.ts';
import { carListFormat, circuitListFormat } from '../formats/pod/lists.ts';
import { type Member, isBulk, readArchive, writeArchive } from '../formats/viper/archive.ts';
import { type LanguageEntry, languageFormat, setText } from '../formats/viper/language.ts';
import {
  type OptionEntry,
  newOptions,
  optionEntries,
  optionName,
  optionsFormat,
  setOption,
} from '../formats/viper/options.ts';

/** A kind of file seen as named parts, so that changes to different parts can be told apart. */
interface Parts<Part> {
  /** By name in lower case. Raises a Paddock error if the file is of another kind. */
  split(file: Uint8Array): Map<string, Part>;
  /** What a missing file amounts to, for a kind that the game can do without. */
  blank?(): Uint8Array;
  same(a: Part, b: Part): boolean;
  /** The file with parts set or, for `undefined`, removed. */
  change(file: Uint8Array, changes: ReadonlyMap<string, Part | undefined>): Uint8Array;
}

export const archiveParts: Parts<Member> = {
  // Reversed, because the game takes the first of two members with one name.
  split: (file) =>
    new Map(
      readArchive(file)
        .members.toReversed()
        .map((member) => [member.name.toLowerCase(), member]),
    ),
  same: (a, b) => a.tag === b.tag && a.version === b.version && sameBytes(a.payload, b.payload),
  change(file, changes) {
    const archive = readArchive(file);
    const changed = (members: Member[]) =>
      members.flatMap((member) => {
        const key = member.name.toLowerCase();
        if (!changes.has(key)) return [member];
        const replacement = changes.get(key);
        return replacement ? [{ ...replacement, name: member.name, kept: member.kept }] : [];
      });
    const present = new Set(archive.members.map(({ name }) => name.toLowerCase()));
    const added = [...changes].flatMap(([key, member]) => (member && !present.has(key) ? [member] : []));
    const preloaded = [
      ...changed(archive.members.slice(0, archive.preloadCount)),
      ...added.filter((member) => !isBulk(member)),
    ];
    const mapped = [...changed(archive.members.slice(archive.preloadCount)), ...added.filter(isBulk)];
    const members = [...preloaded, ...mapped];
    return writeArchive({ ...archive, members, preloadCount: preloaded.length, preloadSlack: 0 });
  },
};

export const languageParts: Parts<LanguageEntry> = {
  split: (file) =>
    new Map(languageFormat.read(file).content.entries.map((entry) => [entry.key.toLowerCase(), entry])),
  same: (a, b) => a.text === b.text,
  change(file, changes) {
    const resource = languageFormat.read(file);
    const isRemoved = (key: string) => changes.has(key) && !changes.get(key);
    const entries = resource.content.entries.filter(({ key }) => !isRemoved(key.toLowerCase()));
    let content = { ...resource.content, entries };
    for (const entry of changes.values()) if (entry) content = setText(content, entry.key, entry.text);
    return languageFormat.write({ ...resource, content });
  },
};

const isSameNumber = (a: string, b: string) => /\d/.test(a) && /\d/.test(b) && Number(a) === Number(b);

/** The game rewrites `options.cfg` whenever it ends, so this kind is merged more than any other. */
const optionParts: Parts<OptionEntry> = {
  split(file) {
    if (!optionsFormat.detect(file, ''))
      throw new PaddockError('This is not an options file.', { code: 'options/not-options' });
    return new Map(optionEntries(optionsFormat.read(file)).map((entry) => [optionName(entry), entry]));
  },
  blank: () => optionsFormat.write(newOptions()),
  same: (a, b) => a.value === b.value || isSameNumber(a.value, b.value),
  change(file, changes) {
    const old = optionsFormat.read(file);
    const isRemoved = (name: string) => changes.has(name) && !changes.get(name);
    const removed = optionEntries(old).filter((entry) => isRemoved(optionName(entry)));
    let options = { lines: old.lines.filter((_, index) => !removed.some(({ line }) => line === index)) };
    for (const entry of changes.values()) {
      if (entry) options = setOption(options, entry.section, entry.key, entry.value);
    }
    return optionsFormat.write(options);
  },
};

/** One of POD's lists, as rows by file name. */
function listParts<Field extends string, Row extends { stem: string }, List extends Record<Field, Row[]>>(
  format: WritableFormat<List>,
  field: Field,
): Parts<Row> {
  const keyOf = ({ stem }: Row) => stem.toLowerCase();
  return {
    split(file) {
      if (!format.detect(file, ''))
        throw new PaddockError(`This is not a ${format.name}.`, { code: 'file/wrong-format' });
      return new Map(format.read(file)[field].map((row) => [keyOf(row), row]));
    },
    same: (a, b) => JSON.stringify(a) === JSON.stringify(b),
    change(file, changes) {
      const list = format.read(file);
      const present = new Set(list[field].map(keyOf));
      const kept = list[field].flatMap((row) =>
        changes.has(keyOf(row)) ? (changes.get(keyOf(row)) ?? []) : row,
      );
      const added = [...changes].flatMap(([key, row]) => (row && !present.has(key) ? row : []));
      return format.write({ ...list, [field]: [...kept, ...added] });
    },
  };
}

/** Tried in order. A new kind of shared file is one more row. */
const mergeableKinds: Parts<unknown>[] = [
  archiveParts,
  languageParts,
  optionParts,
  listParts(circuitListFormat, 'circuits'),
  listParts(carListFormat, 'cars'),
];

interface Carried {
  bytes: Uint8Array | undefined;
  /** The parts that differed beneath too, where the change that is carried over wins. */
  overlaps: string[];
}

function carryParts<Part>(
  kind: Parts<Part>,
  before: Uint8Array,
  after: Uint8Array,
  onto: Uint8Array,
): Carried {
  const [old, changed, beneath] = [before, after, onto].map((file) => kind.split(file));
  const differs = (a: Part | undefined, b: Part | undefined) =>
    a === undefined || b === undefined ? a !== b : !kind.same(a, b);
  const differences = (version: Map<string, Part>) => {
    const names = [...new Set([...old.keys(), ...version.keys()])];
    return new Map(
      names
        .filter((name) => differs(old.get(name), version.get(name)))
        .map((name) => [name, version.get(name)]),
    );
  };
  const changing = (file: Uint8Array, parts: Map<string, Part | undefined>) =>
    parts.size > 0 ? kind.change(file, parts) : file;

  const [above, below] = [differences(changed), differences(beneath)];
  const overlaps = [...above.keys()].filter(
    (name) => below.has(name) && differs(above.get(name), below.get(name)),
  );
  if (sameBytes(changing(before, above), after)) return { bytes: changing(onto, above), overlaps };
  // More than parts has changed, say a comment or bytes at the end. That survives only in `after` itself.
  for (const name of above.keys()) below.delete(name);
  return { bytes: changing(after, below), overlaps };
}

/** Makes the change from `before` to `after` on another version of the file. */
export function carryOver(
  { before, after }: { before?: Uint8Array; after?: Uint8Array },
  onto: Uint8Array | undefined,
): Carried {
  if (after && onto && sameBytes(after, onto)) return { bytes: onto, overlaps: [] };
  for (const kind of mergeableKinds) {
    const [from, beneath] = [before ?? kind.blank?.(), onto ?? kind.blank?.()];
    const carried = from && after && beneath && unlessRefused(() => carryParts(kind, from, after, beneath));
    if (carried) return carried;
  }
  return { bytes: after, overlaps: ['the whole file'] };
}
