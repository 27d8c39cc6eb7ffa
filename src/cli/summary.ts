import { isRecord } from '../formats/json/document.ts';
import { shortest } from '../formats/json/numbers.ts';
import type { Summary } from '../formats/format.ts';
import { aligned } from './terminal.ts';

/** `lengthMetres` as `length metres`. */
const inWords = (label: string) => label.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

/** Any value of a summary on one line. */
export function inline(value: unknown): string {
  if (typeof value === 'number') return String(shortest(value));
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'string') return value;
  if (Array.isArray(value)) return value.map(inline).join(', ');
  if (!isRecord(value)) return '';
  return Object.entries(value)
    .map(([label, field]) => `${inWords(label)}: ${inline(field)}`)
    .join(', ');
}

/** A list of rows or of records is shown as a table. */
function tableOf(value: unknown): string[][] | undefined {
  if (!Array.isArray(value) || value.length === 0) return undefined;
  if (value.every(Array.isArray)) return value.map((row) => row.map(inline));
  if (!value.every(isRecord)) return undefined;
  const labels = [...new Set(value.flatMap(Object.keys))];
  return [labels.map(inWords), ...value.map((row) => labels.map((label) => inline(row[label])))];
}

/** The plain facts, lined up, and then each table. */
export function summaryText(summary: Summary): string {
  const entries = Object.entries(summary).map(([label, value]) => ({ label, value, table: tableOf(value) }));
  const facts = entries
    .filter(({ table }) => !table)
    .map(({ label, value }) => [inWords(label), inline(value)]);
  const tables = entries.flatMap(({ label, table }) =>
    table ? [`  ${inWords(label)}\n${aligned(table, '    ')}`] : [],
  );
  return [aligned(facts, '  '), ...tables].filter(Boolean).join('\n');
}
