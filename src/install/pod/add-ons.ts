// Finds the circuits and cars in a pack, each with all its files.
import { advice, option } from '../../base/advice.ts';
import { sameBytes } from '../../base/bytes.ts';
import { groupedBy } from '../../base/collections.ts';
import { PaddockError } from '../../base/error.ts';
import { type NamedFile, baseName, extensionOf, sameName, stemOf } from '../../base/files.ts';
import { enforceLimit } from '../../base/limits.ts';
import { CAR_EXTENSIONS, CIRCUIT_EXTENSIONS } from '../../formats/pod/kinds.ts';
import { liesAt } from '../../packs/paths.ts';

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
  return [...groupedBy(files, ({ name }) => baseName(name).toLowerCase()).values()].map(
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

/** `wanted` is an add-on's name, with or without an extension, or a folder or path in the pack. */
export const isChosen = (file: NamedFile, wanted: string) =>
  liesAt(file, wanted) || (wanted === baseName(wanted) && sameName(stemOf(file.name), stemOf(wanted)));

/** `only` chooses by name or by folder in the pack. */
export function addOnsIn(all: readonly NamedFile[], only?: readonly string[]): AddOn[] {
  const unknown = only?.find((wanted) => !all.some((file) => isChosen(file, wanted)));
  if (unknown !== undefined)
    throw new PaddockError(`There is no "${unknown}" in this.`, { code: 'install/not-in-pack' });
  const files = all.filter(
    (file) =>
      !baseName(file.name).startsWith('._') && (only?.some((wanted) => isChosen(file, wanted)) ?? true),
  );
  const namesakes = [...groupedBy(files, ({ name }) => stemOf(name).toLowerCase()).values()];
  const addOns = KINDS.flatMap(({ kind, extensions, companions }) =>
    namesakes.flatMap((group) => {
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
