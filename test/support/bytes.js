import { expect } from 'vitest';
import { PaddockError } from '../../src/base/error.ts';

/** Bytes from a hex dump; white space is ignored. */
export const hex = (dump) => new Uint8Array(Buffer.from(dump.replace(/\s/g, ''), 'hex'));

/** Lays bytes out without the layout kit, so that a test shares no mistake with the code it tests. */
export const raw = {
  u8: (...values) => Uint8Array.from(values),
  u16: (...values) => new Uint8Array(Uint16Array.from(values).buffer),
  u32: (...values) => new Uint8Array(Uint32Array.from(values).buffer),
  f32: (...values) => new Uint8Array(Float32Array.from(values).buffer),
  zeros: (count) => new Uint8Array(count),
  text: (text, size = text.length) => new Uint8Array(Buffer.from(text.padEnd(size, '\0'), 'latin1')),
  join: (...parts) => new Uint8Array(Buffer.concat(parts)),
};

/** `count` runs of bytes, one after another. */
export const times = (count, make) => raw.join(...Array.from({ length: count }, (_, index) => make(index)));

export const textFile = (name, text) => ({ name, bytes: new TextEncoder().encode(text) });

/** A standalone Viper Racing file. */
export const enveloped = (tag, version, ...payload) =>
  raw.join(raw.text(`0SER${tag}`), raw.u32(version, 0), raw.text('!IGM'), ...payload);

/** Much quicker than `toEqual` on large arrays, and names the first byte that differs. */
export function expectSameBytes(actual, expected) {
  const firstDifference = expected.findIndex((byte, index) => actual[index] !== byte);
  expect({ length: actual.length, firstDifference }).toEqual({
    length: expected.length,
    firstDifference: -1,
  });
}

/** The Paddock error that `work` throws. */
export function errorFrom(work) {
  try {
    work();
  } catch (error) {
    if (error instanceof PaddockError) return error;
    throw error;
  }
  return expect.unreachable('No error was thrown.');
}
