// A format's summary as people read it, in the terminal and in the studio.
import { isRecord } from '../base/is-record.ts';
import { spaced } from '../base/words.ts';
import { shortest } from '../formats/json/numbers.ts';

/** Any value of a summary on one line. */
export function inline(value: unknown): string {
  if (typeof value === 'number') return String(shortest(value));
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'string') return value;
  if (Array.isArray(value)) return value.map(inline).join(', ');
  if (!isRecord(value)) return '';
  return Object.entries(value)
    .map(([label, field]) => `${spaced(label)}: ${inline(field)}`)
    .join(', ');
}
