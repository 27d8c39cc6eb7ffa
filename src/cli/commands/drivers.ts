import { flagOf } from '../../base/advice.ts';
import { GAP_SECONDS, LAP_SECONDS, formatLapTime, parseLapTime } from '../../base/lap-time.ts';
import { camelToWords } from '../../base/words.ts';
import { whoIs } from '../../install/drivers/plan.ts';
import {
  type Roster,
  type RosterDriver,
  isSelected,
  readRoster,
  selectDrivers,
} from '../../install/drivers/roster.ts';
import {
  type SettingName,
  driverSettings,
  settingNames,
  settingsIn,
} from '../../install/drivers/settings.ts';
import { type DriversRequest, planDriversRequest } from '../../jobs/drivers/plan.ts';
import { numberBetween, refuse } from '../arguments.ts';
import type { Command, Result } from '../command.ts';
import { type GameOptions, changeGame, gameFrom, withPlanOptions } from '../game.ts';
import type { DefineCommand } from '../program.ts';
import { aligned, terminal } from '../terminal.ts';

type Options = GameOptions & DriversRequest;

const COLUMNS: SettingName[] = ['pace', 'power', 'consistency', 'lateBraking', 'lifting', 'reaction'];

/** The unit may be typed too. */
const numberIn = (unit: string, least: number, most: number) => (text: string) =>
  numberBetween(least, most)(text.toLowerCase().replace(unit, ''));

function lapTimeArgument(text: string): number {
  const seconds = parseLapTime(text);
  const { least, most } = LAP_SECONDS;
  if (seconds >= least && seconds <= most) return seconds;
  return refuse(`Give a time such as 1:30 or 90, from ${least} seconds to ${most / 60} minutes.`);
}

function valueText(driver: RosterDriver, name: SettingName): string {
  const value = driver[name];
  if (value === undefined) return name === 'lapTime' ? 'not set' : 'by track';
  return name === 'lapTime'
    ? formatLapTime(value)
    : `${Number(value.toFixed(value < 20 ? 1 : 0))} ${driverSettings[name].unit}`;
}

function tableOf({ drivers, track }: Roster): string {
  if (drivers.length === 1) {
    const [driver] = drivers;
    const names = settingNames.filter((name) => track ?? name !== 'lapTime');
    const rows = names.map((name) => [flagOf(name), valueText(driver, name), driverSettings[name].about]);
    return `${whoIs(driver)} ${driver.name ?? ''}\n${aligned(rows, '  ')}`;
  }
  const columns: SettingName[] = track ? ['lapTime', 'trackPower', ...COLUMNS] : COLUMNS;
  const rows = drivers.map((driver) => [
    whoIs(driver),
    driver.name ?? '',
    ...columns.map((name) => valueText(driver, name)),
  ]);
  return aligned([['driver', 'name', ...columns.map(camelToWords)], ...rows]);
}

async function list(who: string, options: Options): Promise<Result> {
  const all = await readRoster(await gameFrom(options), options);
  const chosen = selectDrivers(all, who);
  const drivers = all.drivers.filter((driver) => chosen.some((each) => isSelected(driver, each)));
  const roster = { ...all, drivers };
  const track = all.tracks.find(({ slot }) => slot === all.track);
  const standIns = 'The game has no drivers of its own, and makes up ones like these at each start.';
  return {
    json: roster,
    text: [track && `On ${track.title}:`, tableOf(roster)],
    notes: all.areStandIns ? [{ code: 'drivers/stand-ins', text: standIns }] : [],
  };
}

function run(who: string | undefined, options: Options, command: Command): Promise<Result> {
  const { name, track, reverse, lapTime, within } = options;
  if (track === undefined && (reverse ?? lapTime)) command.error('error: say which track, with --track');
  if (within !== undefined && lapTime === undefined) command.error('error: --within goes with --lap-time');
  if (name === undefined && settingsIn(options).length === 0) return list(who ?? 'all', options);
  if (who === undefined && lapTime === undefined)
    command.error('error: say whom to change, as in hard, hard:3 or all');
  return changeGame(options, (game) => planDriversRequest(game, who ?? 'all', options, terminal));
}

export const define: DefineCommand = (command) => {
  withPlanOptions(command)
    .description('list the AI drivers, or change their names, pace and habits')
    .argument(
      '[who]',
      'a name; easy, intermediate, hard or career1 to career5; one of a group, as in hard:3; or all',
    )
    .option('--name <name>', 'a new name for one driver')
    .option('--track <track>', 'the track that this is about, by its slot or its name in the menu')
    .option('--reverse', 'in reversed races on that track')
    .option(
      '--lap-time <time>',
      'have them lap that track in about this, as in 1:30; races are simulated until they do',
      lapTimeArgument,
    )
    .option(
      '--within <seconds>',
      `the most between the quickest and the slowest of them (default: ${GAP_SECONDS.usual})`,
      numberIn('s', GAP_SECONDS.least, GAP_SECONDS.most),
    )
    .result(run);
  for (const name of settingNames.filter((each) => each !== 'lapTime')) {
    const { unit, about, range } = driverSettings[name];
    command.option(`${flagOf(name)} <${unit}>`, about, numberIn(unit, ...range));
  }
};
