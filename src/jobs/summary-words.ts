// A format's summary as people read it, in the terminal and in the studio.
import { isRecord } from '../base/is-record.ts';
import { camelToWords } from '../base/words.ts';
import { surfaceName } from '../engine/surfaces.ts';
import { shortest } from '../formats/json/numbers.ts';

const surfaceLabel = (code: string) => `${surfaceName(Number(code)) ?? 'code'} (${code})`;

/** Any value of a summary on one line. `name` is that of its field. */
export function inline(value: unknown, name?: string): string {
  if (typeof value === 'number') return String(shortest(value));
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'string') return value;
  if (Array.isArray(value)) return value.map((item) => inline(item)).join(', ');
  if (!isRecord(value)) return '';
  const labelOf = name === 'trianglesBySurface' ? surfaceLabel : camelToWords;
  return Object.entries(value)
    .map(([key, field]) => `${labelOf(key)}: ${inline(field, key)}`)
    .join(', ');
}
