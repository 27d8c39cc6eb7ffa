import { action, advice } from '../../base/advice.ts';
import { sameName } from '../../base/files.ts';
import { tableFormat } from '../../formats/viper/table.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

const TRACK_ROWS = 8;
const TRACK_COLUMNS = 3;
const DECAL_ROWS = 64;
const DECAL_COLUMNS = 2;

export const gameTables = family(
  every(tableFormat),
  {
    'table/tracks': {
      severity: 'error',
      when: `\`tracks.tab\` has no rows or more than ${TRACK_ROWS}, or fewer than ${TRACK_COLUMNS} columns.`,
      effect:
        'The game reads past its difficulty and AI tables, or quits on a name that is not in its own lists.',
      evidence: 'engine',
      remedy: advice`Put the original table back, and give an add-on one of the eight slots with ${action('install')}.`,
    },
    'table/decals': {
      severity: 'error',
      when: `\`decals.tab\` has more than ${DECAL_ROWS} rows or fewer than ${DECAL_COLUMNS} columns, or a set of no decals.`,
      effect: 'The Paint Kit overruns its table, or divides by zero.',
      evidence: 'engine',
      remedy: 'Give each row the number of its decals and the end of its language key.',
    },
  },
  ({ content: { rows, columnWidths }, member }, report) => {
    const columns = columnWidths.length;
    const size = `It has ${rows.length} rows of ${columns} columns.`;
    const isTrackList = sameName(member.name, 'tracks.tab');
    if (isTrackList && (rows.length === 0 || rows.length > TRACK_ROWS || columns < TRACK_COLUMNS))
      report('table/tracks', size);
    if (!sameName(member.name, 'decals.tab')) return;
    if (rows.length > DECAL_ROWS || columns < DECAL_COLUMNS) report('table/decals', size);
    rows.forEach(([count], row) => {
      if (!(parseInt(count) > 0))
        report('table/decals', `Its count is "${count}".`, { field: `rows[${row}][0]` });
    });
  },
);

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
