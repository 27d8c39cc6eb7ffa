import { join, relative } from 'pathe';
import { sameName } from '../../base/files.ts';
import { spellingOf } from '../file-system.ts';
import type { Game } from '../game.ts';

/** A file that another tool set aside. Paddock never moves or deletes one. */
export interface ForeignBackup {
  /** From the data folder. */
  path: string;
  tool: string;
  /** The game file that it is a copy of, or of a part of. */
  of: string;
  /** For a track, the add-on that took its place. */
  replacedBy?: string;
}

const EITHER = 'TrackMan or vrmod';

const patterns: [RegExp, (found: string[]) => Omit<ForeignBackup, 'path'>][] = [
  [/^(.+?)_AS_(.+)\.btr$/i, ([, slot, addOn]) => ({ tool: EITHER, of: `${slot}.trk`, replacedBy: addOn })],
  [/^english\.trm$/i, () => ({ tool: EITHER, of: 'english.lng' })],
  [/^(.+)\.trm$/i, ([, slot]) => ({ tool: EITHER, of: `${slot}.stp in ui.res` })],
  [/^(.+)\.(vrmod-original|[^.]+-backup)$/i, ([, of]) => ({ tool: 'vrmod', of })],
  [/^(.+)_original(\.[^.]+)(\.bak)?$/i, ([, stem, extension]) => ({ tool: 'vrmod', of: stem + extension })],
  [/^(.+)\.bak$/i, ([, of]) => ({ tool: 'unknown', of })],
];

export const isVrmodOriginal = (path: string): boolean => /\.vrmod-original$/i.test(path);

function recognise(name: string): Omit<ForeignBackup, 'path'> | undefined {
  for (const [pattern, meaning] of patterns) {
    const found = pattern.exec(name);
    if (found) return meaning(found);
  }
  return undefined;
}

/** Those loose in the data folder, then those in vrmod's `Backups` and `Disabled` folders. */
export async function findForeignBackups({ fs, data }: Game): Promise<ForeignBackup[]> {
  const backups: ForeignBackup[] = [];
  for (const wanted of ['', 'Backups', 'Disabled']) {
    const folder = await spellingOf(fs, data, wanted);
    for (const name of (await fs.list(folder)).toSorted()) {
      const meaning = recognise(name) ?? (wanted ? { tool: 'vrmod', of: name } : undefined);
      if (meaning) backups.push({ path: relative(data, join(folder, name)), ...meaning });
    }
  }
  return backups;
}

export function backupOf(backups: readonly ForeignBackup[], file: string): ForeignBackup | undefined {
  return backups.find(({ of }) => sameName(of, file));
}
