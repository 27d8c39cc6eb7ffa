// Finds the circuits and cars in a pack, each with all its files.
import { sameBytes } from '../../base/bytes.ts';
import { PaddockError } from '../../base/error.ts';
import { type NamedFile, baseName, extensionOf, sameName, stemOf } from '../../base/files.ts';
import { CAR_EXTENSIONS, CIRCUIT_EXTENSIONS } from '../../formats/pod/kinds.ts';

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
  return files.filter((file) => {
    const first = files.find(({ name }) => sameName(baseName(name), baseName(file.name))) ?? file;
    if (sameBytes(first.bytes, file.bytes)) return first === file;
    throw new PaddockError(`${first.name} and ${file.name} are two versions of one file.`, {
      remedy: 'Choose the folder of one with --only.',
    });
  });
}

/** `wanted` is an add-on's name, with or without an extension, or a folder or path in the pack. */
function isChosen({ name }: NamedFile, wanted: string): boolean {
  const path = wanted.replaceAll('\\', '/').replace(/\/$/, '').toLowerCase();
  const isItsName = !path.includes('/') && sameName(stemOf(name), stemOf(path));
  return isItsName || `/${name.toLowerCase()}/`.includes(`/${path}/`);
}

/** `only` chooses by name or by folder in the pack. */
export function addOnsIn(all: readonly NamedFile[], only?: readonly string[]): AddOn[] {
  const unknown = only?.find((wanted) => !all.some((file) => isChosen(file, wanted)));
  if (unknown !== undefined) throw new PaddockError(`There is no "${unknown}" in this.`);
  const files = all.filter(
    (file) =>
      !baseName(file.name).startsWith('._') && (only?.some((wanted) => isChosen(file, wanted)) ?? true),
  );
  const ending = (extensions: readonly string[]) =>
    files.filter(({ name }) => extensions.includes(extensionOf(name)));
  return KINDS.flatMap(({ kind, extensions, companions }) => {
    const stems = new Map(ending(extensions).map(({ name }) => [stemOf(name).toLowerCase(), stemOf(name)]));
    return [...stems.values()].map((stem) => {
      const own = (some: NamedFile[]) => oneOfEach(some.filter(({ name }) => sameName(stemOf(name), stem)));
      return { kind, stem, models: own(ending(extensions)), companions: own(ending(companions)) };
    });
  });
}
