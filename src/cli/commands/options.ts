import { groupBy } from '../../base/collections.ts';
import { formatNumber } from '../../base/words.ts';
import { FURTHEST_DRAW_METRES, NEAREST_DRAW_METRES, type Values } from '../../install/options/config.ts';
import type { DriverRename } from '../../install/options/drivers.ts';
import { type OptionsRequest, planOptions } from '../../install/options/plan.ts';
import { RACE_OPTION_NAMES, type RaceSetup, raceSetupOf } from '../../install/options/race.ts';
import { type OptionsReport, readOptions } from '../../install/options/report.ts';
import { numberBetween, refuse, repeatable } from '../arguments.ts';
import type { Result } from '../command.ts';
import { type GameOptions, changeGame, gameFrom, withPlanOptions } from '../game.ts';
import type { DefineCommand } from '../program.ts';
import { withRaceOptions } from '../race-options.ts';
import { aligned } from '../terminal.ts';

interface Options extends GameOptions, RaceSetup {
  drawDistance?: number;
  videoMode?: string;
  playerName?: string;
  driver?: DriverRename[];
  liftBlack?: boolean;
  liftBlackAll?: boolean;
}

function parseDistance(text: string): number {
  if (/^(max|infinite)$/i.test(text)) return FURTHEST_DRAW_METRES;
  return numberBetween(NEAREST_DRAW_METRES, FURTHEST_DRAW_METRES)(text.replace(/\s*m$/i, ''));
}

function parseDriver(text: string): DriverRename {
  const match = /^(?:([^=]+):)?\s*(\d+)\s*=(.*)$/.exec(text);
  if (!match) refuse('Write it as in "3=Ada", or "Easy:3=Ada" for one group alone.');
  return { group: match[1]?.trim(), number: Number(match[2]), name: match[3].trim() };
}

function requestFrom(options: Options): OptionsRequest {
  return {
    drawDistanceMetres: options.drawDistance,
    videoMode: options.videoMode,
    ...raceSetupOf(options),
    playerName: options.playerName,
    drivers: options.driver,
    liftBlack: options.liftBlackAll ? 'all' : options.liftBlack ? 'stock' : undefined,
  };
}

function reportResult(report: OptionsReport): Result {
  const { file, values, isIgnored, defaults, modes, drivers } = report;
  const row = <Key extends keyof Values>(
    label: string,
    key: Key,
    say: (value: Required<Values>[Key]) => string,
  ) => {
    const value = (values[key] ?? defaults[key]) as Required<Values>[Key] | undefined;
    if (value === undefined) return [label, 'not set'];
    return [label, say(value) + (values[key] === undefined ? ' (default)' : '')];
  };
  const rows = [
    row('draw distance', 'drawDistanceMetres', (metres) => `${formatNumber(metres)} m`),
    row('video mode', 'videoMode', (entry) => `${entry}: ${modes[entry - 1] ?? 'not in the menu'}`),
    ['video menu', modes.map((mode, index) => `${index + 1}: ${mode}`).join(', ')],
    ...RACE_OPTION_NAMES.map((name) =>
      row(name, name, (value) => (value === true ? 'yes' : value === false ? 'no' : String(value))),
    ),
    row('player name', 'playerName', String),
    ...[...groupBy(drivers, ({ group }) => group)].map(([group, members]) => [
      `${group} drivers`,
      members.map(({ number, name }) => `${number}=${name}`).join(', '),
    ]),
  ];
  const ignored =
    'The game ignores this file, as it does not begin with "version 1". `paddock doctor --fix` mends it.';
  const warnings = isIgnored ? [{ code: 'options/file-ignored', text: ignored }] : [];
  return { json: report, text: [file, aligned(rows, '  ')], warnings };
}

export const define: DefineCommand = (command) =>
  withRaceOptions(withPlanOptions(command))
    .description("show the game's settings, or change them")
    .option('--draw-distance <metres>', 'how far the track is drawn; "max" for all of it', parseDistance)
    .option('--video-mode <mode>', 'an entry of the video menu, as 1 to 4 or as WxH')
    .option('--player-name <name>', 'your own name')
    .option('--driver <[group:]number=name>', 'rename an AI driver; may be repeated', repeatable(parseDriver))
    .option('--lift-black', "stop black showing as holes, in the game's own textures")
    .option('--lift-black-all', 'the same, in add-ons too')
    .result(async (options: Options) => {
      const request = requestFrom(options);
      const isChange = Object.values(request).some((value) => value !== undefined);
      if (isChange) return changeGame(options, (game) => planOptions(game, request));
      return reportResult(await readOptions(await gameFrom(options)));
    });
