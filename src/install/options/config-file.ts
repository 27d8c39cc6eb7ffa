import { join } from 'pathe';
import type { Remark } from '../../base/reporter.ts';
import { listed } from '../../base/words.ts';
import { type Options, getOption, optionsFormat } from '../../formats/viper/options.ts';
import { type Game, locate, parseGameFile, userFolder } from '../game.ts';
import type { Step } from '../plan.ts';
import type { ConfigChange } from './config.ts';
import { type RaceSetup, describeRace, raceLines, raceSetupOf } from './race.ts';

/** Absolute. */
export async function configPath(game: Game, folder?: string): Promise<string> {
  return locate(game, join(folder ?? (await userFolder(game)), 'options.cfg'));
}

export const readOptionsFile = (game: Game, path: string): Promise<Options | undefined> =>
  parseGameFile(game, path, (bytes) => optionsFormat.read(bytes));

export function configStep(path: string, change: ConfigChange, why: string): Step {
  return { action: 'edit', path, edit: { kind: 'set-options', ...change }, why };
}

/** Nobody has published the game's whole list of options, so each line is looked for among the player's own. */
export async function unknownLineWarnings(game: Game, race: RaceSetup): Promise<Remark[]> {
  const files = [
    await readOptionsFile(game, 'options.def'),
    await readOptionsFile(game, await configPath(game)),
  ];
  const unknown = raceLines({ ...race, opponents: undefined })
    .map(([key]) => key)
    .filter((key) => !files.some((file) => file && getOption(file, 'GAME', key) !== undefined));
  if (unknown.length === 0) return [];
  const text = `This game's options have no ${listed(unknown, 'or')} yet, so it may not read that.`;
  return [{ code: 'options/unknown-line', text, remedy: "Look at the game's race set-up screen." }];
}

export async function raceSteps(game: Game, race: RaceSetup, warnings: Remark[]): Promise<Step[]> {
  warnings.push(...(await unknownLineWarnings(game, race)));
  const why = describeRace(race).join(', ');
  return why ? [configStep(await configPath(game), raceSetupOf(race), why)] : [];
}
