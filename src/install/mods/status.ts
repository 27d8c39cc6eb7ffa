import { sameName } from '../../base/files.ts';
import { carNameOf } from '../../engine/car-members.ts';
import { recogniseEngine } from '../../engine/executable.ts';
import { type Game, listGameFiles, locate, parseGameFile } from '../game.ts';
import { historyOf } from '../history.ts';
import { type Change, type Journal, readJournal } from '../journal/journal.ts';
import { isSetting } from '../journal/targets.ts';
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

async function stateOf(
  game: Game,
  file: string,
  backups: readonly ForeignBackup[],
  looksStock: (size: number) => boolean,
): Promise<FileState> {
  const { changes, writtenBy, isChangedSince } = await historyOf(game, file);
  const info = await game.fs.stat(await locate(game, file));
  const backup = backupOf(backups, file);
  const known = { file, isChangedSince, changes: changes.map(({ id }) => id), backup: backup?.path };
  if (!info) return { ...known, state: changes.at(-1)?.kind === 'disable' ? 'disabled' : 'missing' };
  if (writtenBy && !isChangedSince) return { ...known, state: 'ours', addOn: writtenBy.name };
  if (looksStock(info.size)) return { ...known, state: 'stock' };
  return { ...known, state: 'foreign', addOn: backup?.replacedBy };
}

/** What each slot holds. A track of the shipped size counts as stock. */
export async function slotStates(game: Game): Promise<SlotState[]> {
  const backups = await findForeignBackups(game);
  return Promise.all(
    slots.map(async (slot) => ({
      slot,
      ...(await stateOf(game, slotFile(slot), backups, (size) => size === slot.stockBytes)),
    })),
  );
}

/** Disabled cars too. A car with a shipped name counts as stock, unless another tool has a backup of it. */
async function carStates(game: Game, tracked: readonly string[], backups: readonly ForeignBackup[]) {
  const present = await listGameFiles(game, '.car');
  const gone = tracked.filter(
    (path) => /^[^/]+\.car$/i.test(path) && !present.some((name) => sameName(name, path)),
  );
  return Promise.all(
    [...present, ...gone].map((file) => {
      const isStock = STOCK_CARS.includes(carNameOf(file).toLowerCase()) && !backupOf(backups, file);
      return stateOf(game, file, backups, () => isStock);
    }),
  );
}

async function trackedState(game: Game, file: string, journal: Journal): Promise<FileState> {
  const { changes, isChangedSince } = await historyOf(game, file, journal);
  return { file, state: 'ours', isChangedSince, changes: changes.map(({ id }) => id) };
}

export async function readStatus(game: Game): Promise<Status> {
  const { root, data, layout, engine } = game;
  const journal = await readJournal(game);
  const tracked = journal.files
    .map(({ path }) => path)
    .filter((path) => game.fs.settings || !isSetting(path));
  const backups = await findForeignBackups(game);
  const tracks = await slotStates(game);
  const cars = await carStates(game, tracked, backups);
  const others = tracked.filter((path) => ![...tracks, ...cars].some(({ file }) => sameName(file, path)));
  const files = await Promise.all(others.map((path) => trackedState(game, path, journal)));
  const build = engine && (await parseGameFile(game, engine, recogniseEngine))?.name;
  return { root, data, layout, engine, build, changes: journal.changes, tracks, cars, files, backups };
}
