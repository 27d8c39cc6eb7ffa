import { latin1toString } from '@exodus/bytes/single-byte.js';
import { basename, dirname, join, normalize } from 'pathe';
import { PaddockError } from '../base/error.ts';
import { extensionOf, sameName } from '../base/files.ts';
import { unlessRefused } from '../base/refusal.ts';
import { type FileSystem, readIfPresent, spellingOf } from './file-system.ts';
import { JOURNAL_FOLDER, POD_SCRIPTS } from './names.ts';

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
const SIGNS_OF_DATA = ['common.res', JOURNAL_FOLDER, 'race.bin', 'race.exe', 'options.def'];

/** Mods have these names too, so they mark a folder only if the user says that it is the game's. */
const FAINT_SIGN = /^((ui|race|drivers)\.res|viper\.car|.+\.(trk|lng))$/i;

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
  for (const sign of SIGNS_OF_DATA) {
    const found = candidates.find(({ names }) => names.some((name) => sameName(name, sign)));
    if (found) return gameAt(fs, found.data, found.names);
  }
  const sparse = isNamed && candidates.findLast(({ names }) => names.some((name) => FAINT_SIGN.test(name)));
  if (sparse) return gameAt(fs, sparse.data, sparse.names);
  const problem = (await fs.stat(given))
    ? 'This is not a Viper Racing folder: neither it nor a Data folder in it has common.res. Nor is it POD, which has Data/Binary/Scripts.'
    : 'There is no such folder.';
  throw new PaddockError(problem, {
    file: folder,
    remedy: 'Give the folder that the game is installed in with --game.',
  });
}

/** For work that has no meaning in a POD folder. */
export function expectViper(game: Game): Game {
  if (game.layout !== 'pod') return game;
  throw new PaddockError('This is a POD folder, and that command is for Viper Racing.', {
    file: game.root,
    remedy: '`paddock check` examines a POD folder.',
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

export async function readGameFile(game: Game, path: string): Promise<Uint8Array | undefined> {
  return readIfPresent(game.fs, await locate(game, path));
}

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
function driveC(game: Game): string | undefined {
  return game.fs.windows?.driveC ?? /^.*\/drive_c(?=\/)/.exec(game.data)?.[0];
}

/** `path` below `C:\`, after the place where Windows puts it for a program without administrator rights. */
function onDriveC(game: Game, path: string): string[] {
  const { localAppData } = game.fs.windows ?? {};
  const roots = [localAppData && join(localAppData, 'VirtualStore'), driveC(game)];
  return roots.flatMap((root) => (root ? [join(root, path)] : []));
}

/** Where an unpatched `race.exe` keeps the player's files, if this machine has such a place. */
export async function stockUserFolder(game: Game): Promise<string | undefined> {
  const candidates = await Promise.all(onDriveC(game, STOCK_USER_FOLDER).map((path) => locate(game, path)));
  for (const folder of candidates) if (await game.fs.stat(folder)) return folder;
  return candidates[0];
}

/** The absolute path of the folder with `options.cfg`, paint and setups. It may not exist yet. */
export async function userFolder(game: Game): Promise<string> {
  const stock = game.layout === 'flat' ? await stockUserFolder(game) : undefined;
  if (stock) {
    const engine = latin1toString((await readGameFile(game, 'race.exe')) ?? new Uint8Array());
    if (engine.includes(`C:\\${STOCK_USER_FOLDER.replaceAll('/', '\\')}\\`)) return stock;
  }
  return spellingOf(game.fs, game.root, 'Config');
}

/** Every folder where the game may have left its logs. They need not exist. */
export async function logFolders(game: Game): Promise<string[]> {
  const own = await Promise.all([game.data, game.root].map((folder) => spellingOf(game.fs, folder, 'log')));
  return [...new Set([...own, ...onDriveC(game, '')])];
}
