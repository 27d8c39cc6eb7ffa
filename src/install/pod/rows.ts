// Adding, changing and removing rows of POD's lists, within the game's limits.
import { advice, option } from '../../base/advice.ts';
import { omitUndefined } from '../../base/collections.ts';
import { PaddockError } from '../../base/error.ts';
import { safeName, sameName } from '../../base/files.ts';
import {
  type CarList,
  type CarRow,
  type CircuitList,
  type CircuitRow,
  FEWEST_CARS,
  MOST_CIRCUITS,
  blankCarRow,
  blankCircuitRow,
} from '../../formats/pod/lists.ts';

/** Where the community puts new circuits, clear of the game's own. */
const ADD_ON_GROUP = 1;
const FIRST_ADD_ON_NUMBER = 126;

const LONGEST_STEM = 19;
const LONGEST_NAME = 63;

export type CircuitChanges = Partial<Omit<CircuitRow, 'flags'> & { mirror: boolean }>;

export const rowWithStem = <Row extends { stem: string }>(
  rows: readonly Row[],
  stem: string,
): Row | undefined => rows.find((row) => sameName(row.stem, stem));

/** The row that a user means by its file name, with or without the extension, or by its menu name. */
export function rowCalled<Row extends { stem: string; name: string }>(
  rows: readonly Row[],
  wanted: string,
): Row {
  const row = rowWithStem(rows, stemGiven(wanted)) ?? rows.find(({ name }) => sameName(name, wanted.trim()));
  if (row) return row;
  throw new PaddockError(`The list has no "${wanted}".`, {
    code: 'pod/no-such-row',
    remedy: `It has ${rows.map(({ stem }) => stem).join(', ')}.`,
  });
}

export const stemGiven = (text: string): string => text.trim().replace(/\.b[lv]\d$/i, '');

function expectNames(
  { stem, name }: { stem?: string; name?: string },
  others: readonly { stem: string }[],
): void {
  if (name !== undefined && name.length > LONGEST_NAME)
    throw new PaddockError(
      `A menu name has at most ${LONGEST_NAME} characters, and this has ${name.length}.`,
      { code: 'pod/name-too-long' },
    );
  if (stem === undefined) return;
  if (stem.length > LONGEST_STEM || safeName(stem) !== stem) {
    throw new PaddockError(`"${stem}" cannot be a file's name in POD's lists.`, {
      code: 'pod/bad-file-name',
      remedy: `Use 1 to ${LONGEST_STEM} letters and digits; 8 or fewer is safest.`,
    });
  }
  if (rowWithStem(others, stem))
    throw new PaddockError(`The list has ${stem} already.`, { code: 'pod/row-exists' });
}

function freeNumber({ circuits, unusedRows }: CircuitList, group: number): number {
  const taken = new Set(
    [...circuits, ...unusedRows].filter((row) => row.group === group).map((row) => row.number),
  );
  const numbers = Array.from({ length: 256 }, (_, step) => (FIRST_ADD_ON_NUMBER + step) % 256);
  return numbers.find((number) => !taken.has(number)) ?? FIRST_ADD_ON_NUMBER;
}

export const rowNumbered = (
  rows: readonly CircuitRow[],
  { group, number }: CircuitChanges,
): CircuitRow | undefined => rows.find((row) => row.group === group && row.number === number);

function changed(
  row: CircuitRow,
  { mirror, ...changes }: CircuitChanges,
  others: readonly CircuitRow[],
): CircuitRow {
  expectNames(changes, others);
  const result = {
    ...row,
    ...omitUndefined(changes),
    flags: { ...row.flags, ...omitUndefined({ mirror }) },
  } as CircuitRow;
  const rival = (changes.group ?? changes.number) !== undefined && rowNumbered(others, result);
  if (!rival) return result;
  throw new PaddockError(`${rival.stem} has group ${rival.group} and number ${rival.number} already.`, {
    code: 'pod/number-taken',
    remedy: 'Choose another number.',
  });
}

/** A new circuit goes last, with a free group and number unless it is given them. */
export function withCircuitAdded(list: CircuitList, fields: CircuitChanges & { stem: string }): CircuitList {
  const most = MOST_CIRCUITS[list.edition];
  if (list.circuits.length >= most) {
    throw new PaddockError(`The list is full: the ${list.edition} edition reads at most ${most} circuits.`, {
      code: 'pod/list-full',
      remedy: advice`Remove one first${list.edition === 'first' ? advice`, or give ${option('edition', 'retail')} if this is the later game` : ''}.`,
    });
  }
  const { group = ADD_ON_GROUP, number = freeNumber(list, group), name = fields.stem } = fields;
  const fresh = {
    ...blankCircuitRow(),
    flags: { active: true, mirror: false, otherBits: 0 },
    laps: 3,
    sectors: 3,
  };
  return {
    ...list,
    circuits: [...list.circuits, changed(fresh, { ...fields, group, number, name }, list.circuits)],
  };
}

export function withCircuitChanged(list: CircuitList, row: CircuitRow, changes: CircuitChanges): CircuitList {
  const others = list.circuits.filter((each) => each !== row);
  return {
    ...list,
    circuits: list.circuits.map((each) => (each === row ? changed(row, changes, others) : each)),
  };
}

export function withCircuitRemoved(list: CircuitList, row: CircuitRow): CircuitList {
  if (list.circuits.length === 1)
    throw new PaddockError('This is the only circuit, and the game needs one.', { code: 'pod/last-circuit' });
  return { ...list, circuits: list.circuits.filter((each) => each !== row) };
}

export function withCarAdded(
  list: CarList,
  fields: Partial<CarRow> & { stem: string },
  most: number,
): CarList {
  if (list.cars.length >= most)
    throw new PaddockError(`The list is full: the game reads at most ${most} cars from it.`, {
      code: 'pod/list-full',
      remedy: 'Remove one first.',
    });
  expectNames(fields, list.cars);
  return { ...list, cars: [...list.cars, { ...blankCarRow(), name: fields.stem, ...omitUndefined(fields) }] };
}

export function withCarRenamed(list: CarList, row: CarRow, name: string): CarList {
  expectNames({ name }, []);
  return { ...list, cars: list.cars.map((each) => (each === row ? { ...row, name } : each)) };
}

export function withCarRemoved(list: CarList, row: CarRow): CarList {
  if (list.cars.length <= FEWEST_CARS)
    throw new PaddockError(
      `With fewer than ${FEWEST_CARS} cars in the list, a race with opponents crashes.`,
      { code: 'pod/too-few-cars' },
    );
  return { ...list, cars: list.cars.filter((each) => each !== row) };
}
