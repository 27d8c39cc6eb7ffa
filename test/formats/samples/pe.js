import { raw } from '../../support/bytes.js';

const { u16, u32, zeros, text, join } = raw;

const headers = join(
  join(text('MZ', 0x3c), u32(0x40), text('PE', 4)),
  join(u16(0x14c, 1), u32(900_000_000, 0, 0), u16(224, 0x102)),
  join(u16(0x10b, 0), u32(0x200, 0, 0, 0x1000, 0x1000, 0x2000, 0x400000, 0x1000, 0x200)),
  join(u16(4, 0, 0, 0, 4, 0), u32(0, 0x2000, 0x200, 0), u16(2, 0), u32(0, 0, 0, 0, 0, 16), zeros(128)),
  join(text('.text', 8), u32(1, 0x1000, 0x200, 0x200, 0, 0, 0, 0x60000020)),
);

/** A program of one section, which returns at once. */
export const samples = { 'common/pe': [join(headers, zeros(0x200 - headers.length), text('\xc3', 0x200))] };
