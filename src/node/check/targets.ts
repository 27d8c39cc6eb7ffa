import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { normalize } from 'pathe';
import { extensionOf, sameName } from '../../base/files.ts';
import type { Game } from '../../install/game.ts';
import { isSetAside } from '../../install/names.ts';
import { PACK_EXTENSIONS } from '../../install/packs/open.ts';
import { mayBeGameFile } from '../../jobs/check-files.ts';
import { LIST_FILE, ORIGINAL_FILE } from '../../jobs/unpacked/manifest.ts';
import { findInAnyCase, kindOf } from '../files.ts';
import { dataFolderAround } from '../game-target.ts';
import { filesMatching, hasWildcard } from '../wildcards.ts';

/** One piece of work. A `found` file was met in a folder, and is passed over if it is another program's. */
export interface Target {
  kind: 'named' | 'found' | 'pack' | 'unpacked';
  path: string;
}

export interface Targets {
  targets: Target[];
  /** The Viper Racing folders among the paths. */
  games: Game[];
  /** POD folders are checked whole, so their files are not among the targets. */
  podGames: Game[];
}

const isPassedOver = (name: string) => isSetAside(name) || name === 'node_modules';
const isPackName = (name: string) => PACK_EXTENSIONS.includes(extensionOf(name));

/** The game whose root or data folder this is. */
async function gameAt(folder: string): Promise<Game | undefined> {
  for (const data of [folder, await findInAnyCase(folder, ['Data'])]) {
    if (data === undefined || (await dataFolderAround(join(data, 'common.res'))) !== resolve(data)) continue;
    const [{ findGame }, { nodeFileSystem }] = await Promise.all([
      import('../../install/game.ts'),
      import('../file-system.ts'),
    ]);
    return findGame(nodeFileSystem, normalize(resolve(data)));
  }
  return undefined;
}

/** The game looks in no subfolder of its data, so backups and disabled mods there are left alone. */
async function addGame(game: Game, found: Targets): Promise<void> {
  const { userFolder } = await import('../../install/game.ts');
  const names = (await game.fs.list(game.data)).filter(mayBeGameFile).sort();
  found.games.push(game);
  found.targets.push(...names.map((name): Target => ({ kind: 'found', path: `${game.data}/${name}` })));
  const user = await userFolder(game);
  if ((await kindOf(user)) === 'folder') await addFolder(user, found);
}

async function addFolder(folder: string, found: Targets): Promise<void> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => undefined);
  // Reading it as a file then gives the reason.
  if (!entries) return void found.targets.push({ kind: 'named', path: folder });
  const game = await gameAt(folder);
  if (game?.layout === 'pod') return void found.podGames.push(game);
  if (game) return addGame(game, found);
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

const distinct = (games: readonly Game[]) => [...new Map(games.map((game) => [game.data, game])).values()];

/** What the paths hold that can be checked. Only names are read here. */
export async function findTargets(paths: readonly string[]): Promise<Targets> {
  const found: Targets = { targets: [], games: [], podGames: [] };
  for (const given of paths) {
    const kind = await kindOf(given);
    const matches = !kind && hasWildcard(given) ? await filesMatching(given).catch(() => []) : [];
    if (kind === 'folder') await addFolder(given, found);
    else {
      const files = matches.length > 0 ? matches.map(({ path }) => path) : [given];
      found.targets.push(
        ...files.map((path): Target => ({ kind: isPackName(path) ? 'pack' : 'named', path })),
      );
    }
  }
  return {
    targets: [...new Map(found.targets.map((target) => [resolve(target.path), target])).values()],
    games: distinct(found.games),
    podGames: distinct(found.podGames),
  };
}
