// A string table stores no headings: the game reads each one by position (docs/formats/viper-cars.md).
import { baseName } from '../../base/files.ts';
import type { Branch, Leaf } from './form.ts';

type Heading = Pick<Leaf, 'label' | 'unit' | 'meaning'>;

const place = (axis: string, dial: string): Heading => ({
  label: axis,
  unit: 'm',
  meaning: `in the rows of dial data, ${dial}`,
});

const HEADINGS: [name: RegExp, columns: Heading[]][] = [
  [
    /l\.tab$/i,
    [
      { label: 'shown up to', unit: 'm' },
      { label: 'wheels', meaning: '0 near, 1 far, 2 X-ray, x none' },
      { label: 'flags', meaning: 'spec reflects; alpha is drawn with what is translucent' },
    ],
  ],
  [/1\.tab$/i, [{ label: 'item' }, { label: 'value', meaning: 'the two speeds are in m/s' }]],
  [
    /^cockpit\.tab$/i,
    [
      { label: 'item' },
      place('x', "the needle's angle at zero"),
      place('y', 'its angle at full scale'),
      place('z', 'the full scale'),
    ],
  ],
];

/** The form of a string table, with the columns named if it is one of a car's three. */
export function withHeadings(form: Branch, fileName: string): Branch {
  const columns = HEADINGS.find(([name]) => name.test(baseName(fileName)))?.[1];
  const headed = (branch: Branch): Branch => ({
    ...branch,
    rows: branch.rows.map(({ index, cells }) => ({
      index,
      cells:
        cells.length === columns?.length ? cells.map((cell, at) => ({ ...cell, ...columns[at] })) : cells,
    })),
  });
  return { ...form, branches: form.branches.map(headed) };
}
