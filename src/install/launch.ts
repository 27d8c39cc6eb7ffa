// Which program starts a game (docs/formats/viper-engine.md).
import { join } from 'pathe';
import { advice, option } from '../base/advice.ts';
import { PaddockError } from '../base/error.ts';
import { type Game, expectViper, hasGameFile, locate, modernEngineFile, statGameFile } from './game.ts';

/** It does the disc check and then starts `race.bin`, which Paddock therefore never starts itself. */
export const LAUNCHER = 'Viper Racing.exe';

export interface LaunchOptions {
  /** Starts the game's own program, though the modern engine is there. */
  original?: boolean;
}

export interface Launch {
  /** Absolute. */
  program: string;
  isModern: boolean;
}

async function firstFile(game: Game, paths: readonly string[]): Promise<string | undefined> {
  for (const path of paths) if ((await statGameFile(game, path))?.kind === 'file') return locate(game, path);
  return undefined;
}

/** On the 1.1 disc it sits inside Data. */
export const findLauncher = (game: Game) => firstFile(game, [join(game.root, LAUNCHER), LAUNCHER]);

export async function findLaunch(game: Game, { original }: LaunchOptions = {}): Promise<Launch> {
  const isFlat = expectViper(game).layout === 'flat';
  const hasDll = (await modernEngineFile(game)) !== undefined && (await hasGameFile(game, 'dinput.dll'));
  if (original && hasDll) {
    throw new PaddockError("The modern engine is in dinput.dll, which the game's own program loads.", {
      code: 'play/modern-dll',
      remedy: advice`Move dinput.dll out of the game's folder, or leave out ${option('original')}.`,
    });
  }
  const ports = game.fs.windows ? ['viperport.exe'] : ['viperport', 'viperport.exe'];
  const port = isFlat && !original ? await firstFile(game, ports) : undefined;
  const program = port ?? (await (isFlat ? firstFile(game, ['race.exe']) : findLauncher(game)));
  if (program) return { program, isModern: hasDll || port !== undefined };
  throw new PaddockError(`There is no ${LAUNCHER}, which this version is started with.`, {
    code: 'play/no-launcher',
    file: game.root,
    remedy: 'Copy it from the game disc to the folder that holds Data.',
  });
}
