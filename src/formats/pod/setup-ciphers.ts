// How a `.prb` file hides its names and values (docs/formats/pod.md).
import type { Edition } from './edition.ts';

/**
 * The two ways to read the name cipher's published description. No file that the game wrote has been
 * seen, so both are tried. `sum` XORs with a sum; `xor-first` XORs and then adds.
 */
export const NAME_CIPHERS = ['sum', 'xor-first'] as const;
export type NameCipher = (typeof NAME_CIPHERS)[number];

/** The two numbers from which the key of a name's byte is made. */
function keyParts(stored: Uint8Array, index: number, row: number): [number, number] {
  return index === 0 ? [0xad, 0x2d * row] : [stored[index - 1], 0xfd];
}

export function encipherName(plain: Uint8Array, row: number, cipher: NameCipher | undefined): Uint8Array {
  if (!cipher) return plain;
  const stored = new Uint8Array(plain.length);
  plain.forEach((byte, index) => {
    const [base, step] = keyParts(stored, index, row);
    stored[index] = cipher === 'sum' ? byte ^ (base + step) : (byte ^ base) + step;
  });
  return stored;
}

export function decipherName(stored: Uint8Array, row: number, cipher: NameCipher | undefined): Uint8Array {
  if (!cipher) return stored;
  return stored.map((byte, index) => {
    const [base, step] = keyParts(stored, index, row);
    return cipher === 'sum' ? byte ^ (base + step) : (byte - step) ^ base;
  });
}

const VALUE_KEYS = [0x1b37efe3, 0x345cbe08, 0xfc405a6c, 0xadffddb3, 0xda27fe18];
export const CHECK_KEY = VALUE_KEYS[4];

const keyOf = (index: number, edition: Edition) => (edition === 'retail' ? VALUE_KEYS[index] : 0);

/** The first value is stored as it is, and each later one as what is left after taking it off. */
export function encipherValues(values: readonly number[], edition: Edition): number[] {
  let left = 0;
  return values.map((value, index) => {
    left = index === 0 ? value : left - value;
    return left ^ keyOf(index, edition);
  });
}

export function decipherValues(words: readonly number[], edition: Edition): number[] {
  const left = words.map((word, index) => word ^ keyOf(index, edition));
  return left.map((each, index) => (index === 0 ? each : (left[index - 1] - each) | 0));
}
