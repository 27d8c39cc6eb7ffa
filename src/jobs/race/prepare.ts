import { PaddockError, within } from '../../base/error.ts';
import type { NamedFile } from '../../base/files.ts';
import { enforceLimit } from '../../base/limits.ts';
import { seededRandom } from '../../base/random.ts';
import { openCar } from '../../car/car-file.ts';
import { AI_DRIVERS } from '../../engine/car-members.ts';
import { gameLimits } from '../../engine/limits.ts';
import { type CarParts, readCarParts } from '../../engine/physics/car-parts.ts';
import { standInViper } from '../../engine/physics/stand-ins.ts';
import {
  DEFAULT_DRIVER,
  RACE_STRENGTHS,
  type Strength,
  recordedDriver,
  standInDriver,
} from '../../engine/race/driver-profile.ts';
import { assertFollowable, readRaceTrack } from '../../engine/race/race-track.ts';
import { type Entry, Race } from '../../engine/race/race.ts';
import { openTrack } from '../../engine/track-file.ts';
import type { Archive } from '../../formats/viper/archive.ts';
import { driverNotesFormat } from '../../formats/viper/driver-notes.ts';
import { lineFormat } from '../../formats/viper/line.ts';
import { contentOf } from '../../formats/viper/resource.ts';
import { builtInSetup } from '../../formats/viper/setup.ts';
import { DRIVERS_FILE } from '../../install/mods/ai-data.ts';
import type { GameData } from './game-data.ts';

export interface RaceSettings {
  /** The `.car` that every driver gets. Without one it is the game's Viper, or else a stand-in for it. */
  car?: NamedFile;
  /** 8 when absent. */
  cars?: number;
  /** 3 when absent. */
  laps?: number;
  reverse?: boolean;
  /** When absent: `intermediate`, but a lone car with no game gets the default driver, who has no moods. */
  strength?: Strength;
  seed?: number;
}

/** What a race had to do without, so that its times are not the game's. */
export type StandIn = 'tyre' | 'car' | 'drivers';

export interface PreparedRace {
  race: Race;
  /** Of the car that the AI drives. */
  parts: CarParts;
  laps: number;
  strength: Strength | 'default';
  standIns: StandIn[];
}

const REVERSED_ROWS = 8;

function assertCount(name: string, count: number, most = Infinity): void {
  if (Number.isInteger(count) && count >= 1 && count <= most) return;
  const range = most === Infinity ? 'above 0' : `from 1 to ${most}`;
  throw new PaddockError(`The number of ${name} must be a whole number ${range}.`, {
    code: 'race/bad-count',
  });
}

function partsOf(car: NamedFile | undefined, { tyre }: GameData): CarParts {
  if (!car) return { ...standInViper(), ...(tyre && { frontTyre: tyre, rearTyre: tyre }) };
  return within({ file: car.name }, () => {
    const { archive, name } = openCar(car);
    return readCarParts(archive, name, { tyre });
  });
}

/** A driver's own line and notes are named by driver, strength and row, and only the Viper has any. */
function ownFiles(files: Archive, digits: number[]): Pick<Entry, 'line' | 'notes'> {
  const stem = `${digits.map((digit) => digit.toString(16)).join('')}vipr`;
  return within({ file: DRIVERS_FILE }, () => {
    const line = contentOf(files, `${stem}.ilg`, lineFormat);
    const notes = contentOf(files, `${stem}.dnt`, driverNotesFormat)?.notes.shift;
    return { line: line && assertFollowable(line, `${stem}.ilg`), notes };
  });
}

function driversFor(cars: number, strength: Strength, { reverse, seed = 1 }: RaceSettings, game: GameData) {
  const level = RACE_STRENGTHS.indexOf(strength);
  const group = game.drivers?.groups[level];
  const row = game.row === undefined ? undefined : game.row + (reverse ? REVERSED_ROWS : 0);
  if (group && !(group.driverCount >= 1 && group.driverCount <= group.drivers.length)) {
    throw new PaddockError(`It counts ${group.driverCount} ${strength} drivers, which crashes the game.`, {
      code: 'race/damaged-drivers',
      member: 'aidriver.adr',
    });
  }
  const random = seededRandom(seed);
  const standIns = Array.from({ length: AI_DRIVERS }, () => standInDriver(strength, random));
  return Array.from({ length: cars }, (_, car): Omit<Entry, 'parts'> => {
    const number = car % AI_DRIVERS;
    const driver = group ? recordedDriver(group.drivers[number % group.driverCount], row) : standIns[number];
    return {
      driver,
      ...(game.driverFiles && row !== undefined && ownFiles(game.driverFiles, [number, level, row])),
    };
  });
}

/** A race on its grid. `player` takes the last place, as one of `settings.cars`. */
export function prepareRace(
  track: NamedFile,
  settings: RaceSettings,
  game: GameData = {},
  player?: Entry,
): PreparedRace {
  const { cars = 8, laps = 3, reverse, seed, strength = 'intermediate' } = settings;
  assertCount('cars', cars, gameLimits.cars);
  assertCount('laps', laps);
  enforceLimit('raceLaps', laps);
  const car = settings.car ?? game.car;
  const own = partsOf(car, game);
  const hasDefaultDriver = cars === 1 && !settings.strength && !game.drivers && !game.driverFiles;
  const drivers = hasDefaultDriver
    ? [{ driver: DEFAULT_DRIVER }]
    : driversFor(cars, strength, settings, game);

  const race = within({ file: track.name }, () => {
    const { archive, get } = openTrack(track);
    const setup = get('aiSetup') ?? game.aiSetup ?? builtInSetup();
    const entries: Entry[] = drivers.map((driver) => ({ ...driver, parts: { ...own, setup } }));
    if (player) entries[cars - 1] = player;
    return new Race(readRaceTrack(archive, reverse), entries, { laps, seed, damage: true });
  });
  const lacks = { tyre: !game.tyre, car: !car, drivers: !game.drivers };
  const standIns = (['tyre', 'car', 'drivers'] as const).filter((part) => lacks[part]);
  return { race, parts: own, laps, strength: hasDefaultDriver ? 'default' : strength, standIns };
}
