import { dirname, resolve } from 'node:path';
import type { NamedFile } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { openGame } from '../../install/apply.ts';
import { explainCrash } from '../../crash/explain.ts';
import { findLogs, withCompanion } from '../../crash/find-logs.ts';
import { type Game, expectViper } from '../../install/game.ts';
import { nodeFileSystem } from '../../node/file-system.ts';
import { readInput } from '../../node/files.ts';
import { crashText } from '../crash-report.ts';
import { type GameOptions, gameFrom, withGameOption } from '../game.ts';
import type { DefineCommand } from '../program.ts';
import { terminal } from '../terminal.ts';

/** A log can be explained without a game, so it is no error if none is found near it. */
async function gameNear(log: string, options: GameOptions): Promise<Game | undefined> {
  if (options.game) return gameFrom(options);
  const folder = dirname(resolve(log));
  const at = (place: string) =>
    unlessRefused(() => openGame(nodeFileSystem, place, terminal).then(expectViper));
  return (await at(folder)) ?? (await at(dirname(folder))) ?? unlessRefused(() => gameFrom({}));
}

async function readLogs(paths: readonly string[]): Promise<NamedFile[]> {
  const inputs = await Promise.all(paths.map((path) => readInput(path)));
  return inputs.length === 1 ? withCompanion(inputs[0]) : inputs;
}

export const define: DefineCommand = (command) =>
  withGameOption(command)
    .description("explain the game's last crash: the cause, the likely mod and the fix")
    .argument('[logs...]', "log.log and except.log (default: the newest of the game's own)")
    .result(async (paths: string[], options: GameOptions) => {
      const game = paths.length > 0 ? await gameNear(paths[0], options) : await gameFrom(options);
      const logs = game && paths.length === 0 ? await findLogs(game) : await readLogs(paths);
      const report = await explainCrash(logs, game);
      return { json: report, text: crashText(report), notes: report.notes };
    });
