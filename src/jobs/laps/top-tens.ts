// A slot's records, as tables to show.
import { PaddockError, within } from '../../base/error.ts';
import type { NamedFile } from '../../base/files.ts';
import { formatCount } from '../../base/words.ts';
import { type RaceRecord, isInUse, recordsFormat } from '../../formats/viper/records.ts';
import { type Game, locate, userFolder } from '../../install/game.ts';
import { slotNamed } from '../../install/mods/slots.ts';
import { join } from 'pathe';
import { RACE_LAPS, REALISMS } from '../../install/options/race.ts';

export interface Result {
  driver: string;
  car: string;
  /** As in `1998-12-31`. */
  date: string;
  /** Absent if the race was not finished. */
  raceSeconds?: number;
  lapSeconds: number;
}

export interface TopTen {
  /** As in `3 laps, simulation, reversed`. */
  title: string;
  /** The best first. */
  results: Result[];
}

function resultOf({ driver, car, year, month, day, raceSeconds, lapSeconds }: RaceRecord): Result {
  const date = [year, month, day].map((part) => String(part).padStart(2, '0')).join('-');
  return { driver, car, date, lapSeconds, ...(raceSeconds >= 0 && { raceSeconds }) };
}

/** The tables of a `.sco` that have any entry. */
export function topTens({ name, bytes }: NamedFile): TopTen[] {
  const { blocks } = within({ file: name }, () => {
    if (recordsFormat.detect(bytes, name)) return recordsFormat.read(bytes);
    throw new PaddockError("This is not a file of the game's records.", {
      code: 'file/wrong-format',
      remedy: 'Give a .sco.',
    });
  });
  return blocks
    .flatMap(({ bestLap, topTens }, block) => {
      const mode = `${REALISMS[(block >> 1) % 3]}${block >= 6 ? ', reversed' : ''}`;
      // The lengths of the other four race types are not known.
      const races = topTens.map((records, type) => ({
        title: `${type < RACE_LAPS.length ? formatCount(RACE_LAPS[type], 'lap') : `Race type ${type}`}, ${mode}`,
        records: records.toReversed(),
      }));
      return [
        { title: `Best lap${block % 2 ? ' in race types 4 to 7' : ''}, ${mode}`, records: [bestLap] },
        ...races,
      ];
    })
    .map(({ title, records }) => ({ title, results: records.filter(isInUse).map(resultOf) }))
    .filter(({ results }) => results.length > 0);
}

/** Those of a slot, by its file or menu name. The game writes no file until someone has raced there. */
export async function topTensOfSlot(game: Game, slot: string): Promise<TopTen[]> {
  const name = await locate(game, join(await userFolder(game), `${slotNamed(slot).id}.sco`));
  return (await game.fs.stat(name)) ? topTens({ name, bytes: await game.fs.read(name) }) : [];
}
