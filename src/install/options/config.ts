import * as z from 'zod';
import { formatNumber } from '../../base/words.ts';
import { RACE_STRENGTHS } from '../../engine/race/driver-profile.ts';
import {
  type Options,
  getOption,
  newOptions,
  optionEntries,
  optionName,
  optionsFormat,
  setOption,
} from '../../formats/viper/options.ts';
import { RACE_LAPS, REALISMS, raceOptions } from './race.ts';

export const NEAREST_DRAW_METRES = 300;
/** The game does not clamp the value, whose slider goes from 0 to 1. */
const METRES_PER_DRAW_UNIT = 1700;
/** The community's "infinite", a value of 100. */
export const FURTHEST_DRAW_METRES = NEAREST_DRAW_METRES + 100 * METRES_PER_DRAW_UNIT;

const outOfRange = `The draw distance in metres must be ${formatNumber(NEAREST_DRAW_METRES)} to ${formatNumber(FURTHEST_DRAW_METRES)}`;

/** The settings of `options.cfg` that Paddock knows, in a player's units. `tidy` also mends the file's syntax. */
export const configChange = z.object({
  drawDistanceMetres: z
    .number()
    .min(NEAREST_DRAW_METRES, outOfRange)
    .max(FURTHEST_DRAW_METRES, outOfRange)
    .optional(),
  /** An entry of the video menu, from 1. */
  videoMode: z.number().optional(),
  ...raceOptions.shape,
  playerName: z.string().optional(),
  tidy: z.boolean().optional(),
});
export type ConfigChange = z.infer<typeof configChange>;
export type Values = Omit<ConfigChange, 'tidy'>;

export const hasVersionLine = ({ lines }: Options): boolean => /^version 1\r?\n/.test(lines[0] ?? '');

/** Where the file keeps one setting, and in what form. */
interface Line<Value> {
  section: string;
  key: string;
  read(text: string): Value | undefined;
  write(value: Value): string | number;
}

// Like the game, these take the number that the text starts with, or else 0.
const decimal = (text: string) => parseFloat(text) || 0;
const whole = (text: string) => parseInt(text) || 0;

const choice = <Value>(key: string, values: readonly Value[]): Line<Value> => ({
  section: 'GAME',
  key,
  read: (text) => values[whole(text)],
  write: (value) => values.indexOf(value),
});

const yesOrNo = (key: string): Line<boolean> => ({
  section: 'GAME',
  key,
  read: (text) => text.toLowerCase() === 'yes',
  write: (isOn) => (isOn ? 'yes' : 'no'),
});

const table: { [Name in keyof Required<Values>]: Line<Required<Values>[Name]> } = {
  drawDistanceMetres: {
    section: 'GX',
    key: 'draw_distance',
    read: (text) => Math.round(NEAREST_DRAW_METRES + decimal(text) * METRES_PER_DRAW_UNIT),
    write: (metres) => ((metres - NEAREST_DRAW_METRES) / METRES_PER_DRAW_UNIT).toFixed(6),
  },
  videoMode: { section: 'GX', key: 'video_mode', read: whole, write: String },
  opponents: {
    section: 'GAME',
    key: 'car_count',
    read: (text) => whole(text) - 1,
    write: (count) => count + 1,
  },
  laps: choice('race_type', RACE_LAPS),
  strength: choice('opponent_strength', RACE_STRENGTHS),
  realism: choice('realism', REALISMS),
  damage: yesOrNo('damage_on'),
  reverse: yesOrNo('is_reversed'),
  playerName: { section: 'GLOBAL', key: 'player_name', read: String, write: String },
};
const settingLines = Object.entries(table) as [keyof Values, Line<unknown>][];

/** The game also keeps the number of opponents under these. */
export const OPPONENT_KEYS = ['ai_car_count', 'ai_cars'];

/** The values that a file sets. */
export function valuesIn(options: Options): Values {
  return Object.fromEntries(
    settingLines.map(([name, line]) => {
      const text = getOption(options, line.section, line.key);
      return [name, text === undefined ? undefined : line.read(text)];
    }),
  );
}

/** Touches no other line. */
function withValues(values: Values, options: Options): Options {
  for (const [name, line] of settingLines.filter(([each]) => values[each] !== undefined)) {
    for (const key of name === 'opponents' ? OPPONENT_KEYS : [])
      options = setOption(options, line.section, key, String(values.opponents));
    options = setOption(options, line.section, line.key, String(line.write(values[name])));
  }
  return options;
}

/** The entries that a later line with the same section and key overrides. */
export function overriddenEntries(options: Options) {
  const entries = optionEntries(options);
  const last = new Map(entries.map((entry) => [optionName(entry), entry]));
  return entries.filter((entry) => last.get(optionName(entry)) !== entry);
}

/** The same settings in a file that the game reads whole: a version line, CRLF throughout, no key twice. */
export function tidied(options: Options): Options {
  // A text editor may have put a UTF-8 mark first, or a comment above the version.
  const text = options.lines.join('').replace(/^ï»¿/, '');
  const lines = (text.match(/[^\r\n]*(\r*\n|\r)|[^\r\n]+/g) ?? [])
    .filter((line) => !/^version\s+\d+\s*$/i.test(line))
    .map((line) => `${line.replace(/[\r\n]/g, '')}\r\n`);
  const overridden = new Set(overriddenEntries({ lines }).map(({ line }) => line));
  return { lines: [...newOptions().lines, ...lines.filter((_, index) => !overridden.has(index))] };
}

/** Sets values in `options.cfg`, or starts one: the game lays it over `options.def`, so it need hold nothing else. */
export function editedConfig(file: Uint8Array, { tidy, ...values }: ConfigChange): Uint8Array {
  const present = optionsFormat.read(file);
  // Without its version line the game would ignore the file, and the change with it.
  return optionsFormat.write(
    withValues(values, tidy || !hasVersionLine(present) ? tidied(present) : present),
  );
}
