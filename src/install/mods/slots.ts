import { PaddockError } from '../../base/error.ts';
import { sameName } from '../../base/files.ts';
import { formatList } from '../../base/words.ts';
import { findMember, readArchive } from '../../formats/viper/archive.ts';
import { tableFormat } from '../../formats/viper/table.ts';
import { type Game, parseGameFile } from '../game.ts';

/** One of the eight places for a track. The game has no way to list a ninth. */
export interface Slot {
  /** The file is `<id>.trk`. */
  id: string;
  menuName: string;
  /** The size of the track as shipped. No hashes are published. */
  stockBytes: number;
}

export const slots: readonly Slot[] = [
  { id: 'bemidji', menuName: 'Bemidji', stockBytes: 3_355_646 },
  { id: 'dundas', menuName: 'Dundas', stockBytes: 3_824_751 },
  { id: 'hastings', menuName: 'Ridge Valley', stockBytes: 3_890_698 },
  { id: 'heaven', menuName: 'Castlegreen', stockBytes: 2_734_649 },
  { id: 'kenyon', menuName: 'Rock Island', stockBytes: 3_748_929 },
  { id: 'limbo', menuName: 'Dayton', stockBytes: 3_420_070 },
  { id: 'nfield', menuName: 'Sunset Mesa', stockBytes: 4_606_262 },
  { id: 'uptown', menuName: 'Silverdale', stockBytes: 3_580_612 },
];

export const slotFile = ({ id }: Slot) => `${id}.trk`;

/** The slot whose track is at this path from the data folder. */
export const slotAt = (path: string) => slots.find((slot) => sameName(slotFile(slot), path));

const normalised = (name: string) =>
  name
    .toLowerCase()
    .replace(/\.tr[ak]$/, '')
    .replace(/[^\p{L}\d]/gu, '');

/** Whether a user means this name, whatever the letter case, spacing and track's extension. */
export const isSpeltAs = (name: string, typed: string): boolean => normalised(name) === normalised(typed);

/** By its file's name or its name in the menu, however that is spaced. */
export function slotNamed(name: string): Slot {
  const slot = slots.find(({ id, menuName }) => isSpeltAs(id, name) || isSpeltAs(menuName, name));
  if (slot) return slot;
  const choices = slots.map(({ id, menuName }) => (id === normalised(menuName) ? id : `${id} (${menuName})`));
  throw new PaddockError(`There is no slot "${name}".`, {
    code: 'install/no-such-slot',
    remedy: `Choose ${formatList(choices, 'or')}.`,
  });
}

interface SlotRow {
  /** What the AI's files know the slot by. */
  row: number;
  /** The language key of its name. */
  nameKey: string;
}

/** A slot's row in the player's own `tracks.tab`, if that can be read. */
export function slotRow(game: Game, { id }: Slot): Promise<SlotRow | undefined> {
  return parseGameFile(game, 'common.res', (bytes) => {
    const member = findMember(readArchive(bytes), 'tracks.tab');
    const rows = member ? tableFormat.fromMember(member).rows : [];
    // The game takes the first row whose name is a prefix of the track's.
    const row = rows.findIndex(([name]) => id.startsWith(name.toLowerCase()));
    return row < 0 || row >= slots.length ? undefined : { row, nameKey: rows[row][1] ?? '' };
  });
}
