import { type NamedFile, extensionOf, stemOf } from '../../base/files.ts';
import { IMAGE_EXTENSIONS } from '../../media/image-file.ts';
import type { PackNeeds } from '../packs/open.ts';
import { addOnsIn, isChosen } from '../pod/add-ons.ts';
import { isMeant, sortPack } from './contents.ts';
import { README } from './readmes.ts';

/** POD's lists are known by their content alone, and are smaller than this. */
const SMALL_BYTES = 64 * 1024;

/** A track's picture or a car's skin. Which of the two a mod is, only its content will tell. */
const COMPANIONS = ['.tex', ...IMAGE_EXTENSIONS];

const stemKey = (name: string) => stemOf(name).toLowerCase();

/** The files of the mods of either game, going by names alone. */
function modFilesAmong(files: readonly NamedFile[], only: readonly string[]): NamedFile[] {
  const { mods } = sortPack(files);
  const isWanted = (matches: (wanted: string) => boolean) => only.length === 0 || only.some(matches);
  const chosen = mods.filter((mod) => isWanted((wanted) => isMeant(mod, wanted))).map(({ file }) => file);
  const addOns = addOnsIn(files.filter((file) => isWanted((wanted) => isChosen(file, wanted))));
  // A name that no file has may be a car's own, which is inside it.
  const isSettled = only.every((wanted) => mods.some((mod) => isMeant(mod, wanted)));
  return [
    ...(isSettled ? chosen : mods.map(({ file }) => file)),
    ...addOns.flatMap(({ models, companions }) => [...models, ...companions]),
  ];
}

/** What `planInstall` reads of a pack, given the same `only`. Too many mods are refused before any is read. */
export function neededToInstall(only: readonly string[] = []): PackNeeds {
  return (entries) => {
    // A lone file may be a mod under any name.
    if (entries.length === 1) return entries;
    const unread = entries.map(({ name }) => ({ name, bytes: new Uint8Array() }));
    const names = new Set(modFilesAmong(unread, only).map(({ name }) => name));
    const stems = new Set([...names].map(stemKey));
    const isCompanion = (name: string) =>
      extensionOf(name) === '.stp' || (COMPANIONS.includes(extensionOf(name)) && stems.has(stemKey(name)));
    return entries.filter(
      ({ name, size }) => size < SMALL_BYTES || names.has(name) || README.test(name) || isCompanion(name),
    );
  };
}
