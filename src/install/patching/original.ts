import { PaddockError, within } from '../../base/error.ts';
import { sameName } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { recogniseEngine } from '../../engine/executable.ts';
import { type Game, readGameFile } from '../game.ts';
import { historyOf, recordOf } from '../history.ts';
import { Contents } from '../journal/store.ts';
import { findForeignBackups, isVrmodOriginal } from '../mods/foreign-backups.ts';
import { Program } from '../../patches/program.ts';
import { isUnpatched } from '../../patches/rebuild.ts';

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
      code: 'patch/no-engine',
      file: game.data,
      remedy: 'Reinstall the game, or restore the engine from a backup.',
    });
  }
  return { path, program: within({ file: path }, () => new Program(bytes)) };
}

/** For work that can do without: nothing if the engine is missing or damaged. */
export const engineIfAny = async (game: Game) => (await unlessRefused(() => liveEngine(game)))?.program;

export async function isLastWrittenByPaddock(game: Game, { path }: EngineFile): Promise<boolean> {
  const { changes, isChangedSince } = await historyOf(game, path);
  return changes.length > 0 && !isChangedSince;
}

/** What others have put at `path` since Paddock first met it, newest first: a player may have upgraded. */
async function journalledVersions(game: Game, path: string) {
  const tracked = await recordOf(game, path);
  if (!tracked) return [];
  const foreign = tracked.layers.flatMap((layer) =>
    layer.action === 'rewrite' && layer.change === null ? [layer.after] : [],
  );
  const contents = new Contents(game);
  const versions = [tracked.original, ...foreign].reverse();
  return Promise.all(versions.map(async (content) => ({ path, bytes: await contents.get(content) })));
}

/** `<engine>.vrmod-original` first, as the others may have some patches already. */
async function vrmodBackups(game: Game, engine: string) {
  const rank = (path: string) => (isVrmodOriginal(path) ? 0 : 1);
  const backups = (await findForeignBackups(game))
    .flatMap(({ path, tool, of }) => (tool === 'vrmod' && sameName(of, engine) ? [path] : []))
    .sort((a, b) => rank(a) - rank(b));
  return Promise.all(backups.map(async (path) => ({ path, bytes: await readGameFile(game, path) })));
}

const isSameBuild = (bytes: Uint8Array, { engine }: Program) =>
  unlessRefused(() => recogniseEngine(bytes))?.name === engine.name;

/** An untouched copy of the same build as `live`, if one is to be had. */
export async function findOriginal(game: Game, live: EngineFile): Promise<Original | undefined> {
  if (isUnpatched(live.program) && !(await isLastWrittenByPaddock(game, live)))
    return { ...live, source: 'engine' };
  const usable = (source: Original['source'], files: { path: string; bytes?: Uint8Array }[]) =>
    files
      .flatMap(({ path, bytes }) =>
        bytes && isSameBuild(bytes, live.program) ? [{ source, path, program: new Program(bytes) }] : [],
      )
      .filter(({ program }) => isUnpatched(program));

  const [journalled] = usable('journal', await journalledVersions(game, live.path));
  if (journalled) return journalled;
  const backups = usable('vrmod', await vrmodBackups(game, live.path));
  return backups.find(({ program }) => program.engine.isKnownOriginal) ?? backups.at(0);
}

export function refuseWithoutOriginal(live: EngineFile): never {
  throw new PaddockError(
    'Another tool has patched this file, and there is no untouched copy to start from.',
    {
      code: 'patch/no-original',
      file: live.path,
      remedy: 'Copy it from the game disc, or from the download of your version, and try again.',
    },
  );
}
