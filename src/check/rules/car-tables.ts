import { carLimits } from '../../engine/car-members.ts';
import { readCockpitLayout, readLodRows, readSpecSheet, specSheetLabels } from '../../engine/car-tables.ts';
import { type Table, tableFormat } from '../../formats/viper/table.ts';
import { wholeCar } from '../car.ts';
import { type Report, type Rules, family } from '../rule.ts';

const { leastLods, mostLods, specSheetRows, cockpitRows } = carLimits;
const LAST_WHEEL_SET = 2;
const LONGEST_ENGINE_TEXT = 31;

/** Faster than any car in m/s, and usual in mph. */
const UNLIKELY_SPEED = 140;

/** The chooser prints each number with its unit into 16 bytes. */
const LARGEST_NUMBER = 1e7;

const rules = {
  'car/table-size': {
    severity: 'error',
    when: `The detail table has not ${leastLods} to ${mostLods} rows of 3 columns, the spec sheet not ${specSheetRows} of 2, or the cockpit table not ${cockpitRows} of 4.`,
    effect: 'The game reads cells that are not there, or overruns its arrays, and crashes.',
    evidence: 'engine',
    remedy: 'Give the table the rows and columns that the game reads.',
  },
  'car/wheel-set': {
    severity: 'error',
    when: 'A detail row has a wheel set other than 0, 1, 2 or x.',
    effect: 'The game draws other memory as the wheels.',
    evidence: 'engine',
    remedy: 'Write 0, 1, 2, or x for no wheels.',
  },
  'car/lod-order': {
    severity: 'warning',
    when: 'The distances of the detail rows do not rise.',
    effect: 'The body of that row is skipped.',
    evidence: 'engine',
    remedy: 'Put the rows in order of distance.',
  },
  'car/lod-flags': {
    severity: 'warning',
    when: 'A detail row has `spec` or `alpha` in capitals.',
    effect: 'The game ignores them, so the car has no shine, or its glass is drawn in the wrong order.',
    evidence: 'engine',
    remedy: 'Write them in lower case.',
  },
  'car/spec-overrun': {
    severity: 'error',
    when: `The spec sheet's engine text has over ${LONGEST_ENGINE_TEXT} characters.`,
    effect: 'The car chooser overruns a buffer.',
    evidence: 'engine',
    remedy: 'Shorten it.',
  },
  'car/spec-number': {
    severity: 'warning',
    when: 'A number of the spec sheet has over 7 digits.',
    effect: 'The car chooser prints it into a short buffer, which it may overrun.',
    evidence: 'derived',
    remedy: 'Shorten it.',
  },
  'car/spec-speed': {
    severity: 'note',
    when: `The spec sheet's top speed is over ${UNLIKELY_SPEED}.`,
    effect: 'The game takes it as metres per second, so a value in mph shows over twice too high.',
    evidence: 'derived',
    remedy: 'Write it in metres per second.',
  },
  'car/gauge-scale': {
    severity: 'error',
    when: "A gauge's full scale is 0.",
    effect: 'The game divides by it in the cockpit view.',
    evidence: 'engine',
    remedy: 'Give the rpm, or the speed in metres per second, at the end of the dial.',
  },
  'car/eye-ahead': {
    severity: 'warning',
    when: `The driver's eye is over ${carLimits.foremostEyeZ} m ahead of the car's origin.`,
    effect: 'The game does not draw the interior in the cockpit view.',
    evidence: 'engine',
    remedy: `Move the eye back to a z of ${carLimits.advisedEyeZ} or less.`,
  },
} satisfies Rules;
type ReportRow = (code: keyof typeof rules, message: string, row: number) => void;

function inspectLods(table: Table, reportRow: ReportRow): void {
  readLodRows(table).forEach(({ farMetres, wheelSet = 0 }, row, all) => {
    const flags = table.rows[row][2];
    if (wheelSet < 0 || wheelSet > LAST_WHEEL_SET)
      reportRow('car/wheel-set', `Its wheel set is ${wheelSet}.`, row);
    if (row > 0 && farMetres < all[row - 1].farMetres) {
      reportRow('car/lod-order', `${farMetres} m follows ${all[row - 1].farMetres} m.`, row);
    }
    if (['spec', 'alpha'].some((word) => flags.toLowerCase().includes(word) && !flags.includes(word))) {
      reportRow('car/lod-flags', `Its flags are "${flags.trim()}".`, row);
    }
  });
}

function inspectSpecSheet(table: Table, reportRow: ReportRow): void {
  const sheet = readSpecSheet(table);
  specSheetLabels.forEach((label, row) => {
    const text = sheet[label];
    const number = Math.abs(parseFloat(text));
    const message = `The ${label} is "${text}".`;
    if (label === 'engine') {
      if (text.length > LONGEST_ENGINE_TEXT) reportRow('car/spec-overrun', message, row);
    } else if (row > 0 && number >= LARGEST_NUMBER) reportRow('car/spec-number', message, row);
    else if (label === 'top speed' && number > UNLIKELY_SPEED)
      reportRow('car/spec-speed', `The top speed is ${number}.`, row);
  });
}

function inspectCockpit(table: Table, reportRow: ReportRow): void {
  const { eye, tachometer, speedometer } = readCockpitLayout(table);
  if (eye[2] > carLimits.foremostEyeZ) reportRow('car/eye-ahead', `The eye is at z = ${eye[2]} m.`, 0);
  if (tachometer.fullScale === 0) reportRow('car/gauge-scale', 'The tachometer has no scale.', 4);
  if (speedometer.fullScale === 0) reportRow('car/gauge-scale', 'The speedometer has no scale.', 5);
}

export const carTables = family(wholeCar, rules, ({ names, read }, report: Report<keyof typeof rules>) => {
  const tables = [
    { member: names.lodTable, least: leastLods, most: mostLods, columns: 3, inspect: inspectLods },
    { member: names.specSheet, least: specSheetRows, most: Infinity, columns: 2, inspect: inspectSpecSheet },
    { member: names.cockpitTable, least: cockpitRows, most: Infinity, columns: 4, inspect: inspectCockpit },
  ];
  for (const { member, least, most, columns, inspect } of tables) {
    const table = read(member, tableFormat);
    if (!table) continue;
    const { rows, columnWidths } = table;
    if (rows.length < least || rows.length > most || columnWidths.length < columns) {
      report('car/table-size', `It has ${rows.length} rows of ${columnWidths.length} columns.`, { member });
    } else inspect(table, (code, message, row) => report(code, message, { member, field: `rows[${row}]` }));
  }
});
