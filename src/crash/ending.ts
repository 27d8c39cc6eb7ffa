// How a run of the game ended, from its exit code and the logs that it wrote.
import { type Advice, action, advice } from '../base/advice.ts';
import { unlessRefused } from '../base/refusal.ts';
import type { Game } from '../install/game.ts';
import { type CrashReport, explainCrash } from './explain.ts';
import { findLogs } from './find-logs.ts';

/** The original game's (docs/formats/viper-engine.md). */
const EXIT_CODES: Partial<Record<number, string>> = {
  1: 'a crash',
  2: 'DirectDraw or Direct3D could not be started',
  4: 'it found no 3D hardware, or no z-buffer',
  5: 'the video mode or the video memory does not suit it',
  6: 'it is not in a folder named Data',
};

export interface Exit {
  /** Null if a signal ended it. */
  exitCode: number | null;
  signal?: string;
}

export interface Ending extends Exit {
  hasFailed: boolean;
  summary: string;
  /** For a failure that left no log. */
  remedy?: Advice;
  /** For a failure that left one. */
  report?: CrashReport;
}

function exitText({ exitCode, signal }: Exit, isModern: boolean): string {
  if (exitCode === null) return `The game was ended by ${signal}.`;
  const meaning = isModern ? undefined : EXIT_CODES[exitCode];
  // Windows gives a fault's code, which is known in hex.
  const code = exitCode > 0xffff ? `0x${exitCode.toString(16).toUpperCase()}` : exitCode;
  return `The game ended with exit code ${code}${meaning ? ` (${meaning})` : ''}.`;
}

/** `oldLogs` are those from before the run, which say nothing about it. A launcher may exit with 0 after a crash. */
export async function explainEnding(
  game: Game,
  exit: Exit,
  oldLogs: ReadonlySet<string>,
  isModern: boolean,
): Promise<Ending> {
  const logs = await unlessRefused(() => findLogs(game, oldLogs));
  const report = logs && (await unlessRefused(() => explainCrash(logs, game)));
  const isRefusal = report?.logs.some((log) => /viperport\.log$/i.test(log)) && report.causes.length > 0;
  if (exit.exitCode !== 0 || (report && report.kind !== 'none') || isRefusal) {
    const summary = exit.exitCode === 0 ? 'The game stopped with an error.' : exitText(exit, isModern);
    const remedy = advice`It wrote no log. Use ${action('doctor')}, and ${action('patch', { options: { keep: true } })} so that it can write one.`;
    return { ...exit, hasFailed: true, summary, ...(report ? { report } : { remedy }) };
  }
  const summary = report
    ? 'The game ended normally.'
    : 'The game ended without an error code, and wrote no log.';
  return { ...exit, hasFailed: false, summary };
}
