import { viewOf } from '../../base/bytes.ts';
import {
  type NumberArray,
  type NumberLayout,
  PLAIN_NAN,
  f32,
  i8,
  i16,
  i32,
  u16,
  u32,
} from '../../binary/index.ts';

/** The typed arrays that JSON spells out as numbers. A `Uint8Array` is written as hex instead. */
export const listTypes: readonly NumberLayout[] = [f32, i8, i16, u16, i32, u32];

/** The shortest decimal that a 32-bit float rounds back from: 0.7, not 0.699999988079071. */
export function shortest(value: number): number {
  if (Number.isSafeInteger(value) || Math.fround(value) !== value) return value;
  // Powers of ten are exact up to 1e22, and dividing by them is far quicker than printing digits.
  for (let scale = 10; scale <= 1e22 && Math.abs(value) < 2 ** 24; scale *= 10) {
    const decimal = Math.round(value * scale) / scale;
    if (Math.fround(decimal) === value) return decimal;
  }
  const decimals = [6, 7, 8].map((digits) => Number(value.toPrecision(digits)));
  return decimals.find((decimal) => Math.fround(decimal) === value) ?? Number(value.toPrecision(9));
}

/** The word for a number that JSON has no way to write, or that JSON tools lose. */
export function wordFor(value: number): string | undefined {
  return Object.is(value, -0) ? '-0' : Number.isFinite(value) ? undefined : String(value);
}

export function numberFor(word: unknown): number | undefined {
  return typeof word === 'string' && /^(NaN|-?Infinity|-0)$/.test(word) ? Number(word) : undefined;
}

/** One item of a typed array, as a number or a word. An unusual NaN shows its bits: `NaN:ffc00000`. */
export function itemOf(list: NumberArray, index: number): number | string {
  const value = list[index];
  if (!Number.isNaN(value)) return wordFor(value) ?? shortest(value);
  const bits = viewOf(list).getUint32(4 * index, true);
  return bits === PLAIN_NAN ? 'NaN' : `NaN:${bits.toString(16)}`;
}

/** Undoes `itemOf`. Gives false when `list` cannot hold the item. */
export function setItem(list: NumberArray, type: NumberLayout, index: number, item: unknown): boolean {
  const nan = type === f32 && typeof item === 'string' && /^NaN(?::([\da-f]{8}))?$/i.exec(item);
  if (nan) {
    viewOf(list).setUint32(4 * index, nan[1] ? parseInt(nan[1], 16) : PLAIN_NAN, true);
    return Number.isNaN(list[index]);
  }
  const value = numberFor(item) ?? item;
  if (type.holds(value)) list[index] = value;
  return type.holds(value);
}
