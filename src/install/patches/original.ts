import { PaddockError, within } from '../../base/error.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { recogniseEngine } from '../../engine/executable.ts';
import { type Game, locate, parseGameFile, readGameFile } from '../game.ts';
import { historyOf } from '../history.ts';
import { readJournal } from '../journal/journal.ts';
import { Contents } from '../journal/store.ts';
import { findTracked } from '../journal/targets.ts';
import { Program } from './program.ts';
import { isPristine } from './rebuild.ts';

export interface EngineFile {
  /** A game path. */
  path: string;
  program: Program;
}

/** The file that a rebuild starts from: the engine itself, its copy in the journal, or vrmod's backup. */
export interface Original extends EngineFile {
  source: 'engine' | 'journal' | 'vrmod';
}

/** The engine that runs. The 1.0 folder also has a `race.bin`, which is never loaded. */
export async function liveEngine(game: Game): Promise<EngineFile> {
  const { engine: path } = game;
  const bytes = path && (await readGameFile(game, path));
  if (!path || !bytes) {
    throw new PaddockError('There is neither a race.exe nor a race.bin here.', {
      file: game.data,
      remedy: 'Reinstall the game, or restore the engine from a backup.',
    });
  }
  return { path, program: within({ file: path }, () => new Program(bytes)) };
}

/** For work that can do without: nothing if the engine is missing or damaged. */
export async function engineIfAny(game: Game): Promise<Program | undefined> {
  return game.engine === undefined
    ? undefined
    : parseGameFile(game, game.engine, (bytes) => new Program(bytes));
}

/** Whether the engine is as Paddock last wrote it. */
export async function isOurs(game: Game, { path }: EngineFile): Promise<boolean> {
  const { changes, isChangedSince } = await historyOf(game, path);
  return changes.length > 0 && !isChangedSince;
}

/** What others have put at `path` since Paddock first met it, newest first: a player may have upgraded. */
async function journalledVersions(game: Game, path: string) {
  const tracked = findTracked((await readJournal(game)).files, path);
  if (!tracked) return [];
  const foreign = tracked.layers.flatMap((layer) =>
    layer.action === 'rewrite' && layer.change === null ? [layer.after] : [],
  );
  const contents = new Contents(game);
  const versions = [tracked.original, ...foreign].reverse();
  return Promise.all(versions.map(async (content) => ({ path, bytes: await contents.get(content) })));
}

/** `<engine>.vrmod-original` first, then the `<engine>.<patch>-backup` files. */
async function vrmodBackups(game: Game, engine: string) {
  const paths: string[] = [];
  for (const folder of ['', 'Backups/']) {
    const names = await game.fs.list(await locate(game, folder));
    const own = names.filter((name) => name.toLowerCase().startsWith(`${engine.toLowerCase()}.`));
    paths.push(...own.sort().map((name) => folder + name));
  }
  const backups = [/\.vrmod-original$/i, /-backup$/i].flatMap((kind) =>
    paths.filter((path) => kind.test(path)),
  );
  return Promise.all(backups.map(async (path) => ({ path, bytes: await readGameFile(game, path) })));
}

const isSameBuild = (bytes: Uint8Array, { engine }: Program) =>
  unlessRefused(() => recogniseEngine(bytes))?.name === engine.name;

/** An untouched copy of the same build as `live`, if one is to be had. */
export async function findOriginal(game: Game, live: EngineFile): Promise<Original | undefined> {
  if (isPristine(live.program) && !(await isOurs(game, live))) return { ...live, source: 'engine' };
  const usable = (source: Original['source'], files: { path: string; bytes?: Uint8Array }[]) =>
    files
      .flatMap(({ path, bytes }) =>
        bytes && isSameBuild(bytes, live.program) ? [{ source, path, program: new Program(bytes) }] : [],
      )
      .filter(({ program }) => isPristine(program));

  const [journalled] = usable('journal', await journalledVersions(game, live.path));
  if (journalled) return journalled;
  const backups = usable('vrmod', await vrmodBackups(game, live.path));
  return backups.find(({ program }) => program.engine.isKnownOriginal) ?? backups.at(0);
}

export function refuseWithoutOriginal(live: EngineFile): never {
  throw new PaddockError(
    'Another tool has patched this file, and there is no untouched copy to start from.',
    {
      file: live.path,
      remedy: 'Copy it from the game disc, or from the download of your version, and try again.',
    },
  );
}
