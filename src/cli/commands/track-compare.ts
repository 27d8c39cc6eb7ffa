import { figure } from '../../base/words.ts';
import { compareTracks } from '../../check/compare.ts';
import { readBytes } from '../../node/files.ts';
import { findingsText } from '../findings.ts';
import type { DefineCommand } from '../program.ts';
import { aligned, print, printJson } from '../terminal.ts';

const LABELS = { drawn: 'Drawn triangles', ground: 'Ground triangles', solids: 'Solids' } as const;

export const define: DefineCommand = (command) =>
  command
    .description('find the invisible walls and drive-through scenery that an edit of a track left behind')
    .argument('<original>')
    .argument('<edited>')
    .option('--all', 'list every place, not only the first few')
    .option('--json', 'print the result as JSON')
    .action(async (original: string, edited: string, options: { all?: boolean; json?: boolean }) => {
      const { changes, findings } = compareTracks(
        { name: original, bytes: await readBytes(original) },
        { name: edited, bytes: await readBytes(edited) },
      );
      if (options.json) return printJson({ changes, findings });
      const rows = (['drawn', 'ground', 'solids'] as const).map((part) => [
        LABELS[part],
        `${figure(changes[part].removed)} removed`,
        `${figure(changes[part].added)} added`,
      ]);
      print(`${aligned(rows)}\n`);
      print(
        findingsText(findings, options.all) || 'What is drawn and what is solid agree as well as they did.',
      );
    });
