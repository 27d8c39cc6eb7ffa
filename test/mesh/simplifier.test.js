import { expect, it } from 'vitest';
import { withFansThinned } from '../../src/mesh/fans.ts';
import { faceCount, normalOfFace } from '../../src/mesh/mesh.ts';
import { loadSimplifier } from '../../src/mesh/simplifier.ts';
import { positionRemap, unwelded } from '../../src/mesh/weld.ts';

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

it('thins a huge fan of loose faces, which stays whole, and leaves a usual one as it is', () => {
  const fanOf = (sides) => {
    const steps = [...Array(sides).keys()];
    const rim = steps
      .map((at) => (2 * Math.PI * at) / sides)
      .flatMap((turn) => [Math.cos(turn), Math.sin(turn), 0]);
    const indices = Uint32Array.from(steps.flatMap((at) => [sides, at, (at + 1) % sides]));
    return unwelded({ positions: Float32Array.from([...rim, 0, 0, 0]), indices });
  };
  const [usual, huge] = [500, 20_000].map(fanOf);
  expect(withFansThinned(usual, positionRemap(usual))).toBe(usual.indices);
  const thinned = { ...huge, indices: withFansThinned(huge, positionRemap(huge)) };
  const areas = Array.from({ length: faceCount(thinned) }, (_, face) => normalOfFace(thinned, face)[2] / 2);
  expect(areas.length).toBeLessThanOrEqual(500);
  expect(Math.abs(areas.reduce((sum, area) => sum + area))).toBeCloseTo(Math.PI, 2);
});
