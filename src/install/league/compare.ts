// Whether a game has all that a league's pack brings, however it was installed.
import { action, advice } from '../../base/advice.ts';
import { sameBytes } from '../../base/bytes.ts';
import { PaddockError } from '../../base/error.ts';
import { LEAGUE_FILE } from '../../base/file-names.ts';
import { type NamedFile, extensionOf, sameName } from '../../base/files.ts';
import type { Remark } from '../../base/reporter.ts';
import { someOf, spaced } from '../../base/words.ts';
import { PRIMARY_CAR } from '../../engine/car-members.ts';
import { readArchive } from '../../formats/viper/archive.ts';
import { type DriverChange, changeDrivers, driversOfGroup } from '../drivers/edit.ts';
import { changesBySlot, whoIs } from '../drivers/plan.ts';
import { readDriverRecords, rowOfSlot } from '../drivers/roster.ts';
import { readSetting, settingsIn } from '../drivers/settings.ts';
import { type Game, expectViper, parseGameFile, readGameFile } from '../game.ts';
import { type History, readHistory } from '../history.ts';
import { PRIMARY_FILE, isAiCar } from '../mods/ai-car.ts';
import { DRIVERS_FILE, aiLinesOf, rowsOf } from '../mods/ai-data.ts';
import { type Mod, fileNameOf } from '../mods/contents.ts';
import { slotFile, slotNamed, slotRow } from '../mods/slots.ts';
import { hasStockCourse } from '../mods/track-ai.ts';
import { RACE_OPTION_NAMES, describeRace } from '../options/race.ts';
import { readOptions } from '../options/report.ts';
import { type League, readLeague } from './manifest.ts';

export interface LeagueDifference {
  kind: 'track' | 'car' | 'ai-lines' | 'ai-car' | 'driver' | 'option';
  /** A file, a driver or an option. */
  subject: string;
  problem: string;
}

export interface LeagueComparison {
  league: string;
  matches: boolean;
  differences: LeagueDifference[];
}

/** For a league that leaves the Viper alone: the mod that has replaced it, which other players will not have. */
export async function foreignViper(
  league: League,
  history: History,
  ending: readonly number[] = [],
): Promise<Remark[]> {
  if (league.aiCar || league.cars.some(({ name }) => sameName(name, PRIMARY_CAR))) return [];
  const change = (await history.of(PRIMARY_FILE)).changes.findLast(({ id }) => !ending.includes(id));
  if (!change) return [];
  const text = `The league uses the game's own Viper, and yours is changed by "${change.title}".`;
  return [
    {
      code: 'league/other-viper',
      text,
      remedy: advice`${action('undo', { operand: change.id })} ends that.`,
    },
  ];
}

async function fileDifference(game: Game, subject: string, { kind, file }: Mod, title: string) {
  const bytes = await readGameFile(game, subject);
  if (bytes && sameBytes(bytes, file.bytes)) return [];
  const problem = bytes ? `It is not the league's ${title}.` : 'It is missing.';
  return [{ kind: kind === 'car' ? 'car' : 'track', subject, problem } satisfies LeagueDifference];
}

async function* trackDifferences(game: Game, { tracks }: League): AsyncGenerator<LeagueDifference> {
  const aiFiles = await parseGameFile(game, DRIVERS_FILE, readArchive);
  for (const { mod, slot, title } of tracks) {
    const own = await fileDifference(game, slotFile(slot), mod, title);
    yield* own;
    if (own.length > 0 || !aiFiles) continue;
    const lines = aiLinesOf(aiFiles, (await slotRow(game, slot))?.row ?? null);
    if (
      lines.some((name) => extensionOf(name) === '.ilg') &&
      !(await hasStockCourse(game, slot, mod.file.bytes))
    )
      yield {
        kind: 'ai-lines',
        subject: DRIVERS_FILE,
        problem: `It still has the AI's lines for ${slot.menuName}.`,
      };
  }
}

