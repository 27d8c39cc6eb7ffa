import { sameBytes } from '../base/bytes.ts';
import { PaddockError } from '../base/error.ts';
import { type Member, isBulk, readArchive, writeArchive } from '../formats/viper/archive.ts';

/** A kind of file seen as named parts, so that changes to different parts can be told apart. */
export interface Parts<Part> {
  /** By name in lower case. Raises a Paddock error if the file is of another kind. */
  split(file: Uint8Array): Map<string, Part>;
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

/** Tried in order. A new kind of shared file is one more row. */
const partedKinds: Parts<unknown>[] = [archiveParts];

export interface Carried {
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
  const names = [...new Set([...old.keys(), ...changed.keys()])].filter((name) =>
    differs(old.get(name), changed.get(name)),
  );
  return {
    bytes:
      names.length > 0 ? kind.change(onto, new Map(names.map((name) => [name, changed.get(name)]))) : onto,
    overlaps: names.filter(
      (name) => differs(old.get(name), beneath.get(name)) && differs(changed.get(name), beneath.get(name)),
    ),
  };
}

/** Makes the change from `before` to `after` on another version of the file. */
export function carryOver(
  { before, after }: { before?: Uint8Array; after?: Uint8Array },
  onto: Uint8Array | undefined,
): Carried {
  if (after && onto && sameBytes(after, onto)) return { bytes: onto, overlaps: [] };
  for (const kind of partedKinds) {
    try {
      if (before && after && onto) return carryParts(kind, before, after, onto);
    } catch (error) {
      if (!(error instanceof PaddockError)) throw error;
    }
  }
  return { bytes: after, overlaps: ['the whole file'] };
}
