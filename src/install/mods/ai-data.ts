// What `drivers.res` holds for one slot, by the slot's row in `tracks.tab` (docs/formats/install-journal.md).
import { hasMarker } from '../../base/bytes.ts';
import {
  type Archive,
  findMember,
  newArchive,
  readArchive,
  writeArchive,
} from '../../formats/viper/archive.ts';
import { type Drivers, driversFormat } from '../../formats/viper/drivers.ts';
import { archiveParts } from '../merge.ts';

export const DRIVERS_FILE = 'drivers.res';
export const DRIVERS_MEMBER = 'aidriver.adr';

/** A slot's row for reversed races comes this much later. */
const REVERSED = 8;

/** Makes a driver keep to the line's own time. */
const NO_TARGET = -1;

/** The names of the lines and notes that were made for the track shipped in this row. */
export function aiLinesOf({ members }: Archive, row: number): string[] {
  const digits = [row, row + REVERSED].map((each) => each.toString(16));
  return members
    .map(({ name }) => name.toLowerCase())
    .filter((name) => /\.(ilg|dnt)$/.test(name) && digits.includes(name[2]));
}

/** Without a row, nothing tells one slot's lines from another's, so the archive is emptied. */
export function withoutAiLines(file: Uint8Array, row: number | null): Uint8Array {
  if (row === null) return writeArchive(newArchive([]));
  const names = aiLinesOf(readArchive(file), row);
  return names.length > 0 ? archiveParts.change(file, new Map(names.map((name) => [name, undefined]))) : file;
}

/** From `drivers.res` or a loose `aidriver.adr`. */
export function readDrivers(file: Uint8Array): Drivers | undefined {
  if (hasMarker(file, '0SER')) return driversFormat.read(file).content;
  const member = findMember(readArchive(file), DRIVERS_MEMBER);
  return member && driversFormat.fromMember(member);
}

function targetsFor({ groups }: Drivers, row: number) {
  return groups
    .flatMap(({ drivers, driverCount }) => drivers.slice(0, driverCount))
    .flatMap(({ tracks }) => [tracks[row], tracks[row + REVERSED]])
    .filter(({ targetLapTime }) => targetLapTime > 0);
}

/** The lap time, in seconds, that the quickest driver is held to in this row; none if nobody is. */
export function quickestTarget(drivers: Drivers, row: number): number | undefined {
  const times = targetsFor(drivers, row).map(({ targetLapTime }) => targetLapTime);
  return times.length > 0 ? Math.min(...times) : undefined;
}

export function withoutLapTimes(file: Uint8Array, row: number): Uint8Array {
  const drivers = readDrivers(file);
  if (!drivers) return file;
  for (const target of targetsFor(drivers, row)) target.targetLapTime = NO_TARGET;
  if (hasMarker(file, '0SER')) return driversFormat.write({ ...driversFormat.read(file), content: drivers });
  return archiveParts.change(
    file,
    new Map([[DRIVERS_MEMBER, driversFormat.toMember(DRIVERS_MEMBER, drivers)]]),
  );
}
