import { basename, dirname, join, normalize } from 'pathe';
import { action, advice, option } from '../base/advice.ts';
import { PaddockError } from '../base/error.ts';
import { extensionOf, sameName } from '../base/files.ts';
import { memoise } from '../base/memoise.ts';
import { unlessRefused } from '../base/refusal.ts';
import { containsText } from '../engine/signature.ts';
import { type FileSystem, readIfPresent, spellingOf } from './file-system.ts';
import { JOURNAL_FOLDER, LOG_FOLDER, POD_SCRIPTS } from '../base/file-names.ts';

/** An installed game. A "game path" is absolute or starts at `data`, and matches in any letter case. */
export interface Game {
  fs: FileSystem;
  /**
   * `flat` is Viper Racing 1.0, all in one folder; `data` is 1.1 and later, with a launcher above `Data`;
   * `pod` is POD, whose files lie in subfolders of `Data`.
   */
  layout: 'flat' | 'data' | 'pod';
  root: string;
  /** Holds the archives, the engine and Paddock's journal. */
  data: string;
  /** The name of the engine that runs, as spelt in `data`. */
  engine: string | undefined;
}

/** Best first. The later ones let `doctor` open a folder that has lost its `common.res`. */
const DATA_FOLDER_FILES = ['common.res', JOURNAL_FOLDER, 'race.bin', 'race.exe', 'options.def'];

/** Mods have these names too, so they mark a folder only if the user says that it is the game's. */
const GAME_OR_MOD_FILE = /^((ui|race|drivers)\.res|viper\.car|.+\.(trk|lng))$/i;

export interface FindOptions {
  /** The user gave this folder as the game's, so it counts even with most of its files missing. */
  isNamed?: boolean;
}

const STOCK_USER_FOLDER = 'Program Files/MGI/Viper98';

/** The game at `folder`, which is its root or its `Data` folder. Only reads; see also `openGame`. */
export async function findGame(fs: FileSystem, folder: string, { isNamed }: FindOptions = {}): Promise<Game> {
  const spelt = await spellingOf(fs, '/', normalize(folder));
  // A shortcut's target is the program, and that is the path which people have at hand.
  const given =
    /\.(exe|bin)$/i.test(spelt) && (await fs.stat(spelt))?.kind === 'file' ? dirname(spelt) : spelt;
  const candidates = await Promise.all(
    [given, await spellingOf(fs, given, 'Data')].map(async (data) => ({ data, names: await fs.list(data) })),
  );
  for (const { data } of candidates) {
    if (!(await fs.stat(await spellingOf(fs, data, POD_SCRIPTS)))) continue;
    const root = sameName(basename(data), 'Data') ? dirname(data) : data;
    return { fs, layout: 'pod', root, data, engine: undefined };
  }
  for (const marker of DATA_FOLDER_FILES) {
    const found = candidates.find(({ names }) => names.some((name) => sameName(name, marker)));
    if (found) return gameAt(fs, found.data, found.names);
  }
  const sparse =
    isNamed && candidates.findLast(({ names }) => names.some((name) => GAME_OR_MOD_FILE.test(name)));
  if (sparse) return gameAt(fs, sparse.data, sparse.names);
  const problem = (await fs.stat(given))
    ? 'This is not a Viper Racing folder: neither it nor a Data folder in it has common.res. Nor is it POD, which has Data/Binary/Scripts.'
    : 'There is no such folder.';
  throw new PaddockError(problem, {
    code: 'game/not-found',
    file: folder,
    remedy: advice`Give ${option('game')} the folder that the game is installed in.`,
  });
}

/** For work that has no meaning in a POD folder. */
export function expectViper(game: Game): Game {
  if (game.layout !== 'pod') return game;
  throw new PaddockError('This is a POD folder, and that command is for Viper Racing.', {
    code: 'game/is-pod',
    file: game.root,
    remedy: advice`${action('check')} examines a POD folder.`,
  });
}

function gameAt(fs: FileSystem, data: string, names: readonly string[]): Game {
  const find = (wanted: string) => names.find((name) => sameName(name, wanted));
  const isFlat = find('race.exe') !== undefined;
  return {
    fs,
    layout: isFlat ? 'flat' : 'data',
    root: !isFlat && sameName(basename(data), 'Data') ? dirname(data) : data,
    data,
    engine: find('race.exe') ?? find('race.bin'),
  };
}

/** The absolute path of a game path, spelt as on the disk. The file need not exist. */
export function locate(game: Game, path: string): Promise<string> {
  const normal = normalize(path);
  const inside = normal.startsWith(`${game.data}/`) ? normal.slice(game.data.length + 1) : normal;
  return spellingOf(game.fs, game.data, inside);
}

/** The same game for one piece of work that looks up many files and changes none: each folder is listed once. */
export function withListingsKept(game: Game): Game {
  return { ...game, fs: { ...game.fs, list: memoise((folder: string) => game.fs.list(folder)) } };
}

