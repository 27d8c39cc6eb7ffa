import type { CheckOptions } from '../../check/check.ts';
import { type Engine, defaultEngine } from '../../engine/builds.ts';
import { recogniseEngine } from '../../engine/executable.ts';
import { readArchive } from '../../formats/viper/archive.ts';
import { type Game, parseGameFile } from '../game.ts';

/** The limits of the engine that this game runs, patches included; the strictest if it is not known. */
export async function engineOf(game: Game): Promise<Engine> {
  const engine =
    game.engine === undefined ? undefined : await parseGameFile(game, game.engine, recogniseEngine);
  return engine ?? defaultEngine;
}

/** How to check a mod for this very game. */
export async function checkOptionsFor(game: Game): Promise<CheckOptions> {
  const archives = await Promise.all(
    ['common.res', 'race.res'].map((path) => parseGameFile(game, path, readArchive)),
  );
  const names = archives.flatMap((archive) => archive?.members.map(({ name }) => name.toLowerCase()) ?? []);
  return {
    engine: await engineOf(game),
    sharedMembers: archives.every(Boolean) ? new Set(names) : undefined,
  };
}
