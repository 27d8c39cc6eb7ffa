import { describe, expect, it } from 'vitest';
import { listSurfaces, retagSurfaces } from '../../src/jobs/track-surface.ts';
import * as sample from '../formats/samples/viper.js';
import { errorFrom, expectSameBytes } from '../support/bytes.js';

const track = (ground) =>
  sample.archiveOf([
    ['a.tab', sample.table],
    ['Track.BPP', ground],
  ]);
const file = { name: 'a.tra', bytes: track(sample.ground) };

describe('surface codes', () => {
  it('lists each code with its area', () => {
    expect(listSurfaces(file)).toMatchObject([
      { code: 10, name: 'grass', triangles: 1, squareMetres: 4, grip: 0.8 },
      { code: 16, name: 'kerb', triangles: 1, squareMetres: 4 },
    ]);
  });

  it.each([
    { from: [16] },
    {
      region: [
        [9, 9],
        [1, 2],
      ],
    },
    { near: { centre: [2, 3], metres: 1 } },
  ])('changes only the code of the triangle that %j selects', (selection) => {
    const expected = sample.ground.slice();
    expected[20 + 20 + 56 + 0x34] = 20;
    expectSameBytes(retagSurfaces(file, 20, selection).bytes, track(expected));
    expectSameBytes(retagSurfaces({ name: 'a.bpp', bytes: sample.ground }, 20, selection).bytes, expected);
  });

  it("refuses an empty selection, and the engine's own codes", () => {
    expect(errorFrom(() => retagSurfaces(file, 0, { from: [3] })).message).toMatch(/No triangle matches/);
    expect(errorFrom(() => retagSurfaces(file, 110, {})).message).toMatch(/cannot be a surface code/);
  });
});
