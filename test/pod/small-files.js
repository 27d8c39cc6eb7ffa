// POD's small files, laid out from docs/formats/pod.md with no use of Paddock's writers.
import { raw } from '../support/bytes.js';

const { u8, u32, zeros, text, join } = raw;

const xor = (bytes, key) => bytes.map((byte) => byte ^ key);
const range = (count) => Array.from({ length: count }, (_, index) => index);

export function circuitRow({ stem, name = stem, group = 2, number = 0, length = 7717, laps = 3, flags = 3 }) {
  return join(
    join(text(stem, 20), text(name, 64)),
    join(text('sm_Belt.tga', 13), text('sk_Beltane.tg', 13), text('sk_Beltane_2.t', 14)),
    join(u8(flags, group, number, 0), u32(length), u8(laps, 4, 0, 0), u32(0)),
  );
}

export const circuitList = (count, rows) => join(u32(count), xor(join(...rows), 0x50));

export const stockCircuits = (count) =>
  range(count).map((number) => circuitRow({ stem: number ? `Track${number}` : 'Beltane', number }));

export const firstCircuitList = () => circuitList(17, [...stockCircuits(17), zeros(15 * 0x8c)]);

export const retailCircuitList = (count = 32) =>
  circuitList(count, [...stockCircuits(count), ...range(3).map(() => circuitRow({ stem: 'Night' }))]);

export function carList(stems) {
  const rows = stems.map((stem) =>
    join(text(`The ${stem}`, 64), text(stem, 20), text('a.tga', 13), text('thirteen13.tg', 13), zeros(18)),
  );
  return join(u32(stems.length), xor(join(...rows), 0x68));
}
