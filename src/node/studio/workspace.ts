// The folder that `paddock studio` has opened, and all that the page may do with it.
import { basename, dirname, join, resolve } from 'node:path';
import { glob } from 'tinyglobby';
import { PaddockError } from '../../base/error.ts';
import { type NamedFile, extensionOf, sameName } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatsNamedBy } from '../../formats/registry.ts';
import { openGame } from '../../install/apply.ts';
import { type Output, readIfPresent } from '../../install/file-system.ts';
import { type Game, findGame, logFolders, userFolders } from '../../install/game.ts';
import { BACKUP_FOLDER, JOURNAL_FOLDER, PACK_EXTENSIONS, REMOVED_FOLDER } from '../../base/file-names.ts';
import { gameService } from '../../jobs/studio/game-service.ts';
import { leagueService } from '../../jobs/studio/league-service.ts';
import type { FolderFile, Session, StudioService } from '../../jobs/studio/protocol.ts';
import { PROJECT_FILE } from '../../track/project/recognise.ts';
import { nodeFileSystem } from '../file-system.ts';
import { kindOf } from '../files.ts';
import type { Servers } from '../online/fetch-place.ts';
import { saveFiles } from '../save.ts';
import { onlineService } from './online-service.ts';
import { playService } from './play-service.ts';
import { type Sandbox, type GameFolders, sandboxAround } from './sandbox.ts';

/** Deep enough for a game's set-ups, and shallow enough to list a home folder in good time. */
const LISTED_DEPTH = 4;
const UNLISTED = [BACKUP_FOLDER, JOURNAL_FOLDER, REMOVED_FOLDER, 'node_modules'].map(
  (name) => `**/${name}/**`,
);

export interface Workspace {
  session: Session & { folder: string };
  service: StudioService;
  read(path: string): Promise<Uint8Array>;
}

/** The game whose root or data folder this is. One that the folder merely lies in does not count. */
async function gameAt(folder: string): Promise<Game | undefined> {
  const { fs } = await sandboxAround(folder);
  return unlessRefused(() => findGame(fs, folder));
}

async function foldersOf(found: Game | undefined): Promise<GameFolders> {
  if (!found || found.layout === 'pod') return {};
  const game = { ...found, fs: nodeFileSystem };
  return { user: await userFolders(game), logs: await logFolders(game) };
}

const isWorthListing = (path: string) =>
  PACK_EXTENSIONS.includes(extensionOf(path)) ||
  formatsNamedBy(path).length > 0 ||
  sameName(basename(path), PROJECT_FILE);

async function listFiles(folder: string, { fs }: Sandbox, named?: string): Promise<FolderFile[]> {
  const found = await glob('**', {
    cwd: folder,
    deep: LISTED_DEPTH,
    ignore: UNLISTED,
    followSymbolicLinks: false,
  });
  const paths = new Set([...found.filter(isWorthListing), ...(named ? [named] : [])]);
  const files = [...paths].sort().map(async (path) => {
    const info = await fs.stat(join(folder, path)).catch(() => undefined);
    return info ? [{ path, size: info.size, modified: info.modified }] : [];
  });
  return (await Promise.all(files)).flat();
}

async function save(
  folder: string,
  files: readonly NamedFile[],
  { fs, expectInside }: Sandbox,
  reporter: Reporter,
) {
  const outputs: Output[] = [];
  for (const { name, bytes } of files) {
    const path = resolve(folder, name);
    await expectInside(path);
    await expectInside(join(dirname(path), BACKUP_FOLDER));
    outputs.push({ path, bytes, was: await readIfPresent(fs, path) });
  }
  await saveFiles(outputs, reporter, { sandbox: { folder, fs } });
}

/** Opens a folder, or the folder of a file, and never one above it. */
export async function openWorkspace(path: string, servers: Servers = {}): Promise<Workspace> {
  const given = resolve(path);
  const kind = await kindOf(given);
  if (!kind) throw new PaddockError('There is no such file or folder.', { code: 'file/missing', file: path });
  const [folder, file] = kind === 'file' ? [dirname(given), basename(given)] : [given];
  const game = await gameAt(folder);
  const sandbox = await sandboxAround(folder, await foldersOf(game));
  const open = () => openGame(sandbox.fs, game?.data ?? folder);

  return {
    session: { folder, game: game && (game.layout === 'pod' ? 'POD' : 'Viper Racing'), file },
    read: (name) => sandbox.fs.read(resolve(folder, name)),
    service: {
      ...gameService(open),
      ...leagueService(open),
      ...onlineService(servers),
      ...playService(open, sandbox),
      list: () => listFiles(folder, sandbox, file),
      namesIn: (name: string) => sandbox.fs.list(resolve(folder, name)),
      save: (_: undefined, files: NamedFile[], reporter: Reporter) => save(folder, files, sandbox, reporter),
    },
  };
}
