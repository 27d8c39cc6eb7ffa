import { resolve } from 'node:path';
import { worded } from '../../base/advice.ts';
import { type PlayOptions, play } from '../../node/play.ts';
import { showCrash } from '../crash-report.ts';
import { type GameOptions, gameFrom, withGameOption } from '../game.ts';
import type { DefineCommand } from '../program.ts';
import { print, printJson, terminal } from '../terminal.ts';

/** The game starts in its own folder, where a relative path would lead elsewhere. */
const parseProgram = (text: string) => (/[\\/]/.test(text) ? resolve(text) : text);

export const define: DefineCommand = (command) =>
  withGameOption(command)
    .description('start the game, or its modern engine, and explain the log if it crashes')
    .option('--original', "start the game's own program, though the modern engine is there")
    .option('--with <program>', 'what runs it (default: wine, except on Windows)', parseProgram)
    .option('--json', 'print the result as JSON')
    .action(async (options: GameOptions & PlayOptions) => {
      const ending = await play(await gameFrom(options), options, terminal);
      const { hasFailed, summary, remedy, report } = ending;
      if (hasFailed) process.exitCode = 1;
      if (options.json) return printJson(ending);
      print(remedy ? `${summary} ${worded(remedy)}` : summary);
      if (report) showCrash(report);
    });
