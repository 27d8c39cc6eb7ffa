import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname, extname, normalize } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { advice, option } from '../base/advice.ts';
import { PaddockError } from '../base/error.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import { type Ending, type Exit, explainEnding } from '../crash/ending.ts';
import { logVersions } from '../crash/find-logs.ts';
import { type Game, driveC, locate } from '../install/game.ts';
import { type LaunchOptions, findLaunch } from '../install/launch.ts';

const IS_WINDOWS = process.platform === 'win32';
const POLL_MILLISECONDS = 1000;

export interface PlayOptions extends LaunchOptions {
  /** A program to run the game's with. Wine when absent, where a Windows program needs it. */
  with?: string;
}

async function run(game: Game, program: string, options: PlayOptions): Promise<Exit> {
  const needsWine = !IS_WINDOWS && extname(program) !== '';
  const runner = options.with ?? (needsWine ? (process.env.WINE ?? 'wine') : undefined);
  const drive = needsWine ? driveC(game) : undefined;
  const env = { ...process.env, ...(drive && { WINEPREFIX: dirname(drive) }) };
  // The game finds its files from its working folder.
  const cwd = dirname(program);
  const [command, ...words] = [...(runner ? [runner] : []), normalize(program)];
  try {
    // The pipe closes only when the engine has ended too, if the launcher has passed it on.
    const child = spawn(command, words, { cwd, env, stdio: ['ignore', 'ignore', 'pipe'] });
    child.stderr.pipe(process.stderr);
    const [exitCode, signal] = (await once(child, 'close')) as [number | null, string | null];
    return { exitCode, signal: signal ?? undefined };
  } catch (cause) {
    throw new PaddockError(`This could not be started (${(cause as NodeJS.ErrnoException).code}).`, {
      code: 'play/cannot-start',
      file: command,
      remedy: runner
        ? advice`Install it, or name the program that runs Windows games with ${option('with')}.`
        : IS_WINDOWS
          ? 'If it is set to run as administrator, start Paddock as administrator too.'
          : 'Mark it as a program, and see that this system runs 32-bit ones.',
      cause,
    });
  }
}

/** Starts the game, waits until it ends, and explains that if it went wrong. */
export async function play(
  game: Game,
  options: PlayOptions = {},
  reporter: Reporter = silent,
): Promise<Ending> {
  const launch = await findLaunch(game, options);
  const engine = game.layout === 'data' ? await locate(game, game.engine ?? 'race.bin') : launch.program;
  const isRunning = async () => game.fs.isRunning?.(engine);
  if (await isRunning()) throw new PaddockError('The game is running already.', { code: 'game/running' });
  const oldLogs = await logVersions(game);
  reporter.step(`Running ${launch.program}`);
  const exit = await run(game, launch.program, options);
  // On Windows the launcher may leave the engine running.
  if (IS_WINDOWS && engine !== launch.program) {
    do await setTimeout(POLL_MILLISECONDS);
    while (await isRunning());
  }
  return explainEnding(game, exit, oldLogs, launch.isModern);
}
