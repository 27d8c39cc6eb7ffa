import { dirname } from 'pathe';
import { hasMarker, sameBytes } from '../../base/bytes.ts';
import { PaddockError } from '../../base/error.ts';
import { type NamedFile, baseName, extensionOf, sameName, stemOf } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { listed } from '../../base/words.ts';
import { findMember, readArchive } from '../../formats/viper/archive.ts';
import { IMAGE_EXTENSIONS } from '../../media/image-file.ts';

/** `data` replaces or adds to the game's own files; `user` goes in the player's folder. */
export type ModKind = 'track' | 'car' | 'data' | 'user';

export interface Mod {
  kind: ModKind;
  name: string;
  file: NamedFile;
  /** A track's menu picture, best first, or a car's loose skin. */
  companions: NamedFile[];
  readmes: NamedFile[];
}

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

const PROGRAM = /\.(exe|dll|com|scr|msi|bat|cmd|ps1|vbs|vbe|js|jse|wsf|hta|jar|lnk|pif|reg|sh|py)$/i;
const README = /\.(txt|md|nfo|diz|rtf|pdf|html?|docx?)$|(^|\/)(read[ ._-]?me|licen[cs]e|credits)$/i;
const PAINT = /^(paint[0-8]|exotic|sedan|sports)\.tex$/i;

const isProgram = ({ name, bytes }: NamedFile) =>
  PROGRAM.test(name) || hasMarker(bytes, '\x7fELF') || (hasMarker(bytes, 'MZ') && bytes.includes(0));

/** What an archive holds decides, as tracks are also passed round as `.btr` or under a car's extension. */
function kindByContent(bytes: Uint8Array): ModKind | undefined {
  const archive = unlessRefused(() => readArchive(bytes));
  if (!archive) return undefined;
  if (findMember(archive, 'track.grf')) return 'track';
  return archive.members.some(({ name }) => extensionOf(name) === '.cf') ? 'car' : undefined;
}

function kindOf({ name, bytes }: NamedFile, isAlone: boolean): ModKind | undefined {
  if (PAINT.test(baseName(name))) return 'user';
  const byName = KINDS[extensionOf(name)];
  const mayBeMisnamed = byName === 'track' || byName === 'car' || (isAlone && !byName);
  return (mayBeMisnamed ? kindByContent(bytes) : undefined) ?? byName;
}

function picturesFor(track: NamedFile, files: readonly NamedFile[], mods: readonly NamedFile[]): NamedFile[] {
  const isBeside = ({ name }: NamedFile) => dirname(name) === dirname(track.name);
  const isNamesake = ({ name }: NamedFile) => sameName(stemOf(name), stemOf(track.name));
  const stamps = files.filter(({ name }) => extensionOf(name) === '.stp');
  const images = files.filter(({ name }) => IMAGE_EXTENSIONS.includes(extensionOf(name)));
  const nearFirst = (some: NamedFile[]) => [
    ...some.filter(isBeside),
    ...some.filter((file) => !isBeside(file)),
  ];
  const loneStamp = mods.filter(isBeside).length === 1 ? stamps.filter(isBeside) : [];
  return [
    ...nearFirst(stamps.filter(isNamesake)),
    ...(loneStamp.length === 1 && !/^trackmap$/i.test(stemOf(loneStamp[0].name)) ? loneStamp : []),
    ...nearFirst(images.filter(isNamesake)),
  ];
}

/** The texts in a mod's folder, above it or below it, but for those named after another mod. */
function readmesFor(mod: NamedFile, texts: readonly NamedFile[], mods: readonly NamedFile[]): NamedFile[] {
  const folderOf = ({ name }: NamedFile) => name.slice(0, name.lastIndexOf('/') + 1);
  const isAbout = (text: NamedFile, { name }: NamedFile) =>
    baseName(text.name).toLowerCase().startsWith(stemOf(name).toLowerCase());
  const isNear = (text: NamedFile, other: NamedFile) => folderOf(other).startsWith(folderOf(text));
  return texts.filter((text) => {
    const claim = [isAbout, isNear].find((test) => mods.some((other) => test(text, other)));
    return claim?.(text, mod) ?? true;
  });
}

/** Sorts the files of a pack into mods, each with what belongs to it, and the rest. */
export function sortPack(all: readonly NamedFile[]): PackContents {
  const programs = all.filter(isProgram);
  const files = all.filter((file) => !programs.includes(file));
  const found = files.flatMap((file) => {
    const kind = kindOf(file, all.length === 1);
    return kind ? [{ kind, file }] : [];
  });
  const modFiles = found.map(({ file }) => file);
  const texts = files.filter(({ name }) => README.test(name));
  const mods = found.map(({ kind, file }): Mod => {
    const skins = files.filter(({ name }) => sameName(baseName(name), `${stemOf(file.name)}.tex`));
    return {
      kind,
      name: kind === 'track' || kind === 'car' ? stemOf(file.name) : baseName(file.name),
      file,
      companions: { track: picturesFor(file, files, modFiles), car: skins, data: [], user: [] }[kind],
      readmes: readmesFor(file, texts, modFiles),
    };
  });
  const companions = new Set(mods.flatMap((mod) => mod.companions));
  const used = new Set([...modFiles, ...texts, ...companions]);
  return {
    mods: mods.filter(({ file }) => !companions.has(file)),
    programs,
    others: files.filter((file) => !used.has(file)),
  };
}

/** By its name, its file's name, its path in the pack, or a folder on that path. */
function isMeant({ name, file }: Mod, wanted: string): boolean {
  const path = `/${file.name}/`.toLowerCase();
  const part = `/${wanted}/`.toLowerCase().replace(/[\\/]+/g, '/');
  return sameName(name, wanted) || path.includes(part);
}

/** The mods that `only` names, or all; one of each, as packs often hold several versions of a mod. */
export function chooseMods(mods: readonly Mod[], only: readonly string[] = []): Mod[] {
  const pathsOf = (some: readonly Mod[]) => some.map(({ file }) => `"${file.name}"`);
  const unknown = only.find((wanted) => !mods.some((mod) => isMeant(mod, wanted)));
  if (unknown !== undefined) {
    throw new PaddockError(`There is no "${unknown}" in this.`, {
      remedy: `Choose ${listed(pathsOf(mods), 'or')}.`,
    });
  }
  const chosen = only.length > 0 ? mods.filter((mod) => only.some((wanted) => isMeant(mod, wanted))) : mods;
  return chosen.filter((mod) => {
    const versions = chosen.filter(({ kind, name }) => kind === mod.kind && sameName(name, mod.name));
    if (versions.every(({ file }) => sameBytes(file.bytes, mod.file.bytes))) return mod === versions[0];
    throw new PaddockError(`This has ${versions.length} versions of ${mod.name}.`, {
      remedy: `Choose ${listed(pathsOf(versions), 'or')} with --only.`,
    });
  });
}
