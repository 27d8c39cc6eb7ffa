import { formatNumber } from '../../base/words.ts';
import { compareTracks } from '../../check/compare.ts';
import { fileAt } from '../files.ts';
import { findingsText } from '../findings.ts';
import type { DefineCommand } from '../program.ts';
import { aligned } from '../terminal.ts';

const LABELS = { drawn: 'Drawn triangles', ground: 'Ground triangles', solids: 'Solids' } as const;

export const define: DefineCommand = (command) =>
  command
    .description('find the invisible walls and drive-through scenery that an edit of a track left behind')
    .argument('<original>')
    .argument('<edited>')
    .option('--all', 'list every place, not only the first few')
    .result(async (original: string, edited: string, options: { all?: boolean }) => {
      const { changes, findings } = compareTracks(await fileAt(original), await fileAt(edited));
      const rows = (['drawn', 'ground', 'solids'] as const).map((part) => [
        LABELS[part],
        `${formatNumber(changes[part].removed)} removed`,
        `${formatNumber(changes[part].added)} added`,
      ]);
      const verdict =
        findingsText(findings, options.all) || 'What is drawn and what is solid agree as well as they did.';
      return { json: { changes, findings }, text: `${aligned(rows)}\n\n${verdict}` };
    });
