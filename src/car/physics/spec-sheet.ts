// What the car chooser says of a car. Nothing here affects how it drives.
import { PaddockError } from '../../base/error.ts';
import { unlessRefused } from '../../base/refusal.ts';
import type { Reporter } from '../../base/reporter.ts';
import { capitalised } from '../../base/words.ts';
import { decodeGameText } from '../../binary/strings.ts';
import { resolveSetup } from '../../engine/car-setup.ts';
import { type SpecSheet, specSheetLabels } from '../../engine/car-tables.ts';
import { standInParts } from '../../engine/physics/stand-ins.ts';
import { type Performance, measurePerformance } from '../../engine/trials/performance.ts';
import type { Physics } from '../../formats/viper/physics.ts';
import type { Table } from '../../formats/viper/table.ts';
import type { Specification } from './specification.ts';

export const LONGEST_TITLE = 32;
const SHOWN_TITLE = 24;

/** Whether the game can store and show every character. */
function isWestern(text: string): boolean {
  const characters = decodeGameText(new Uint8Array(256).map((_, byte) => byte));
  return !/\p{Cc}/u.test(text) && [...text.normalize()].every((character) => characters.includes(character));
}

/** A title from any text, such as a folder's name, or else from the car's name. */
export const suggestTitle = (text: string, name: string): string =>
  capitalised(isWestern(text) && text.trim() ? text : name).slice(0, SHOWN_TITLE);

export function expectTitle(title: string, reporter: Reporter): void {
  if (title.trim() === '' || title.length > LONGEST_TITLE || !isWestern(title)) {
    throw new PaddockError(`The game cannot show ${JSON.stringify(title)}.`, {
      code: 'car/title-characters',
      field: 'title',
      remedy: `Give 1 to ${LONGEST_TITLE} characters on one line, in Western European letters.`,
    });
  }
  if (title.length > SHOWN_TITLE)
    reporter.note(`The game shows about ${SHOWN_TITLE} characters of the title.`, { code: 'car/title-long' });
}

/** The rows that follow from the physics. A car that cannot be simulated gets zeros. */
function measuredRows(
  physics: Physics,
  performance: Partial<Performance> = unlessRefused(() => measurePerformance(standInParts(physics))) ?? {},
): Omit<SpecSheet, 'Name' | 'engine' | 'e size'> {
  const car = resolveSetup(physics);
  const { topSpeed, zeroToSixtySeconds, zeroToHundredSeconds, quarterMile } = performance;
  const tenths = (value = 0) => value.toFixed(1);
  return {
    '0-60': tenths(zeroToSixtySeconds),
    '0-100': tenths(zeroToHundredSeconds),
    'q time': tenths(quarterMile?.seconds),
    'q speed': tenths(quarterMile?.speed),
    'top speed': tenths(topSpeed),
    'power max': car.powerHp.toFixed(0),
    'power rpm': physics.power_rpm.toFixed(0),
    'torque max': car.torquePoundFeet.toFixed(0),
    'torque rpm': physics.torque_rpm.toFixed(0),
    redline: physics.redline.toFixed(0),
  };
}

export function newSpecSheet(
  title: string,
  { litres, cylinders }: Specification,
  physics: Physics,
  performance: Performance,
): SpecSheet {
  const layout = cylinders >= 6 && cylinders % 2 === 0 ? `V${cylinders}` : `${cylinders}-cylinder`;
  const engine = `${litres.toFixed(1)} litre ${layout}`;
  return { Name: title, engine, 'e size': (1000 * litres).toFixed(0), ...measuredRows(physics, performance) };
}

/** An existing sheet with some values replaced. Its labels, widths and other rows stay as they are. */
export function withRows(table: Table, values: Partial<SpecSheet>): Table {
  const rows = table.rows.map((row, index) => {
    const value = values[specSheetLabels[index]];
    return value === undefined || row.length < 2 ? row : row.with(1, value);
  });
  return { ...table, rows };
}

/** The rows that a change of physics alters. The author's own figures stay in the others. */
export function changedRows(before: Physics, after: Physics): Partial<SpecSheet> {
  if (before === after) return {};
  const old: Partial<SpecSheet> = measuredRows(before);
  return Object.fromEntries(
    Object.entries(measuredRows(after)).filter(([label, value]) => value !== old[label as keyof SpecSheet]),
  );
}
