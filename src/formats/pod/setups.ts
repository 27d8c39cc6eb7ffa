// Params\<car>.prb, the garage's five set-ups for one car (docs/formats/pod.md).
import { fromHex, toHex } from '@exodus/bytes/hex.js';
import { action, advice } from '../../base/advice.ts';
import { sumBy } from '../../base/collections.ts';
import { PaddockError } from '../../base/error.ts';
import { unlessRefused } from '../../base/refusal.ts';
import {
  type Kept,
  Reader,
  type Writer,
  array,
  bytes,
  decode,
  described,
  encodeGameText,
  fixedString,
  i32,
  struct,
  u8,
  u32,
  written,
} from '../../binary/index.ts';
import type { ReadOptions, WritableFormat } from '../format.ts';
import { EDITIONS, type Edition } from './edition.ts';
import { misfit } from './fields.ts';
import {
  CHECK_KEY,
  NAME_CIPHERS,
  type NameCipher,
  decipherName,
  decipherValues,
  encipherName,
  encipherValues,
} from './setup-ciphers.ts';

export const SETUP_ROWS = 5;
export const SETUP_VALUES = ['acceleration', 'brakes', 'grip', 'steering', 'speed'] as const;
export const UNUSED = 1;
export const UNUSED_NAME = '...';

/** The zero at its end included. */
const MOST_NAME_BYTES = 15;

export type SetupValues = Record<(typeof SETUP_VALUES)[number], number>;

export interface Setup extends SetupValues {
  name: string;
  /** 1 for an unused row, else 0. */
  flag: number;
  /** The name's bytes, where they are not just the name and a zero. */
  kept?: Kept;
}

export interface Setups {
  edition: Edition;
  /** Only in the retail edition. */
  nameCipher?: NameCipher;
  setups: Setup[];
  /** How the sum of the values is stored. A number is a wrong word, kept as it was found. */
  checkWord: 'keyed' | 'plain' | 'none' | number;
  trailing: Uint8Array;
}

export const valuesOf = (setup: SetupValues): number[] => SETUP_VALUES.map((name) => setup[name]);

/** The five values, each as `valueOf` gives it. */
export function setupValues(valueOf: (name: keyof SetupValues, index: number) => number): SetupValues {
  return Object.fromEntries(SETUP_VALUES.map((name, index) => [name, valueOf(name, index)])) as SetupValues;
}

const sumOf = (setups: readonly Setup[]) =>
  setups.flatMap(valuesOf).reduce((sum, value) => (sum + value) >>> 0, 0);
const keyed = (sum: number) => (sum ^ CHECK_KEY) >>> 0;

const rowTail = struct({ flag: u8, words: array(i32, SETUP_VALUES.length) });

/** The rows as they are stored. Like the game, this skips no bytes for a name that is too long. */
function storedRows(reader: Reader) {
  return Array.from({ length: SETUP_ROWS }, (_, row) =>
    reader.inside(['setups', row], () => {
      const [offset, length] = [reader.offset, u32.read(reader)];
      const name = length > MOST_NAME_BYTES ? undefined : reader.take(length);
      return { offset, length, name, ...rowTail.read(reader) };
    }),
  );
}
type StoredRow = ReturnType<typeof storedRows>[number];

function nameFrom(plain: Uint8Array): Pick<Setup, 'name' | 'kept'> {
  const { name } = decode(struct({ name: fixedString(plain.length) }), plain);
  return plain.length === name.length + 1 ? { name } : { name, kept: { name: toHex(plain) } };
}

type Reading = Pick<Setups, 'edition' | 'nameCipher'>;

const READINGS: readonly Reading[] = [
  ...NAME_CIPHERS.map((nameCipher) => ({ edition: 'retail' as const, nameCipher })),
  { edition: 'first' },
];

