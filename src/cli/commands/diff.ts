import { type DiffOptions, type Difference, diffFiles } from '../../jobs/diff.ts';
import { withEditionOption } from '../edition.ts';
import { fileAt } from '../files.ts';
import type { DefineCommand } from '../program.ts';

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
    .result(async (a: string, b: string, options: DiffOptions & { all?: boolean }) => {
      const most = options.all ? Infinity : undefined;
      const differences = diffFiles(await fileAt(a), await fileAt(b), { ...options, most });
      const identical = differences.length === 0;
      return {
        json: { identical, differences },
        text: identical ? 'The files are identical.' : differences.map(lineFor),
      };
    });
