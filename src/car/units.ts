// Figures as people copy them from a brochure: "1,250 kg", "300 kW", "490 lb-ft", "2,6 m".
import { PaddockError } from '../base/error.ts';
import { formatList } from '../base/words.ts';

/** For each kind of measure, the size of every unit. Other spellings follow the usual one after a `|`. */
const measures: Record<string, number>[] = [
  { 'kg|kgs|kilo|kilos|kilograms': 1, 'lb|lbs|pound|pounds': 0.45359237, 't|tonne|tonnes': 1000 },
  { kW: 1, 'hp|bhp|horsepower': 0.745699872, 'PS|cv|ch|pk': 0.73549875 },
  { 'N·m': 1, 'lb·ft|ftlb|ftlbs|lbsft|lbfft|ftlbf': 1.35581795, 'kg·m|kgfm|mkg': 9.80665 },
  { 'm|metre|metres|meter|meters': 1, cm: 0.01, mm: 0.001, 'in|inch|inches|"': 0.0254, 'ft|feet': 0.3048 },
  { 'm²|sqm': 1, 'ft²|sqft': 0.09290304 },
  {
    'l|litre|litres|liter|liters': 1,
    'cc|cm3': 0.001,
    'cu in|ci|cid': 0.016387064,
    'US gal|gal': 3.785411784,
  },
  { 'N/mm': 1, 'lb/in|lbs/in': 0.175126835, 'kg/mm': 9.80665 },
  { 'kg·m²': 1, 'lb·ft²': 0.04214011 },
  { 'rpm|/min|r/min|u/min': 1 },
  { 'degrees|deg|°': 1 },
  { '%|percent': 1 },
];

const spelling = (unit: string) =>
  unit
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s·⋅*.^-]/g, '');

/** Each spelling's measure, and its size in that. */
const units = new Map(
  measures.flatMap((measure) =>
    Object.entries(measure).flatMap(([names, size]) =>
      names.split('|').map((name) => [spelling(name), { measure, size }] as const),
    ),
  ),
);

/** NaN when the two units do not measure the same thing. */
export function convert(value: number, from: string, to: string): number {
  if (spelling(from) === spelling(to)) return value;
  const [source, target] = [units.get(spelling(from)), units.get(spelling(to))];
  return source && source.measure === target?.measure ? (value * source.size) / target.size : NaN;
}

/** What digits can mean. "1,250" and "1.250" have two readings, the decimal one first. */
function readings(digits: string): number[] {
  const plain = digits.replace(/(?<=\d)[\s'’](?=\d{3}\b)/g, '');
  if (/^-?[1-9]\d{0,2}[.,]\d{3}$/.test(plain)) {
    return [Number(plain.replace(',', '.')), Number(plain.replace(/[.,]/, ''))];
  }
  const ungrouped = plain.replace(/[.,](?=\d{3}[.,]\d+$)/, '');
  return [Number(ungrouped.replace(',', '.'))].filter(Number.isFinite);
}

export interface Expected {
  /** The unit of the result, and of a bare number. Empty for a plain number. */
  unit: string;
  /** In that unit. */
  range?: readonly [least: number, most: number];
  /** Set where brochures differ, so that a bare number would be a guess. */
  needsUnit?: boolean;
}

/** A figure in the expected unit, or an error that says what is wrong with it. */
export function readFigure(given: string | number, { unit, range, needsUnit }: Expected): number {
  // Brochures add another unit in brackets, and ":1" to a ratio.
  const text = String(given)
    .replace(/(?<=\S)\s*(\([^()]*\)|:\s*1)\s*$/, '')
    .trim()
    .replace('−', '-');
  const [, digits, written] = /^([-+]?[\d.,\s'’]*\d(?:e[-+]?\d+)?)\s*(.*)$/i.exec(text) ?? ['', 'none', ''];
  const numbers = typeof given === 'number' ? [given] : readings(digits);
  if (numbers.length === 0)
    throw new PaddockError(`"${text}" is not a number.`, { code: 'field/not-a-number' });

  const values = numbers.map((number) => convert(number, written || unit, unit));
  if (Number.isNaN(values[0]) || (needsUnit && !written)) {
    const choices = Object.keys(units.get(spelling(unit))?.measure ?? { [unit]: 1 }).map(
      (names) => names.split('|')[0],
    );
    throw new PaddockError(written ? `"${written}" is not a unit of this figure.` : `${text} has no unit.`, {
      code: 'field/bad-unit',
      remedy: unit ? `Give it in ${formatList(choices, 'or')}.` : 'Give a plain number.',
    });
  }

  const [least, most] = range ?? [-Infinity, Infinity];
  const possible = values.filter((value) => value >= least && value <= most);
  if (possible.length === 0) {
    const span = `${least} to ${most} ${unit}`.trim();
    throw new PaddockError(`"${text}" is outside what a car can have: ${span}.`, {
      code: 'field/out-of-range',
    });
  }
  if (possible.length > 1 && digits.includes(',')) {
    throw new PaddockError(`"${text}" can be read in two ways.`, {
      code: 'field/ambiguous',
      remedy: `Write ${numbers[1]} or ${numbers[0]}, whichever you mean.`,
    });
  }
  return possible[0];
}

/** The items of "3.8, 2.2, 1.5" or "3,8 2,2 1,5" or "3.8/2.2/1.5". */
export function splitList(text: string): string[] {
  const separator = /[\s;/]/.test(text.trim()) && !/\.\d*,\d/.test(text) ? /,?[\s;/]+/ : /[\s,;/]+/;
  return text.split(separator).filter(Boolean);
}
