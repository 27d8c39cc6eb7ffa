// The choices of the game's race set-up screen, which it keeps in `options.cfg` (docs/formats/viper-engine.md).
import * as z from 'zod';
import { counted } from '../../base/words.ts';
import { gameLimits } from '../../engine/limits.ts';
import { RACE_STRENGTHS } from '../../engine/race/driver-profile.ts';
import { type Options, getOption } from '../../formats/viper/options.ts';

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

/** Each is stored as its place in the list. */
const CHOICES = [
  { name: 'laps', key: 'race_type', values: RACE_LAPS },
  { name: 'strength', key: 'opponent_strength', values: RACE_STRENGTHS },
  { name: 'realism', key: 'realism', values: REALISMS },
] as const;

const SWITCHES = [
  { name: 'damage', key: 'damage_on' },
  { name: 'reverse', key: 'is_reversed' },
] as const;

/** The lines of the `GAME` section that hold these. */
export function raceLines(setup: RaceSetup): [key: string, value: string][] {
  const { opponents } = setup;
  const lines = [
    ['ai_car_count', opponents],
    ['ai_cars', opponents],
    ['car_count', opponents === undefined ? undefined : opponents + 1],
    ...CHOICES.map(
      ({ name, key, values }) =>
        [key, setup[name] && values.findIndex((each) => each === setup[name])] as const,
    ),
    ...SWITCHES.map(
      ({ name, key }) => [key, setup[name] === undefined ? undefined : setup[name] ? 'yes' : 'no'] as const,
    ),
  ] as const;
  return lines.flatMap(([key, value]) => (value === undefined ? [] : [[key, String(value)]]));
}

export function raceSetupIn(options: Options): RaceSetup {
  const read = <T>(key: string, convert: (text: string) => T) => {
    const text = getOption(options, 'GAME', key);
    return text === undefined ? undefined : convert(text);
  };
  // Like the game, this takes the number that the text starts with, or else 0.
  const whole = (text: string) => parseInt(text) || 0;
  return Object.fromEntries([
    ['opponents', read('car_count', (text) => whole(text) - 1)],
    ...CHOICES.map(({ name, key, values }) => [name, read(key, (text) => values[whole(text)])]),
    ...SWITCHES.map(({ name, key }) => [name, read(key, (text) => text.toLowerCase() === 'yes')]),
  ]) as RaceSetup;
}

/** Only the race's options, of any that a job was given. */
export const raceSetupOf = (values: RaceSetup): RaceSetup =>
  Object.fromEntries(
    RACE_OPTION_NAMES.flatMap((name) => (values[name] === undefined ? [] : [[name, values[name]]])),
  );

export function describeRace({ opponents, laps, strength, realism, damage, reverse }: RaceSetup): string[] {
  return [
    opponents !== undefined && counted(opponents, 'opponent'),
    laps !== undefined && counted(laps, 'lap'),
    strength !== undefined && `${strength} drivers`,
    realism !== undefined && `${realism} realism`,
    damage !== undefined && (damage ? 'damage' : 'no damage'),
    reverse !== undefined && (reverse ? 'reversed' : 'not reversed'),
  ].filter((text) => text !== false);
}
