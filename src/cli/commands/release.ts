import { InvalidArgumentError } from 'commander';
import { extensionOf, stemOf } from '../../base/files.ts';
import { decodeText } from '../../base/text.ts';
import { figure } from '../../base/words.ts';
import { release } from '../../jobs/release.ts';
import { decodeImage } from '../../media/image-file.ts';
import { readBytes, readInput } from '../../node/files.ts';
import { saveFile } from '../../node/save.ts';
import type { DefineCommand } from '../program.ts';
import { aligned, print, printJson, terminal } from '../terminal.ts';

interface Options extends Partial<
  Record<'output' | 'title' | 'author' | 'modVersion' | 'notes' | 'picture', string>
> {
  credit?: string[];
  json?: boolean;
}

function zipPath(text: string): string {
  if (extensionOf(text) === '.zip') return text;
  throw new InvalidArgumentError('Give a name that ends in .zip.');
}

async function pack(file: string, options: Options): Promise<void> {
  const { output = `${stemOf(file)}.zip`, title, author, modVersion: version, credit: credits } = options;
  const mod = await readInput(file);
  const notes = options.notes === undefined ? undefined : decodeText(await readBytes(options.notes));
  const picture =
    options.picture === undefined ? undefined : await decodeImage(await readInput(options.picture));
  const { zip, files, engine } = await release(
    mod,
    { title, author, version, credits, notes, picture },
    terminal,
  );
  await saveFile(output, zip, terminal, { source: file });
  if (options.json)
    return printJson({ zip: output, files: files.map(({ name }) => name), engine: engine.id });
  const rows = files.map(({ name, bytes }) => [name, `${figure(bytes.length)} bytes`]);
  print(`Wrote ${output}:\n${aligned(rows, '  ')}`);
}

export const define: DefineCommand = (command) =>
  command
    .description('pack a car or a track for others, with its pictures and a readme')
    .argument('<mod>', 'a .car, .tra or .trk')
    .option('-o, --output <file>', 'the .zip to write', zipPath)
    .option('--title <text>', 'its full name')
    .option('--author <name>', 'who made it')
    .option(
      '--credit <text>',
      'a line about work by others; may be repeated',
      (line, lines: string[] = []) => [...lines, line],
    )
    .option('--mod-version <text>', 'its version')
    .option('--notes <file>', 'a text of your own for the readme')
    .option('--picture <file>', "a screenshot, in place of Paddock's picture")
    .option('--json', 'print the result as JSON')
    .action(pack);
