import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ROOT_CELL, childCell, solidsNear, sphereOnSolid } from '../../src/engine/solid-query.ts';
import { solidsFormat } from '../../src/formats/viper/solids.ts';
import { compileSolids } from '../../src/track/compile/solids.ts';
import { hex, raw } from '../support/bytes.js';
import { lacksShared, sampleJson } from '../support/shared.js';

const level = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const wall = (options) => ({
  kind: 'box',
  centre: [0, 1, 0],
  axes: level,
  halfExtents: [0.5, 1, 10],
  ...options,
});
const solidOf = (shape) => compileSolids([shape], []).solids[0];

describe('a sphere', () => {
  it('touches a box from 0.2 m further than its radius', () => {
    expect(sphereOnSolid(solidOf(wall()), [1.1, 1, 3], 0.5)).toEqual({
      normal: [1, 0, 0],
      distance: expect.closeTo(0.6),
    });
    expect(sphereOnSolid(solidOf(wall()), [1.21, 1, 3], 0.5)).toBeUndefined();
  });

  it('feels nothing inside a box, or past an open end', () => {
    const open = solidOf(wall({ openFront: true }));
    expect(sphereOnSolid(open, [0.2, 1, 0], 0.5)).toBeUndefined();
    expect(sphereOnSolid(open, [0, 1, 10.3], 0.5)).toBeUndefined();
    expect(sphereOnSolid(open, [0, 1, -10.3], 0.5).normal[2]).toBe(-1);
  });

  it('touches the cap of a tube', () => {
    const post = solidOf({ kind: 'tube', from: [5, 0, 5], to: [5, 2, 5], radius: 0.25 });
    expect(sphereOnSolid(post, [5, 2.7, 5], 0.5).distance).toBeCloseTo(0.45);
    expect(sphereOnSolid(post, [5.8, 1, 5], 0.5)).toBeUndefined();
  });
});

describe('the quadtree', () => {
  it('halves a negative cell toward zero', () => {
    expect(childCell({ ...ROOT_CELL, lowX: -78_125, highX: 0 }, 0).highX).toBe(-39_062);
  });

  it('shows each solid exactly once to a body within 5 m of it', () => {
    const metres = fc.integer({ min: -300, max: 300 });
    const nudge = fc.double({ min: -5, max: 5, noNaN: true });
    const balls = fc.array(fc.tuple(metres, metres, nudge, nudge), { minLength: 60, maxLength: 200 });
    fc.assert(
      fc.property(balls, (places) => {
        const solids = compileSolids(
          places.map(([x, z]) => ({ kind: 'sphere', centre: [x, 0, z], radius: 0.2 })),
          [],
        );
        const listings = places.map(([x, z, dx, dz], solid) =>
          solidsNear(solids, x + dx, z + dz).filter((found) => found === solid),
        );
        expect(listings).toEqual(places.map((_, solid) => [solid]));
      }),
      { numRuns: 10 },
    );
  });

  it.skipIf(lacksShared)("finds the same solids as vrmod in vrmod's tree", () => {
    const { hex: parts, queries } = sampleJson('peer/solids-partial.json');
    const file = hex(Object.values(parts).flat().join('').replaceAll('?', '0'));
    const solids = solidsFormat.read(file).content;
    expect(queries.map(({ x, z }) => solidsNear(solids, x, z))).toEqual(
      queries.map(({ candidates }) => candidates),
    );
  });
});

it("writes a sign's tube with the wobble matrix and both cap radii", () => {
  const file = solidsFormat.toFile(
    compileSolids([], [{ foot: [1, 2, 3], height: 1.5, radius: 0.25, visuals: [] }]),
  );
  const record = file.slice(40, 40 + 224);
  const floats = new Float32Array(record.buffer).map((value) => value + 0);
  expect([...floats.slice(0, 12)]).toEqual([1, 0, 0, 0, 0, 1, 0, -1, 0, 1, 2, 3]);
  expect(record.slice(0x30, 0x38)).toEqual(raw.join(raw.u32(0), raw.text('EBUT')));
  expect([0x58, 0x5c, 0x7c, 0xbc].map((offset) => floats[offset / 4])).toEqual([0.25, 1.5, 0.25, 0.25]);
});
