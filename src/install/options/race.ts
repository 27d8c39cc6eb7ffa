// The choices of the game's race set-up screen, which it keeps in `options.cfg` (docs/formats/viper-engine.md).
import * as z from 'zod';
import { formatCount } from '../../base/words.ts';
import { gameLimits } from '../../engine/limits.ts';
import { RACE_STRENGTHS } from '../../engine/race/driver-profile.ts';

export const MOST_OPPONENTS = gameLimits.cars - 1;
export const RACE_LAPS = [1, 3, 8, 20] as const;
export const REALISMS = ['arcade', 'intermediate', 'simulation'] as const;

const opponentsMessage = `The number of opponents must be 0 to ${MOST_OPPONENTS}`;

export const raceOptions = z.strictObject({
  opponents: z.int().min(0, opponentsMessage).max(MOST_OPPONENTS, opponentsMessage).optional(),
  laps: z.literal(RACE_LAPS).optional(),
  strength: z.enum(RACE_STRENGTHS).optional(),
  realism: z.enum(REALISMS).optional(),
  damage: z.boolean().optional(),
  reverse: z.boolean().optional(),
});
export type RaceSetup = z.infer<typeof raceOptions>;

export const RACE_OPTION_NAMES = raceOptions.keyof().options;

/** Only the race's options, of any that a job was given. */
export const raceSetupOf = (values: RaceSetup): RaceSetup =>
  Object.fromEntries(
    RACE_OPTION_NAMES.flatMap((name) => (values[name] === undefined ? [] : [[name, values[name]]])),
  );

export function describeRace({ opponents, laps, strength, realism, damage, reverse }: RaceSetup): string[] {
  return [
    opponents !== undefined && formatCount(opponents, 'opponent'),
    laps !== undefined && formatCount(laps, 'lap'),
    strength !== undefined && `${strength} drivers`,
    realism !== undefined && `${realism} realism`,
    damage !== undefined && (damage ? 'damage' : 'no damage'),
    reverse !== undefined && (reverse ? 'reversed' : 'not reversed'),
  ].filter((text) => text !== false);
}
