import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as kit from '../../src/binary/index.ts';
import { errorFrom, hex, raw } from '../support/bytes.js';

const {
  array,
  bytes,
  columns,
  countOf,
  decode,
  encode,
  f32,
  fixedString,
  i16,
  i32,
  magic,
  numbers,
  struct,
  u8,
} = kit;

const list = struct({
  magic: magic('LIST'),
  count: countOf('items', i32),
  items: array(struct({ name: fixedString(4), weight: f32 })),
});

describe('a struct', () => {
  const stored = hex('4c495354 02000000  6100ffee 0000803f  61626364 0100c0ff');

  it('reads named fields and leaves out what is derived', () => {
    expect(decode(list, stored)).toEqual({
      items: [
        { name: 'a', weight: 1, kept: { name: '6100ffee' } },
        { name: 'abcd', weight: NaN, kept: { weight: '0100c0ff' } },
      ],
    });
  });

  it('writes a magic with bytes above 0x7F as it reads it', () => {
    const signed = struct({ magic: magic('\x89PNG') });
    expect(encode(signed, decode(signed, hex('89504e47')))).toEqual(hex('89504e47'));
  });

  it('keeps junk and NaN payloads until their own field changes', () => {
    const value = decode(list, stored);
    value.items[0].weight = -0;
    expect(encode(list, value)).toEqual(hex('4c495354 02000000  6100ffee 00000080  61626364 0100c0ff'));
    value.items[0].name = 'b';
    value.items.pop();
    expect(encode(list, value)).toEqual(hex('4c495354 01000000  62000000 00000080'));
  });

  it('refuses a count that cannot fit, with its place', () => {
    const error = errorFrom(() => decode(list, raw.join(raw.text('LIST'), raw.u32(2 ** 31 - 1))));
    expect(error.place).toEqual({ field: 'items', offset: 8 });
  });

  it.each([
    [{ name: 'toolong', weight: 1 }, 'items[0].name', /longer than the 4 bytes/],
    [{ name: 'Ж', weight: 1 }, 'items[0].name', /cannot store/],
    [{ name: 'a', weight: '1' }, 'items[0].weight', /must be a number/],
    [{ name: 'a', weight: 1e39 }, 'items[0].weight', /fits a 32-bit float/],
    [{ name: 'a' }, 'items[0].weight', /missing/],
  ])('refuses to write %j', (item, field, message) => {
    const error = errorFrom(() => encode(list, { items: [item] }));
    expect(error.place.field).toBe(field);
    expect(error.message).toMatch(message);
  });

  it('refuses an integer that would wrap', () => {
    expect(() => encode(i16, 32768)).toThrow(/from -32768 to 32767/);
  });
});

describe('columns', () => {
  const records = columns({ at: [f32, 2], code: i16, flag: u8 });

  it('gives one typed array for each field', () => {
    const stored = raw.join(raw.f32(1, 2), raw.u16(-3), raw.u8(4), raw.f32(5, 6), raw.u16(7), raw.u8(8));
    expect(decode(records, stored)).toEqual({
      at: Float32Array.of(1, 2, 5, 6),
      code: Int16Array.of(-3, 7),
      flag: Uint8Array.of(4, 8),
    });
  });

  it('refuses columns of different lengths', () => {
    const value = { ...records.create(2), code: new Int16Array(1) };
    expect(errorFrom(() => encode(records, value)).place.field).toBe('code');
  });
});

it('writes back any bytes that it reads', () => {
  const everything = struct({
    names: array(fixedString(3), 2),
    floats: array(f32, 2),
    fast: numbers(f32, 2),
    records: columns({ at: [f32, 2], flag: u8 }),
    trailing: bytes(),
  });
  // Mostly 0x00 and 0xff, which make terminators and NaNs.
  const byte = fc.oneof(fc.constantFrom(0, 0xff, 0x7f), fc.nat(255));
  fc.assert(
    fc.property(fc.array(byte, { minLength: 22, maxLength: 80, size: 'max' }), (values) => {
      const stored = Uint8Array.from(values);
      expect(encode(everything, decode(everything, stored))).toEqual(stored);
    }),
    { numRuns: 300 },
  );
});

it('stores a letter and a separate accent, as macOS writes them, as one character', () => {
  expect(encode(struct({ name: fixedString(4) }), { name: 'Zoe\u0308' })).toEqual(hex('5a 6f eb 00'));
});
