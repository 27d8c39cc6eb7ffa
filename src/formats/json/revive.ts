import { fromHex } from '@exodus/bytes/hex.js';
import { PaddockError, fieldPath } from '../../base/error.ts';
import type { NumberArray, NumberLayout } from '../../binary/index.ts';
import { listTypes, numberFor, setItem } from './numbers.ts';

type Path = (string | number)[];

function refuse(path: Path, expected: string): never {
  throw new PaddockError(`This must be ${expected}.`, { code: 'field/invalid', field: fieldPath(path) });
}

function reviveBytes(text: unknown, path: Path): Uint8Array {
  const digits = typeof text === 'string' ? text.replace(/\s/g, '') : '?';
  const isHex = digits.length % 2 === 0 && !/[^\da-f]/i.test(digits);
  return isHex ? fromHex(digits) : refuse(path, 'pairs of hex digits');
}

function reviveList(items: unknown, type: NumberLayout, path: Path): NumberArray {
  if (!Array.isArray(items)) return refuse(path, 'a list of numbers');
  const list = new type.Array(items.length);
  items.forEach((item, index) => setItem(list, type, index, item) || refuse([...path, index], type.range));
  return list;
}

/** Undoes `printValue`, on parsed JSON. Whether the value suits its format is for the writer to say. */
export function reviveValue(json: unknown, path: Path = []): unknown {
  if (typeof json !== 'object' || json === null) return json;
  const inner = (item: unknown, step: string | number) =>
    typeof item === 'object' ? reviveValue(item, [...path, step]) : item;
  if (Array.isArray(json)) return json.map(inner);

  const fields = Object.entries(json as Record<string, unknown>);
  if (fields.length === 1) {
    const [[tag, content]] = fields;
    const type = listTypes.find(({ shape }) => tag === `$${shape.type}`);
    if (type) return reviveList(content, type, path);
    if (tag === '$hex') return reviveBytes(content, path);
    if (tag === '$number') return numberFor(content) ?? refuse(path, 'a plain number, such as 1.5');
  }
  return Object.fromEntries(fields.map(([name, field]) => [name, inner(field, name)]));
}
