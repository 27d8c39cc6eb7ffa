// Which program starts a game (docs/formats/viper-engine.md).
import { dirname, join } from 'pathe';
import { advice, option } from '../base/advice.ts';
import { PaddockError } from '../base/error.ts';
import { type Game, expectViper, hasGameFile, locate, modernEngineFile } from './game.ts';

/** It does the disc check and then starts `race.bin`, which Paddock therefore never starts itself. */
export const LAUNCHER = 'Viper Racing.exe';

export interface LaunchOptions {
  /** Starts the game's own program, though the modern engine is there. */
  original?: boolean;
}

export interface Launch {
  /** Absolute. */
  program: string;
  /** The game finds its files from its working folder. */
  folder: string;
  isModern: boolean;
}

export async function findLaunch(
  game: Game,
  isWindows: boolean,
  { original }: LaunchOptions = {},
): Promise<Launch> {
  const isFlat = expectViper(game).layout === 'flat';
  const modern = original || !isFlat ? [] : [...(isWindows ? [] : ['viperport']), 'viperport.exe'];
  const own = isFlat ? ['race.exe'] : [join(game.root, LAUNCHER), LAUNCHER];
  const hasDll = (await modernEngineFile(game)) !== undefined && (await hasGameFile(game, 'dinput.dll'));
  if (original && hasDll) {
    throw new PaddockError("The modern engine is in dinput.dll, which the game's own program loads.", {
      code: 'play/modern-dll',
      remedy: advice`Move dinput.dll out of the game's folder, or leave out ${option('original')}.`,
    });
  }
  for (const name of [...modern, ...own]) {
    const program = await locate(game, name);
    if ((await game.fs.stat(program))?.kind === 'file')
      return { program, folder: dirname(program), isModern: hasDll || modern.includes(name) };
  }
  throw new PaddockError(`There is no ${LAUNCHER}, which this version is started with.`, {
    code: 'play/no-launcher',
    file: game.root,
    remedy: 'Copy it from the game disc to the folder that holds Data.',
  });
}
