import { expect, it } from 'vitest';
import { loadSimplifier } from '../../src/mesh/simplifier.ts';

it('gives the simplifier a repeated face only once', async () => {
  const positions = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 1, 1);
  const indices = Uint32Array.from([...Array(100).fill([0, 2, 1]), [1, 2, 3]].flat());
  const simplifier = await loadSimplifier();
  const [faces] = simplifier.simplifyWithAttributes(
    indices,
    positions,
    3,
    positions,
    3,
    [1, 1, 1],
    null,
    300,
    0,
  );
  expect([...faces]).toEqual([0, 2, 1, 1, 2, 3]);
});
