import { type Command, InvalidArgumentError, Option } from 'commander';
import { listed } from '../base/words.ts';
import { RACE_STRENGTHS } from '../engine/race/driver-profile.ts';
import { MOST_OPPONENTS, RACE_LAPS, REALISMS } from '../install/options/race.ts';
import { wholeNumberBetween } from './arguments.ts';

const LAP_CHOICES = listed(RACE_LAPS.map(String), 'or');

function parseLaps(text: string): number {
  if (RACE_LAPS.some((laps) => laps === Number(text))) return Number(text);
  throw new InvalidArgumentError(`The game's races have ${LAP_CHOICES} laps.`);
}

/** The flags of a `RaceSetup`. */
export const withRaceOptions = (command: Command): Command =>
  command
    .option(
      '--opponents <count>',
      `AI cars in a single race, up to ${MOST_OPPONENTS}`,
      wholeNumberBetween(0, MOST_OPPONENTS),
    )
    .option('--laps <count>', `of a single race: ${LAP_CHOICES}`, parseLaps)
    .addOption(new Option('--strength <level>', 'of the AI drivers').choices(RACE_STRENGTHS))
    .addOption(new Option('--realism <level>', "of the player's car").choices(REALISMS))
    .option('--damage', 'cars can be damaged')
    .option('--no-damage', 'they cannot')
    .option('--reverse', 'race the other way round')
    .option('--no-reverse', 'race the usual way');