function checkWordIn(tail: Uint8Array, sum: number, edition: Edition): Setups['checkWord'] {
  if (tail.length < 4) return 'none';
  const word = u32.read(new Reader(tail));
  if (word === keyed(sum)) return 'keyed';
  return word === sum && edition === 'first' ? 'plain' : word;
}

function readAs(reading: Reading, rows: readonly StoredRow[], tail: Uint8Array): Setups {
  const setups = rows.map(({ name, flag, words }, row): Setup => {
    const values = decipherValues(words, reading.edition);
    const label = name
      ? { ...nameFrom(decipherName(name, row, reading.nameCipher)), flag }
      : { name: UNUSED_NAME, flag: UNUSED };
    return { ...label, ...setupValues((_, index) => values[index]) };
  });
  const checkWord = checkWordIn(tail, sumOf(setups), reading.edition);
  return { ...reading, setups, checkWord, trailing: tail.subarray(checkWord === 'none' ? 0 : 4) };
}

const wellEnded = ({ setups }: Setups) => setups.filter(({ kept }) => !kept).length;
const isConfirmed = ({ checkWord }: Setups) => checkWord === 'keyed' || checkWord === 'plain';

/** Penalties for unlikely characters in a deciphered name, for each occurrence. */
const ODDITIES: readonly [pattern: RegExp, weight: number][] = [
  [/[^ -~À-ÿ]/g, 8],
  [/[^\wàâäçéèêîôöùüÉ .,'!?#+/()-]/g, 3],
  [/[^a-z\d ]/gi, 1],
  [/[a-z][A-Z]|\d[a-z]/g, 1],
];

function oddnessOf(name: string): number {
  if (name === UNUSED_NAME) return -10;
  return sumBy(ODDITIES, ([pattern, weight]) => weight * (name.match(pattern)?.length ?? 0));
}

/**
 * The check word and the names' zeros tell the editions apart. Both name ciphers store the zero alike,
 * so between those only the look of the names can decide.
 */
function likelihood(file: Setups): number {
  const evidence = wellEnded(file) + (isConfirmed(file) ? 3 : 0);
  return 1000 * evidence - sumBy(file.setups, ({ name }) => oddnessOf(name));
}

/** The file as the game's reader goes through it, with the rows whose names are too long for it. */
export function scanSetups(data: Uint8Array, { edition }: ReadOptions = {}) {
  const reader = new Reader(data);
  const rows = storedRows(reader);
  const file = READINGS.filter((reading) => !edition || reading.edition === edition)
    .map((reading) => readAs(reading, rows, data.subarray(reader.offset)))
    .reduce((best, each) => (likelihood(each) > likelihood(best) ? each : best));
  const longNames = rows.flatMap(({ name, offset, length }, row) => (name ? [] : [{ row, offset, length }]));
  if (longNames.length === SETUP_ROWS && longNames[0].length > 255 && !isConfirmed(file))
    throw misfit('No row starts with what could be the length of a name.', { offset: 0 });
  return { file, longNames };
}

function readSetups(data: Uint8Array, options: ReadOptions = {}): Setups {
  const { file, longNames } = scanSetups(data, options);
  for (const { row, offset, length } of longNames) {
    const problem = `The name's length is ${length}, and at most ${MOST_NAME_BYTES} fits, so the game would drop this row.`;
    const remedy = advice`${action('pod setup list')} shows what the game would keep.`;
    throw new PaddockError(problem, { code: 'pod/bad-setup', field: `setups[${row}].name`, offset, remedy });
  }
  if (!options.edition && wellEnded(file) < (isConfirmed(file) ? 1 : SETUP_ROWS - 1))
    throw misfit("The names do not end with a zero in either edition's reading.", { offset: 4 });
  if (file.edition === 'retail' && file.checkWord === 'none')
    throw misfit('The file ends before its check word.', { offset: data.length });
  return file;
}

function nameBytes(writer: Writer, { name, kept }: Setup): Uint8Array {
  const old = /^([\da-f]{2}){0,15}$/.test(kept?.name ?? '?') ? fromHex(String(kept?.name)) : undefined;
  if (old && nameFrom(old).name === name) return old;
  const letters = encodeGameText(writer, name);
  if (letters.length >= MOST_NAME_BYTES || letters.includes(0))
    writer.refuse(name, `at most ${MOST_NAME_BYTES - 1} characters`);
  return Uint8Array.of(...letters, 0);
}

function writeRow(writer: Writer, setup: Setup, row: number, { edition, nameCipher = 'sum' }: Reading): void {
  const name = writer.inside('name', () => nameBytes(writer, writer.expectObject(setup)));
  for (const field of SETUP_VALUES)
    if (!i32.holds(setup[field])) writer.refuseField(field, setup[field], 'a whole number');
  u32.write(writer, name.length);
  writer.put(encipherName(name, row, edition === 'retail' ? nameCipher : undefined));
  rowTail.write(writer, { flag: setup.flag, words: encipherValues(valuesOf(setup), edition) });
}

function writeCheckWord(writer: Writer, { edition, setups, checkWord }: Setups): void {
  if (typeof checkWord === 'number') return writer.writeField('checkWord', u32, checkWord);
  writer.expectChoice('checkWord', checkWord, edition === 'first' ? ['keyed', 'plain', 'none'] : ['keyed']);
  if (checkWord !== 'none') u32.write(writer, checkWord === 'keyed' ? keyed(sumOf(setups)) : sumOf(setups));
}

function writeSetups(value: Setups): Uint8Array {
  return written((writer) => {
    const { edition, nameCipher = 'sum', setups, trailing } = writer.expectObject(value);
    writer.expectChoice('edition', edition, EDITIONS);
    writer.expectChoice('nameCipher', nameCipher, NAME_CIPHERS);
    writer.expectLists({ setups });
    if (setups.length !== SETUP_ROWS)
      writer.fail(`There must be ${SETUP_ROWS} set-ups, not ${setups.length}.`);
    setups.forEach((setup, row) => writer.inside(['setups', row], () => writeRow(writer, setup, row, value)));
    writeCheckWord(writer, value);
    writer.writeField('trailing', bytes(), trailing);
  });
}

/** What the game starts with when a car has no file. */
export function freshSetups(edition: Edition): Setups {
  const unused = () => ({ name: UNUSED_NAME, flag: UNUSED, ...setupValues(() => 0) });
  const setups = Array.from({ length: SETUP_ROWS }, unused);
  return { edition, setups, checkWord: edition === 'retail' ? 'keyed' : 'plain', trailing: new Uint8Array() };
}

const points = described(i32, 'time attack allows 100 for each, and 300 in all', 'points');

/** The rows as they are once deciphered. */
const plainRow = struct({
  name: described(fixedString(MOST_NAME_BYTES), `at most ${MOST_NAME_BYTES - 1} characters`),
  flag: described(u8, '0 in use, 1 unused'),
  ...Object.fromEntries(SETUP_VALUES.map((name) => [name, points])),
});

export const setupsFormat: WritableFormat<Setups> = {
  id: 'pod/setups',
  name: 'POD set-up file',
  extensions: ['.prb'],
  fileName: /\.prb$/i,
  detect(data) {
    const file = data.length < 256 && unlessRefused(() => readSetups(data));
    return !!file && wellEnded(file) === SETUP_ROWS && file.trailing.length === 0;
  },
  read: readSetups,
  write: writeSetups,
  shapeOf: () => struct({ setups: array(plainRow, SETUP_ROWS) }).shape,
  summarise: (file) => ({
    edition: file.edition,
    ...(file.nameCipher && { nameCipher: file.nameCipher }),
    checkWord: typeof file.checkWord === 'number' ? 'wrong, so the game drops every set-up' : file.checkWord,
    setups: file.setups.map(({ name, flag, kept, ...values }) => ({
      name,
      used: flag !== UNUSED,
      ...values,
    })),
  }),
};
