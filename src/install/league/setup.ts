// What an organiser has set in their own game through Paddock, for a league's pack. None of it is the game's data.
import { omitUndefined } from '../../base/collections.ts';
import { sameName, stemOf } from '../../base/files.ts';
import { DRIVER_GROUPS, type DriverChange, driversMeant, isDriversEdit, rowsMeant } from '../drivers/edit.ts';
import { menuTracks, readDriverRecords, slotInRow } from '../drivers/roster.ts';
import { readSetting, settingsIn } from '../drivers/settings.ts';
import { type Game, listGameFiles, readGameFile } from '../game.ts';
import { type History, editsInForce, readHistory } from '../history.ts';
import { hashIn } from '../journal/store.ts';
import { PRIMARY_FILE, isAiCar } from '../mods/ai-car.ts';
import { readModStates } from '../mods/status.ts';
import { configPath } from '../options/config-file.ts';
import { driverOfKey, languageFiles } from '../options/drivers.ts';
import { type RaceSetup, raceSetupOf } from '../options/race.ts';

export interface GameSetup {
  /** The slots that hold add-ons. */
  tracks: { slot: string; title: string; hash: string; name?: string }[];
  aiCar?: string;
  drivers: DriverChange[];
  race: RaceSetup;
}

async function driverNames(game: Game): Promise<DriverChange[]> {
  const names = new Map<string, DriverChange>();
  for (const { path } of (await languageFiles(game)).readable) {
    for (const { kind, key, text } of await editsInForce(game, path)) {
      const driver = kind === 'set-text' ? driverOfKey(String(key)) : undefined;
      const group = driver && DRIVER_GROUPS.find((each) => sameName(each, driver.group));
      if (group) names.set(`${group}:${driver.number}`, { group, number: driver.number, name: String(text) });
    }
  }
  return [...names.values()];
}

/** Those for one track have today's values, since a later change of pace moves a lap time. */
async function driverSettings(game: Game): Promise<DriverChange[]> {
  const { path, drivers } = await readDriverRecords(game);
  const general: DriverChange[] = [];
  const byTrack = new Map<string, DriverChange>();
  for (const { changes, track: place } of (await editsInForce(game, path)).filter(isDriversEdit)) {
    if (!place) {
      general.push(...changes);
      continue;
    }
    const track = (await slotInRow(game, place.row)).id;
    for (const change of changes) {
      const { group, reverse = false } = change;
      for (const [number, driver] of driversMeant(drivers, change)) {
        const key = [track, reverse, group, number].join();
        const [row] = rowsMeant(driver, place.row, reverse);
        const now = byTrack.get(key) ?? { group, number, track, ...(reverse && { reverse }) };
        for (const [name] of settingsIn(change)) now[name] = readSetting(driver, name, row);
        byTrack.set(key, now);
      }
    }
  }
  return [...general, ...byTrack.values()];
}

async function aiCarName(game: Game, history: History): Promise<string | undefined> {
  const { writtenBy } = await history.of(PRIMARY_FILE);
  if (writtenBy?.kind !== 'league') return writtenBy?.kind === 'ai-car' ? writtenBy.name : undefined;
  for (const name of await listGameFiles(game, '.car')) {
    const isLeagues = !sameName(name, PRIMARY_FILE) && (await history.of(name)).changes.includes(writtenBy);
    const bytes = isLeagues && (await readGameFile(game, name));
    if (bytes && (await isAiCar(game, { name, bytes }))) return stemOf(name);
  }
  return undefined;
}

/** The slots, AI car, drivers and race options of a game, for a league to copy. */
export async function readGameSetup(game: Game): Promise<GameSetup> {
  const history = await readHistory(game);
  const titles = await menuTracks(game);
  const tracks: GameSetup['tracks'] = [];
  for (const [index, { file, state, addOn }] of (await readModStates(game, history)).tracks.entries()) {
    const bytes = state !== 'stock' && (await readGameFile(game, file));
    if (bytes) tracks.push({ ...titles[index], hash: hashIn(game, bytes), name: addOn });
  }
  const settings = (await editsInForce(game, await configPath(game))).map(
    (edit) => omitUndefined(edit) as RaceSetup,
  );
  return {
    tracks,
    aiCar: await aiCarName(game, history),
    drivers: [...(await driverNames(game)), ...(await driverSettings(game))],
    race: raceSetupOf(settings.reduce((all, each) => ({ ...all, ...each }), {})),
  };
}
