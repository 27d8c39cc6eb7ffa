import { resolve } from 'node:path';
import { worded } from '../../base/advice.ts';
import { type PlayOptions, play } from '../../node/play.ts';
import { crashText } from '../crash-report.ts';
import { type GameOptions, gameFrom, withGameOption } from '../game.ts';
import type { DefineCommand } from '../program.ts';
import { terminal } from '../terminal.ts';

/** The game starts in its own folder, where a relative path would lead elsewhere. */
const parseProgram = (text: string) => (/[\\/]/.test(text) ? resolve(text) : text);

export const define: DefineCommand = (command) =>
  withGameOption(command)
    .description('start the game, or its modern engine, and explain the log if it crashes')
    .option('--original', "start the game's own program, though the modern engine is there")
    .option('--with <program>', 'what runs it (default: wine, except on Windows)', parseProgram)
    .result(async (options: GameOptions & PlayOptions) => {
      const ending = await play(await gameFrom(options), options, terminal);
      const { hasFailed, summary, remedy, report } = ending;
      const text = [remedy ? `${summary} ${worded(remedy)}` : summary, ...(report ? crashText(report) : [])];
      return { json: ending, text, notes: report?.notes, hasFailed };
    });
