import { type DiffOptions, type Difference, diffFiles } from '../../jobs/diff.ts';
import { readInput } from '../../node/files.ts';
import { withEditionOption } from '../edition.ts';
import type { DefineCommand } from '../program.ts';
import { print, printJson } from '../terminal.ts';

const SIGNS = { added: '+', removed: '-', changed: '~' };

function lineFor({ member, field, change, before, after, unit, detail }: Difference): string {
  const values = [before, after].filter((value) => value !== undefined).map((value) => JSON.stringify(value));
  const what = detail ?? (values.length > 0 ? `${values.join(' -> ')} ${unit ?? ''}`.trimEnd() : change);
  const where = [member, field].filter(Boolean).join(', ');
  return `${SIGNS[change]} ${where && `${where}: `}${what}`;
}

export const define: DefineCommand = (command) =>
  withEditionOption(command)
    .description('show what differs between two files, member by member and field by field')
    .argument('<before>')
    .argument('<after>')
    .option('--all', 'list every difference, not just the first 20 of each member')
    .option('--as <format>', 'read both as this format, such as viper/options')
    .option('--json', 'print the result as JSON')
    .action(async (a: string, b: string, options: DiffOptions & { all?: boolean; json?: boolean }) => {
      // The paths as typed, since two versions of a file often share a name.
      const [before, after] = [
        { ...(await readInput(a)), name: a },
        { ...(await readInput(b)), name: b },
      ];
      const differences = diffFiles(before, after, { ...options, most: options.all ? Infinity : undefined });
      if (options.json) return printJson({ identical: differences.length === 0, differences });
      print(differences.map(lineFor).join('\n') || 'The files are identical.');
    });
