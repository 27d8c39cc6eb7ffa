import { join } from 'pathe';
import { type Options, optionsFormat } from '../../formats/viper/options.ts';
import { type Game, locate, parseGameFile, userFolder } from '../game.ts';
import type { Step } from '../plan.ts';
import type { ConfigChange } from './config.ts';

/** Absolute. */
export async function configPath(game: Game, folder?: string): Promise<string> {
  return locate(game, join(folder ?? (await userFolder(game)), 'options.cfg'));
}

export const readOptionsFile = (game: Game, path: string): Promise<Options | undefined> =>
  parseGameFile(game, path, (bytes) => optionsFormat.read(bytes));

export function configStep(path: string, change: ConfigChange, why: string): Step {
  return { action: 'edit', path, edit: { kind: 'set-options', ...change }, why };
}
