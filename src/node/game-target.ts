import { stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { sameName } from '../base/files.ts';
import { JOURNAL_FOLDER, POD_SCRIPTS } from '../base/file-names.ts';
import { findInAnyCase, kindOf } from './files.ts';

/** Listing every folder above a target would slow each save, so the usual spellings are tried first. */
const COMMON_SPELLINGS = ['common.res', 'COMMON.RES', 'Common.res', 'Common.RES', 'COMMON.res'];

/** A modder's own folder may hold a copy of `common.res`, so one of these must be there too. */
const OTHER_SIGNS = ['race.bin', 'race.exe', 'options.def', JOURNAL_FOLDER];

async function isDataFolder(folder: string): Promise<boolean> {
  if (sameName(basename(folder), 'Data') && (await findInAnyCase(folder, POD_SCRIPTS.split('/'))))
    return true;
  const found = await Promise.all(
    COMMON_SPELLINGS.map((name) => stat(join(folder, name)).catch(() => false)),
  );
  if (!found.some(Boolean)) return (await kindOf(join(folder, JOURNAL_FOLDER))) === 'folder';
  return (await Promise.all(OTHER_SIGNS.map((name) => findInAnyCase(folder, [name])))).some(Boolean);
}

/**
 * The data folder of the game that `path` lies in, whether under that folder or under `Config` beside it.
 * Nothing above the folder `top` is looked at.
 */
export async function dataFolderAround(path: string, top?: string): Promise<string | undefined> {
  for (let folder = dirname(resolve(path)); ; folder = dirname(folder)) {
    if (await isDataFolder(folder)) return folder;
    if (folder === top) return undefined;
    const beside = sameName(basename(folder), 'Config') && (await findInAnyCase(dirname(folder), ['Data']));
    if (beside && (await isDataFolder(beside))) return beside;
    if (folder === dirname(folder)) return undefined;
  }
}