async function* carDifferences(game: Game, league: League): AsyncGenerator<LeagueDifference> {
  for (const car of league.cars) yield* await fileDifference(game, `${car.name}.car`, car, car.name);
  const about = { kind: 'ai-car', subject: PRIMARY_FILE } as const;
  for (const { text } of await foreignViper(league, await readHistory(game)))
    yield { ...about, problem: text };
  const { aiCar } = league;
  if (!aiCar || sameName(aiCar.name, PRIMARY_CAR)) return;
  if (!(await isAiCar(game, { name: fileNameOf(aiCar), bytes: aiCar.file.bytes })))
    yield { ...about, problem: `The AI does not drive the league's ${aiCar.name}.` };
}

async function* driverDifferences(
  game: Game,
  changes: readonly DriverChange[],
): AsyncGenerator<LeagueDifference> {
  const parts = changesBySlot(changes);
  if (parts.length === 0) return;
  const [{ drivers: present }, { drivers: wanted }] = [
    await readDriverRecords(game),
    await readDriverRecords(game),
  ];
  const rows = await Promise.all(
    parts.map(async ([slot]) => (slot ? rowOfSlot(game, slotNamed(slot)) : undefined)),
  );
  parts.forEach(([, own], index) => changeDrivers(wanted, own, rows[index]));
  const wrong = new Map<string, Set<string>>();
  parts.forEach(([slot, own], index) => {
    for (const change of own) {
      const { group, number, reverse } = change;
      const [has, wants] = [present, wanted].map((drivers) => driversOfGroup(drivers, group));
      const slotRow = rows[index];
      const tracks = slotRow === undefined ? [...Array(16).keys()] : [rowsOf(slotRow)[reverse ? 1 : 0]];
      for (const at of number === undefined ? has.keys() : [number]) {
        for (const [name] of settingsIn(change)) {
          const isSame = (row: number) =>
            readSetting(has[at], name, row) === readSetting(wants[at], name, row);
          if (at < has.length && tracks.every(isSame)) continue;
          const what = `${spaced(name)}${slot ? ` on ${slot}` : ''}`;
          wrong.set(group, (wrong.get(group) ?? new Set<string>()).add(what));
        }
      }
    }
  });
  for (const [group, settings] of wrong)
    yield {
      kind: 'driver',
      subject: `${group} drivers`,
      problem: `They differ in ${someOf([...settings])}.`,
    };
}

async function* settingDifferences(game: Game, league: League): AsyncGenerator<LeagueDifference> {
  const { values, defaults, drivers } = await readOptions(game);
  const names = new Map(league.drivers.filter(({ name }) => name).map((change) => [whoIs(change), change]));
  for (const [subject, { group, number, name }] of names) {
    if (!drivers.some((each) => sameName(each.group, group) && each.number === number && each.name === name))
      yield { kind: 'driver', subject, problem: `The league calls this driver ${name}.` };
  }
  for (const name of RACE_OPTION_NAMES) {
    const [wanted, present] = [league.race[name], values[name] ?? defaults[name]];
    if (wanted === undefined || wanted === present) continue;
    const [ours, theirs] = [wanted, present].map((value) => describeRace({ [name]: value }).at(0));
    yield {
      kind: 'option',
      subject: name,
      problem: `The league has ${ours}${theirs ? `, and this game has ${theirs}` : ''}.`,
    };
  }
}

/** Compares a game with the files of a league's pack. Mods that the league does not name make no difference. */
export async function compareWithLeague(game: Game, files: readonly NamedFile[]): Promise<LeagueComparison> {
  expectViper(game);
  const league = readLeague(files);
  if (!league) {
    throw new PaddockError(`This is not a league's pack: it has no ${LEAGUE_FILE}.`, {
      code: 'league/not-a-league',
      remedy: advice`${action('release')} makes one of several mods.`,
    });
  }
  const differences: LeagueDifference[] = [];
  for (const found of [
    trackDifferences(game, league),
    carDifferences(game, league),
    driverDifferences(game, league.drivers),
    settingDifferences(game, league),
  ])
    for await (const difference of found) differences.push(difference);
  return { league: league.title, matches: differences.length === 0, differences };
}
