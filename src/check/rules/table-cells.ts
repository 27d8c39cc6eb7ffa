import { tableFormat } from '../../formats/viper/table.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

export const tableCells = family(
  every(tableFormat),
  {
    'table/unterminated-cell': {
      severity: 'warning',
      when: 'A cell fills its column, and leaves no room for the terminator.',
      effect: 'The game reads on into the next cell, and may get another number or word.',
      evidence: 'engine',
      remedy: 'Shorten the text, or widen the column.',
    },
  },
  ({ content: { rows, columnWidths } }, report) => {
    rows.forEach((cells, row) => {
      cells.forEach((text, column) => {
        if (text.length < columnWidths[column]) return;
        const message = `"${text}" takes all ${columnWidths[column]} bytes of its column.`;
        report('table/unterminated-cell', message, { field: `rows[${row}][${column}]` });
      });
    });
  },
);
