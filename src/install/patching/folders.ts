import { join } from 'pathe';
import { LOG_FOLDER } from '../../base/file-names.ts';
import { examine } from '../../patches/patch.ts';
import type { Program } from '../../patches/program.ts';
import { writePaths } from '../../patches/write-paths.ts';
import { type Game, locate, userFolder } from '../game.ts';
import { type History, readHistory } from '../history.ts';
import { mayPatch } from '../journal/journal.ts';
import type { Step } from '../plan.ts';

export const writesLocally = (program: Program): boolean => examine(writePaths, program).state === 'patched';

/** Which of these is the engine's working directory under the launcher is not known, so both get a folder. */
export function localLogFolders({ data, root }: Game): string[] {
  return [...new Set([data, root])].map((folder) => join(folder, LOG_FOLDER));
}

const folderStep = (path: string): Step => ({ action: 'folder', path });

/** Copies what `to` lacks. The old folder stays, since other copies of the game share it. */
async function copySteps(game: Game, from: string, to: string): Promise<Step[]> {
  const steps: Step[] = [];
  for (const name of (await game.fs.list(from)).toSorted()) {
    const [source, path] = [join(from, name), await locate(game, join(to, name))];
    if ((await game.fs.stat(source))?.kind === 'folder') steps.push(...(await copySteps(game, source, path)));
    else if (!(await game.fs.stat(path))) {
      steps.push({ action: 'write', path, bytes: await game.fs.read(source), why: `copied from ${from}` });
    }
  }
  return steps;
}

/** The copies that earlier patches made, which must stay for as long as any patch makes the game read them. */
async function shareSteps(history: History): Promise<Step[]> {
  const steps: Step[] = [];
  for (const path of history.paths.filter((each) => /^config\//i.test(each))) {
    const [first] = (await history.of(path)).changes;
    if (first && mayPatch(first)) steps.push({ action: 'share', path });
  }
  return steps;
}

/**
 * What an engine with local write paths needs around it: the game makes no `log` and no `setups`. They are
 * asked for even if they are there, so that they outlive an earlier run that made them.
 */
export async function stepsForWritePaths(game: Game, patched: Program): Promise<Step[]> {
  if (!writesLocally(patched)) return [];
  const logs = localLogFolders(game).map(folderStep);
  if (game.layout !== 'flat') return logs;
  const [from, to] = [await userFolder(game), await userFolder(game, patched.bytes)];
  const own = [join(to, 'setups'), join(to, 'ghostcar')].map(folderStep);
  const copies = from === to ? [] : await copySteps(game, from, to);
  return [...logs, ...own, ...(await shareSteps(await readHistory(game))), ...copies];
}
