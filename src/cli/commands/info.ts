import { figure } from '../../base/words.ts';
import type { IdentifyOptions } from '../../jobs/identify.ts';
import { type MemberInfo, describeFile } from '../../jobs/info.ts';
import { readInput } from '../../node/files.ts';
import { withEditionOption } from '../edition.ts';
import { inline } from '../../jobs/summary-words.ts';
import type { DefineCommand } from '../program.ts';
import { summaryText } from '../summary.ts';
import { print, printJson } from '../terminal.ts';

const MOST_FACTS = 4;

/** A list is shown as its length. A list of numbers is left out, as its length would look like its value. */
function shortened(value: unknown): unknown {
  if (typeof value !== 'object') return value;
  return Array.isArray(value) && typeof value[0] !== 'number' ? value.length : undefined;
}

/** A member's first few facts. */
function memberRow({ name, format, bytes, summary = {}, problem }: MemberInfo) {
  const facts = Object.entries(summary)
    .map(([label, value]) => [label, shortened(value)])
    .filter(([label, value]) => label !== 'version' && value !== undefined)
    .slice(0, MOST_FACTS);
  const contents = problem ? `UNREADABLE: ${problem}` : inline(Object.fromEntries(facts));
  return { name, type: format?.split('/').at(-1), bytes, contents };
}

export const define: DefineCommand = (command) =>
  withEditionOption(command)
    .description('say what a file is, and summarise its contents')
    .argument('<file>')
    .option('--as <format>', 'read it as this format, such as viper/options')
    .option('--json', 'print the result as JSON')
    .action(async (file: string, options: IdentifyOptions & { json?: boolean }) => {
      const { summary, members, ...about } = describeFile(await readInput(file), options);
      if (options.json) return printJson({ ...about, ...summary, ...(members && { members }) });
      print(`${about.formatName}, ${figure(about.bytes)} bytes`);
      print(summaryText({ ...summary, ...(members?.length && { members: members.map(memberRow) }) }));
    });
