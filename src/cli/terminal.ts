import type { Reporter } from '../base/reporter.ts';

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

/** The one value of a `--json` run. */
export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

/** Progress or a problem, on stderr. */
export function printAside(text: string): void {
  process.stderr.write(`${plain(text)}\n`);
}

export const terminal: Reporter = {
  step: (text) => printAside(`${text}...`),
  note: (text) => printAside(`note: ${text}`),
  warn: (text) => printAside(`warning: ${text}`),
};

/** Rows as lines with their columns lined up. */
export function aligned(rows: readonly (readonly string[])[], indent = ''): string {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 0, cell.length)));
  return rows
    .map((row) => (indent + row.map((cell, i) => cell.padEnd(widths[i])).join('  ')).trimEnd())
    .join('\n');
}
