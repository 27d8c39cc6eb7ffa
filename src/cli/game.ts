import { resolve } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { describeRemark } from '../base/reporter.ts';
import { applyPlan, openGame, previewPlan } from '../install/apply.ts';
import { type Game, expectViper } from '../install/game.ts';
import { type Plan, type Preview, doesNothing } from '../install/plan.ts';
import { nodeFileSystem } from '../node/file-system.ts';
import type { Command, Result } from './command.ts';
import { aligned, print, terminal, printReport } from './terminal.ts';

export interface GameOptions {
  game?: string;
  dryRun?: boolean;
  yes?: boolean;
  json?: boolean;
}

/** For a command that only reads a game folder. */
export function withGameOption(command: Command): Command {
  return command.option(
    '--game <folder>',
    "the game's folder or its Data folder (default: PADDOCK_GAME, or the current folder)",
  );
}

/** For a command that changes one. */
export function withPlanOptions(command: Command): Command {
  return withGameOption(command)
    .option('--dry-run', 'show what would change, and stop')
    .option('-y, --yes', 'do not ask first');
}

/** Viper Racing or POD. */
export function eitherGameFrom(options: GameOptions): Promise<Game> {
  const named = options.game ?? process.env.PADDOCK_GAME;
  // Windows takes the end of "C:\Viper Racing\" for a quotation mark.
  const folder = resolve(named?.replace(/"$/, '') ?? '.');
  return openGame(nodeFileSystem, folder, terminal, { isNamed: Boolean(named), isDryRun: options.dryRun });
}

export async function gameFrom(options: GameOptions): Promise<Game> {
  return expectViper(await eitherGameFrom(options));
}

/** Whether somebody is there to answer. */
function mayAsk(options: GameOptions): boolean {
  return !options.yes && !options.json && process.stdin.isTTY && process.stderr.isTTY;
}

/** The answer is no if the input ends first. */
async function confirm(question: string): Promise<boolean> {
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  const ended = new Promise<string>((resolve) => lines.once('close', () => resolve('')));
  const answer = await Promise.race([lines.question(`${question} [y/N] `).catch(() => ''), ended]);
  lines.close();
  return /^y(es)?$/i.test(answer.trim());
}

function show({ title, effects, undone, conflicts, notes, warnings }: Preview): void {
  const rows = effects.map(({ action, path, why }) => [action, path, why]);
  const text = [
    title,
    ...conflicts.map((conflict) => `  conflict: ${describeRemark(conflict)}`),
    aligned(rows, '  '),
    ...undone.map((ended) => undone.length > 1 && `  ends: ${ended}`),
  ];
  printReport({ text, notes, warnings });
}

function closingWords(result: Preview & { applied: boolean }, options: GameOptions): string {
  if (result.applied) return 'Done.';
  if (doesNothing(result)) return 'Nothing needs changing.';
  return options.dryRun ? 'This was a dry run: nothing was changed.' : 'Nothing was changed.';
}

/** Shows a plan, asks if on a terminal, and applies it. With `--json` it prints nothing on stdout. */
export async function carryOut(
  game: Game,
  plan: () => Plan | Promise<Plan>,
  options: GameOptions,
): Promise<Preview & { applied: boolean }> {
  const approve = async (preview: Preview) => {
    if (!options.json) show(preview);
    if (options.dryRun) return false;
    return doesNothing(preview) || !mayAsk(options) || confirm('Go ahead?');
  };
  const dryRun = async () => {
    const preview = await previewPlan(game, await plan());
    return { ...preview, applied: await approve(preview) };
  };
  const result = await (options.dryRun ? dryRun() : applyPlan(game, plan, { reporter: terminal, approve }));
  if (!options.json) print(closingWords(result, options));
  return result;
}

/** The whole of a command that makes one plan. It is for Viper Racing only, unless `open` takes POD too. */
export async function changeGame(
  options: GameOptions,
  makePlan: (game: Game) => Plan | Promise<Plan>,
  open = gameFrom,
): Promise<Result> {
  const game = await open(options);
  return { json: await carryOut(game, () => makePlan(game), options) };
}
