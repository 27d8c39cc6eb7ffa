// A POD folder in words, for `status` and `check`.
import { sumBy } from '../base/collections.ts';
import { formatCount, formatNumber } from '../base/words.ts';
import type { Listed, PodStatus } from '../install/pod/status.ts';
import type { InventoryRow } from '../jobs/pod/inventory.ts';
import { aligned } from './terminal.ts';

function listedRow({ stem, name = '', lists, files, changes }: Listed): string[] {
  const remarks = [
    changes.length > 0 && `installed by Paddock (change ${changes.join(', ')})`,
    lists.length === 0 && 'in no list',
    files.length === 0 && 'its file is missing',
  ];
  return [stem, name, files.join(' '), remarks.filter(Boolean).join('; ')];
}

export function podSections({ circuits, cars, mostCircuits }: PodStatus): Record<string, string[][]> {
  const listed = circuits.filter(({ lists }) => lists.length > 0).length;
  return {
    [`Circuits${mostCircuits ? ` (${listed} of at most ${mostCircuits})` : ''}`]: circuits.map(listedRow),
    Cars: cars.map(listedRow),
  };
}

/** Rounded down, so that 100% means all. */
const percent = (share: number) => `${formatNumber(Math.floor(1000 * share) / 10, 1)}%`;

export function inventoryText(rows: readonly InventoryRow[]): string {
  const table = rows.map(
    ({ file, bytes, format = 'unknown', edition = '', roundTrips, understood, problem = '' }) => {
      const trip = roundTrips === undefined ? '-' : roundTrips ? 'yes' : 'NO';
      return [file, formatNumber(bytes), format, edition, trip, percent(understood), problem];
    },
  );
  const total = sumBy(rows, ({ bytes }) => bytes);
  const known = sumBy(rows, ({ bytes, understood }) => bytes * understood);
  const [ofKnownKind, tripping] = [
    rows.filter(({ format }) => format),
    rows.filter(({ roundTrips }) => roundTrips),
  ];
  return [
    aligned([['File', 'Bytes', 'Format', 'Edition', 'Round trip', 'Understood'], ...table]),
    `Of ${formatCount(rows.length, 'file')}, Paddock knows the format of ${ofKnownKind.length} and writes ${tripping.length} back unchanged. It understands ${percent(total && known / total)} of the bytes.`,
  ].join('\n');
}