export const statGameFile = async (game: Game, path: string) => game.fs.stat(await locate(game, path));

export const hasGameFile = async (game: Game, path: string) => (await statGameFile(game, path)) !== undefined;

export async function readGameFile(game: Game, path: string): Promise<Uint8Array | undefined> {
  return readIfPresent(game.fs, await locate(game, path));
}

export const missingGameFile = (file?: string): PaddockError =>
  new PaddockError('This file is missing.', {
    code: 'file/missing',
    ...(file && { file }),
    remedy: 'Copy it from the game disc.',
  });

/** What `parse` makes of a game file; nothing if the file is missing or is not of that kind. */
export async function parseGameFile<T>(
  game: Game,
  path: string,
  parse: (bytes: Uint8Array) => T,
): Promise<T | undefined> {
  const bytes = await readGameFile(game, path);
  return bytes && unlessRefused(() => parse(bytes));
}

/** The names in the data folder with one of these extensions, such as `.car`, sorted as the game sorts them. */
export async function listGameFiles(game: Game, ...extensions: string[]): Promise<string[]> {
  const names = (await game.fs.list(game.data)).filter((name) => extensions.includes(extensionOf(name)));
  return names.sort((a, b) => (a.toLowerCase() < b.toLowerCase() ? -1 : 1));
}

/** What the game knows as `C:\`: the drive itself, or that of the Wine prefix which holds the game. */
export function driveC(game: Game): string | undefined {
  return game.fs.windows?.driveC ?? /^.*\/drive_c(?=\/)/.exec(game.data)?.[0];
}

/**
 * Where Windows keeps what an old program without administrator rights writes to a protected place, such as
 * Program Files. The program sees a file there in place of the one at `path`.
 */
export function virtualCopyOf({ fs: { windows } }: Game, path: string): string | undefined {
  if (!windows?.localAppData || !sameName(path.slice(0, windows.driveC.length), windows.driveC))
    return undefined;
  return join(windows.localAppData, 'VirtualStore', path.slice(windows.driveC.length));
}

/** The places where the game looks for each of `paths`, in its order, spelt as on the disk. */
function placesOf(game: Game, ...paths: (string | undefined)[]): Promise<string[]> {
  const places = paths.flatMap((path) => path && [virtualCopyOf(game, path), path]);
  return Promise.all([...new Set(places)].flatMap((path) => (path ? [locate(game, path)] : [])));
}

async function firstPresent({ fs }: Game, paths: readonly string[]): Promise<string | undefined> {
  for (const path of paths) if (await fs.stat(path)) return path;
  return undefined;
}

/** Where an unpatched `race.exe` keeps the player's files, if this machine has such a place. */
function stockUserPlaces(game: Game): Promise<string[]> {
  const drive = game.layout === 'flat' ? driveC(game) : undefined;
  return placesOf(game, drive && join(drive, STOCK_USER_FOLDER));
}

const configPlaces = (game: Game) => placesOf(game, join(game.root, 'Config'));

/** The file that shows that viper-racing-port is installed beside the 1.0 `race.exe`; the strictest if there are several. */
export async function modernEngineFile(game: Game) {
  if (game.layout !== 'flat') return undefined;
  for (const name of ['viperport', 'viperport.exe'] as const)
    if ((await statGameFile(game, name))?.kind === 'file') return name;
  const isPort = await parseGameFile(game, 'dinput.dll', (bytes) => containsText(bytes, 'viperport'));
  return isPort ? 'dinput.dll' : undefined;
}

/**
 * The absolute path of the folder with `options.cfg`, paint and setups. It may not exist yet.
 * Patching moves it in version 1.0, so `engine` gives the answer for another engine than the present one.
 */
export async function userFolder(game: Game, engine?: Uint8Array): Promise<string> {
  const stockPlaces = await stockUserPlaces(game);
  const stock = (await firstPresent(game, stockPlaces)) ?? stockPlaces.at(0);
  const program = stock && (engine ?? (await readGameFile(game, 'race.exe')));
  const places = await configPlaces(game);
  const config = await firstPresent(game, places);
  if (program && containsText(program, `C:\\${STOCK_USER_FOLDER.replaceAll('/', '\\')}\\`)) {
    // The modern engine always uses `Config`, but copies the old folder there only when it makes `Config` itself.
    if (!(await modernEngineFile(game)) || (!config && (await game.fs.stat(stock)))) return stock;
  }
  return config ?? places[places.length - 1];
}

/** Every folder that `userFolder` may give, with any engine. They need not exist. */
export async function userFolders(game: Game): Promise<string[]> {
  return [...(await configPlaces(game)), ...(await stockUserPlaces(game))];
}

/** Every folder where the game may have left its logs. They need not exist. */
export function logFolders(game: Game): Promise<string[]> {
  return placesOf(game, join(game.data, LOG_FOLDER), join(game.root, LOG_FOLDER), driveC(game));
}
