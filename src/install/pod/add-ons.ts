// Finds the circuits and cars in a pack, each with all its files.
import { advice, option } from '../../base/advice.ts';
import { sameBytes } from '../../base/bytes.ts';
import { groupBy } from '../../base/collections.ts';
import { PaddockError } from '../../base/error.ts';
import { type NamedFile, baseName, extensionOf, sameName, stemOf } from '../../base/files.ts';
import { enforceLimit } from '../../base/limits.ts';
import { CAR_EXTENSIONS, CIRCUIT_EXTENSIONS } from '../../formats/pod/kinds.ts';
import { folderOf, hasPath, liesAt } from '../../packs/paths.ts';

export interface AddOn {
  kind: 'circuit' | 'car';
  stem: string;
  /** One for each variant. */
  models: NamedFile[];
  /** Its menu pictures, sounds and the like. */
  companions: NamedFile[];
}

const KINDS = [
  { kind: 'circuit', extensions: CIRCUIT_EXTENSIONS, companions: ['.img', '.meg'] },
  { kind: 'car', extensions: CAR_EXTENSIONS, companions: ['.img', '.meg', '.prb'] },
] as const;

/** Each name once. Two different files of one name are alternatives, between which Paddock cannot choose. */
function oneOfEach(files: readonly NamedFile[]): NamedFile[] {
  return [...groupBy(files, ({ name }) => baseName(name).toLowerCase()).values()].map(
    ([first, ...others]) => {
      const file = others.find(({ bytes }) => !sameBytes(first.bytes, bytes));
      if (!file) return first;
      throw new PaddockError(`${first.name} and ${file.name} are two versions of one file.`, {
        code: 'install/several-versions',
        remedy: advice`Choose the folder of one with ${option('only')}.`,
      });
    },
  );
}

/** The files that `only` names, or all. A name is an add-on's, with or without an extension, or a folder or path in the pack. */
export function chosenFiles(all: readonly NamedFile[], only: readonly string[]): NamedFile[] {
  const filesNamed = (wanted: string) => {
    const sameStem = all.filter(({ name }) => sameName(stemOf(name), stemOf(wanted)));
    const exact = all.find((file) => hasPath(file, wanted));
    if (!exact)
      return [
        ...all.filter((file) => liesAt(file, wanted)),
        ...(wanted === baseName(wanted) ? sameStem : []),
      ];
    // A whole path means the version in that folder, with whatever else the add-on needs.
    const beside = sameStem.filter((file) => folderOf(file) === folderOf(exact));
    return [
      ...beside,
      ...sameStem.filter((file) => !beside.some(({ name }) => sameName(baseName(name), baseName(file.name)))),
    ];
  };
  const named = new Set(only.flatMap(filesNamed));
  return all.filter((file) => only.length === 0 || named.has(file));
}

export function addOnsIn(all: readonly NamedFile[], only: readonly string[] = []): AddOn[] {
  const unknown = only.find((wanted) => chosenFiles(all, [wanted]).length === 0);
  if (unknown !== undefined)
    throw new PaddockError(`There is no "${unknown}" in this.`, { code: 'install/not-in-pack' });
  const files = chosenFiles(all, only).filter(({ name }) => !baseName(name).startsWith('._'));
  const byStem = [...groupBy(files, ({ name }) => stemOf(name).toLowerCase()).values()];
  const addOns = KINDS.flatMap(({ kind, extensions, companions }) =>
    byStem.flatMap((group) => {
      const ending = (some: readonly string[]) =>
        oneOfEach(group.filter(({ name }) => some.includes(extensionOf(name))));
      const models = ending(extensions);
      return models.length > 0
        ? [{ kind, stem: stemOf(models[0].name), models, companions: ending(companions) }]
        : [];
    }),
  );
  enforceLimit('packMods', addOns.length);
  return addOns;
}
