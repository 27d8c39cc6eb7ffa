import { describe, expect, it } from 'vitest';
import { tableFormat } from '../../src/formats/viper/table.ts';
import { diffFiles } from '../../src/jobs/diff.ts';
import * as sample from '../formats/samples/viper.js';
import { raw } from '../support/bytes.js';

const diff = (a, b, options) => diffFiles({ name: 'a', bytes: a }, { name: 'b', bytes: b }, options);

function patched(bytes, offset, part) {
  const copy = bytes.slice();
  copy.set(part, offset);
  return copy;
}

describe('diff', () => {
  it('names the member, the field and its unit', () => {
    const tuned = patched(sample.physics, 20 + 0x38, raw.f32(600.1));
    const before = sample.archiveOf([
      ['a.cf', sample.physics],
      ['gone.tab', sample.table],
    ]);
    const after = sample.archiveOf([
      ['new.tab', sample.table],
      ['A.cf', tuned],
    ]);
    expect(diff(before, after)).toEqual([
      { member: 'a.cf', field: 'name', change: 'changed', before: 'a.cf', after: 'A.cf' },
      { member: 'a.cf', field: 'power_max', change: 'changed', before: 56, after: 600.1, unit: 'hp' },
      { member: 'gone.tab', change: 'removed' },
      { member: 'new.tab', change: 'added' },
    ]);
  });

  it('tells a new row as one change', () => {
    const table = tableFormat.read(sample.table).content;
    const longer = tableFormat.toFile({ ...table, rows: table.rows.toSpliced(1, 0, ['5', 'y']) });
    expect(diff(sample.table, longer)).toEqual([{ field: 'rows[1]', change: 'added', after: '5, y' }]);
  });

  it('counts what is too much to list', () => {
    const [texels] = diff(sample.opaqueTexture, patched(sample.opaqueTexture, 52, raw.zeros(40)));
    expect(texels.detail).toBe('20 of 368 numbers differ, the first at [10]');
    const zeroed = patched(sample.physics, 24, raw.zeros(40));
    expect(diff(sample.physics, zeroed, { most: 3 }).at(-1).detail).toBe('and 7 more differences');
  });

  it('finds nothing only when every byte agrees', () => {
    const bytes = sample.archiveOf([
      ['a.tab', sample.table],
      ['b.mod', sample.mesh],
    ]);
    expect(diff(bytes, bytes.slice())).toEqual([]);
    const unnoticed = [...bytes.keys()].filter((offset) => {
      try {
        return diff(bytes, patched(bytes, offset, [bytes[offset] ^ 0x80])).length === 0;
      } catch (error) {
        return error.name !== 'PaddockError';
      }
    });
    expect(unnoticed).toEqual([]);
  });
});
