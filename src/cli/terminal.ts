import { type Advice, worded } from '../base/advice.ts';
import { isRecord } from '../base/is-record.ts';
import { type Remark, type Reporter, describeRemark } from '../base/reporter.ts';

/** Names from files may hold control characters, which a terminal would obey. */
function plain(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]/gu,
    (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
}

/** A result, on stdout. */
export function print(text: string): void {
  process.stdout.write(`${plain(text)}\n`);
}

/** Remedies and remarks are data in the library, and sentences in JSON. */
function inWords(key: string, value: unknown): unknown {
  if (key === 'advice') return undefined;
  if (key === 'remedy' && value !== undefined) return worded(value as Advice);
  return isRecord(value) && 'code' in value && 'text' in value
    ? describeRemark(value as unknown as Remark)
    : value;
}

/** The one value of a `--json` run. */
export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, inWords, 2)}\n`);
}

/** Progress or a problem, on stderr. */
export function printAside(text: string): void {
  process.stderr.write(`${plain(text)}\n`);
}

export const terminal: Reporter = {
  step: (text) => printAside(`${text}...`),
  note: (text, details) => printAside(`note: ${describeRemark({ text, ...details })}`),
  warn: (text, details) => printAside(`warning: ${describeRemark({ text, ...details })}`),
};

/** Rows as lines with their columns lined up. */
export function aligned(rows: readonly (readonly string[])[], indent = ''): string {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 0, cell.length)));
  return rows
    .map((row) => (indent + row.map((cell, i) => cell.padEnd(widths[i])).join('  ')).trimEnd())
    .join('\n');
}
