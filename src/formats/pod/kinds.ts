import { extensionOf } from '../../base/files.ts';
import { KEYS, framingOf } from './blocks.ts';
import { VARIANTS } from './records.ts';

export const CIRCUIT_EXTENSIONS = VARIANTS.map((variant) => `.bl${variant}`);
export const CAR_EXTENSIONS = VARIANTS.map((variant) => `.bv${variant}`);

/** The digit that ends a circuit's or a car's name. */
export function variantNamedBy(fileName: string): number | undefined {
  const digit = /\.b[lv](\d)$/i.exec(fileName)?.[1];
  return digit === undefined ? undefined : Number(digit);
}

type Kind = 'circuit' | 'car' | 'picture' | 'texts';

const KINDS: { kind: Kind; keys: number[]; extensions: string[] }[] = [
  { kind: 'circuit', keys: [KEYS.circuit], extensions: CIRCUIT_EXTENSIONS },
  { kind: 'car', keys: [KEYS.car, KEYS.lateCar], extensions: CAR_EXTENSIONS },
  { kind: 'picture', keys: [KEYS.picture], extensions: ['.bbm'] },
  { kind: 'texts', keys: [KEYS.texts], extensions: ['.bmd'] },
];

/** What a PBDF file holds: by its key if that settles it, else by its name. Nothing for any other file. */
export function kindOfBlocks(data: Uint8Array, fileName: string) {
  const key = framingOf(data)?.key;
  if (key === undefined) return undefined;
  const found =
    KINDS.find(({ keys }) => keys.includes(key)) ??
    KINDS.find(({ extensions }) => extensions.includes(extensionOf(fileName)));
  return found?.kind ?? 'other';
}
