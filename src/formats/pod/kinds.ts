import { viewOf } from '../../base/bytes.ts';
import { extensionOf } from '../../base/files.ts';
import { KEYS, framingOf, isChained } from './blocks.ts';
import { VARIANTS } from './records.ts';

export const CIRCUIT_EXTENSIONS = VARIANTS.map((variant) => `.bl${variant}`);
export const CAR_EXTENSIONS = VARIANTS.map((variant) => `.bv${variant}`);

/** The digit that ends a circuit's or a car's name. */
export function variantNamedBy(fileName: string): number | undefined {
  const digit = /\.b[lv](\d)$/i.exec(fileName)?.[1];
  return digit === undefined ? undefined : Number(digit);
}

const KINDS = [
  { kind: 'circuit', keys: [KEYS.circuit], extensions: CIRCUIT_EXTENSIONS, offsetCounts: [4, 10] },
  { kind: 'car', keys: [KEYS.car, KEYS.lateCar], extensions: CAR_EXTENSIONS, offsetCounts: [1] },
  { kind: 'picture', keys: [KEYS.picture], extensions: ['.bbm'], offsetCounts: [] },
  { kind: 'texts', keys: [KEYS.texts], extensions: ['.bmd'], offsetCounts: [] },
] as const;

const has = <T>(items: readonly T[], item: T) => items.includes(item);

/** What a PBDF file holds: by its key if that settles it, else by its name, else by its header. */
export function kindOfBlocks(data: Uint8Array, fileName: string) {
  const key = framingOf(data)?.key;
  if (key === undefined) return undefined;
  const offsetCount = viewOf(data).getUint32(4, true) ^ key;
  const found =
    KINDS.find(({ keys }) => has<number>(keys, key)) ??
    KINDS.find(({ extensions }) => has<string>(extensions, extensionOf(fileName))) ??
    KINDS.find(({ offsetCounts }) => has<number>(offsetCounts, offsetCount));
  return found?.kind ?? (isChained(key) ? 'circuit' : 'other');
}
