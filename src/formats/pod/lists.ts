// CIRCUITS.BIN and the three car lists: a plain count, then XORed rows (docs/formats/pod.md).
import { viewOf } from '../../base/bytes.ts';
import { baseName } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import {
  type Infer,
  type Layout,
  array,
  bytes,
  countOf,
  decode,
  described,
  encode,
  fixedString,
  i32,
  mapped,
  struct,
  u8,
  u32,
  written,
} from '../../binary/index.ts';
import type { ReadOptions, WritableFormat } from '../format.ts';
import { EDITIONS, type Edition } from './edition.ts';
import { misfit, xored } from './fields.ts';

const COUNT_SIZE = 4;
const CIRCUIT_KEY = 0x50;
const CAR_KEY = 0x68;

/** The first edition always reads 32 rows; the later one reads as many as are counted. */
export const MOST_CIRCUITS: Record<Edition, number> = { first: 32, retail: 96 };

export const CIRCUIT_LIST = 'CIRCUITS.BIN';

/** The most cars in each list. */
export const CAR_LISTS: Record<string, number> = { 'VOITURES.BIN': 8, 'VOIRESET.BIN': 8, 'VOITURE2.BIN': 32 };

/** With fewer, a race with opponents crashes. */
export const FEWEST_CARS = 2;

/** A list under another name is given the largest. */
export const mostCarsIn = (fileName: string): number => CAR_LISTS[baseName(fileName).toUpperCase()] ?? 32;

const bits = (type: string, meaning: string) => ({ ...u8, size: 0, shape: { type, meaning } });

const flagBits = {
  active: bits('bit 0', 'set on every shipped row; reported to mean active'),
  mirror: bits('bit 1', 'may be raced mirrored'),
  otherBits: bits('bits 2 to 7', 'not known'),
};

const flags = mapped(
  u8,
  (byte) => ({ active: (byte & 1) !== 0, mirror: (byte & 2) !== 0, otherBits: byte >> 2 }),
  (value, writer) => {
    const { active, mirror, otherBits = 0 } = writer.expectObject(value);
    writer.expectChoice('active', active, [true, false]);
    writer.expectChoice('mirror', mirror, [true, false]);
    if (!u8.holds(otherBits) || otherBits > 63) writer.refuse(otherBits, 'other bits from 0 to 63');
    return Number(active) | (Number(mirror) << 1) | (otherBits << 2);
  },
  { type: 'u8', fields: flagBits },
);

const circuitRow = struct({
  stem: described(fixedString(20), "the circuit's file name, without its extension"),
  name: described(fixedString(64), 'shown in the menus'),
  mapPicture: described(fixedString(13), 'small map; may fill the field'),
  skyPicture: described(fixedString(13), 'may fill the field'),
  secondSkyPicture: described(fixedString(14), 'may be cut short'),
  flags,
  group: described(u8, 'with the number, identifies the circuit'),
  number: described(u8, 'unique within the group'),
  padding: bytes(1),
  length: described(i32, 'of a lap; only displayed', 'm'),
  laps: described(u8, 'of a race; at most 8 work'),
  sectors: described(u8, 'timing sectors in a lap'),
  morePadding: bytes(2),
  runTimeSlot: described(u32, 'filled in by the game; 0 in the file'),
});

const carRow = struct({
  name: described(fixedString(64), 'shown in the menus'),
  stem: described(fixedString(20), "the car's file name, without its extension"),
  picture: described(fixedString(13), 'may fill the field'),
  secondPicture: described(fixedString(13), 'may fill the field'),
  thirdPicture: described(fixedString(14), 'may fill the field'),
  runTimeSlot: described(u32, 'filled in by the game; 0 in the file'),
});

const circuitTable = struct({
  count: countOf('circuits', u32),
  circuits: described(array(circuitRow), 'every byte is stored XOR 0x50'),
  unusedRows: described(array(circuitRow), 'rows past the count, which the game ignores'),
});

const carTable = struct({
  count: countOf('cars', u32),
  cars: described(array(carRow), 'every byte is stored XOR 0x68'),
  unusedRows: described(array(carRow), 'rows past the count, which the game ignores'),
});

export type CircuitRow = Infer<typeof circuitRow>;
export type CarRow = Infer<typeof carRow>;
export type CircuitList = { edition: Edition } & Infer<typeof circuitTable>;
export type CarList = Infer<typeof carTable>;

const blank = <Row>(row: Layout<Row>) => decode(row, new Uint8Array(row.leastSize));
export const blankCircuitRow = (): CircuitRow => blank(circuitRow);
export const blankCarRow = (): CarRow => blank(carRow);

