// A game's AI drivers and tracks, and finding those that a user names.
import { action, advice } from '../../base/advice.ts';
import { PaddockError, within } from '../../base/error.ts';
import { sameName } from '../../base/files.ts';
import { formatList } from '../../base/words.ts';
import type { Drivers } from '../../formats/viper/drivers.ts';
import { getText } from '../../formats/viper/language.ts';
import { type Game, readGameFile } from '../game.ts';
import { readDrivers } from '../mods/ai-data.ts';
import { standInDrivers } from '../mods/lap-times.ts';
import { type Slot, isSpeltAs, slotRow, slots } from '../mods/slots.ts';
import { driversFile } from '../mods/track-ai.ts';
import { languageOf, listDrivers } from '../options/drivers.ts';
import { DRIVER_GROUPS, type DriverChange, type DriverGroup, driversOfGroup, rowsMeant } from './edit.ts';
import { type DriverSettings, readSetting, settingNames } from './settings.ts';

export interface RosterDriver extends DriverSettings {
  group: DriverGroup;
  number: number;
  name?: string;
}

export interface RosterTrack {
  slot: string;
  /** In the menu now. */
  title: string;
}

export interface Roster {
  /** Without a track, a setting that differs from one track to another is left out. */
  drivers: RosterDriver[];
  tracks: RosterTrack[];
  /** The slot that was asked about. */
  track?: string;
  /** The game has no drivers of its own, and rolls new ones at each start. These are such a roll. */
  areStandIns: boolean;
}

export interface TrackChoice {
  /** A slot, or a track by its name in the menu. */
  track?: string;
  reverse?: boolean;
}

/** The records that the game reads, and their file. */
export async function readDriverRecords(
  game: Game,
): Promise<{ path: string; stored?: Drivers; drivers: Drivers }> {
  const path = await driversFile(game);
  const bytes = await readGameFile(game, path);
  if (!bytes) {
    const remedy = advice`Use ${action('doctor')}.`;
    throw new PaddockError('This file is missing.', { code: 'file/missing', file: path, remedy });
  }
  const stored = within({ file: path }, () => readDrivers(bytes));
  return { path, stored, drivers: stored ?? standInDrivers() };
}

const notListed = (track: string) =>
  new PaddockError(`It has no readable tracks.tab with ${track}, so that track's drivers cannot be found.`, {
    code: 'drivers/slot-unlisted',
    file: 'common.res',
    remedy: 'Copy it from the game disc.',
  });

/** What the AI's files know a slot by. */
export async function rowOfSlot(game: Game, slot: Slot): Promise<number> {
  const found = await slotRow(game, slot);
  if (found) return found.row;
  throw notListed(slot.id);
}

export async function slotInRow(game: Game, row: number): Promise<Slot> {
  for (const slot of slots) if ((await slotRow(game, slot))?.row === row) return slot;
  throw notListed(`a track in row ${row}`);
}

export async function menuTracks(game: Game): Promise<RosterTrack[]> {
  const language = await languageOf(game);
  return Promise.all(
    slots.map(async (slot) => {
      const key = (await slotRow(game, slot))?.nameKey;
      return { slot: slot.id, title: (language && key && getText(language, key)) || slot.menuName };
    }),
  );
}

function slotOfTrack(tracks: readonly RosterTrack[], wanted: string): Slot {
  const slot =
    slots.find((_, index) => isSpeltAs(tracks[index].title, wanted)) ??
    slots.find(({ id, menuName }) => isSpeltAs(id, wanted) || isSpeltAs(menuName, wanted));
  if (slot) return slot;
  const choices = tracks.map(({ slot, title }) => `${title} (${slot})`);
  throw new PaddockError(`This game has no track "${wanted}".`, {
    code: 'drivers/no-such-track',
    remedy: `Choose ${formatList(choices, 'or')}.`,
  });
}

/** A game's AI drivers with their settings, on one track if that is given. */
export async function readRoster(game: Game, { track, reverse }: TrackChoice = {}): Promise<Roster> {
  const { stored, drivers: records } = await readDriverRecords(game);
  const [names, tracks] = [await listDrivers(game), await menuTracks(game)];
  const slot = track === undefined ? undefined : slotOfTrack(tracks, track);
  const row = slot && (await rowOfSlot(game, slot));
  const drivers = DRIVER_GROUPS.flatMap((group) =>
    driversOfGroup(records, group).map((record, number): RosterDriver => {
      const name = names.find((each) => sameName(each.group, group) && each.number === number)?.name;
      const driver: RosterDriver = { group, number, name };
      for (const setting of settingNames) {
        const values = new Set(
          rowsMeant(record, row, reverse).map((each) => readSetting(record, setting, each)),
        );
        if (values.size === 1) [driver[setting]] = values;
      }
      if (row === undefined || !(Number(driver.lapTime) > 0)) delete driver.lapTime;
      return driver;
    }),
  );
  return { drivers, tracks, track: slot?.id, areStandIns: !stored };
}

export type Selection = Pick<DriverChange, 'group' | 'number'>;

export const isSelected = (
  driver: Required<Selection>,
  { group, number = driver.number }: Selection,
): boolean => driver.group === group && driver.number === number;

/** A group, as in `hard`; one of it, as in `hard:3`; a driver's name, in every group that has it; or `all`. */
export function selectDrivers({ drivers }: Roster, who: string): Selection[] {
  if (isSpeltAs('all', who)) return DRIVER_GROUPS.map((group) => ({ group }));
  const [, text = '', digits] = /^(.*?)(?::\s*(\d+))?$/s.exec(who.trim()) as (string | undefined)[];
  const group = DRIVER_GROUPS.find((each) => isSpeltAs(each, text));
  const selection = group && { group, number: digits === undefined ? undefined : Number(digits) };
  if (selection && drivers.some((driver) => isSelected(driver, selection))) return [selection];
  const named = drivers.filter(({ name }) => name !== undefined && sameName(name, who.trim()));
  if (named.length > 0) return named.map(({ group, number }) => ({ group, number }));
  throw new PaddockError(`The game has no driver or group "${who}".`, {
    code: 'driver/unknown',
    remedy: advice`Give a name that ${action('drivers')} lists; easy, intermediate, hard or career1 to career5; one of a group, as in hard:0; or all.`,
  });
}
