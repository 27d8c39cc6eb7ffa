// The folder that `paddock studio` has opened, and all that the page may do with it.
import { dirname, join, relative, resolve } from 'node:path';
import { normalize } from 'pathe';
import { glob } from 'tinyglobby';
import { PaddockError } from '../../base/error.ts';
import { type NamedFile, extensionOf } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatsNamedBy } from '../../formats/registry.ts';
import { applyPlan, openGame } from '../../install/apply.ts';
import { type Game, findGame, logFolders, stockUserFolder } from '../../install/game.ts';
import { BACKUP_FOLDER, JOURNAL_FOLDER } from '../../install/names.ts';
import { PACK_EXTENSIONS } from '../../install/packs/open.ts';
import { planSave } from '../../install/plan-save.ts';
import { gameService } from '../../jobs/studio/game-service.ts';
import type { FolderFile, Session, StudioService } from '../../jobs/studio/protocol.ts';
import { nodeFileSystem } from '../file-system.ts';
import { kindOf } from '../files.ts';
import { dataFolderAround } from '../game-target.ts';
import { saveFile } from '../save.ts';
import { type Fence, fenceRound, isInside } from './fence.ts';

/** Deep enough for a game's set-ups, and shallow enough to list a home folder in good time. */
const LISTED_DEPTH = 4;
const UNLISTED = [BACKUP_FOLDER, JOURNAL_FOLDER, 'node_modules'].map((name) => `**/${name}/**`);

export interface Workspace {
  session: Session & { folder: string };
  service: StudioService;
  read(path: string): Promise<Uint8Array>;
}

async function gameAround(folder: string): Promise<Game | undefined> {
  const data = (await dataFolderAround(join(folder, 'file'))) ?? folder;
  return findGame(nodeFileSystem, data).catch((error: unknown) => {
    if (error instanceof PaddockError) return undefined;
    throw error;
  });
}

/** A folder inside the game gets no pass of its own, or a link in its place would open the way out. */
async function fenceRoundGame(game: Game): Promise<Fence> {
  const outside = (paths: (string | undefined)[]) =>
    paths.filter((path): path is string => path !== undefined && !isInside(game.root, path));
  return fenceRound([game.root, ...outside([await stockUserFolder(game)])], outside(await logFolders(game)));
}

const isWorthListing = (path: string) =>
  PACK_EXTENSIONS.includes(extensionOf(path)) || formatsNamedBy(path).length > 0;

async function listFiles(folder: string, { fs }: Fence, named?: string): Promise<FolderFile[]> {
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

/** As the command saves an edit: through the journal in a game, and with a backup anywhere else. */
async function save(path: string, bytes: Uint8Array, { fs, expectInside }: Fence, reporter: Reporter) {
  await expectInside(path);
  const data = await dataFolderAround(path);
  if (!data) {
    await expectInside(join(dirname(path), BACKUP_FOLDER));
    return saveFile(path, bytes, reporter, { isEdit: true });
  }
  const game = await openGame(fs, data, reporter);
  const plan = async () => planSave(game, normalize(path), bytes, (await fs.stat(path)) !== undefined);
  const { applied, conflicts, warnings } = await applyPlan(game, plan, { reporter });
  for (const text of [...conflicts, ...warnings]) reporter.warn(text);
  if (applied) reporter.note("It is in the game's journal, and the Changes page takes it back.");
}

/** Opens a folder, or the folder of a file. Any part of a game stands for the whole of that game. */
export async function openWorkspace(path: string): Promise<Workspace> {
  const given = resolve(path);
  const kind = await kindOf(given);
  if (!kind) throw new PaddockError('There is no such file or folder.', { file: path });
  const start = kind === 'file' ? dirname(given) : given;
  const game = await gameAround(start);
  const folder = game ? resolve(game.root) : start;
  const fence = await (game && game.layout !== 'pod' ? fenceRoundGame(game) : fenceRound([folder]));
  const file = kind === 'file' ? normalize(relative(folder, given)) : undefined;

  return {
    session: { folder, game: game && (game.layout === 'pod' ? 'POD' : 'Viper Racing'), file },
    read: (name) => fence.fs.read(resolve(folder, name)),
    service: {
      ...gameService(() => openGame(fence.fs, game?.data ?? folder)),
      list: () => listFiles(folder, fence, file),
      async save(_: undefined, files: NamedFile[], reporter: Reporter) {
        for (const { name, bytes } of files) await save(resolve(folder, name), bytes, fence, reporter);
      },
    },
  };
}
