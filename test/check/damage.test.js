import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkFile } from '../../src/check/check.ts';
import { car, track } from './good.js';

/** Counts, links and floats that damage files in the worst ways. */
const NASTY_WORDS = [
  0, 1, 0xffffffff, 0x7fffffff, 0x80000000, 0x7fc00000, 0x7f800000, 0x7f7fffff, 0x0000ffff, 0x4e6e6b28,
];

test.each([track, car])(
  'damage anywhere gives findings, never a crash or a hang (%#)',
  (make) => {
    const word = fc.record({ at: fc.nat(), isEarly: fc.boolean(), value: fc.constantFrom(...NASTY_WORDS) });
    fc.assert(
      fc.property(fc.nat(), fc.array(word, { minLength: 1, maxLength: 4 }), (choice, words) => {
        const mod = make();
        const { payload } = mod.archive.members[choice % mod.archive.members.length];
        const view = new DataView(payload.buffer, payload.byteOffset, payload.length);
        for (const { at, isEarly, value } of words)
          view.setUint32(4 * (at % (isEarly ? 24 : payload.length >> 2)), value, true);
        for (const { message } of checkFile(mod)) expect(message).toMatch(/^[^]+\.$/);
      }),
      { numRuns: process.env.PADDOCK_THOROUGH ? 1500 : 50 },
    );
  },
  300_000,
);
