import { describe, expect, it } from 'vitest';
import { groundAt, triangleAt } from '../../src/engine/ground-query.ts';
import { findMember, readArchive } from '../../src/formats/viper/archive.ts';
import { groundFormat } from '../../src/formats/viper/ground.ts';
import { enveloped, raw } from '../support/bytes.js';
import { segmentOnGround } from '../support/ground-segment.js';
import { lacksShared, sampleBytes, sampleJson } from '../support/shared.js';

const level = (height, surface, ...plan) =>
  raw.join(raw.f32(0, 1, 0, -height, ...plan.flatMap(([x, z]) => [x, height, z])), raw.u16(surface, 0));

/** Grass at height 1 to the west of x = 0, and road at height 2 to the east. */
function twoLevels({ less = -1 } = {}) {
  const file = enveloped(
    'TPPB',
    2,
    raw.u32(2, 1, 0, 0, 0),
    level(1, 10, [0, -10], [-10, 0], [0, 10]),
    level(2, 0, [0, -10], [0, 10], [10, 0]),
    raw.f32(1, 0, 0),
    raw.u32(0, 1, less, -1),
  );
  return groundFormat.read(file).content;
}

describe('the point query', () => {
  it('snaps to millimetres toward zero', () => {
    const ground = twoLevels();
    // The line now lies between 0 and -1 mm.
    ground.nodes.c[0] = 0.0005;
    expect([-0.0014, -0.0016].map((x) => triangleAt(ground, x, 0))).toEqual([1, 0]);
  });

  it('sends ties to the less side', () => {
    expect([-1, 0, 0.0004, 0.0006].map((x) => triangleAt(twoLevels(), x, 0))).toEqual([0, 0, 0, 1]);
  });

  it('extends a plane past its triangle', () => {
    expect(groundAt(twoLevels(), -500, 300)).toMatchObject({ height: 1, surface: 10 });
  });

  it('ends in a tree whose links make a circle', () => {
    expect(groundAt(twoLevels({ less: 0 }), -1, 0)).toBeUndefined();
  });
});

describe('the segment query', () => {
  it('searches the far side too', () => {
    expect(segmentOnGround(twoLevels(), [-1, 4, 0], [3, 0, 0])).toEqual({ triangle: 1, point: [1, 2, 0] });
  });

  it('does not extend a plane past its triangle', () => {
    expect(segmentOnGround(twoLevels(), [-500, 5, 0], [-500, -5, 0])).toBeUndefined();
  });
});

it.skipIf(lacksShared)("gives vrmod's 200 answers on vrmod's track", () => {
  const archive = readArchive(sampleBytes('peer/track/kidney.trk'));
  const ground = groundFormat.fromMember(findMember(archive, 'track.bpp'));
  const queries = sampleJson('peer/expected.json').track.ground_queries;
  expect(queries).toHaveLength(200);
  for (const { x, z, triangle, surface, height } of queries) {
    expect(groundAt(ground, x, z)).toMatchObject({ triangle, surface, height: expect.closeTo(height, 3) });
  }
});
