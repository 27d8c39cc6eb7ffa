import { advice, option } from '../../base/advice.ts';
import { hasMarker, sameBytes } from '../../base/bytes.ts';
import { groupBy } from '../../base/collections.ts';
import { PaddockError } from '../../base/error.ts';
import { type NamedFile, baseName, extensionOf, sameName, stemOf } from '../../base/files.ts';
import { enforceLimit } from '../../base/limits.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { formatList } from '../../base/words.ts';
import { holdsTrack } from '../../engine/track-file.ts';
import { readArchive } from '../../formats/viper/archive.ts';
import { IMAGE_EXTENSIONS } from '../../media/image-file.ts';
import { folderOf, hasPath, liesAt } from '../../packs/paths.ts';
import { readmesByMod } from './readmes.ts';

/** `data` replaces or adds to the game's own files; `user` goes in the player's folder. */
type ModKind = 'track' | 'car' | 'data' | 'user';

export interface Mod {
  kind: ModKind;
  name: string;
  file: NamedFile;
  /** A track's menu picture, best first, or a car's loose skin. */
  companions: NamedFile[];
  readmes: NamedFile[];
}

/** The mod's name as a file, which the checker's naming rules need. */
export const fileNameOf = ({ kind, name }: Mod): string =>
  ({ track: `${name}.tra`, car: `${name}.car`, data: name, user: name })[kind];

export interface PackContents {
  mods: Mod[];
  programs: NamedFile[];
  /** Of no use to the game. */
  others: NamedFile[];
}

const KINDS: Partial<Record<string, ModKind>> = {
  '.tra': 'track',
  '.trk': 'track',
  '.car': 'car',
  '.res': 'data',
  '.lng': 'data',
  '.csu': 'user',
};

const PROGRAM =
  /\.(exe|dll|com|scr|msi|bat|cmd|ps1|vbs|vbe|js|jse|wsf|hta|jar|lnk|pif|reg|sh|py)$|(^|\/)race\.bin$/i;
const PAINT = /^(paint[0-8]|exotic|sedan|sports)\.tex$/i;

/** What a browser adds to a second download, as in `monza (1).tra`. Among several mods it may tell layouts apart. */
const COPY_NUMBER = / ?\(\d\)(?=\.\w+$)/;

const isProgram = ({ name, bytes }: NamedFile) =>
  PROGRAM.test(name) || hasMarker(bytes, '\x7fELF') || (hasMarker(bytes, 'MZ') && bytes.includes(0));

/** What an archive holds decides, as tracks are also passed round as `.btr` or under a car's extension. */
function kindByContent(bytes: Uint8Array): ModKind | undefined {
  const archive = unlessRefused(() => readArchive(bytes));
  if (!archive) return undefined;
  if (holdsTrack(archive)) return 'track';
  return archive.members.some(({ name }) => extensionOf(name) === '.cf') ? 'car' : undefined;
}

function kindOf({ name, bytes }: NamedFile, isAlone: boolean): ModKind | undefined {
  if (PAINT.test(baseName(name))) return 'user';
  const byName = KINDS[extensionOf(name)];
  const mayBeMisnamed = byName === 'track' || byName === 'car' || (isAlone && !byName);
  return (mayBeMisnamed ? kindByContent(bytes) : undefined) ?? byName;
}

const withExtension = (files: readonly NamedFile[], extensions: readonly string[]) =>
  files.filter(({ name }) => extensions.includes(extensionOf(name)));

/** A stamp of the track's name, or the only stamp beside the only mod, or else any picture of its name. */
function picturesFor(
  track: NamedFile,
  sameStem: readonly NamedFile[],
  stamps: readonly NamedFile[],
  mods: readonly NamedFile[],
): NamedFile[] {
  const isBeside = (file: NamedFile) => folderOf(file) === folderOf(track);
  const nearFirst = sameStem.toSorted((a, b) => Number(isBeside(b)) - Number(isBeside(a)));
  const beside = mods.filter(isBeside).length === 1 ? stamps.filter(isBeside) : [];
  const lone = beside.length === 1 && !sameName(stemOf(beside[0].name), 'trackmap') ? beside : [];
  return [
    ...new Set([
      ...withExtension(nearFirst, ['.stp']),
      ...lone,
      ...withExtension(nearFirst, IMAGE_EXTENSIONS),
    ]),
  ];
}

/** Sorts the files of a pack into mods, each with what belongs to it, and the rest. */
export function sortPack(all: readonly NamedFile[]): PackContents {
  const files = all.filter((file) => !isProgram(file));
  const found = files.flatMap((file) => {
    const kind = kindOf(file, all.length === 1);
    return kind ? [{ kind, file }] : [];
  });
  enforceLimit('packMods', found.length);
  const modFiles = found.map(({ file }) => file);
  const readmes = readmesByMod(files, modFiles);
  const byStem = groupBy(files, ({ name }) => stemOf(name).toLowerCase());
  const stamps = files.filter(({ name }) => extensionOf(name) === '.stp');

  const mods = found.map(({ kind, file }, index): Mod => {
    const sameStem = byStem.get(stemOf(file.name).toLowerCase()) ?? [];
    const ownName = found.length === 1 ? baseName(file.name).replace(COPY_NUMBER, '') : baseName(file.name);
    const common = { kind, file, readmes: readmes[index], name: stemOf(ownName) };
    if (kind === 'car') return { ...common, companions: withExtension(sameStem, ['.tex']) };
    if (kind === 'track') return { ...common, companions: picturesFor(file, sameStem, stamps, modFiles) };
    return { ...common, name: ownName, companions: [] };
  });
  const companions = new Set(mods.flatMap((mod) => mod.companions));
  const used = new Set([...modFiles, ...readmes.flat(), ...companions]);
  return {
    mods: mods.filter(({ file }) => !companions.has(file)),
    programs: all.filter(isProgram),
    others: files.filter((file) => !used.has(file)),
  };
}

/** A whole path means that one file, though others of its name lie in subfolders. */
export function modsNamed(mods: readonly Mod[], wanted: string): Mod[] {
  const exact = mods.filter(({ file }) => hasPath(file, wanted));
  return exact.length > 0
    ? exact
    : mods.filter(({ name, file }) => sameName(name, wanted) || liesAt(file, wanted));
}

/** The mods that `only` names, or all; one of each, as packs often hold several versions of a mod. */
export function chooseMods(mods: readonly Mod[], only: readonly string[] = []): Mod[] {
  const pathsOf = (some: readonly Mod[]) => some.map(({ file }) => `"${file.name}"`);
  const unknown = only.find((wanted) => modsNamed(mods, wanted).length === 0);
  if (unknown !== undefined) {
    throw new PaddockError(`There is no "${unknown}" in this.`, {
      code: 'install/not-in-pack',
      remedy: `Choose ${formatList(pathsOf(mods), 'or')}.`,
    });
  }
  const named = only.flatMap((wanted) => modsNamed(mods, wanted));
  const chosen = only.length > 0 ? mods.filter((mod) => named.includes(mod)) : mods;
  const versionsByMod = groupBy(chosen, ({ kind, name }) => `${kind}/${name.toLowerCase()}`);
  return [...versionsByMod.values()].map((versions) => {
    const [mod] = versions;
    if (versions.every(({ file }) => sameBytes(file.bytes, mod.file.bytes))) return mod;
    throw new PaddockError(`This has ${versions.length} versions of ${mod.name}.`, {
      code: 'install/several-versions',
      remedy: advice`Choose ${formatList(pathsOf(versions), 'or')} with ${option('only')}.`,
    });
  });
}
