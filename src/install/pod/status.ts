import { extensionOf, sameName, stemOf } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { type Reporter, silent } from '../../base/reporter.ts';
import type { Format, ReadOptions } from '../../formats/format.ts';
import type { Edition } from '../../formats/pod/edition.ts';
import { CAR_EXTENSIONS, CIRCUIT_EXTENSIONS } from '../../formats/pod/kinds.ts';
import {
  CAR_LISTS,
  CIRCUIT_LIST,
  MOST_CIRCUITS,
  carListFormat,
  circuitListFormat,
} from '../../formats/pod/lists.ts';
import { type Game, locate } from '../game.ts';
import { listChanges } from '../history.ts';
import type { Change } from '../journal/journal.ts';
import { POD_FOLDERS, readList } from './folder.ts';

/** A circuit or a car that a list names, or whose file is there. */
export interface Listed {
  stem: string;
  /** In the menus; absent if no list has it. */
  name?: string;
  lists: string[];
  /** One for each variant. */
  files: string[];
  /** The ids of the changes that installed it. */
  changes: number[];
}

export interface PodStatus {
  game: 'POD';
  root: string;
  edition?: Edition;
  mostCircuits?: number;
  circuits: Listed[];
  cars: Listed[];
  changes: Change[];
}

type Row = { stem: string; name: string; list: string };

async function listedOf(
  game: Game,
  kind: 'circuit' | 'car',
  rows: readonly Row[],
  changes: readonly Change[],
) {
  const extensions: readonly string[] = kind === 'circuit' ? CIRCUIT_EXTENSIONS : CAR_EXTENSIONS;
  const names = await game.fs.list(await locate(game, POD_FOLDERS[kind]));
  const files = names.filter((name) => extensions.includes(extensionOf(name))).sort();
  const stems = [...rows.map(({ stem }) => stem), ...files.map(stemOf)];
  return stems
    .filter((stem, index) => stems.findIndex((other) => sameName(other, stem)) === index)
    .map((stem): Listed => {
      const own = rows.filter((row) => sameName(row.stem, stem));
      return {
        stem,
        name: own.at(0)?.name,
        lists: own.map(({ list }) => list),
        files: files.filter((file) => sameName(stemOf(file), stem)),
        changes: changes
          .filter((change) => change.kind === kind && sameName(change.name, stem))
          .map(({ id }) => id),
      };
    });
}

/** A list that cannot be read is warned of, and counts as empty. */
export async function readPodStatus(
  game: Game,
  options?: ReadOptions,
  reporter: Reporter = silent,
): Promise<PodStatus> {
  const read = <T>(name: string, format: Format<T>) =>
    unlessRefused(
      () => readList(game, name, format, options),
      ({ message }) => reporter.warn(message, { code: 'file/unreadable' }),
    );
  const changes = await listChanges(game);
  const list = await read(CIRCUIT_LIST, circuitListFormat);
  const carRows: Row[] = [];
  for (const name of Object.keys(CAR_LISTS)) {
    const cars = (await read(name, carListFormat))?.cars ?? [];
    carRows.push(...cars.map((row) => ({ ...row, list: name })));
  }
  const circuitRows = (list?.circuits ?? []).map((row) => ({ ...row, list: CIRCUIT_LIST }));
  return {
    game: 'POD',
    root: game.root,
    edition: list?.edition,
    mostCircuits: list && MOST_CIRCUITS[list.edition],
    circuits: await listedOf(game, 'circuit', circuitRows, changes),
    cars: await listedOf(game, 'car', carRows, changes),
    changes,
  };
}
