import { basename, dirname } from 'node:path';
import { formatCount, formatNumber, formatList } from '../../base/words.ts';
import { type Finding, warnOf, isError } from '../../check/finding.ts';
import { packFolder } from '../../jobs/pack.ts';
import { readInputIfGiven } from '../../node/files.ts';
import { openFolder } from '../../node/folder.ts';
import { saveFile } from '../../node/save.ts';
import type { DefineCommand } from '../program.ts';
import { aligned, terminal } from '../terminal.ts';

/** The archive is written whatever the checker finds, so even its errors are warnings here. */
function showFindings(findings: readonly Finding[], output: string): void {
  const serious = findings.filter(({ severity }) => severity !== 'note');
  const codes = (some: readonly Finding[]) => formatList([...new Set(some.map(({ code }) => code))]);
  const [errors, fixable] = [serious.filter(isError), serious.filter(({ fix }) => fix === 'safe')];
  for (const finding of serious) warnOf(finding, terminal);
  if (errors.length > 0)
    terminal.warn(`Of those, ${codes(errors)} would crash the game or break the race.`, {
      code: 'pack/has-errors',
    });
  if (fixable.length > 0)
    terminal.note(`To repair ${codes(fixable)}, run: paddock check "${output}" --fix`, {
      code: 'pack/can-repair',
    });
}

export const define: DefineCommand = (command) =>
  command
    .description('turn a folder, or the files that a list names, into an archive')
    .argument('<folder|@reslist.txt>')
    .requiredOption('-o, --output <archive>', 'the archive to write')
    .choice('--layout <layout>', "split as shipped, or flat (default: the original's)", ['split', 'flat'])
    .result(async (source: string, options: { output: string; layout?: string; json?: boolean }) => {
      const { output, layout } = options;
      const listPath = source.startsWith('@') ? source.slice(1) : undefined;
      const list = await readInputIfGiven(listPath);
      const folder = await openFolder(listPath === undefined ? source : dirname(listPath));
      const { bytes, ...result } = await packFolder(folder, basename(output), { list, layout }, terminal);
      await saveFile(output, bytes, terminal, { source: listPath ?? source });
      if (!options.json) showFindings(result.findings, output);

      const { members, changes, strays } = result;
      const rows = [
        ...changes.map(({ change, member, file }) => [change, member, file === member ? '' : `(${file})`]),
        ...strays.map(({ file, reason }) => ['left out', file, `(${reason})`]),
      ];
      const text = [
        aligned(rows) || 'No member has changed.',
        `Wrote ${output}: ${formatCount(members, 'member')}, ${formatNumber(bytes.length)} bytes.`,
      ];
      return { json: { file: output, bytes: bytes.length, ...result }, text };
    });
