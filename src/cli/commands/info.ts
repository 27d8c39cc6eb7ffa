import { PaddockError, within } from '../../base/error.ts';
import { detectFormat } from '../../formats/registry.ts';
import { readInput } from '../../node/files.ts';
import type { DefineCommand } from '../program.ts';
import { aligned, print, printJson } from '../terminal.ts';

export const define: DefineCommand = (command) =>
  command
    .description('say what a file is, and summarise its contents')
    .argument('<file>')
    .option('--json', 'print the result as JSON')
    .action(async (file: string, options: { json?: boolean }) => {
      const input = await readInput(file);
      const format = detectFormat(input);
      if (!format) throw new PaddockError('This is not a file that Paddock knows.', { file });
      const summary = within({ file }, () => format.summarise(format.read(input.bytes)));
      if (options.json) return printJson({ format: format.id, ...summary });
      print(format.name);
      print(aligned(Object.entries(summary).map(([label, value]) => [label, JSON.stringify(value)])));
    });
