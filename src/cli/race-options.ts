import { formatList } from '../base/words.ts';
import { RACE_STRENGTHS } from '../engine/race/driver-profile.ts';
import { MOST_OPPONENTS, RACE_LAPS, REALISMS } from '../install/options/race.ts';
import { wholeNumberBetween, refuse } from './arguments.ts';
import type { Command } from './command.ts';

const LAP_CHOICES = formatList(RACE_LAPS.map(String), 'or');

const parseLaps = (text: string) =>
  RACE_LAPS.find((laps) => laps === Number(text)) ?? refuse(`The game's races have ${LAP_CHOICES} laps.`);

/** The flags of a `RaceSetup`. */
export const withRaceOptions = (command: Command): Command =>
  command
    .option(
      '--opponents <count>',
      `AI cars in a single race, up to ${MOST_OPPONENTS}`,
      wholeNumberBetween(0, MOST_OPPONENTS),
    )
    .option('--laps <count>', `of a single race: ${LAP_CHOICES}`, parseLaps)
    .choice('--strength <level>', 'of the AI drivers', RACE_STRENGTHS)
    .choice('--realism <level>', "of the player's car", REALISMS)
    .option('--damage', 'cars can be damaged')
    .option('--no-damage', 'they cannot')
    .option('--reverse', 'race the other way round')
    .option('--no-reverse', 'race the usual way');