function readTable<T>(table: Layout<T>, rowSize: number, key: number, data: Uint8Array): T {
  if (data.length < COUNT_SIZE)
    throw misfit('The file ends before its count of rows.', { offset: data.length });
  const rows = Math.floor((data.length - COUNT_SIZE) / rowSize);
  const offset = COUNT_SIZE + rows * rowSize;
  const count = viewOf(data).getUint32(0, true);
  if (offset < data.length)
    throw misfit(`Row ${rows + 1} has only ${data.length - offset} of its ${rowSize} bytes.`, { offset });
  if (count > rows) throw misfit(`The count is ${count}, but the file holds ${rows} rows.`, { offset: 0 });
  return decode(table, xored(data, key, COUNT_SIZE));
}

const LARGEST_LIKELY_LIST = 65536;

/** With no signature to go by, the rows must hold what could be file names. */
function looksLikeList(data: Uint8Array, rowsOf: () => { stem: string; name: string }[]): boolean {
  const rows = (data.length < LARGEST_LIKELY_LIST && unlessRefused(rowsOf)) || [];
  return rows.length > 0 && rows.every(({ stem, name }) => /^\P{Cc}{1,19}$/u.test(stem) && name.length < 64);
}

/** The later edition's list ends with three spare rows for "Night", which tell it apart even at 32 rows. */
function editionOf({ circuits, unusedRows }: Infer<typeof circuitTable>): Edition {
  const hasNight = unusedRows.some(({ stem, name }) => /night/i.test(stem + name));
  return circuits.length + unusedRows.length === MOST_CIRCUITS.first && !hasNight ? 'first' : 'retail';
}

function readCircuitList(data: Uint8Array, { edition }: ReadOptions = {}): CircuitList {
  const table = readTable(circuitTable, circuitRow.leastSize, CIRCUIT_KEY, data);
  const rows = table.circuits.length + table.unusedRows.length;
  if (edition === 'first' && rows !== MOST_CIRCUITS.first)
    throw misfit(`The first edition's list has 32 rows, and this has ${rows}.`, { offset: data.length });
  return { edition: edition ?? editionOf(table), ...table };
}

function writeCircuitList(value: CircuitList): Uint8Array {
  const plain = written((writer) => {
    const { edition, circuits, unusedRows } = writer.expectObject(value);
    writer.expectLists({ circuits, unusedRows });
    if (writer.expectChoice('edition', edition, EDITIONS) === 'retail')
      return circuitTable.write(writer, value);
    const spare = MOST_CIRCUITS.first - circuits.length;
    if (spare < 0) writer.fail(`The first edition has room for 32 circuits, not ${circuits.length}.`);
    // The file must stay at 32 rows: a new circuit takes the first spare row, and a removed one leaves a blank.
    const blanks = Array.from({ length: Math.max(0, spare - unusedRows.length) }, blankCircuitRow);
    const kept = unusedRows.slice(Math.max(0, unusedRows.length - spare));
    circuitTable.write(writer, { circuits, unusedRows: [...blanks, ...kept] });
  });
  return xored(plain, CIRCUIT_KEY, COUNT_SIZE);
}

export const circuitListFormat: WritableFormat<CircuitList> = {
  id: 'pod/circuit-list',
  name: 'POD circuit list',
  extensions: ['.bin'],
  fileName: /^circuits\.bin$/i,
  layout: circuitTable,
  detect: (data) => looksLikeList(data, () => readCircuitList(data).circuits),
  read: readCircuitList,
  write: writeCircuitList,
  summarise: ({ edition, circuits, unusedRows }) => ({
    edition,
    count: circuits.length,
    unusedRows: unusedRows.length,
    circuits: circuits.map(({ stem, name, group, number, length, laps, sectors, flags: { mirror } }) => ({
      stem,
      name,
      group,
      number,
      length,
      laps,
      sectors,
      mirror,
    })),
  }),
};

const readCarList = (data: Uint8Array) => readTable(carTable, carRow.leastSize, CAR_KEY, data);

export const carListFormat: WritableFormat<CarList> = {
  id: 'pod/car-list',
  name: 'POD car list',
  extensions: ['.bin'],
  fileName: /^voi(tures|ture2|reset)\.bin$/i,
  layout: carTable,
  detect: (data) => looksLikeList(data, () => readCarList(data).cars),
  read: readCarList,
  write: (value) => xored(encode(carTable, value), CAR_KEY, COUNT_SIZE),
  summarise: ({ cars, unusedRows }) => ({
    count: cars.length,
    unusedRows: unusedRows.length,
    cars: cars.map(({ stem, name, picture }) => ({ stem, name, picture })),
  }),
};
