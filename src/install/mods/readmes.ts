// The texts that come with mods, which are kept in a folder for each.
import { type NamedFile, baseName, safeName, sameName, stemOf } from '../../base/files.ts';
import { README_FOLDER } from '../../base/file-names.ts';
import { folderOf } from '../../packs/paths.ts';
import type { Step } from '../plan.ts';

const MOST_READMES = 20;

export const README = /\.(txt|md|nfo|diz|rtf|pdf|html?|docx?)$|(^|\/)(read[ ._-]?me|licen[cs]e|credits)$/i;

/** `spa.txt`, `spa-readme.txt` and `spareadme.txt` are named after `spa`; `spanish.txt` is not. */
export const isNamedAfter = (name: string, stem: string) =>
  name.startsWith(stem) && /^([^a-z\d]|read)/.test(name.slice(stem.length));

/** A text goes with the mods that it is named after, or else with those in or below its folder, or else with all. */
export function readmesByMod(files: readonly NamedFile[], modFiles: readonly NamedFile[]): NamedFile[][] {
  const mods = modFiles.map((file) => ({
    stem: stemOf(file.name).toLowerCase(),
    folder: folderOf(file),
    readmes: [] as NamedFile[],
  }));
  const texts = files.filter(({ name }) => README.test(name));
  for (const text of texts.sort((a, b) => folderOf(a).length - folderOf(b).length)) {
    const [name, folder] = [baseName(text.name).toLowerCase(), folderOf(text)];
    const named = mods.filter(({ stem }) => isNamedAfter(name, stem));
    const near = named.length > 0 ? named : mods.filter((mod) => mod.folder.startsWith(folder));
    for (const { readmes } of near.length > 0 ? near : mods)
      if (readmes.length < MOST_READMES) readmes.push(text);
  }
  return mods.map(({ readmes }) => readmes);
}

/** A file name for each: its own, or its whole path where two are alike. */
export function readmeNames(readmes: readonly NamedFile[]): string[] {
  const isShared = (file: NamedFile) =>
    readmes.some((other) => other !== file && sameName(baseName(other.name), baseName(file.name)));
  return readmes.map((file) => safeName(isShared(file) ? file.name : baseName(file.name)));
}

export function readmeSteps(mod: string, readmes: readonly NamedFile[]): Step[] {
  return readmeNames(readmes).map((name, index) => ({
    action: 'write',
    path: `${README_FOLDER}/${mod}/${name}`,
    bytes: readmes[index].bytes,
  }));
}
