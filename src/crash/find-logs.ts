import { join } from 'pathe';
import { action, advice } from '../base/advice.ts';
import { PaddockError } from '../base/error.ts';
import { type Input, type NamedFile, baseName, sameName } from '../base/files.ts';
import { formatList } from '../base/words.ts';
import { containsText } from '../engine/signature.ts';
import { type Game, locate, logFolders } from '../install/game.ts';

/** `timer.log` and `career.log` say nothing about crashes. */
const LOG_NAMES = ['log.log', 'except.log'];

/** The modern engine's own, beside `race.exe`. */
const PORT_LOG = 'viperport.log';

async function logsIn(game: Game, folder: string, names: readonly string[], old?: ReadonlySet<string>) {
  const found: { name: string; modified: number; version: string }[] = [];
  for (const log of names) {
    const name = await locate(game, join(folder, log));
    const info = await game.fs.stat(name);
    if (info?.kind !== 'file') continue;
    const version = [name, info.modified, info.size].join();
    if (!old?.has(version)) found.push({ name, modified: info.modified, version });
  }
  return found;
}

/** Marks the logs as they are now, so that `findLogs` can later tell new ones from these. */
export async function logVersions(game: Game): Promise<Set<string>> {
  const names = [...LOG_NAMES, PORT_LOG];
  const logs = await Promise.all(
    [...(await logFolders(game)), game.data].map((folder) => logsIn(game, folder, names)),
  );
  return new Set(logs.flat().map(({ version }) => version));
}

/** A log, with the other of the pair if that lies beside it: 1.0 splits a crash between the two. */
export async function withCompanion({ name, bytes, beside }: Input): Promise<NamedFile[]> {
  const others = LOG_NAMES.filter((log) => !sameName(log, baseName(name)));
  const companion = others.length === 1 ? await beside(others[0]) : undefined;
  return [{ name, bytes }, ...(companion ? [{ name: others[0], bytes: companion }] : [])];
}

/** The logs of the game's latest run, from whichever of its log folders was written last. */
export async function findLogs(game: Game, old?: ReadonlySet<string>): Promise<NamedFile[]> {
  const folders = await logFolders(game);
  const runs = await Promise.all(folders.map((folder) => logsIn(game, folder, LOG_NAMES, old)));
  const newest = runs.flat().sort((a, b) => b.modified - a.modified)[0];
  const [port] = await logsIn(game, game.data, [PORT_LOG], old);
  // It writes that log on every run, but only a refusal to start leaves the game's own logs stale.
  const isRefusal =
    port &&
    port.modified >= (newest?.modified ?? 0) &&
    containsText(await game.fs.read(port.name), 'NOT starting the game');
  const latest = isRefusal ? [port] : (runs.find((run) => run.includes(newest)) ?? (port && [port]));
  if (!latest) {
    throw new PaddockError(`There is no log in ${formatList(folders, 'or')}.`, {
      code: 'crash/no-log',
      remedy: advice`Use ${action('patch', { options: { keep: true } })} so that the game can write one, and make it crash again; or give a log file.`,
    });
  }
  return Promise.all(latest.map(async ({ name }) => ({ name, bytes: await game.fs.read(name) })));
}
