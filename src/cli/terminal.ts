import { type Advice, worded } from '../base/advice.ts';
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
  if (value === undefined || key === 'advice') return undefined;
  if (key === 'remedy') return worded(value as Advice);
  const isRemarks = ['notes', 'warnings', 'conflicts'].includes(key);
  return isRemarks ? (value as Remark[]).map((remark) => describeRemark(remark)) : value;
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

/** Something to tell people. */
export interface Report {
  /** One text, or several to go on lines of their own. */
  text?: string | readonly (string | false | undefined)[];
  notes?: readonly Remark[];
  warnings?: readonly Remark[];
}

export function printReport({ text, notes = [], warnings = [] }: Report): void {
  for (const line of [text].flat()) if (line) print(line);
  for (const note of notes) terminal.note(note.text, note);
  for (const warning of warnings) terminal.warn(warning.text, warning);
}

/** Rows as lines with their columns lined up. */
export function aligned(rows: readonly (readonly string[])[], indent = ''): string {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 0, cell.length)));
  return rows
    .map((row) => (indent + row.map((cell, i) => cell.padEnd(widths[i])).join('  ')).trimEnd())
    .join('\n');
}
