// What a race takes from the player's own game.
import { within } from '../../base/error.ts';
import { type NamedFile, baseName } from '../../base/files.ts';
import { PRIMARY_CAR } from '../../engine/car-members.ts';
import { type Archive, readArchive } from '../../formats/viper/archive.ts';
import type { Drivers } from '../../formats/viper/drivers.ts';
import { contentOf } from '../../formats/viper/resource.ts';
import { type Setup, setupFormat } from '../../formats/viper/setup.ts';
import { type Tyre, tyreFormat } from '../../formats/viper/tyre.ts';
import { type Game, readGameFile } from '../../install/game.ts';
import { DRIVERS_FILE, DRIVERS_MEMBER, readDrivers } from '../../install/mods/ai-data.ts';
import { slotAt, slotRow } from '../../install/mods/slots.ts';

/** A part is absent when the game has none, and a stand-in then takes its place. */
export interface GameData {
  car?: NamedFile;
  tyre?: Tyre;
  aiSetup?: Setup;
  drivers?: Drivers;
  /** `drivers.res`, for the drivers' own lines and notes. */
  driverFiles?: Archive;
  /** Of the track's slot in `tracks.tab`, if the track's file is named as a slot's. */
  row?: number;
}

async function readFrom<T>(
  game: Game,
  file: string,
  parse: (bytes: Uint8Array) => T,
): Promise<T | undefined> {
  const bytes = await readGameFile(game, file);
  return bytes && within({ file }, () => parse(bytes));
}

/** Given the bytes of `common.res`. */
export function commonDataIn(bytes: Uint8Array): Pick<GameData, 'tyre' | 'aiSetup'> {
  const archive = readArchive(bytes);
  return {
    tyre: contentOf(archive, 'def_tire.tir', tyreFormat),
    aiSetup: contentOf(archive, 'aidef.ccs', setupFormat),
  };
}

export const readCommonData = (game: Game) => readFrom(game, 'common.res', commonDataIn);

export async function readGameData(game: Game, trackName: string): Promise<GameData> {
  const slot = slotAt(baseName(trackName));
  const carName = `${PRIMARY_CAR}.car`;
  return {
    ...(await readCommonData(game)),
    car: await readFrom(game, carName, (bytes) => ({ name: carName, bytes })),
    drivers:
      (await readFrom(game, DRIVERS_MEMBER, readDrivers)) ??
      (await readFrom(game, DRIVERS_FILE, readDrivers)),
    driverFiles: await readFrom(game, DRIVERS_FILE, readArchive),
    row: slot && (await slotRow(game, slot))?.row,
  };
}
