// POD's lists as rows by file name, so that add-ons can share them and be taken back in any order.
import { PaddockError } from '../../base/error.ts';
import type { WritableFormat } from '../../formats/format.ts';
import { carListFormat, circuitListFormat } from '../../formats/pod/lists.ts';
import type { Parts } from '../merge.ts';

function listParts<Field extends string, Row extends { stem: string }, List extends Record<Field, Row[]>>(
  format: WritableFormat<List>,
  field: Field,
): Parts<Row> {
  const keyOf = ({ stem }: Row) => stem.toLowerCase();
  return {
    split(file) {
      if (!format.detect(file, ''))
        throw new PaddockError(`This is not a ${format.name}.`, { code: 'file/wrong-format' });
      return new Map(format.read(file)[field].map((row) => [keyOf(row), row]));
    },
    same: (a, b) => JSON.stringify(a) === JSON.stringify(b),
    change(file, changes) {
      const list = format.read(file);
      const present = new Set(list[field].map(keyOf));
      const kept = list[field].flatMap((row) =>
        changes.has(keyOf(row)) ? (changes.get(keyOf(row)) ?? []) : row,
      );
      const added = [...changes].flatMap(([key, row]) => (row && !present.has(key) ? row : []));
      return format.write({ ...list, [field]: [...kept, ...added] });
    },
  };
}

export const podListParts: Parts<unknown>[] = [
  listParts(circuitListFormat, 'circuits'),
  listParts(carListFormat, 'cars'),
];
