// Whether a game has all that a league's pack brings, however it was installed.
import { action, advice } from '../../base/advice.ts';
import { sameBytes } from '../../base/bytes.ts';
import { addToGroup } from '../../base/collections.ts';
import { PaddockError } from '../../base/error.ts';
import { LEAGUE_FILE } from '../../base/file-names.ts';
import { type NamedFile, sameName } from '../../base/files.ts';
import type { Remark } from '../../base/reporter.ts';
import { formatSome, camelToWords } from '../../base/words.ts';
import { PRIMARY_CAR } from '../../engine/car-members.ts';
import { readArchive } from '../../formats/viper/archive.ts';
import type { Drivers } from '../../formats/viper/drivers.ts';
import { changeDrivers, driversMeant, rowsMeant } from '../drivers/edit.ts';
import { changesBySlot, whoIs } from '../drivers/plan.ts';
import { readDriverRecords, rowOfSlot } from '../drivers/roster.ts';
import { type SettingName, readSetting, settingsIn } from '../drivers/settings.ts';
import { type Game, expectViper, parseGameFile, readGameFile } from '../game.ts';
import { type History, readHistory } from '../history.ts';
import { PRIMARY_FILE, isAiCar } from '../mods/ai-car.ts';
import { DRIVERS_FILE, stockLinesOf } from '../mods/ai-data.ts';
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
  const remedy = advice`${action('undo', { operand: change.id })} ends that.`;
  return [{ code: 'league/other-viper', text, remedy }];
}

type Report = (kind: LeagueDifference['kind'], subject: string, problem: string) => void;

async function hasFile(game: Game, path: string, { kind, file }: Mod, title: string, report: Report) {
  const bytes = await readGameFile(game, path);
  if (bytes && sameBytes(bytes, file.bytes)) return true;
  report(
    kind === 'car' ? 'car' : 'track',
    path,
    bytes ? `It is not the league's ${title}.` : 'It is missing.',
  );
  return false;
}

async function compareTracks(game: Game, { tracks }: League, report: Report): Promise<void> {
  const aiFiles = await parseGameFile(game, DRIVERS_FILE, readArchive);
  for (const { mod, slot, title } of tracks) {
    if (!(await hasFile(game, slotFile(slot), mod, title, report)) || !aiFiles) continue;
    const lines = stockLinesOf(aiFiles, (await slotRow(game, slot))?.row ?? null);
    if (lines.length > 0 && !(await hasStockCourse(game, slot, mod.file.bytes)))
      report('ai-lines', DRIVERS_FILE, `It still has the AI's lines for ${slot.menuName}.`);
  }
}

async function compareCars(game: Game, league: League, report: Report): Promise<void> {
  for (const car of league.cars) await hasFile(game, fileNameOf(car), car, car.name, report);
  for (const { text } of await foreignViper(league, await readHistory(game)))
    report('ai-car', PRIMARY_FILE, text);
  const { aiCar } = league;
  if (!aiCar || sameName(aiCar.name, PRIMARY_CAR)) return;
  if (!(await isAiCar(game, { name: fileNameOf(aiCar), bytes: aiCar.file.bytes })))
    report('ai-car', PRIMARY_FILE, `The AI does not drive the league's ${aiCar.name}.`);
}

/** The league's changes are made on a copy first, since a later one may override an earlier one. */
async function compareDrivers(game: Game, league: League, report: Report): Promise<void> {
  const parts = changesBySlot(league.drivers);
  if (parts.length === 0) return;
  const { drivers: present } = await readDriverRecords(game);
  const { drivers: wanted } = await readDriverRecords(game);
  const rows = await Promise.all(
    parts.map(async ([slot]) => (slot ? rowOfSlot(game, slotNamed(slot)) : undefined)),
  );
  parts.forEach(([, own], index) => changeDrivers(wanted, own, rows[index]));
  const wrong = new Map<string, string[]>();
  parts.forEach(([slot, own], index) => {
    for (const change of own) {
      const valuesOf = (drivers: Drivers, name: SettingName) =>
        driversMeant(drivers, change).flatMap(([, driver]) =>
          rowsMeant(driver, rows[index], change.reverse).map((row) => readSetting(driver, name, row)),
        );
      const isAbsent = change.number !== undefined && driversMeant(present, change).length === 0;
      for (const [name] of settingsIn(change))
        if (isAbsent || valuesOf(present, name).join() !== valuesOf(wanted, name).join())
          addToGroup(wrong, change.group, `${camelToWords(name)}${slot ? ` on ${slot}` : ''}`);
    }
  });
  for (const [group, settings] of wrong)
    report('driver', `${group} drivers`, `They differ in ${formatSome([...new Set(settings)])}.`);
}

async function compareSettings(game: Game, league: League, report: Report): Promise<void> {
  const { values, defaults, drivers } = await readOptions(game);
  const names = new Map(league.drivers.filter(({ name }) => name).map((change) => [whoIs(change), change]));
  for (const [who, { group, number, name }] of names) {
    if (!drivers.some((each) => sameName(each.group, group) && each.number === number && each.name === name))
      report('driver', who, `The league calls this driver ${name}.`);
  }
  for (const name of RACE_OPTION_NAMES) {
    const [wanted, present] = [league.race[name], values[name] ?? defaults[name]];
    if (wanted === undefined || wanted === present) continue;
    const [ours, theirs] = [wanted, present].map((value) => describeRace({ [name]: value }).at(0));
    report('option', name, `The league has ${ours}${theirs ? `, and this game has ${theirs}` : ''}.`);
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
  const report: Report = (kind, subject, problem) => differences.push({ kind, subject, problem });
  for (const compare of [compareTracks, compareCars, compareDrivers, compareSettings])
    await compare(game, league, report);
  return { league: league.title, matches: differences.length === 0, differences };
}
