import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { normalize } from 'pathe';
import { extensionOf, sameName } from '../../base/files.ts';
import { type Game, userFolder, findGame } from '../../install/game.ts';
import { PACK_EXTENSIONS, isSetAside } from '../../base/file-names.ts';
import { mayBeGameFile } from '../../jobs/check-files.ts';
import { LIST_FILE, ORIGINAL_FILE } from '../../jobs/unpacked/manifest.ts';
import { nodeFileSystem } from '../file-system.ts';
import { findInAnyCase, kindOf } from '../files.ts';
import { dataFolderAround } from '../game-target.ts';
import { filesMatching, hasWildcard } from '../wildcards.ts';

/** One piece of work. A `found` file was met in a folder, and is passed over if it is another program's. */
export interface Target {
  kind: 'named' | 'found' | 'pack' | 'unpacked';
  path: string;
}

/** Files that can meet in a race, and are judged by one engine's limits. */
export interface Group {
  /** A Viper Racing folder. */
  game?: Game;
  targets: Target[];
}

interface Found {
  /** Those outside any game folder. */
  targets: Target[];
  /** By data folder. */
  games: Map<string, Game>;
}

const isPassedOver = (name: string) => isSetAside(name) || name === 'node_modules';
const isPackName = (name: string) => PACK_EXTENSIONS.includes(extensionOf(name));

/** The game whose root or data folder this is. */
async function gameAt(folder: string): Promise<Game | undefined> {
  for (const data of [folder, await findInAnyCase(folder, ['Data'])]) {
    if (data === undefined || (await dataFolderAround(join(data, 'common.res'))) !== resolve(data)) continue;
    return findGame(nodeFileSystem, normalize(resolve(data)));
  }
  return undefined;
}

/** The game looks in no subfolder of its data, so backups and disabled mods there are left alone. */
async function targetsIn(game: Game): Promise<Target[]> {
  const names = (await game.fs.list(game.data)).filter(mayBeGameFile).sort();
  const targets = names.map((name): Target => ({ kind: 'found', path: `${game.data}/${name}` }));
  const user = await userFolder(game);
  if ((await kindOf(user)) === 'folder') await addFolder(user, { targets, games: new Map() });
  return targets;
}

async function addFolder(folder: string, found: Found): Promise<void> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => undefined);
  // Reading it as a file then gives the reason.
  if (!entries) return void found.targets.push({ kind: 'named', path: folder });
  const game = await gameAt(folder);
  if (game) return void found.games.set(game.data, game);
  if (entries.some(({ name }) => sameName(name, ORIGINAL_FILE) || sameName(name, LIST_FILE)))
    return void found.targets.push({ kind: 'unpacked', path: folder });

  for (const entry of entries
    .filter(({ name }) => !isPassedOver(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) await addFolder(path, found);
    else if (isPackName(path)) found.targets.push({ kind: 'pack', path });
    else if (mayBeGameFile(path)) found.targets.push({ kind: 'found', path });
  }
}

async function addPath(given: string, found: Found): Promise<void> {
  const kind = await kindOf(given);
  if (kind === 'folder') return addFolder(given, found);
  const matches = !kind && hasWildcard(given) ? await filesMatching(given).catch(() => []) : [];
  for (const { path } of matches.length > 0 ? matches : [{ path: given }]) {
    found.targets.push({ kind: isPackName(path) ? 'pack' : 'named', path });
  }
}

/**
 * What the paths hold that can be checked. Only names are read here. Mods that come with one Viper Racing
 * folder are judged as part of it. POD folders are checked whole, so their files are in no group.
 */
export async function findTargets(paths: readonly string[]): Promise<{ groups: Group[]; podGames: Game[] }> {
  const found: Found = { targets: [], games: new Map() };
  for (const path of paths) await addPath(path, found);
  const games = [...found.games.values()];
  const groups: Group[] = [];
  for (const game of games) if (game.layout !== 'pod') groups.push({ game, targets: await targetsIn(game) });
  if (groups.length === 1) groups[0].targets = [...found.targets, ...groups[0].targets];
  else if (found.targets.length > 0) groups.push({ targets: found.targets });

  const seen = new Set<string>();
  const isFirst = ({ path }: Target) => !seen.has(resolve(path)) && seen.add(resolve(path));
  return {
    groups: groups.map(({ game, targets }) => ({ game, targets: targets.filter(isFirst) })),
    podGames: games.filter(({ layout }) => layout === 'pod'),
  };
}
