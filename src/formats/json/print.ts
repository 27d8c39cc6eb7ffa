import { toHex } from '@exodus/bytes/hex.js';
import { enforceLimit } from '../../base/limits.ts';
import type { NumberArray } from '../../binary/index.ts';
import { itemOf, listTypes, shortest, wordFor } from './numbers.ts';

const LINE_WIDTH = 100;

/** Whole pairs, triples and fours fit a row, so the columns of a list line up with its meaning. */
const NUMBERS_PER_ROW = 12;

/** `items` between brackets: on one line if they are short, else one to a line. */
function bracketed(open: string, items: readonly string[], close: string, indent: string): string {
  const length = items.reduce((sum, item) => sum + item.length + 2, indent.length);
  enforceLimit('textBytes', length);
  if (length <= LINE_WIDTH && !items.some((item) => item.includes('\n'))) {
    const space = open === '{' && items.length > 0 ? ' ' : '';
    return open + space + items.join(', ') + space + close;
  }
  return `${open}\n${indent}  ${items.join(`,\n${indent}  `)}\n${indent}${close}`;
}

function rowsOf(count: number, item: (index: number) => string): string[] {
  const rows = [];
  for (let start = 0; start < count; start += NUMBERS_PER_ROW) {
    let row = item(start);
    for (let i = start + 1; i < Math.min(count, start + NUMBERS_PER_ROW); i++) row += `, ${item(i)}`;
    rows.push(row);
  }
  return rows;
}

function printNumber(value: number): string {
  const word = wordFor(value);
  return word === undefined ? String(shortest(value)) : `{ "$number": "${word}" }`;
}

function printTypedArray(list: NumberArray, indent: string): string {
  enforceLimit('textBytes', 2 * list.length);
  const type = listTypes.find((each) => list instanceof each.Array);
  if (!type) return `{ "$hex": "${toHex(list as Uint8Array)}" }`;
  const rows = rowsOf(list.length, (index) => {
    const item = itemOf(list, index);
    return typeof item === 'number' ? String(item) : `"${item}"`;
  });
  return `{ "$${type.shape.type}": ${bracketed('[', rows, ']', indent)} }`;
}

/** Any value that a format reads, as strict JSON that loses no bit of it. */
export function printValue(value: unknown, indent = ''): string {
  if (typeof value === 'number') return printNumber(value);
  if (typeof value !== 'object' || value === null) return JSON.stringify(value ?? null);
  if (ArrayBuffer.isView(value)) return printTypedArray(value as NumberArray, indent);

  const inner = `${indent}  `;
  if (Array.isArray(value)) {
    const items = value.every((item) => typeof item === 'number')
      ? rowsOf(value.length, (index) => printNumber(value[index]))
      : value.map((item) => printValue(item, inner));
    return bracketed('[', items, ']', indent);
  }
  const fields = Object.entries(value)
    .filter(([, field]) => field !== undefined)
    .map(([name, field]) => `${JSON.stringify(name)}: ${printValue(field, inner)}`);
  return bracketed('{', fields, '}', indent);
}
