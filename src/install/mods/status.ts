import { sameName } from '../../base/files.ts';
import { carNameOf } from '../../engine/car-members.ts';
import { recogniseEngine } from '../../engine/executable.ts';
import { type Game, listGameFiles, parseGameFile, statGameFile } from '../game.ts';
import { type History, readHistory } from '../history.ts';
import type { Change } from '../journal/journal.ts';
import { isSetting, keyOf } from '../journal/targets.ts';
import { type ForeignBackup, backupOf, findForeignBackups } from './foreign-backups.ts';
import { type Slot, slotFile, slots } from './slots.ts';

export const STOCK_CARS = ['exotic', 'plane', 'sedan', 'sports', 'viper'];

/** `ours` is put there by Paddock, `foreign` by anything else. */
export type State = 'stock' | 'ours' | 'foreign' | 'disabled' | 'missing';

export interface FileState {
  file: string;
  state: State;
  /** The add-on that it holds, where that is known. */
  addOn?: string;
  /** Paddock wrote it, and something else has changed it since. */
  isChangedSince: boolean;
  /** The ids of the changes in force on it. */
  changes: number[];
  /** Where another tool has put the file that was there before. */
  backup?: string;
}

export interface SlotState extends FileState {
  slot: Slot;
}

export interface Status {
  root: string;
  data: string;
  layout: Game['layout'];
  engine?: string;
  /** As in `Viper Racing 1.1`. */
  build?: string;
  changes: Change[];
  tracks: SlotState[];
  cars: FileState[];
  /** The other files that Paddock has changed. */
  files: FileState[];
  backups: ForeignBackup[];
}

/** What each slot holds, and every car, disabled ones too. */
export async function readModStates(game: Game, history: History) {
  const backups = await findForeignBackups(game);

  async function stateOf(file: string, looksStock: (size: number) => boolean): Promise<FileState> {
    const { changes, writtenBy, isChangedSince } = await history.of(file);
    const info = await statGameFile(game, file);
    const backup = backupOf(backups, file);
    const known = { file, isChangedSince, changes: changes.map(({ id }) => id), backup: backup?.path };
    if (!info) return { ...known, state: changes.at(-1)?.kind === 'disable' ? 'disabled' : 'missing' };
    if (writtenBy && !isChangedSince) return { ...known, state: 'ours', addOn: writtenBy.name };
    if (looksStock(info.size)) return { ...known, state: 'stock' };
    return { ...known, state: 'foreign', addOn: backup?.replacedBy };
  }

  // One at a time, as each may have to be read whole.
  const tracks: SlotState[] = [];
  for (const slot of slots)
    tracks.push({ slot, ...(await stateOf(slotFile(slot), (size) => size === slot.stockBytes)) });

  const present = await listGameFiles(game, '.car');
  const isGoneCar = (path: string) =>
    /^[^/]+\.car$/i.test(path) && !present.some((name) => sameName(name, path));
  const cars: FileState[] = [];
  for (const file of [...present, ...history.paths.filter(isGoneCar)]) {
    const hasShippedName = STOCK_CARS.includes(carNameOf(file).toLowerCase());
    cars.push(await stateOf(file, () => hasShippedName && !backupOf(backups, file)));
  }
  return { tracks, cars, backups };
}

/** What in a game folder is stock, what Paddock put there, and what others did. */
export async function readStatus(game: Game): Promise<Status> {
  const { root, data, layout, engine } = game;
  const history = await readHistory(game);
  const { tracks, cars, backups } = await readModStates(game, history);
  const mods = new Set([...tracks, ...cars].map(({ file }) => keyOf(file)));
  const files: FileState[] = [];
  for (const file of history.paths) {
    if (mods.has(keyOf(file)) || (isSetting(file) && !game.fs.settings)) continue;
    const { changes, isChangedSince } = await history.of(file);
    files.push({ file, state: 'ours', isChangedSince, changes: changes.map(({ id }) => id) });
  }
  const build = engine && (await parseGameFile(game, engine, recogniseEngine))?.name;
  return { root, data, layout, engine, build, changes: history.changes, tracks, cars, files, backups };
}
