import { isRecord } from '../base/is-record.ts';
import { camelToWords } from '../base/words.ts';
import type { Summary } from '../formats/format.ts';
import { inline } from '../jobs/summary-words.ts';
import { aligned } from './terminal.ts';

/** A list of rows or of records is shown as a table. */
function tableOf(value: unknown): string[][] | undefined {
  if (!Array.isArray(value) || value.length === 0) return undefined;
  if (value.every(Array.isArray)) return value.map((row) => row.map((item) => inline(item)));
  if (!value.every(isRecord)) return undefined;
  const labels = [...new Set(value.flatMap(Object.keys))];
  return [labels.map(camelToWords), ...value.map((row) => labels.map((label) => inline(row[label])))];
}

/** The plain facts, lined up, and then each table. */
export function summaryText(summary: Summary): string {
  const entries = Object.entries(summary).map(([label, value]) => ({ label, value, table: tableOf(value) }));
  const facts = entries
    .filter(({ table }) => !table)
    .map(({ label, value }) => [camelToWords(label), inline(value, label)]);
  const tables = entries.flatMap(({ label, table }) =>
    table ? [`  ${camelToWords(label)}\n${aligned(table, '    ')}`] : [],
  );
  return [aligned(facts, '  '), ...tables].filter(Boolean).join('\n');
}
