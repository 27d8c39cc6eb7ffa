// What would keep the game from starting after a change, or from ever seeing that change.
import { action, advice } from '../../base/advice.ts';
import { PaddockError } from '../../base/error.ts';
import { baseName, extensionOf, sameName } from '../../base/files.ts';
import { carLimits } from '../../engine/car-members.ts';
import { type Game, listGameFiles, locate, virtualCopyOf } from '../game.ts';
import type { Swap } from './journal.ts';
import { absolutePath, isSetting } from './targets.ts';

export const MOST_LANGUAGES = 8;

/** The game opens every one of these in its data folder, into a table of fixed size. */
const FILE_LIMITS = [
  {
    extension: '.car',
    most: carLimits.carFiles,
    remedy: advice`Make room with ${action('car disable', { operand: 'NAME' })}.`,
  },
  { extension: '.lng', most: MOST_LANGUAGES, remedy: 'Move one into a subfolder.' },
];

/** The limit, if any, that the data folder would pass if these game paths came and went. */
export async function countExceeded(game: Game, added: readonly string[], removed: readonly string[] = []) {
  for (const { extension, most, remedy } of FILE_LIMITS) {
    const namesOf = (paths: readonly string[]) =>
      paths
        .filter((path) => !path.includes('/') && extensionOf(path) === extension)
        .map((path) => path.toLowerCase());
    const present = namesOf(await listGameFiles(game, extension));
    const total = new Set([...present, ...namesOf(added)]).size - namesOf(removed).length;
    if (total <= Math.max(most, present.length)) continue;
    const problem = `This makes ${total} ${extension} files, and the game crashes with more than ${most}.`;
    return new PaddockError(problem, { code: 'game/full', remedy });
  }
  return undefined;
}

/** Old tools that changed a game in Program Files left such copies. */
async function hiddenByVirtualCopy(game: Game, paths: readonly string[]) {
  for (const path of paths) {
    const copy = virtualCopyOf(game, absolutePath(game, path));
    if (!copy || !(await game.fs.stat(copy))) continue;
    return new PaddockError(`Windows shows the game ${copy} in place of this file.`, {
      code: 'game/virtual-store',
      file: path,
      remedy: 'Move that copy out of VirtualStore, or the game will not see the change.',
    });
  }
  return undefined;
}

/** The first reason why the game would crash after these swaps, or not see them. */
export async function problemWith(game: Game, swaps: readonly Swap[]): Promise<PaddockError | undefined> {
  const files = swaps.filter(({ path }) => !isSetting(path));
  const pathsOf = (some: readonly Swap[]) => some.map(({ path }) => path);
  const written = pathsOf(files.filter(({ after }) => after !== null));
  const removed = pathsOf(files.filter(({ after }) => after === null));
  return (await countExceeded(game, written, removed)) ?? hiddenByVirtualCopy(game, pathsOf(files));
}

/** The game holds its settings in memory, so a change to them would be lost without a sign. */
export async function expectGameClosed(game: Game, swaps: readonly Swap[]): Promise<void> {
  if (!game.engine || !swaps.some(({ path }) => sameName(baseName(path), 'options.cfg'))) return;
  const programs = await Promise.all(
    [game.engine, 'viperport.exe', 'viperport'].map((name) => locate(game, name)),
  );
  if (!(await Promise.all(programs.map(async (path) => game.fs.isRunning?.(path)))).includes(true)) return;
  throw new PaddockError('The game is running, and will write its own options.cfg when it exits.', {
    code: 'game/running',
    remedy: 'Close it, then try again.',
  });
}
