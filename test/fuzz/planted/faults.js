// Readers that trust a count, each with a fault that the fuzzer must find.
import { PaddockError } from '../../../src/base/error.ts';
import { insist } from '../../../fuzz/case.js';

const trusting = (name, useCount) => ({
  name,
  seeds: () => [[{ name: 'count', bytes: Uint8Array.of(1, 0, 0, 0) }]],
  use: ([{ bytes }]) => useCount(bytes.length < 4 ? 1 : Buffer.from(bytes).readUint32LE()),
});

const kept = [];
function refuse(count) {
  if (count !== 1) throw new PaddockError(`It has ${['no'][count]} items.`, { code: 'planted' });
}

export const targets = [
  trusting('crash', (count) => ['a', 'b'][count].length),
  trusting('leak', refuse),
  trusting('refusal', (count) => count === 0 && insist(() => refuse(count))),
  trusting('reserve', (count) => kept.push(new Uint8Array(Math.min(count, 2 ** 30)))),
  trusting('crash-after-end', (count) => (count === 0 ? process.exit() : count === 255 && undefined.name)),
  trusting('hang', function countDown(count) {
    for (let left = count; left !== 1; left--);
  }),
];
