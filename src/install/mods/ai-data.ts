// What `drivers.res` holds for one slot, by the slot's row in `tracks.tab` (docs/formats/install-journal.md).
import { hasMarker } from '../../base/bytes.ts';
import { type Archive, findMember, readArchive } from '../../formats/viper/archive.ts';
import { type Drivers, driversFormat } from '../../formats/viper/drivers.ts';
import { archiveParts } from '../merge.ts';

export const DRIVERS_FILE = 'drivers.res';
export const DRIVERS_MEMBER = 'aidriver.adr';

/** A slot's rows for forward and for reversed races. */
export const rowsOf = (row: number) => [row, row + 8];

/** The lines and notes that were made for the track shipped in this row. Without a row, those of every track. */
function aiFilesOf({ members }: Archive, row: number | null): string[] {
  const digits = row === null ? undefined : rowsOf(row).map((each) => each.toString(16));
  return members
    .map(({ name }) => name.toLowerCase())
    .filter((name) => /\.(ilg|dnt)$/.test(name) && (digits?.includes(name[2]) ?? true));
}

/** The lines among those, which the game prefers to any track's own. */
export const stockLinesOf = (archive: Archive, row: number | null): string[] =>
  aiFilesOf(archive, row).filter((name) => name.endsWith('.ilg'));

export function withoutAiLines(file: Uint8Array, { row }: { row: number | null }): Uint8Array {
  const names = aiFilesOf(readArchive(file), row);
  return names.length > 0 ? archiveParts.change(file, new Map(names.map((name) => [name, undefined]))) : file;
}

/** Without the spare records at the end of each group. */
export const activeIn = ({ groups }: Drivers) =>
  groups.flatMap(({ drivers, driverCount }) => drivers.slice(0, driverCount));

/** From `drivers.res` or a loose `aidriver.adr`. */
export function readDrivers(file: Uint8Array): Drivers | undefined {
  if (hasMarker(file, '0SER')) return driversFormat.read(file).content;
  const member = findMember(readArchive(file), DRIVERS_MEMBER);
  return member && driversFormat.fromMember(member);
}

export function withDrivers(file: Uint8Array, drivers: Drivers): Uint8Array {
  if (hasMarker(file, '0SER')) return driversFormat.write({ ...driversFormat.read(file), content: drivers });
  return archiveParts.change(
    file,
    new Map([[DRIVERS_MEMBER, driversFormat.toMember(DRIVERS_MEMBER, drivers)]]),
  );
}

/** What version 1 of the journal has for `--lift-lap-times`. The doctor finds these times, and replaces them. */
export function withoutLapTimes(file: Uint8Array, { row }: { row: number }): Uint8Array {
  const drivers = readDrivers(file);
  if (!drivers) return file;
  for (const { tracks } of activeIn(drivers))
    for (const each of rowsOf(row)) if (tracks[each].targetLapTime > 0) tracks[each].targetLapTime = -1;
  return withDrivers(file, drivers);
}
