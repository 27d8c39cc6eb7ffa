import { type NamedFile, baseName, extensionOf, stemOf } from '../../base/files.ts';
import { IMAGE_EXTENSIONS } from '../../media/image-file.ts';
import type { PackNeeds } from '../../packs/open.ts';
import { isManifest } from '../league/manifest.ts';
import { addOnsIn, chosenFiles } from '../pod/add-ons.ts';
import { modsNamed, sortPack } from './contents.ts';
import { README } from './readmes.ts';

/** POD's lists are known by their content alone, and are smaller than this. */
const SMALL_BYTES = 64 * 1024;

/** A track's picture or a car's skin. Which of the two a mod is, only its content will tell. */
const COMPANIONS = ['.tex', ...IMAGE_EXTENSIONS];

const stemKey = (name: string) => stemOf(name).toLowerCase();
const baseKey = ({ name }: NamedFile) => baseName(name).toLowerCase();

/** Every copy of each, since only their content shows whether they are two versions. */
function addOnFilesAmong(files: readonly NamedFile[]): NamedFile[] {
  const firstCopies = addOnsIn(files).flatMap(({ models, companions }) => [...models, ...companions]);
  const names = new Set(firstCopies.map(baseKey));
  return files.filter((file) => names.has(baseKey(file)));
}

/** The files of the mods of either game, going by names alone. */
function modFilesAmong(files: readonly NamedFile[], only: readonly string[]): NamedFile[] {
  const { mods } = sortPack(files);
  const named = only.map((wanted) => modsNamed(mods, wanted));
  // A name that no file has may be a car's own, which is inside it.
  const isKnown = only.length > 0 && named.every((some) => some.length > 0);
  return [
    ...(isKnown ? named.flat() : mods).map(({ file }) => file),
    ...addOnFilesAmong(chosenFiles(files, only)),
  ];
}

/** What `planInstall` reads of a pack, given the same `only`. Too many mods are refused before any is read. */
export function neededToInstall(only: readonly string[] = []): PackNeeds {
  return (entries) => {
    // A lone file may be a mod under any name.
    if (entries.length === 1) return entries;
    const unread = entries.map(({ name }) => ({ name, bytes: new Uint8Array() }));
    const names = new Set(modFilesAmong(unread, only).map(({ name }) => name));
    // A league's manifest may name any file.
    if (only.length === 0 && entries.some(isManifest)) return entries;
    const stems = new Set([...names].map(stemKey));
    const isCompanion = (name: string) =>
      extensionOf(name) === '.stp' || (COMPANIONS.includes(extensionOf(name)) && stems.has(stemKey(name)));
    return entries.filter(
      ({ name, size }) => size < SMALL_BYTES || names.has(name) || README.test(name) || isCompanion(name),
    );
  };
}
