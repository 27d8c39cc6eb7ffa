// Labels for the forms of formats whose own field names say little.
import { baseName } from '../../base/files.ts';
import { formatList } from '../../base/words.ts';
import { CAMERA_TYPES } from '../../engine/cameras.ts';
import type { Format } from '../../formats/format.ts';
import type { Branch, Leaf } from './form.ts';
import { tuningLabel } from './tuning-labels.ts';

type Heading = Pick<Leaf, 'label' | 'unit' | 'meaning' | 'isNumeric'>;

const place = (axis: string, dial: string): Heading => ({
  label: axis,
  unit: 'm',
  isNumeric: true,
  meaning: `in the rows of dial data, ${dial}`,
});

const cameraSetting = (axis: string, otherUse?: string): Heading => ({
  label: `turn about ${axis}${otherUse ? `, or ${otherUse}` : ''}`,
  meaning: 'a fixed camera turns, in degrees; the others close in on the car',
  isNumeric: true,
});

const languageKey = (what: string): Heading => ({ label: `${what} key`, meaning: 'in the language file' });

/** A string table stores no headings: the game reads each column by position (docs/formats/viper-cars.md). */
const HEADINGS: [name: RegExp, columns: Heading[]][] = [
  [
    /^camera\.tab$/i,
    [
      { label: 'type', meaning: formatList(CAMERA_TYPES, 'or') },
      ...['east', 'height', 'north'].map((label) => ({ label, unit: 'm', isNumeric: true })),
      cameraSetting('x', 'zoom'),
      cameraSetting('y', 'distance'),
      cameraSetting('z'),
    ],
  ],
  [
    /l\.tab$/i,
    [
      { label: 'shown up to', unit: 'm', isNumeric: true },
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
  [
    /^tracks\.tab$/i,
    [
      { label: 'file name', meaning: 'without its extension' },
      languageKey('name'),
      languageKey('description'),
    ],
  ],
  [
    /^decals\.tab$/i,
    [
      { label: 'decals', meaning: 'how many the set has', isNumeric: true },
      { label: 'name key', meaning: 'after Paintkit:DecalSet: in the language file' },
    ],
  ],
  [/\.(tab|obt)$/i, [{ label: 'text' }]],
];

const UNNAMED = { meaning: 'the file stores no heading, and Paddock does not know this table' };

/** What people edit in POD's list of circuits, which has more columns than fit on a screen. */
const FIRST_CIRCUIT_COLUMNS = ['stem', 'name', 'laps', 'length', 'sectors'];

function withCells(form: Branch, changed: (cells: Leaf[]) => Leaf[]): Branch {
  const inBranch = (branch: Branch): Branch => ({
    ...branch,
    rows: branch.rows.map(({ index, cells }) => ({ index, cells: changed(cells) })),
  });
  return { ...form, branches: form.branches.map(inBranch) };
}

export function withLabels(form: Branch, format: Format, fileName: string): Branch {
  if (format.id === 'viper/physics')
    return { ...form, leaves: form.leaves.map((leaf) => ({ ...leaf, label: tuningLabel(leaf.label) })) };
  if (format.id === 'pod/circuit-list') {
    const rank = ({ label }: Leaf) => [...FIRST_CIRCUIT_COLUMNS, label].indexOf(label);
    return withCells(form, (cells) => cells.toSorted((a, b) => rank(a) - rank(b)));
  }
  const known = HEADINGS.filter(([name]) => name.test(baseName(fileName))).map(([, columns]) => columns);
  // A table has room for more columns than it uses, and those slots would push its rows down the page.
  const leaves = form.leaves.filter(({ path }) => !path.includes('unusedOffsets'));
  return withCells({ ...form, leaves }, (cells) => {
    const columns = known.find(({ length }) => length === cells.length);
    return cells.map((cell, at) => ({ ...cell, ...(columns?.[at] ?? (known.length > 0 && UNNAMED)) }));
  });
}
