import * as z from 'zod';
import { figure } from '../../base/words.ts';
import {
  type Options,
  getOption,
  newOptions,
  optionEntries,
  optionName,
  optionsFormat,
  setOption,
} from '../../formats/viper/options.ts';
import { raceLines, raceOptions, raceSetupIn } from './race.ts';

export const NEAREST_DRAW_METRES = 300;
/** The game does not clamp the value, whose slider goes from 0 to 1. */
const METRES_PER_DRAW_UNIT = 1700;
/** The community's "infinite", a value of 100. */
export const FURTHEST_DRAW_METRES = NEAREST_DRAW_METRES + 100 * METRES_PER_DRAW_UNIT;

const between = (what: string, least: number, most: number) => {
  const message = `The ${what} must be ${figure(least)} to ${figure(most)}`;
  return z.number().min(least, message).max(most, message).optional();
};

/** The settings of `options.cfg` that Paddock knows, in a player's units. `tidy` also mends the file's syntax. */
export const configChange = z.object({
  drawDistanceMetres: between('draw distance in metres', NEAREST_DRAW_METRES, FURTHEST_DRAW_METRES),
  /** An entry of the video menu, from 1. */
  videoMode: z.number().optional(),
  ...raceOptions.shape,
  playerName: z.string().optional(),
  tidy: z.boolean().optional(),
});
export type ConfigChange = z.infer<typeof configChange>;
export type Values = Omit<ConfigChange, 'tidy'>;

export const hasVersionLine = ({ lines }: Options): boolean => /^version 1\r?\n/.test(lines[0] ?? '');

/** The values that a file sets. */
export function valuesIn(options: Options): Values {
  const number = (section: string, key: string, convert = (value: number) => value) => {
    const text = getOption(options, section, key);
    // Like the game, this takes the number that the text starts with, or else 0.
    return text === undefined ? undefined : convert(parseFloat(text) || 0);
  };
  return {
    drawDistanceMetres: number('GX', 'draw_distance', (value) =>
      Math.round(NEAREST_DRAW_METRES + value * METRES_PER_DRAW_UNIT),
    ),
    videoMode: number('GX', 'video_mode', Math.trunc),
    ...raceSetupIn(options),
    playerName: getOption(options, 'GLOBAL', 'player_name'),
  };
}

/** Touches no other line. */
function withValues({ drawDistanceMetres, videoMode, playerName, ...race }: Values, options: Options) {
  const drawUnits = drawDistanceMetres && (drawDistanceMetres - NEAREST_DRAW_METRES) / METRES_PER_DRAW_UNIT;
  const lines = [
    ['GX', 'draw_distance', drawUnits?.toFixed(6)],
    ['GX', 'video_mode', videoMode],
    ...raceLines(race).map((line) => ['GAME', ...line] as const),
    ['GLOBAL', 'player_name', playerName],
  ] as const;
  return lines.reduce(
    (changed, [section, key, value]) =>
      value === undefined ? changed : setOption(changed, section, key, String(value)),
    options,
  );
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
